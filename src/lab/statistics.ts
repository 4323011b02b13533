import jstat from "jstat";
import { mean, sampleStandardDeviation } from "simple-statistics";

/** A mean with its 95% confidence interval. */
export interface Estimate {
  queries: number;
  mean: number;
  /** Half the width of the interval; null for a single value. */
  margin: number | null;
}

export interface Difference extends Estimate {
  /** The p-value of the two-tailed paired t-test. */
  p: number;
}

export function estimateMean(values: number[]): Estimate {
  const queries = values.length;
  const margin = queries < 2 ? null : jstat.studentt.inv(0.975, queries - 1) * computeStandardError(values);
  return { queries, mean: mean(values), margin };
}

/** Tests the mean of `first` minus `second`. Both must score the same queries in the same order. */
export function runPairedTTest(first: number[], second: number[]): Difference {
  const differences = first.map((value, index) => value - second[index]!);
  const result = estimateMean(differences);
  if (result.queries < 2 || result.mean === 0) return { ...result, p: 1 };
  const t = Math.abs(result.mean) / computeStandardError(differences);
  return { ...result, p: Number.isFinite(t) ? 2 * jstat.studentt.cdf(-t, result.queries - 1) : 0 };
}

/** Returns Kendall's tau over the addresses in both rankings, or undefined if there are fewer than two. */
export function computeKendallTau(first: string[], second: string[]): number | undefined {
  const ranks = first.map((address) => second.indexOf(address)).filter((rank) => rank >= 0);
  const pairs = ranks.flatMap((rank, index) => ranks.slice(index + 1).map((laterRank) => Math.sign(laterRank - rank)));
  return pairs.length > 0 ? mean(pairs) : undefined;
}

function computeStandardError(values: number[]): number {
  return sampleStandardDeviation(values) / Math.sqrt(values.length);
}
