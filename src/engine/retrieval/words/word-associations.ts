// Associates a draft's terms with recipients: per term, each recipient's recency-weighted share of the sent messages
// that contain it.

import type { MailIndex } from "../../index/mail-index.ts";
import { WEIGHT_BITS } from "../../index/postings.ts";
import { computeIdf, type QueryTerm } from "../../index/query.ts";
import { ROLE_BITS } from "../../index/segment.ts";
import { IN_OWN, IN_SUBJECT } from "../../text/terms.ts";
import type { PostingParties } from "./posting-parties.ts";

/** Shares by correspondent id: the maximum over all terms, and the IDF-weighted mean over each part's terms. */
export interface WordAssociations {
  /** Ids of all correspondents associated with at least one term. */
  people: number[];
  best: Float32Array;
  whole: Float32Array;
  own: Float32Array;
  subject: Float32Array;
}

const MAX_MESSAGE_RECIPIENTS = 30;

/** Weights are integers, so sums do not depend on posting order. A weight halves after about 200 sent messages. */
const MAX_RECENCY_WEIGHT = 256;
function getRecencyWeight(messagesSince: number): number {
  return 32 + Math.floor(((MAX_RECENCY_WEIGHT - 32) * 150) / (150 + messagesSince));
}

/** Accumulates, per recipient, the recency weights of the sent messages that contain one term. */
class RecipientWeights {
  readonly ids: number[] = [];
  readonly weights: Int32Array;

  constructor(private readonly index: MailIndex) {
    this.weights = new Int32Array(index.correspondents.length);
  }

  /** Accumulates the postings of the term at `termIndex` and returns the total weight of its sent messages. */
  accumulateTerm({ termPostings, sent, authors, ends }: PostingParties, termIndex: number): number {
    const { postings, starts, segments } = termPostings;
    const { ids: recipientIds, weights } = this;
    const { positions } = this.index.order;
    const lastPosition = this.index.timeline.sent.size - 1;
    let totalWeight = 0;
    for (
      let segmentIndex = 0, run = termIndex * segments.length;
      segmentIndex < segments.length;
      segmentIndex++, run++
    ) {
      const { segment, ids, offset } = segments[segmentIndex]!;
      const { parties } = segment;
      for (let postingIndex = starts[run]!, runEnd = starts[run + 1]!; postingIndex < runEnd; postingIndex++) {
        if (sent[postingIndex] === 0) continue;
        const weight = getRecencyWeight(lastPosition - positions[offset + (postings[postingIndex]! >> WEIGHT_BITS)]!);
        const first = authors[postingIndex]! + 1;
        const end = ends[postingIndex]!;
        totalWeight += weight;
        for (let party = end - first <= MAX_MESSAGE_RECIPIENTS ? first : end; party < end; party++) {
          const id = ids[parties[party]! >> ROLE_BITS]!;
          if (weights[id] === 0) recipientIds.push(id);
          weights[id]! += weight;
        }
      }
    }
    return totalWeight;
  }
}

export function computeWordAssociations(index: MailIndex, parties: PostingParties): WordAssociations {
  const createColumn = (): Float32Array => new Float32Array(index.correspondents.length);
  const [best, whole, own, subject] = [createColumn(), createColumn(), createColumn(), createColumn()];
  const people: number[] = [];
  const terms = parties.termPostings.terms.slice(0, parties.termCount);
  const getSquaredIdf = (term: QueryTerm): number => computeIdf(index, term) ** 2;
  const sumSquaredIdf = (part: number): number =>
    terms.reduce((sum, term) => sum + (term.weight & part ? getSquaredIdf(term) : 0), 1);
  const [wholeIdfSum, ownIdfSum, subjectIdfSum] = [
    sumSquaredIdf(0xff),
    sumSquaredIdf(IN_OWN),
    sumSquaredIdf(IN_SUBJECT),
  ];
  const recipientWeights = new RecipientWeights(index);
  const { ids, weights } = recipientWeights;
  for (const [termIndex, term] of terms.entries()) {
    const totalWeight = MAX_RECENCY_WEIGHT + recipientWeights.accumulateTerm(parties, termIndex);
    const weight = getSquaredIdf(term);
    for (let position = 0; position < ids.length; position++) {
      const id = ids[position]!;
      const share = weights[id]! / totalWeight;
      if (best[id] === 0) people.push(id);
      if (share > best[id]!) best[id] = share;
      whole[id]! += (share * weight) / wholeIdfSum;
      if (term.weight & IN_OWN) own[id]! += (share * weight) / ownIdfSum;
      if (term.weight & IN_SUBJECT) subject[id]! += (share * weight) / subjectIdfSum;
      weights[id] = 0;
    }
    ids.length = 0;
  }
  return { people, best, whole, own, subject };
}
