import { type EntryResult, FIRST_ROW_PREFIX_LENGTHS } from "./keystrokes.ts";
import { MAX_RANKING_LENGTH } from "./ranker.ts";

export interface MetricInput extends Partial<EntryResult> {
  ranking: string[];
  right: string[];
  warnings?: { about: string; instead?: string }[];
}

/** Scores one answer. */
export type Metric = (answer: MetricInput) => number;

/** AP@10: the sum of the precisions at each hit, divided by the count of expected addresses (at most 10). */
export const computeAveragePrecision: Metric = ({ ranking, right }) => {
  const missing = new Set(right);
  let hitCount = 0;
  let sum = 0;
  for (const [index, address] of ranking.slice(0, MAX_RANKING_LENGTH).entries()) {
    if (missing.delete(address)) sum += ++hitCount / (index + 1);
  }
  return hitCount === 0 ? 0 : sum / Math.min(MAX_RANKING_LENGTH, right.length);
};

export const computeReciprocalRank: Metric = ({ ranking, right }) => {
  const index = ranking.slice(0, MAX_RANKING_LENGTH).findIndex((address) => right.includes(address));
  return index < 0 ? 0 : 1 / (index + 1);
};

export function createHitAtK(k: number): Metric {
  return ({ ranking, right }) => Number(ranking.slice(0, k).some((address) => right.includes(address)));
}

/** Returns 1 if `ranking` is non-empty, else 0. */
export const scoreNonEmpty: Metric = ({ ranking }) => Number(ranking.length > 0);

/** Returns 1 if a warning is about an expected address. If none is expected, any warning counts. */
export const scoreWarned: Metric = ({ warnings = [], right }) =>
  Number(warnings.some(({ about }) => right.length === 0 || right.includes(about)));

/** Returns 1 if a warning about an expected address offers a replacement. */
export const scoreReplacementOffered: Metric = ({ warnings = [], right }) =>
  Number(warnings.some(({ about, instead }) => right.includes(about) && instead !== undefined));

export const getKeystrokeCount: Metric = ({ keys }) => keys!;

/** Returns a metric for the keys tasks: 1 if the first row is correct after `prefixLength` (1 to 3) characters. */
export function createFirstRowMetric(prefixLength: number): Metric {
  return ({ firstRowHits }) => Number(firstRowHits![FIRST_ROW_PREFIX_LENGTHS.indexOf(prefixLength)]);
}

/** Returns the mean of `metric` over `answers`, or NaN if `answers` is empty. */
export function computeMeanScore(answers: readonly MetricInput[], metric: Metric): number {
  return answers.reduce((sum, answer) => sum + metric(answer), 0) / answers.length;
}
