// Tiered merge policy. Query cost grows with the segment count, and indexing cost with each rewrite. Merging only
// segments of similar size rewrites a message two or three times in total.
import { MAX_ROWS } from "./postings.ts";

/** Segments with fewer rows (tier 0) are merged immediately. */
const SMALL_SEGMENT_ROWS = 32;
/** Count of same-tier segments that are merged into one of the next tier. */
const MERGE_FACTOR = 8;
const NEARLY_FULL_ROWS = 0.75 * MAX_ROWS;

function getTier(size: number): number {
  let tier = 0;
  for (let limit = SMALL_SEGMENT_ROWS; size >= limit; limit *= MERGE_FACTOR) tier++;
  return tier;
}

/** Returns the segments to merge next, or [] if no merge is due. `sorted` must be ascending by size. */
export function selectSegmentsToMerge<Sized extends { size: number }>(sorted: readonly Sized[]): Sized[] {
  let group: Sized[] = [];
  let totalRows = 0;
  for (const segment of sorted) {
    const tier = getTier(segment.size);
    if (group.length > 0 && getTier(group[0]!.size) !== tier) [group, totalRows] = [[], 0];
    if (totalRows + segment.size > MAX_ROWS) return group.length > 1 ? group : [];
    group.push(segment);
    totalRows += segment.size;
    if (group.length === (tier === 0 ? 2 : MERGE_FACTOR) || (group.length > 1 && totalRows >= NEARLY_FULL_ROWS))
      return group;
  }
  return [];
}
