import type { MailIndex } from "../../index/mail-index.ts";
import { selectTermsWithinBudget } from "../../index/query.ts";
import { ROLE_BITS } from "../../index/segment.ts";
import { computeWordLikelihood, divideOrZero, FINAL_SMOOTHING } from "../../math/graus.ts";
import { COUNT_MASK, IN_OWN } from "../../text/terms.ts";
import type { PostingParties } from "./posting-parties.ts";

/** Must not exceed PARTIES_BUDGET, the postings that `PostingParties` covers. */
const POSTINGS_BUDGET = 3000;

/** A message with more recipients is not attributed to any of them. */
const MAX_SENT_RECIPIENTS = 30;
const MAX_RECEIVED_RECIPIENTS = 10;

/**
 * Returns the email likelihood P(E|R,S) of Graus et al. by correspondent id, for the whole draft and for its own text.
 * Values are mean log likelihoods per word, relative to a correspondent with none of the words.
 */
export function computeEmailLikelihoods(
  index: MailIndex,
  parties: PostingParties,
): { whole: Float32Array; own: Float32Array } {
  const correspondentCount = index.correspondents.length;
  const [whole, own] = [new Float32Array(correspondentCount), new Float32Array(correspondentCount)];
  const { pairWords, allWords } = index.totals;
  const counter = new TermCounter(correspondentCount);
  const terms = selectTermsWithinBudget(parties.termPostings.terms, POSTINGS_BUDGET);
  const length = terms.reduce((sum, { weight }) => sum + (weight & COUNT_MASK), 0);
  const ownLength = terms.filter(({ weight }) => weight & IN_OWN).length;
  for (const [termIndex, { weight }] of terms.entries()) {
    const collection = divideOrZero(counter.countOccurrences(parties, termIndex), index.totalWords);
    const baseline = computeWordLikelihood(0, 0, collection, FINAL_SMOOTHING);
    const { correspondentIds, pairCounts, totalCounts } = counter;
    for (let position = 0; position < correspondentIds.length; position++) {
      const id = correspondentIds[position]!;
      const likelihood = computeWordLikelihood(
        divideOrZero(pairCounts[id]!, pairWords[id]!),
        divideOrZero(totalCounts[id]!, allWords[id]!),
        collection,
        FINAL_SMOOTHING,
      );
      const gain = Math.log(likelihood / baseline);
      whole[id]! += (gain * (weight & COUNT_MASK)) / length;
      if (weight & IN_OWN) own[id]! += gain / ownLength;
      pairCounts[id] = totalCounts[id] = 0;
    }
    correspondentIds.length = 0;
  }
  return { whole, own };
}

/** Counts one term per correspondent: in the messages exchanged with the user, and in all their messages. */
class TermCounter {
  readonly correspondentIds: number[] = [];
  readonly pairCounts: Int32Array;
  readonly totalCounts: Int32Array;

  constructor(correspondentCount: number) {
    this.pairCounts = new Int32Array(correspondentCount);
    this.totalCounts = new Int32Array(correspondentCount);
  }

  /** Accumulates the postings of the term at `termIndex` and returns its collection frequency. */
  countOccurrences({ termPostings, sent: sentFlags, authors, ends }: PostingParties, termIndex: number): number {
    const { postings, starts, segments } = termPostings;
    const { correspondentIds, pairCounts, totalCounts } = this;
    let total = 0;
    for (
      let segmentIndex = 0, run = termIndex * segments.length;
      segmentIndex < segments.length;
      segmentIndex++, run++
    ) {
      const { segment, ids } = segments[segmentIndex]!;
      const { parties } = segment;
      for (let postingIndex = starts[run]!, runEnd = starts[run + 1]!; postingIndex < runEnd; postingIndex++) {
        const termFrequency = postings[postingIndex]! & COUNT_MASK;
        if (termFrequency === 0) continue;
        const sent = sentFlags[postingIndex] !== 0;
        const author = authors[postingIndex]!;
        let end = ends[postingIndex]!;
        if (end - author - 1 > (sent ? MAX_SENT_RECIPIENTS : MAX_RECEIVED_RECIPIENTS)) end = author + 1;
        total += termFrequency;
        for (let party = sent ? author + 1 : author; party < end; party++) {
          const id = ids[parties[party]! >> ROLE_BITS]!;
          if (totalCounts[id] === 0) correspondentIds.push(id);
          totalCounts[id]! += termFrequency;
          if (sent || party === author) pairCounts[id]! += termFrequency;
        }
      }
    }
    return total;
  }
}
