// Looks up the terms of a draft in the index.
import type { Content } from "../../mail/types.ts";
import { addOccurrence, getIndexedParts, hashWords } from "../text/terms.ts";
import type { LoadedSegment, Message } from "./graph.ts";
import type { MailIndex } from "./mail-index.ts";
import { decodePostings, decodePostingsInto, findTerm, MAX_ROWS, WEIGHT_BITS } from "./postings.ts";

export interface QueryTerm {
  term: number;
  /** Occurrence count and part flags in the draft, encoded like a posting weight. */
  weight: number;
  /** Document frequency. */
  frequency: number;
}

export function lookUpTerm({ loadedSegments }: MailIndex, term: number, weight = 0): QueryTerm {
  let frequency = 0;
  for (let segmentIndex = 0; segmentIndex < loadedSegments.length; segmentIndex++) {
    const { segment } = loadedSegments[segmentIndex]!;
    const termIndex = findTerm(segment, term);
    if (termIndex >= 0) frequency += segment.counts[termIndex]!;
  }
  return { term, weight, frequency };
}

/** Returns the distinct word terms of `content`, by ascending document frequency. */
export function buildQueryTerms(index: MailIndex, content: Content): QueryTerm[] {
  const weights = new Map<number, number>();
  for (const { text, part } of getIndexedParts(content)) {
    const partTerms = hashWords(text);
    for (let position = 0; position < partTerms.length; position++)
      weights.set(partTerms[position]!, addOccurrence(weights.get(partTerms[position]!) ?? 0, part));
  }
  const terms: QueryTerm[] = [];
  weights.forEach((weight, term) => void terms.push(lookUpTerm(index, term, weight)));
  return terms.sort((a, b) => a.frequency - b.frequency || (a.term >>> 0) - (b.term >>> 0));
}

/** The decoded postings of `terms` in all segments. */
export class TermPostings {
  readonly postings: Int32Array;
  /** The postings of term `t` in segment `s` span from `starts[t * segments.length + s]` to the next entry. */
  readonly starts: Int32Array;
  readonly segments: readonly LoadedSegment[];

  constructor(
    index: MailIndex,
    readonly terms: readonly QueryTerm[],
  ) {
    const segments = [...index.loadedSegments];
    const postings = new Int32Array(terms.reduce((sum, { frequency }) => sum + frequency, 0));
    const starts = new Int32Array(terms.length * segments.length + 1);
    for (let run = 0; run < starts.length - 1; run++) {
      const { segment } = segments[run % segments.length]!;
      const termIndex = findTerm(segment, terms[(run / segments.length) | 0]!.term);
      starts[run + 1] = termIndex < 0 ? starts[run]! : decodePostingsInto(segment, termIndex, postings, starts[run]!);
    }
    this.segments = segments;
    this.postings = postings;
    this.starts = starts;
  }
}

/** Returns the rarest `terms` with at most `maxPostings` in total. Frequent terms cost most and have low IDF. */
export function selectTermsWithinBudget(terms: readonly QueryTerm[], maxPostings: number): QueryTerm[] {
  let remaining = maxPostings;
  return terms.filter(({ frequency }) => {
    remaining -= frequency;
    return frequency > 0 && remaining >= 0;
  });
}

export function computeIdf(index: MailIndex, { frequency }: QueryTerm): number {
  return Math.log((index.size + 1) / (frequency + 0.5));
}

const EMPTY_BITSET = new Uint8Array(MAX_ROWS / 8);

function buildRowBitset({ segment }: LoadedSegment, term: number): Uint8Array {
  const termIndex = findTerm(segment, term);
  if (termIndex < 0) return EMPTY_BITSET;
  const bits = EMPTY_BITSET.slice();
  const postings = decodePostings(segment, termIndex);
  for (let postingIndex = 0; postingIndex < postings.length; postingIndex++) {
    const row = postings[postingIndex]! >> WEIGHT_BITS;
    bits[row >> 3]! |= 1 << (row & 7);
  }
  return bits;
}

/** Caches bitsets per segment, because terms such as the user's signature are queried for every draft. */
function getRowBitset({ term }: QueryTerm, loaded: LoadedSegment): Uint8Array {
  const { rowsByTerm } = loaded;
  let bits = rowsByTerm.get(term);
  if (bits) return bits;
  bits = buildRowBitset(loaded, term);
  rowsByTerm.set(term, bits);
  return bits;
}

export function containsTerm(term: QueryTerm, { loaded, row }: Message): boolean {
  return (getRowBitset(term, loaded)[row >> 3]! & (1 << (row & 7))) !== 0;
}
