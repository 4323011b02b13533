const SEPARATOR = 1;
const LETTER = 2;
/** A letter of a script without spaces, which requires dictionary-based segmentation. */
const UNSPACED = 3;

/** Longer runs are encoded data or URLs, and are skipped. */
const MAX_WORD_LENGTH = 40;

const characterClasses = new Uint8Array(0x10000);
let segmenter: Intl.Segmenter | undefined;

function getCharacterClass(character: string): number {
  if (!/[\p{L}\p{N}\p{M}]/u.test(character)) return SEPARATOR;
  return /[\p{sc=Han}\p{sc=Hira}\p{sc=Kana}ー\p{sc=Thai}\p{sc=Laoo}\p{sc=Khmr}\p{sc=Mymr}]/u.test(character)
    ? UNSPACED
    : LETTER;
}

/** Computes the class of the character at `offset`, and stores it in `characterClasses`. */
function cacheCharacterClass(text: string, offset: number): number {
  const characterClass = getCharacterClass(text.charAt(offset));
  characterClasses[text.charCodeAt(offset)] = characterClass;
  return characterClass;
}

/** Latin, Greek and Cyrillic accents, and the usually omitted vowel marks of Hebrew and Arabic. */
const DIACRITICS = /[\u0300-\u036f]|[\u0591-\u05bd]|[\u05bf\u05c1\u05c2\u05c7]|[\u064b-\u065f]|\u0670|\u0640/g;
/** Replacements for letters that have no Unicode decomposition into a base letter and a mark. */
const PLAIN_LETTERS: Record<string, string> = Object.fromEntries(
  "łl øo ıi đd ðd ħh ŧt əe ßss æae œoe þth ςσ ىي یي کك ةه".split(" ").map((pair) => [pair[0], pair.slice(1)]),
);
const SPECIAL_LETTER = new RegExp(`[${Object.keys(PLAIN_LETTERS).join("")}]`, "g");

/** Character class of the scripts that join a title to a name without a space. */
export const UNSPACED_LETTER = "[\\p{sc=Han}\\p{sc=Hira}\\p{sc=Kana}ー\\p{sc=Hang}\\p{sc=Thai}]";
export const HAS_UNSPACED_LETTER = new RegExp(UNSPACED_LETTER, "u");

/** Any character but ASCII, Russian letters without a mark, unified ideographs and Hangul syllables. */
const MAY_NEED_FOLDING = /[\u0080-\u040f\u0419\u0439\u0450-\u4dff\ua000-\uabff\ud7a4-\uffff]/;

/** Lower-cases `text` and removes accents, strokes and width variants, so that "Łucja" equals "LUCJA". */
export function foldText(text: string): string {
  if (!MAY_NEED_FOLDING.test(text)) return text.toLowerCase();
  return text
    .normalize("NFKD")
    .replace(DIACRITICS, "")
    .normalize("NFC")
    .toLowerCase()
    .replace(SPECIAL_LETTER, (letter) => PLAIN_LETTERS[letter]!);
}

let ranges = new Int32Array(1024);

/**
 * Returns the start and end offset of each word in `folded`, so that indexing allocates no string for a word. The next
 * call overwrites the returned buffer.
 */
export function findWordRanges(folded: string): Int32Array {
  const { length } = folded;
  if (ranges.length < 2 * length) ranges = new Int32Array(2 * length);
  const buffer = ranges;
  let count = 0;
  for (let start = 0, end = 0; start < length; start = end) {
    const characterClass = characterClasses[folded.charCodeAt(start)] || cacheCharacterClass(folded, start);
    end++;
    while (
      end < length &&
      (characterClasses[folded.charCodeAt(end)] || cacheCharacterClass(folded, end)) === characterClass
    )
      end++;
    if (characterClass === LETTER && end - start <= MAX_WORD_LENGTH) {
      buffer[count++] = start;
      buffer[count++] = end;
    } else if (characterClass === UNSPACED) count = addSegments(folded.slice(start, end), start, count);
  }
  return buffer.subarray(0, count);
}

/** Appends the word offsets of an unspaced `run` to `ranges`, and returns the new entry count. */
function addSegments(run: string, offset: number, initialCount: number): number {
  let count = initialCount;
  segmenter ??= new Intl.Segmenter(undefined, { granularity: "word" });
  for (const { index, segment } of segmenter.segment(run)) {
    ranges[count++] = offset + index;
    ranges[count++] = offset + index + segment.length;
  }
  return count;
}

/** Returns the folded words of `text`, in any script. */
export function tokenizeText(text: string): string[] {
  const folded = foldText(text);
  const offsets = findWordRanges(folded);
  const tokens: string[] = [];
  for (let index = 0; index < offsets.length; index += 2) tokens.push(folded.slice(offsets[index], offsets[index + 1]));
  return tokens;
}
