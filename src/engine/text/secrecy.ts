// Detects the people from whom a text is to be kept, as in "Doug must not know yet" or "a surprise party for Doug".
import { maxBy, once, partition } from "es-toolkit";
import { getEntries } from "../../lexicon/lexicon.ts";
import type { Content } from "../../mail/types.ts";
import { getBaseForms } from "./inflection.ts";
import type { GreetedName, Vocabulary } from "./opening.ts";
import { getRole } from "./salutations.ts";
import { findWordRanges, foldText, UNSPACED_LETTER } from "./tokenizer.ts";

interface Token {
  written: string;
  /** Folded. Every punctuation mark is ".". */
  word: string;
}

/** The tokens from `start` up to `end`, exclusive. */
interface TokenRange {
  start: number;
  end: number;
}

const MAX_SCANNED_CHARS = 3000;
/** The count of tokens on each side of a name that a pattern can match. */
const CONTEXT_TOKEN_COUNT = 10;
const MAX_NAME_WORDS = 3;
const TOKEN = /[\p{L}\p{M}\p{N}]+|[.,;:!?()\n。、，！？]/gu;
const SPACE_AT_UNSPACED_LETTER = new RegExp(` (?=${UNSPACED_LETTER})|(?<=${UNSPACED_LETTER}) `, "gu");
const HAS_SEGMENTED_SCRIPT = /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}]/u;
const [WORD_START, WORD_END] = ["(?<![a-zа-я])", "(?![a-zа-я])"];

/** Compiles `patterns` to one expression that matches their "@" in context. */
function compileNamePatterns(patterns: string[]): RegExp {
  const alternatives = patterns.map((pattern) => {
    const [before, after] = foldText(pattern).split("@");
    return `(?<=${before && WORD_START + before})@(?=${after && after + WORD_END})`;
  });
  return new RegExp(`(?=@)(?:${alternatives.join("|")})`);
}

/** Compiles the longer side of each pattern. Most texts match none, which saves the lookup of their words as names. */
function compilePrefilter(patterns: string[]): RegExp {
  return new RegExp(patterns.map((pattern) => maxBy(foldText(pattern).split("@"), ({ length }) => length)).join("|"));
}

const getLexicon = once(() => ({
  prefilter: compilePrefilter(getEntries("secrecy", "secretPatterns")),
  secret: compileNamePatterns(getEntries("secrecy", "secretPatterns")),
  celebrant: compileNamePatterns(getEntries("secrecy", "celebrantPatterns")),
  surprise: new RegExp(getEntries("secrecy", "surprisePatterns").map(foldText).join("|")),
  pronouns: new Set(getEntries("secrecy", "pronouns").map(foldText)),
  conjunctions: new Set(getEntries("secrecy", "conjunctions").map(foldText)),
}));

function splitRun(run: string): Token[] {
  if (!/[\p{L}\p{N}]/u.test(run)) return [{ written: run, word: "." }];
  const folded = foldText(run);
  if (!HAS_SEGMENTED_SCRIPT.test(run)) return [{ written: run, word: folded }];
  const ranges = findWordRanges(folded);
  return Array.from({ length: ranges.length / 2 }, (_, index) => {
    const word = folded.slice(ranges[2 * index], ranges[2 * index + 1]);
    return { written: word, word };
  });
}

