// Splits the start of a text into clauses, and each clause into tokens with greeting roles.
import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";
import {
  getRole,
  getRoleAfterName,
  NAME_REQUIRING_WORDS,
  type Role,
  TWO_WORD_SALUTATIONS,
  UNSPACED_WORDS,
} from "./salutations.ts";
import { foldText, tokenizeText, UNSPACED_LETTER } from "./tokenizer.ts";

export interface Token {
  written: string;
  /** The folded form of `written`. */
  word: string;
  /** Undefined for a name candidate. */
  role: Role | undefined;
}

export interface Clause {
  tokens: Token[];
  line: number;
  /** The terminating punctuation, or "" at an unpunctuated line end. */
  punctuation: string;
  endsLine: boolean;
}

const MAX_GREETING_CHARS = 300;
const MAX_GREETING_LINES = 8;
const LEXEME = new RegExp(
  `${UNSPACED_LETTER}+|г-(?:н|жа)|don['’]t|(?:(?!${UNSPACED_LETTER})[\\p{L}\\p{M}\\p{N}])+|[&+/]|[,:;!?、。،؛–—]|\\s-|-(?=\\s|-|$)|\\.(?=\\s|$)`,
  "giu",
);
/** The prefix of a business letter's attention line. */
const ATTENTION = new RegExp(
  `^(?:attn\\b\\.?:?|attention:(?= (?:mr|ms|dr))|${toLiteralPattern(getEntries("greetings", "attentionMarkers"))})`,
  "gim",
);
const ABBREVIATION_PREFIX = new RegExp(
  `^${toLiteralPattern(getEntries("greetings", "abbreviationPrefixes").map(foldText))}`,
);
const WORD_START = /^[\p{L}\p{M}\p{N}&+/]/u;
const UNSPACED_START = new RegExp(`^${UNSPACED_LETTER}`, "u");

const UNSPACED_GREETING_PREFIX = new RegExp(
  `^(?:(${toLiteralPattern(UNSPACED_WORDS.salutations)})|(${toLiteralPattern(UNSPACED_WORDS.groups)}))`,
);
const TITLE_THEN_NAME = new RegExp(`^(คุณ)(.+)$|^(${toLiteralPattern(UNSPACED_WORDS.titlesBefore)})(\\p{sc=Han})$`, "u");
/** A name terminated by a title or a salutation, then the end of the run, a conjunction, a salutation or a particle. */
const NAME_THEN_TITLE = new RegExp(
  `^(.{0,12}?)(?:(${toLiteralPattern(UNSPACED_WORDS.titlesAfter)})(?:께|へ|好)?|(?=${toLiteralPattern(UNSPACED_WORDS.salutations)}))(?:$|([と和与及과와])|(?=${toLiteralPattern(UNSPACED_WORDS.salutations)}))`,
  "u",
);
/** A company, department or job title, which precedes the name in Japanese letters. */
const ORGANISATION =
  /^.*(?:株式会社|有限公司)$|^株式会社.*|^.{2,}[部課室社팀]$|^(?:営業|総務|人事|経理|開発|技術|企画)?[部課係]長$|^(?:代表)?取締役(?:社長)?$/u;
const ORGANISATION_THEN_NAME = /^.{2,}[部課室社](?=.{2,}$)/u;

export function parseClauses(text: string): Clause[] {
  const lines = text
    .trimStart()
    .slice(0, MAX_GREETING_CHARS)
    .normalize("NFKC")
    .replace(ATTENTION, "Attn ")
    .replace(/\bGent\.m[ao]\b/i, "Gentile")
    .split(/\n+/, MAX_GREETING_LINES);
  return lines.flatMap(parseLineClauses);
}

function parseLineClauses(text: string, line: number): Clause[] {
  const clauses: Clause[] = [];
  let lexemes: string[] = [];
  const closeClause = (punctuation: string): void => {
    if (lexemes.length > 0) clauses.push({ tokens: toTokens(lexemes), line, punctuation, endsLine: false });
    lexemes = [];
  };
  for (const [lexeme] of text.matchAll(LEXEME)) {
    if (WORD_START.test(lexeme)) lexemes.push(lexeme);
    else if (lexeme !== "." || !isAbbreviation(lexemes.at(-1) ?? "")) closeClause(lexeme.trim());
  }
  closeClause("");
  if (clauses.length > 0) clauses.at(-1)!.endsLine = true;
  return clauses;
}

