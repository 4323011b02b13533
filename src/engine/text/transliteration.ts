// Converts names in other scripts to Latin letters.
import loadTransliteration from "./load-transliteration.cjs";

export const HAS_NON_LATIN_LETTER = /[^\P{L}\p{sc=Latn}\p{sc=Zyyy}]/u;

/** The library follows the Slavic convention for these letters: "h" and "c". */
const ENGLISH_DIGRAPHS: Record<string, string> = { х: "kh", ц: "ts" };

/** Returns the folded `word` in the letters a to z. A word in Latin script is returned unchanged. */
export function transliterateWord(word: string): string {
  if (!HAS_NON_LATIN_LETTER.test(word)) return word;
  return loadTransliteration()
    .transliterate(word)
    .toLowerCase()
    .replace(/[^a-z]/g, "");
}

/** Returns the usual Latin spellings of a folded Cyrillic `word`, or [] for another script. */
export function romaniseName(word: string): string[] {
  if (!/\p{sc=Cyrl}/u.test(word)) return [];
  const english = transliterateWord(word.replace(/[хц]/g, (letter) => ENGLISH_DIGRAPHS[letter]!));
  const anglicised = english
    .replace("ks", "x")
    .replace(/(?<=[ei])i$/, "y")
    .replace(/iya$/, "ia");
  return [...new Set([english, anglicised, transliterateWord(word)])];
}
