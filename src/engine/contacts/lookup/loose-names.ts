// Matches typed text that is no prefix of a name: a nickname, a transliteration, a name without its apostrophe, or a
// misspelling.
import { getLocalPart } from "../../../mail/email-address.ts";
import type { Correspondent } from "../../index/graph.ts";
import { matchName, NameMatch } from "../../text/greeting.ts";
import type { ParsedName } from "../../text/name-parser.ts";
import {
  classifyMisspelling,
  createTransliterationTest,
  getLatinSpelling,
  type LatinSpelling,
} from "../../text/name-spelling.ts";
import { findFormalNamesByPrefix, getFormalNames, getNicknames } from "../../text/nicknames.ts";
import { tokenizeText } from "../../text/tokenizer.ts";
import { HAS_NON_LATIN_LETTER, transliterateWord } from "../../text/transliteration.ts";
import type { AddressRegistry } from "../registry.ts";

/** The strength of each kind of match. A topic's strength is at most 1, so it ranks below `misspelt`. */
export const NameStrength = { none: 0, misspeltPrefix: 0.4, misspelt: 2, variant: 3 } as const;

/** From this length, an incomplete first name matches its nicknames: "robe" finds Bob. */
const MIN_FORMAL_PREFIX_LENGTH = 4;
/** A misspelling can replace the first letter by another of its group. */
const SIMILAR_INITIALS = ["ckq", "csz", "fp", "fvw", "ijy", "gj", "aei", "ou"];

type WordMatcher = (candidate: Correspondent, naming: ParsedName) => number;

/** A folded word of a name, with the values that every search needs. */
interface NameForm {
  text: string;
  isNonLatin: boolean;
  /** Set on first use. */
  spelling: LatinSpelling | undefined;
}

const formCache = new WeakMap<ParsedName, NameForm[]>();

function createNameForm(text: string): NameForm {
  return { text, isNonLatin: HAS_NON_LATIN_LETTER.test(text), spelling: undefined };
}

function getSpelling(form: NameForm): LatinSpelling {
  form.spelling ??= getLatinSpelling(form.text);
  return form.spelling;
}

function getCompletedFormalNames(word: string): string[] {
  return word.length >= MIN_FORMAL_PREFIX_LENGTH ? findFormalNamesByPrefix(word) : [];
}

/** Returns the name's words, and each one joined with its successors: "obrien" for O'Brien. */
function getNameForms({ address }: Correspondent, naming: ParsedName): NameForm[] {
  let forms = formCache.get(naming);
  if (!forms) {
    const joined = [naming.name, getLocalPart(address)]
      .map(tokenizeText)
      .flatMap((tokens) => tokens.slice(0, -1).map((_, index) => tokens.slice(index).join("")));
    forms = [...new Set([...naming.words, ...joined, naming.local])].map(createNameForm);
    formCache.set(naming, forms);
  }
  return forms;
}

function createWordMatcher(registry: AddressRegistry, word: string, allowsMisspelling: boolean): WordMatcher {
  const formalNames = getCompletedFormalNames(word);
  const isNonLatin = HAS_NON_LATIN_LETTER.test(word);
  const isTransliteratedPrefix = createTransliterationTest(word);
  const matchesInOtherScript = (form: NameForm): boolean =>
    form.isNonLatin !== isNonLatin && isTransliteratedPrefix(getSpelling(form));
  const isVariantForm = (form: NameForm): boolean => form.text.startsWith(word) || matchesInOtherScript(form);
  const classifyForm = (form: NameForm) =>
    classifyMisspelling(word, !isNonLatin && form.isNonLatin ? getSpelling(form).latin : form.text);
  return (candidate, naming) => {
    const forms = getNameForms(candidate, naming).concat(registry.getCardNicknames(candidate).map(createNameForm));
    const isVariant =
      forms.some(isVariantForm) ||
      matchName(word, naming) === NameMatch.nickname ||
      getFormalNames(naming.first).some((name) => formalNames.includes(name)) ||
      getNicknames(naming.first).map(createNameForm).some(matchesInOtherScript);
    if (isVariant) return NameStrength.variant;
    if (!allowsMisspelling) return NameStrength.none;
    const kinds = forms.map(classifyForm);
    if (kinds.includes("whole")) return NameStrength.misspelt;
    return kinds.includes("prefix") ? NameStrength.misspeltPrefix : NameStrength.none;
  };
}

/** Returns the possible first letters of a name that `word` misspells. The first two letters may be transposed. */
function getPossibleInitials(word: string): string[] {
  const initial = transliterateWord(word).charAt(0);
  const similar = SIMILAR_INITIALS.filter((group) => group.includes(initial)).join("");
  return [...new Set(word.slice(0, 2) + initial + similar)];
}

/** Returns the possible matches of the first word. Every word has to match, so the others add no candidate. */
function findCandidates(registry: AddressRegistry, words: string[], allowsMisspelling: boolean): Set<Correspondent> {
  const word = words[0]!;
  const prefixes = allowsMisspelling ? getPossibleInitials(word) : words.length > 1 ? [word] : [];
  const formalNames = [...getFormalNames(word), ...getCompletedFormalNames(word)];
  const { withApostrophe, nonLatin } = registry.getSpecialSpellings();
  return new Set([
    ...formalNames.flatMap((name) => registry.findByWord(name)),
    ...withApostrophe,
    ...(HAS_NON_LATIN_LETTER.test(word) ? [] : nonLatin),
    ...prefixes.flatMap((prefix) => registry.findPrefixCandidates(prefix)),
  ]);
}

/**
 * Maps each correspondent that matches all of the folded `words` to its `NameStrength`. `allowsMisspelling` compares
 * all names with a similar initial, so it is the slow path.
 */
export function findLooseNameMatches(
  registry: AddressRegistry,
  words: string[],
  allowsMisspelling: boolean,
): Map<Correspondent, number> {
  const matchers = words.map((word) => createWordMatcher(registry, word, allowsMisspelling));
  const getStrength = (candidate: Correspondent, namings: readonly ParsedName[]): number =>
    Math.max(
      ...namings.map((naming) =>
        matchers.reduce((min, matchWord) => min && Math.min(min, matchWord(candidate, naming)), Infinity),
      ),
    );
  const matches = new Map<Correspondent, number>();
  for (const candidate of findCandidates(registry, words, allowsMisspelling)) {
    // `getNames` excludes the names of a list's posters, but is slow, so it only confirms a match.
    const strength =
      getStrength(candidate, registry.getUnfilteredNames(candidate)) &&
      getStrength(candidate, registry.getNames(candidate));
    if (strength > NameStrength.none) matches.set(candidate, strength);
  }
  return matches;
}