function isAbbreviation(lexeme: string): boolean {
  const word = foldText(lexeme);
  const role = getRole(word);
  return (
    word.length === 1 ||
    (word.length <= 4 && (role === "title" || role === "familyTitle" || ABBREVIATION_PREFIX.test(word)))
  );
}

export function hasCapital({ written }: Pick<Token, "written">): boolean {
  return /^\p{Lu}/u.test(written);
}

/** Whether the token is in a script without letter case. */
export function isCaseless({ written }: Pick<Token, "written">): boolean {
  return /^[\p{Lo}\p{sc=Geor}]/u.test(written);
}

function createToken(written: string, role?: Role): Token {
  return { written, word: foldText(written).replace(/['’]/, ""), role };
}

function toTokens(lexemes: string[]): Token[] {
  const tokens: Token[] = [];
  for (const [index, lexeme] of lexemes.entries()) {
    if (UNSPACED_START.test(lexeme)) {
      tokens.push(...(isOrganisation(lexeme, lexemes[index + 1]) ? [] : tokenizeUnspacedRun(lexeme)));
      continue;
    }
    const next = createToken(lexeme);
    const previous = tokens.at(-1);
    if (previous && !previous.role) next.role = getRoleAfterName(next.word);
    else if (previous?.role && getRoleAfterName(next.word) === "and") next.role = "and";
    else if (previous && TWO_WORD_SALUTATIONS.has(`${previous.word} ${next.word}`)) next.role = "salutation";
    // "M." is French for Monsieur. An initial also precedes a surname, so the role is correct in both cases.
    else if (lexeme === "M" && index + 1 < lexemes.length) next.role = "familyTitle";
    else if (!NAME_REQUIRING_WORDS.has(next.word) || isNameOrTitleNext(lexemes[index + 1]))
      next.role = getRole(next.word);
    if (next.role || /[\p{L}\p{N}]/u.test(lexeme)) tokens.push(next);
  }
  return tokens;
}

function isOrganisation(run: string, next: string | undefined): boolean {
  if (next === undefined) return false;
  // A run of more than 4 characters is too long for a surname.
  return (
    ORGANISATION.test(run) || (run.length > 4 && !UNSPACED_GREETING_PREFIX.test(run) && /.(?:様|さん|님)/.test(next))
  );
}

function isNameOrTitleNext(next: string | undefined): boolean {
  if (next === undefined) return false;
  return (
    hasCapital({ written: next }) ||
    isCaseless({ written: next }) ||
    /^(?:title|salutation)$/.test(getRole(foldText(next)) ?? "")
  );
}

/** Tokenizes a `run` in which no space separates the name from salutations and titles. */
function tokenizeUnspacedRun(run: string): Token[] {
  if (!run) return [];
  const start = UNSPACED_GREETING_PREFIX.exec(run);
  if (start)
    return [
      createToken(start[0], start[1] ? "salutation" : "group"),
      ...tokenizeUnspacedRun(run.slice(start[0].length)),
    ];
  const end = NAME_THEN_TITLE.exec(run);
  if (!end)
    return run.length <= 4 || run.startsWith("คุณ")
      ? tokenizeUnspacedName(run)
      : tokenizeText(run).map((word) => createToken(word));
  const [matchedText, name = "", title, conjunction] = end;
  return [
    ...tokenizeUnspacedName(name.replace(ORGANISATION_THEN_NAME, "")),
    ...(title ? [createToken(title, "title")] : []),
    ...(conjunction ? [createToken(conjunction, "and")] : []),
    ...tokenizeUnspacedRun(run.slice(matchedText.length)),
  ];
}

function tokenizeUnspacedName(name: string): Token[] {
  const [, thaiTitle, thaiName, title = thaiTitle, rest = thaiName] = TITLE_THEN_NAME.exec(name) ?? [];
  // "小林" is a Japanese surname, or a Chinese title and the surname Lin. `getBaseForms` adds the second form.
  if (title === "小" || !title || !rest) return name ? [createToken(name)] : [];
  return [createToken(title, "title"), createToken(rest)];
}
