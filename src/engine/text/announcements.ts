// Detects announced recipients, as in "Adding Walt and Ebba", "I have cc'd Lloyd" or "Walt in Kopie". Each token gets a
// one-character tag, and regular expressions match the tag sequence of a sentence.
import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";
import { type AddressSpelling, parseAddressSpelling } from "../../mail/address.ts";
import { LOCAL_PART_IN_TEXT } from "./addresses.ts";
import { getAccusativeBaseForms } from "./inflection.ts";
import { NAME_PARTICLES } from "./name-parser.ts";
import type { GreetedName, Vocabulary } from "./opening.ts";
import { getRole } from "./salutations.ts";
import { foldText, HAS_UNSPACED_LETTER } from "./tokenizer.ts";

/** A recipient that is announced by name or by address. */
export type Announcement = { name: GreetedName } | AddressSpelling;

/** The words for each tag. A word in several lists gets the first tag. */
const WORDS_BY_TAG = {
  C: getEntries("announcements", "copyWords"),
  A: getEntries("announcements", "verbsBeforeName"),
  Z: getEntries("announcements", "verbsAfterName"),
  s: getEntries("announcements", "subjectWords"),
  i: getEntries("announcements", "linkingWords"),
  x: getEntries("announcements", "negatingWords"),
  m: getEntries("announcements", "threadWords"),
};
const TAG_BY_WORD = new Map(
  Object.entries(WORDS_BY_TAG)
    .toReversed()
    .flatMap(([tag, entries]) => entries.map((entry) => [foldText(entry), tag] as const)),
).set("+", "A");
const CONJUNCTIONS = new Set([...getEntries("announcements", "conjunctions").map(foldText), "&", ",", "/", "+"]);
/** First names that are also common nouns, such as "bill". */
const AMBIGUOUS_NOUNS = new Set(getEntries("announcements", "ambiguousNouns").map(foldText));
const WORDS_AFTER_NAME = new Set(getEntries("announcements", "wordsAfterName").map(foldText));
const THREAD_WORDS = new Set(WORDS_BY_TAG.m.map(foldText));
const AMBIGUOUS_NAME = new RegExp(`^${toLiteralPattern(getEntries("announcements", "ambiguousNames"))}$`, "i");
const INFLECTS_OBJECT = new RegExp(
  `[а-я]|${toLiteralPattern(getEntries("announcements", "inflectingVerbStems"))}`,
  "iu",
);

/** Prefilter that rejects most sentences before tagging. */
const ANNOUNCEMENT_KEYWORD = new RegExp(
  `\\+ ?[@\\p{L}]|(?<!\\p{L})${toLiteralPattern([...WORDS_BY_TAG.C, ...WORDS_BY_TAG.A, ...WORDS_BY_TAG.Z])}(?!\\p{L})`,
  "iu",
);
const SENTENCE_END = /(?<=[!?。\n])|(?<=\p{L}{3}\.)\s/u;
const TOKEN = new RegExp(
  String.raw`${LOCAL_PART_IN_TEXT}@[\w-]+(?:\.[\w-]+)+|[\p{L}\p{M}]+(?:['’]\p{L}+)?|\d+|[+&,/(:;[–—?]|\s-`,
  "gu",
);
const NAME_BEFORE_ADDRESS = /(?<=[:,;=] ?)"?(?:\p{Lu}[\p{L}.'’-]{0,20}"? ){1,3}(?=<)/gu;
const MAX_SCANNED_CHARS = 1500;
const MAX_ANNOUNCED_RECIPIENTS = 8;

// Other tags: N name word, @ address, & conjunction between names, p possessive name, . any other word.
const NAME_LIST = "[N@](?:&{0,2}[N@])*";
const NAMES_AFTER_VERB = new RegExp(
  `(?<=^|[s:(])A[i:]{0,3}(${NAME_LIST})(?![Np@])|(?<=^|[si:(A])C[i:A]{0,3}(${NAME_LIST})(?![Np@])`,
  "dg",
);
const NAMES_BEFORE_VERB = new RegExp(
  `(?<![N@])(${NAME_LIST})(?:[:(][is]{0,3}C|[is]{0,3}i[is]?C|[is]{0,2}C?Z)(?![:A]?[N@])`,
  "dg",
);

interface TaggedToken {
  written: string;
  word: string;
  tag: string;
}

