// Thunderbird reports the text that is typed in an address row, but not the row, and not that the text is gone.

export interface TypedText {
  text: string;
  /** Thunderbird would have reported further letters, so `text` is all that was typed. */
  isWhole: boolean;
  /** The window's pill count at the latest read that began after the report. */
  pillCount?: number;
  /** A new pill contains `text`, but may be older than it. The chips ignore the text, and actions still leave the row. */
  isProbablyConsumed?: boolean;
}

/** Thunderbird's own test of an address. */
export function isAddress(text: string): boolean {
  return /\S@\S/.test(text);
}

/**
 * Updates `typed` with a read that began after it was reported. A pill that appears between two such reads has consumed
 * the text. Any other new pill may be older than the text, which then still counts as typed.
 */
export function trackTypedText(typed: TypedText, pillCount: number, newPills: string[]): TypedText | undefined {
  if (pillCount > (typed.pillCount ?? pillCount)) return undefined;
  const hasMatchingPill = newPills.some((pill) => pill.toLowerCase().includes(typed.text.toLowerCase()));
  return { ...typed, pillCount, ...(hasMatchingPill && { isProbablyConsumed: true }) };
}
