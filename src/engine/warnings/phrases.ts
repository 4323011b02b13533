import { once } from "es-toolkit";
import { foldText } from "../text/tokenizer.ts";

/** Returns the folded words of `text`, with one space before and after each. */
function normalizeText(text: string): string {
  return ` ${foldText(text)
    .replace(/[^\p{L}\p{M}\p{N}]+/gu, " ")
    .trim()} `;
}

let lastNormalized: { text: string; normalized: string } | undefined;

/** Caches the last result, because several sets are searched in the same text. */
function getNormalizedText(text: string): string {
  if (lastNormalized?.text !== text) lastNormalized = { text, normalized: normalizeText(text) };
  return lastNormalized.normalized;
}

function compilePhrases(entries: readonly string[]): { phrases: Set<string>; patterns: string[] } {
  const phrases = new Set(entries.map(normalizeText));
  // A phrase in a caseless script needs no word boundaries, so its pattern has no surrounding spaces.
  return { phrases, patterns: [...phrases].map((phrase) => (/^ \p{Lo}/u.test(phrase) ? phrase.trim() : phrase)) };
}

const CLAUSE_DELIMITER = /[\n[\]()*:;,.!【】（）：、。–—]|\s-+\s/;

export function splitClauses(text: string): string[] {
  return text.split(CLAUSE_DELIMITER).filter((clause) => clause.trim());
}

/** Phrases that are matched regardless of case, accents and punctuation. */
export class PhraseSet {
  /** Lazy, since the sets are created at import and suggestions need few of them. */
  private readonly getCompiled: () => ReturnType<typeof compilePhrases>;

  constructor(entries: readonly string[]) {
    this.getCompiled = once(() => compilePhrases(entries));
  }

  /** Returns the first of the phrases that `text` contains, folded. */
  findIn(text: string): string | undefined {
    const normalized = getNormalizedText(text);
    return this.getCompiled()
      .patterns.find((pattern) => normalized.includes(pattern))
      ?.trim();
  }

  isFoundIn(text: string): boolean {
    return this.findIn(text) !== undefined;
  }

  /** Whether all of `text` is one phrase. */
  has(text: string): boolean {
    return this.getCompiled().phrases.has(getNormalizedText(text));
  }
}