/** Rewrites unspaced Chinese, Japanese and Korean phrases to space-separated English keywords. */
function normalizeCjkPhrases(text: string): string {
  if (!HAS_UNSPACED_LETTER.test(text)) return text;
  return text
    .replace(
      /(?:を|も|을|를|도)? ?(?:cc|참조)(?:に|へ|에|로)? ?(?:追加し[たてま]|追加$|入れ[たてま]|加え|추가[했합하]|넣[었습어])/gi,
      " in cc :",
    )
    .replace(/[请請不未]抄送|ください|주세요/g, " please ")
    .replace(/抄送[给給了]?|加上了?(?=\p{sc=Han}{2,3}[和、，。])/gu, ": cc ")
    .replace(/(?:さん|様|氏|님|씨)(?=[と과와、])./g, " & ")
    .replace(/さん|様|님|先生|女士|经理/g, " ")
    .replace(/[和、]/g, " & ");
}

/** Rewrites multi-word English phrases to the single keywords that the tag patterns match. */
function normalizeEnglishPhrases(text: string): string {
  return text
    .replace(
      /^Including\b|(?<=\bI(?:['’]m| am)(?: also)? )including\b|\b[Bb]ringing in\b|\b[Ll]et me (?:add|loop|bring in)\b/gm,
      "adding",
    )
    .replace(/\bare (?=copied|cc['’]?e?d\b)/g, "is ")
    .replace(/\b(in|on) (?:the|de) (?=cc\b)/gi, "$1 ");
}

/** Whether the first word of `written` is lower case, in which case it can be a common word instead of a name. */
export function isInLowerCase(written: string): boolean {
  return /^\p{Ll}+(?: |$)/u.test(written);
}

export function findAnnouncedRecipients(own: string, vocabulary: Vocabulary): Announcement[] {
  if (own.trim() === "") return [];
  const text = normalizeEnglishPhrases(normalizeCjkPhrases(own.slice(0, MAX_SCANNED_CHARS).normalize("NFKC")));
  if (!ANNOUNCEMENT_KEYWORD.test(text)) return [];
  // Plain text is hard-wrapped, so a line of more than 55 characters is joined with the next.
  const sentences = text.replace(/(?<=[^\n]{55}[^.!?:\n])\n/g, " ").split(SENTENCE_END);
  return sentences
    .flatMap((sentence) => (ANNOUNCEMENT_KEYWORD.test(sentence) ? parseSentence(sentence, vocabulary) : []))
    .slice(0, MAX_ANNOUNCED_RECIPIENTS);
}

function parseSentence(sentence: string, vocabulary: Vocabulary): Announcement[] {
  const isInflected = INFLECTS_OBJECT.test(sentence);
  const getBaseForms = (word: string): string[] =>
    isInflected && !vocabulary.isName(word) ? getAccusativeBaseForms(word) : [word];
  const tokens = tagTokens(sentence, (word) => getBaseForms(word).some((form) => vocabulary.isName(form)));
  markLowerCaseNames(tokens, vocabulary);
  const tags = tokens.map(({ tag }) => tag).join("");
  const lists = [...tags.matchAll(NAMES_AFTER_VERB), ...tags.matchAll(NAMES_BEFORE_VERB)].flatMap((match) => {
    const [start, end] = match.indices![1] ?? match.indices![2]!;
    const isNegated = /x[^:]*$/.test(tags.slice(0, match.index)) || /^(?:i*C)?(?:\.?x$|\?)/.test(tags.slice(end));
    return isNegated || (match[0][0] === "A" && hasOtherTarget(tokens.slice(end))) ? [] : [tokens.slice(start, end)];
  });
  return lists.flatMap((list) => toAnnouncedRecipients(list, getBaseForms));
}

/** Whether `rest` names a target other than this message, as in "Adding Walt to the rota". */
function hasOtherTarget(rest: TaggedToken[]): boolean {
  if (!/^(?:to|into|in|as)$/.test(rest[0]?.word ?? "")) return false;
  if (rest[0]!.word === "as") return /^(?:a|an|the)$/.test(rest[1]?.word ?? "");
  const hasDeterminer = /^(?:the|this|our|my|your|a|there)$/.test(rest[1]?.word ?? "");
  return hasDeterminer && rest.length > 2 && !rest.slice(1, 4).some(({ word }) => THREAD_WORDS.has(word));
}

function tagTokens(sentence: string, isName: (word: string) => boolean): TaggedToken[] {
  const tokens: TaggedToken[] = [];
  for (const written of sentence.replace(NAME_BEFORE_ADDRESS, "").match(TOKEN) ?? []) {
    const [stem = "", suffix = ""] = foldText(written).split(/['’]/);
    const isElided = stem.length === 1 && suffix.length > 2;
    const word = isElided ? suffix : suffix === "t" ? stem + suffix : stem;
    if (/^(?:title|familyTitle)$/.test(getRole(word) ?? "") && !isName(word) && !TAG_BY_WORD.has(word)) continue;
    const followsName = /[N@&]/.test(tokens.at(-1)?.tag ?? "");
    let tag = suffix === "ll" ? "x" : TAG_BY_WORD.get(word);
    if (written.includes("@")) tag = "@";
    else if (followsName && CONJUNCTIONS.has(word)) tag = "&";
    else if (/^[,:;[–—]$|-$/.test(written)) tag = ":";
    else if (/^[(?]$/.test(written)) tag = written;
    else if (followsName && NAME_PARTICLES.has(word) && !tag) continue;
    else if (isNameLike(written, tag, followsName, () => isName(word))) tag = suffix === "s" ? "p" : "N";
    tokens.push({ written, word, tag: tag ?? "." });
  }
  // A conjunction that is not followed by a name starts a new clause.
  for (let index = tokens.length - 1; index >= 0; index--) {
    const token = tokens[index]!;
    if (token.tag === "&" && !/[N@&]/.test(tokens[index + 1]?.tag ?? ""))
      token.tag = token.word === "," ? ":" : (TAG_BY_WORD.get(token.word) ?? ".");
  }
  return tokens;
}

/** Tags a lower-case word as a name if it is a known first name and no noun follows, unlike "grace periods". */
function markLowerCaseNames(tokens: TaggedToken[], vocabulary: Vocabulary): void {
  const isLowerCaseWord = (token: TaggedToken | undefined): token is TaggedToken =>
    token?.tag === "." && /^\p{Ll}{3,}$/u.test(token.written) && !AMBIGUOUS_NOUNS.has(token.word);
  const isNameTerminator = ({ word }: TaggedToken): boolean => CONJUNCTIONS.has(word) || WORDS_AFTER_NAME.has(word);
  const isSurname = (token: TaggedToken | undefined): boolean =>
    token !== undefined && /[.N]/.test(token.tag) && !isNameTerminator(token) && vocabulary.isName(token.word);
  // Iterates backwards, so that the token after a conjunction is already tagged.
  for (let index = tokens.length - 1; index >= 0; index--) {
    const token = tokens[index];
    if (!isLowerCaseWord(token) || !vocabulary.isFirstName(token.word)) continue;
    const surname = isSurname(tokens[index + 1]) ? tokens[index + 1] : undefined;
    const [next, second] = tokens.slice(index + (surname ? 2 : 1));
    if (next && /[.Np]/.test(next.tag) && !isNameTerminator(next)) continue;
    token.tag = "N";
    if (surname) surname.tag = "N";
    if (next && CONJUNCTIONS.has(next.word) && /[N@]/.test(second?.tag ?? "")) next.tag = "&";
    if (index > 1 && CONJUNCTIONS.has(tokens[index - 1]!.word) && /[N@]/.test(tokens[index - 2]!.tag))
      tokens[index - 1]!.tag = "&";
  }
}

function isNameLike(
  written: string,
  tag: string | undefined,
  followsName: boolean,
  isKnownName: () => boolean,
): boolean {
  if (!/^[\p{Lu}\p{Lo}]../u.test(written) && !/^[\p{Lu}\p{Lo}][\p{Ll}\p{Lo}]/u.test(written)) return false;
  // "Will" and "Al" are names only if a contact has that name, and never override a verb tag.
  if (tag) return /[xi]/.test(tag) && /^\p{Lu}/u.test(written) && AMBIGUOUS_NAME.test(written) && isKnownName();
  return isKnownName() || (followsName && /^\p{Lu}/u.test(written));
}

function toAnnouncedRecipients(list: TaggedToken[], getBaseForms: (word: string) => string[]): Announcement[] {
  const groups: TaggedToken[][] = [[]];
  for (const token of list) {
    if (token.tag !== "&") groups.at(-1)!.push(token);
    if (token.tag !== "N") groups.push([]);
  }
  return groups.flatMap((group): Announcement[] => {
    const last = group.at(-1);
    if (!last) return [];
    if (last.tag === "@") return [parseAddressSpelling(last.written)];
    const written = group.map((token) => token.written).join(" ");
    const words = group.map(({ word }, index) => (index === 0 ? word : getBaseForms(word).at(-1)!));
    return [{ name: { written, words, forms: getBaseForms(words[0]!), part: "given", saluted: false } }];
  });
}
