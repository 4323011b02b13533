// Maps inflected and transliterated names in a greeting to their address book forms.
import { foldText } from "./tokenizer.ts";
import { romaniseName } from "./transliteration.ts";

/** Pairs of an inflected suffix and its possible base suffixes, all folded. */
type SuffixRules = [string, string[]][];

const VOCATIVES: SuffixRules = [
  // Polish, Czech, Croatian and Serbian
  ["o", ["a"]],
  ["u", ["", "a", "as", "us"]],
  ["e", ["", "a"]],
  ["i", ["", "is", "ys"]],
  ["ie", [""]],
  ["iu", [""]],
  ["ku", ["ek"]],
  ["rze", ["r", "er"]],
  ["cie", ["t"]],
  ["dzie", ["d"]],
  ["le", ["el"]],
  ["ce", ["ca"]],
  // Lithuanian
  ["ai", ["as"]],
  ["au", ["us"]],
  // Ukrainian, Bulgarian and Serbian. Spoken Russian drops the last vowel.
  ["о", ["а"]],
  ["е", ["", "о", "я", "а"]],
  ["є", ["я"]],
  ["ю", ["и", "я", "ь", ""]],
  ["у", [""]],
  ["ь", ["я"]],
  ["ш", ["ша"]],
  // Greek
  ["ο", ["οσ"]],
  ["ε", ["οσ"]],
  ["α", ["ασ"]],
  ["η", ["ησ"]],
];
const ACCUSATIVES: SuffixRules = [
  ["ka", ["ek"]],
  ["la", ["el"]],
  ["a", [""]],
  ["e", ["a", ""]],
  ["u", ["a"]],
  ["у", ["а"]],
  ["ю", ["я"]],
  ["я", ["и", "ь"]],
  ["а", [""]],
];
/** Name affixes: Arabic and Hebrew "and" or "to", the Chinese diminutive prefix, and Korean vocative particles. */
const NAME_AFFIX = /^[وול](?=..)|^小(?=.$)|(?<=..)[야아이]$/;

/**
 * Returns the possible address book forms of the first word, starting with the word itself. `isInflected` enables
 * vocative suffix rules for Latin script; applied unconditionally, they would match "Jane" to Jan.
 */
export function getBaseForms([word = "", next]: string[], isInflected: boolean): string[] {
  const forms = [word, word.replace(NAME_AFFIX, "")];
  // "عبد الله" and "Min-su" are also written as one word.
  if (next) forms.push(word + next);
  if (isInflected || /[а-яα-ω]/.test(word)) forms.push(...replaceEndings(word, VOCATIVES));
  return [...new Set([...forms, ...romaniseName(word)])];
}

/** Returns `word` and its possible base forms, for the accusative in Russian, Ukrainian, Polish or Czech. */
export function getAccusativeBaseForms(word: string): string[] {
  return [...new Set([word, ...replaceEndings(word, ACCUSATIVES)])];
}

function replaceEndings(word: string, endings: SuffixRules): string[] {
  return endings.flatMap(([ending, replacements]) => {
    const stem = word.slice(0, -ending.length);
    return word.endsWith(ending) && stem.length >= 2 ? replacements.map((replacement) => stem + replacement) : [];
  });
}

const UMLAUTS: Record<string, string> = { ä: "ae", ö: "oe", ü: "ue", ø: "oe", å: "aa" };

/** Replaces umlauts in `text` with ASCII digraphs: "Mueller", "Soeren". */
export function transliterateUmlauts(text: string): string {
  return text.replace(/[äöüøå]|[aou]\u0308|a\u030a/gi, (letter) => UMLAUTS[letter.normalize().toLowerCase()]!);
}

/** Returns the folded variants that match "Müller" with "Mueller". For surnames only: "Joe" must not match "Jo". */
export function getUmlautVariants(written: string): string[] {
  return [foldText(transliterateUmlauts(written)), foldText(written).replace(/([aou])e(?=..)/g, "$1")];
}
