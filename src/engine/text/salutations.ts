// Roles of the non-name words in a greeting. They are applied to drafts only, and are not stored in the index.
import { getEntries } from "../../lexicon/lexicon.ts";
import { foldText } from "./tokenizer.ts";

export type Role =
  /** "Dear", "Hallo", "你好". */
  | "salutation"
  /** A title that precedes a surname, such as "Mr". */
  | "familyTitle"
  /** A title for any name part, such as "Dr", "Bey" or "様". */
  | "title"
  /** A group noun, such as "all" or "team". */
  | "group"
  | "and";

/** Salutations of languages that have a vocative case. */
const INFLECTING_SALUTATIONS = getEntries("greetings", "inflectingSalutations").map(foldText);
const INFLECTING_TITLES = getEntries("greetings", "inflectingTitles").map(foldText);
export const INFLECTING_WORDS = new Set([...INFLECTING_SALUTATIONS, ...INFLECTING_TITLES]);

const SALUTATIONS = getEntries("greetings", "salutations").map(foldText);
const FAMILY_TITLES = getEntries("greetings", "familyTitles").map(foldText);
const TITLES = getEntries("greetings", "titles").map(foldText);
const TITLES_AFTER = getEntries("greetings", "titlesAfterName").map(foldText);
const GROUPS = getEntries("greetings", "groups").map(foldText);
const CONJUNCTIONS = [...getEntries("greetings", "conjunctions").map(foldText), "&", "+", "/"];

/** Also names or common words, so they have a role only if a name follows. */
export const NAME_REQUIRING_WORDS = new Set(getEntries("greetings", "onlyIfNameFollows").map(foldText));
/** Also surnames or common words, so they have no salutation role after a name. */
export const BEFORE_NAME_ONLY = new Set(getEntries("greetings", "neverAfterName").map(foldText));

/** Salutations whose second word is not a salutation by itself. */
export const TWO_WORD_SALUTATIONS = new Set(getEntries("greetings", "twoWordSalutations").map(foldText));

const ROLE_BY_WORD = new Map<string, Role>([
  ...[...SALUTATIONS, ...INFLECTING_SALUTATIONS].map((word) => [word, "salutation"] as const),
  ...FAMILY_TITLES.map((word) => [word, "familyTitle"] as const),
  ...[...TITLES, ...INFLECTING_TITLES].map((word) => [word, "title"] as const),
  ...GROUPS.map((word) => [word, "group"] as const),
]);

/** Returns the role of a folded `word` that precedes the name. */
export function getRole(word: string): Role | undefined {
  return ROLE_BY_WORD.get(word);
}

/** Returns the role of a folded `word` that follows a name. */
export function getRoleAfterName(word: string): Role | undefined {
  if (TITLES_AFTER.includes(word)) return "title";
  if (CONJUNCTIONS.includes(word)) return "and";
  const role = ROLE_BY_WORD.get(word);
  return role === "salutation" && !BEFORE_NAME_ONLY.has(word) && !NAME_REQUIRING_WORDS.has(word) ? role : undefined;
}

// Chinese, Japanese, Korean and Thai words that are joined to the name without a space.
export const UNSPACED_WORDS = {
  salutations: getEntries("greetings", "unspacedSalutations"),
  groups: getEntries("greetings", "unspacedGroups"),
  titlesBefore: getEntries("greetings", "unspacedTitlesBeforeName"),
  titlesAfter: getEntries("greetings", "unspacedTitlesAfterName"),
};

/** Titles that a mention can insert, in their original spelling. */
export const MENTION_TITLES = {
  before: getEntries("names", "mentionTitlesBeforeName"),
  after: getEntries("names", "mentionTitlesAfterName"),
};
