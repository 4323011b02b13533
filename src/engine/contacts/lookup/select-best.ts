import { type Correspondent, compareByAddress } from "../../index/graph.ts";

export type CorrespondentPredicate = (candidate: Correspondent) => boolean;

export interface SelectionOptions {
  limit: number;
  /** A candidate with a score of 0 is excluded. */
  score(candidate: Correspondent): number;
  accepts: CorrespondentPredicate;
}

/**
 * Returns the `limit` best accepted candidates. `accepts` is slow, so it is called in score order until `limit` is
 * reached.
 */
export function selectBestAccepted(
  candidates: Iterable<Correspondent>,
  { limit, score, accepts }: SelectionOptions,
): Correspondent[] {
  const scored = Array.from(candidates, (candidate) => ({ candidate, score: score(candidate) })).filter(
    (entry) => entry.score > 0,
  );
  const selected: Correspondent[] = [];
  for (const { candidate } of scored.sort((a, b) => b.score - a.score || compareByAddress(b.candidate, a.candidate))) {
    if (selected.length === limit) break;
    if (accepts(candidate)) selected.push(candidate);
  }
  return selected;
}
