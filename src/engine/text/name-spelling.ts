// Compares a typed word with a name that is misspelt or in another script. All arguments are folded.
import { memoize } from "es-toolkit";
import { transliterateWord } from "./transliteration.ts";

type Replacements = [pattern: RegExp, replacement: string][];

export interface LatinSpelling {
  latin: string;
  /** `latin` after `scriptReplacements` and `EQUIVALENT_SPELLINGS`. */
  key: string;
  scriptReplacements: Replacements | undefined;
}

/** Merges the Latin spellings of one sound, such as "ph" and "f". Applied in order. */
const EQUIVALENT_SPELLINGS: Replacements = [
  [/ph/g, "f"],
  [/kh|ch(?=r)/g, "h"],
  [/s?ch/g, "sh"],
  [/t[sz]|ck|[cq]/g, "k"],
  [/x/g, "ks"],
  [/w/g, "v"],
  [/[jy]/g, "i"],
  [/^ie/g, "e"],
  [/ou|oo/g, "u"],
  [/(.)\1+/g, "$1"],
];

/** Further replacements for scripts whose transliteration differs from the usual spelling of names. */
const SCRIPT_REPLACEMENTS: [script: RegExp, replacements: Replacements][] = [
  // Arabic and Hebrew omit most vowels, and write others with the letters for "v" and "y".
  [
    /[\p{sc=Arab}\p{sc=Hebr}]/u,
    [
      [/[aeiouyvw]/g, ""],
      [/j/g, "g"],
    ],
  ],
  // 김, 박, 이, 최 and 정 are transliterated as gim, bag, i, choe and jeong, and spelled Kim, Park, Lee, Choi and Jung.
  [
    /\p{sc=Hang}/u,
    [
      [/^park$/g, "bag"],
      [/^lee$/g, "i"],
      [/^choi$/g, "choe"],
      [/eo|(?<=y)ou/g, "u"],
      [/g/g, "k"],
      [/b/g, "p"],
      [/d/g, "t"],
    ],
  ],
  // ευ and αυ are transliterated as "ey" and "ay", and γγ as "gg".
  [
    /\p{sc=Grek}/u,
    [
      [/(?<=[ae])[yfu]/g, "v"],
      [/oy/g, "u"],
      [/gg/g, "ng"],
      [/ch/g, "h"],
    ],
  ],
];

/** A shorter key is the prefix of too many unrelated names. */
const MIN_PREFIX_KEY_LENGTH = 2;
/** The minimum word lengths at which one edit, and two edits, are tolerated. */
const MIN_LENGTH_FOR_ONE_EDIT = 4;
const MIN_LENGTH_FOR_TWO_EDITS = 8;
const MIN_MISSPELT_PREFIX_LENGTH = 5;

function applyReplacements(word: string, replacements: Replacements): string {
  return replacements.reduce((result, [pattern, replacement]) => result.replace(pattern, replacement), word);
}

function createLatinSpelling(word: string, scriptReplacements: Replacements | undefined): LatinSpelling {
  const latin = transliterateWord(word);
  const key = applyReplacements(applyReplacements(latin, scriptReplacements ?? []), EQUIVALENT_SPELLINGS);
  return { latin, key, scriptReplacements };
}

/** Memoized, because every keystroke compares the same name words. */
export const getLatinSpelling = memoize(
  (word: string): LatinSpelling =>
    createLatinSpelling(word, SCRIPT_REPLACEMENTS.find(([script]) => script.test(word))?.[1]),
);

/** Returns a predicate for whether `typed` is a prefix of a name word after both are transliterated. */
export function createTransliterationTest(typed: string): (nameSpelling: LatinSpelling) => boolean {
  const getTypedSpelling = memoize((replacements: Replacements | undefined) =>
    createLatinSpelling(typed, replacements),
  );
  return (nameSpelling) => {
    const { latin, key } = getTypedSpelling(nameSpelling.scriptReplacements);
    if (latin !== "" && nameSpelling.latin.startsWith(latin)) return true;
    return key.length >= MIN_PREFIX_KEY_LENGTH
      ? nameSpelling.key.startsWith(key)
      : key !== "" && key === nameSpelling.key;
  };
}

/** Returns the count of letters of `typed` that `name` lacks, which is a lower bound of their edit distance. */
function countMissingLetters(typed: string, name: string): number {
  let count = 0;
  for (const letter of typed) if (!name.includes(letter)) count++;
  return count;
}

/** Returns the edit distance from `typed` to each prefix of `name`, by prefix length. A transposition is one edit. */
function computePrefixDistances(typed: string, name: string): number[] {
  // Only the last three rows of the distance matrix are kept.
  let beforePrevious: number[] = [];
  let previous: number[] = [];
  let current: number[] = [];
  for (let column = 0; column <= name.length; column++) current[column] = column;
  for (let row = 1; row <= typed.length; row++) {
    const recycled = beforePrevious;
    beforePrevious = previous;
    previous = current;
    current = recycled;
    current[0] = row;
    const letter = typed.charCodeAt(row - 1);
    const previousLetter = row > 1 ? typed.charCodeAt(row - 2) : -1;
    for (let column = 1; column <= name.length; column++) {
      const nameLetter = name.charCodeAt(column - 1);
      const substitution = previous[column - 1]! + (letter === nameLetter ? 0 : 1);
      const distance = Math.min(previous[column]! + 1, current[column - 1]! + 1, substitution);
      const isTransposed = previousLetter === nameLetter && column > 1 && letter === name.charCodeAt(column - 2);
      current[column] = isTransposed ? Math.min(distance, beforePrevious[column - 2]! + 1) : distance;
    }
  }
  return current;
}

/** Returns how many edits in a word of `length` characters count as a typo. */
export function getMaxEditCount(length: number): number {
  return Number(length >= MIN_LENGTH_FOR_ONE_EDIT) + Number(length >= MIN_LENGTH_FOR_TWO_EDITS);
}

/** Returns whether `typed` is a misspelling of the whole `name` or of a prefix of it, or undefined if neither. */
export function classifyMisspelling(typed: string, name: string): "whole" | "prefix" | undefined {
  if (typed.length < MIN_LENGTH_FOR_ONE_EDIT || name.length < MIN_LENGTH_FOR_ONE_EDIT - 1) return undefined;
  const maxEdits = getMaxEditCount(typed.length);
  // One more letter may be an equivalent spelling.
  if (countMissingLetters(typed, name) > maxEdits + 1) return undefined;
  const distances = computePrefixDistances(typed, name);
  if (distances.at(-1)! <= maxEdits) return "whole";
  // Equivalent spellings cost no edit, so "shmit" matches Schmidt. The test on `distances` skips unrelated names.
  if (distances.at(-1)! <= maxEdits + 2) {
    const typedKey = applyReplacements(typed, EQUIVALENT_SPELLINGS);
    const maxKeyEdits = typedKey.length > MIN_LENGTH_FOR_ONE_EDIT ? 1 : 0;
    if (computeEditDistance(typedKey, applyReplacements(name, EQUIVALENT_SPELLINGS)) <= maxKeyEdits) return "whole";
  }
  return typed.length >= MIN_MISSPELT_PREFIX_LENGTH && Math.min(...distances) <= 1 ? "prefix" : undefined;
}

/** Returns the edit distance between `a` and `b`. A transposition is one edit. */
export function computeEditDistance(a: string, b: string): number {
  return computePrefixDistances(a, b).at(-1)!;
}