/** Tokenizes `text` without the titles before names. "n't" becomes "nt", so that "Don't" is not the name Don. */
function tokenizeWithPunctuation(text: string): Token[] {
  const normalized = text
    .replace(/n['’]t\b/gi, "nt")
    // Plain text is hard-wrapped, so a line of more than 55 characters is joined with the next.
    .replace(/(?<=[^\n]{55})\n/g, " ")
    .replace(/(?<!\p{L})(\p{Lu}\p{L}{1,9})\.? (?=\p{Lu})/gu, (match, word: string) =>
      getRole(foldText(word)) === "familyTitle" ? "" : match,
    );
  return (normalized.match(TOKEN) ?? []).flatMap(splitRun);
}

function joinWords(tokens: Token[]): string {
  return tokens.map(({ word }) => word).join(" ");
}

/** Returns the tokens around `range` as text, with "@" in place of the range. */
function getContextText(tokens: Token[], { start, end }: TokenRange): string {
  const before = joinWords(tokens.slice(Math.max(0, start - CONTEXT_TOKEN_COUNT), start));
  const after = joinWords(tokens.slice(end, end + CONTEXT_TOKEN_COUNT));
  return `${before} @ ${after} .`.replace(SPACE_AT_UNSPACED_LETTER, "");
}

function getNameForms(word: string): string[] {
  return getBaseForms([word], false);
}

/** Returns the names in `tokens`. A lower-case word is a name only if it is a known first name. */
function findNameRanges(tokens: Token[], vocabulary: Vocabulary): TokenRange[] {
  const { pronouns } = getLexicon();
  const ranges: TokenRange[] = [];
  for (const [index, { written, word }] of tokens.entries()) {
    if (word === "." || pronouns.has(word) || (word.length < 2 && !HAS_SEGMENTED_SCRIPT.test(word))) continue;
    const previous = ranges.at(-1);
    const isAdjacent = previous?.end === index && index - previous.start < MAX_NAME_WORDS;
    const isLowerCase = /^\p{Ll}/u.test(written);
    if (isAdjacent && !isLowerCase && vocabulary.isName(word) && !vocabulary.isFirstName(word)) previous.end++;
    else if (isLowerCase ? vocabulary.isFirstName(word) : getNameForms(word).some(vocabulary.isName))
      ranges.push({ start: index, end: index + 1 });
  }
  return ranges;
}

/** Returns each name, and each sequence of names that are adjacent or joined by conjunctions. */
function groupNameRanges(tokens: Token[], names: TokenRange[]): TokenRange[][] {
  const { conjunctions } = getLexicon();
  const lists: TokenRange[][] = [];
  for (const name of names) {
    const previous = lists.at(-1);
    const gap = tokens.slice(previous?.at(-1)?.end, name.start);
    const isJoined =
      gap.length === 0 || (gap.length === 1 && (conjunctions.has(gap[0]!.word) || gap[0]!.written === ","));
    if (previous && isJoined) previous.push(name);
    else lists.push([name]);
  }
  // A comma alone also ends a clause, as in "Sanna, Doug must not know", so such a list needs a conjunction.
  const isList = (list: TokenRange[]): boolean => list.length > 1 && tokens[list.at(-1)!.start - 1]!.written !== ",";
  return [...names.map((name) => [name]), ...lists.filter(isList)];
}

function toName(tokens: Token[], { start, end }: TokenRange): GreetedName {
  const nameTokens = tokens.slice(start, end);
  const words = nameTokens.map(({ word }) => word);
  const written = nameTokens.map((token) => token.written).join(" ");
  return { written, words, forms: getNameForms(words[0]!), part: "any", saluted: false };
}

/**
 * Returns the names of the people from whom `content` is to be kept. A pronoun refers to the last name before it
 * that is not in `greeted`.
 */
export function findExcludedNames(
  { subject, own }: Pick<Content, "subject" | "own">,
  greeted: readonly GreetedName[],
  vocabulary: Vocabulary,
): GreetedName[] {
  if (subject === "" && own.trim() === "") return [];
  const { prefilter, secret, celebrant, surprise, pronouns } = getLexicon();
  const tokens = tokenizeWithPunctuation(`${subject} .\n${own.slice(0, MAX_SCANNED_CHARS)}`);
  const text = `${joinWords(tokens)} .`.replace(SPACE_AT_UNSPACED_LETTER, "");
  const isSurprise = surprise.test(text);
  if (!isSurprise && !prefilter.test(text)) return [];
  const isExcludedAt = (range: TokenRange): boolean => {
    const context = getContextText(tokens, range);
    return secret.test(context) || (isSurprise && celebrant.test(context));
  };
  const isGreeted = ({ start, end }: TokenRange): boolean =>
    greeted.some(({ words }) => tokens.slice(start, end).every(({ word }) => words.includes(word)));
  const [greetedNames, names] = partition(findNameRanges(tokens, vocabulary), isGreeted);
  // A short first line such as "Don't tell Walt!" is parsed as a greeting, so a greeted name can match on its own.
  const direct = [...greetedNames.map((name) => [name]), ...groupNameRanges(tokens, names)].filter((list) =>
    isExcludedAt({ start: list[0]!.start, end: list.at(-1)!.end }),
  );
  // In a text with capitalised names, a lower-case one is more likely a common word, such as "will".
  const capitalised = names.filter(({ start }) => !/^\p{Ll}/u.test(tokens[start]!.written));
  const antecedents = tokens.flatMap(({ word }, index) =>
    pronouns.has(word) && isExcludedAt({ start: index, end: index + 1 })
      ? ((capitalised.length > 0 ? capitalised : names).findLast(({ end }) => end <= index) ?? [])
      : [],
  );
  return [...new Set([...direct.flat(), ...antecedents])].map((range) => toName(tokens, range));
}
