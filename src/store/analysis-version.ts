/**
 * Version of the analysis, which converts a message into an index row. Any other value makes every user re-index all
 * mail. Do not edit it by hand: `npm run analysis-version` increments it when the stored output has changed.
 * It must be in the range [1, 2 ** 30), and must never return to a released value.
 */
export const ANALYSIS_VERSION: number = 417550661;
