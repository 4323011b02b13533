import type { Message } from "../../index/graph.ts";
import { compareByDate } from "../../index/history.ts";
import type { MailIndex } from "../../index/mail-index.ts";
import { decodePostings, findTerm, WEIGHT_BITS } from "../../index/postings.ts";
import type { QueryTerm } from "../../index/query.ts";
import { isSent } from "../../index/segment.ts";
import { TopK } from "../../math/top-k.ts";

/** Returns the latest `limit` messages that contain `term`: sent ones if `sent` is true, else received ones. */
export function findLatestWithTerm(
  index: MailIndex,
  term: QueryTerm | undefined,
  sent: boolean,
  limit: number,
): Message[] {
  if (!term?.frequency) return [];
  const selection = new TopK<Message>(limit, compareByDate);
  for (const loaded of index.loadedSegments) {
    const { segment } = loaded;
    const { traits, dates } = segment;
    if (dates[dates.length - 1]! + 1 < selection.minScore) break;
    const termIndex = findTerm(segment, term.term);
    if (termIndex < 0) continue;
    const postings = decodePostings(segment, termIndex);
    // Rows are in date order, so iterate backwards and stop at the first row below `minScore`.
    for (let postingIndex = postings.length - 1; postingIndex >= 0; postingIndex--) {
      const row = postings[postingIndex]! >> WEIGHT_BITS;
      const score = dates[row]! + 1;
      if (score < selection.minScore) break;
      if (isSent(traits[row]!) === sent) selection.offer(loaded.getMessage(row), score);
    }
  }
  return selection.items;
}
