// Resolves the parties of each posting's message. The row reads are random access, and the CPU overlaps their cache
// misses only in a simple loop, so this is a separate pass.
import { WEIGHT_BITS } from "../../index/postings.ts";
import type { TermPostings } from "../../index/query.ts";
import { findRecipientsEnd, SENT } from "../../index/segment.ts";

export class PostingParties {
  /** Per posting: the message's SENT flag, and the offsets in `parties` of its author and the end of its recipients. */
  readonly sent: Uint8Array;
  readonly authors: Uint32Array;
  readonly ends: Uint32Array;

  /** Covers the first `termCount` terms. */
  constructor(
    readonly termPostings: TermPostings,
    readonly termCount: number,
  ) {
    const { postings, starts, segments } = termPostings;
    const runCount = termCount * segments.length;
    const [sent, authors, ends] = [
      new Uint8Array(starts[runCount]!),
      new Uint32Array(starts[runCount]!),
      new Uint32Array(starts[runCount]!),
    ];
    for (let segmentIndex = 0; segmentIndex < segments.length; segmentIndex++) {
      const { segment } = segments[segmentIndex]!;
      const { traits, partyStarts } = segment;
      for (let run = segmentIndex; run < runCount; run += segments.length) {
        for (let postingIndex = starts[run]!, runEnd = starts[run + 1]!; postingIndex < runEnd; postingIndex++) {
          const row = postings[postingIndex]! >> WEIGHT_BITS;
          sent[postingIndex] = traits[row]! & SENT;
          authors[postingIndex] = partyStarts[row]!;
          ends[postingIndex] = findRecipientsEnd(segment, row);
        }
      }
    }
    this.sent = sent;
    this.authors = authors;
    this.ends = ends;
  }
}
