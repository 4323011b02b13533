// The inverted index of one segment. Postings dominate the add-on's memory use, so they are stored compressed, and a
// query decodes only those it reads.
//
// A term's postings are in ascending row order. The first byte of each has three fields:
// - 3 bits: the weight's index in COMMON_WEIGHTS, or ESCAPE_CODE if the weight follows in a separate byte;
// - 1 bit: set if the gap continues in the next byte;
// - 4 bits: the low bits of the gap, the count of rows skipped since the previous posting.

export interface Postings {
  /** Term hashes, ascending. */
  terms: Uint32Array;
  /** Per term, its document frequency in this segment. */
  counts: Uint16Array;
  /** Per term, the offset of its postings in `bytes`. */
  termStarts: Uint32Array;
  /** Per equal-width hash range, the index of its first term. Term hashes are uniformly distributed. */
  buckets: Uint32Array;
  bytes: Uint8Array;
}

export const MAX_ROWS = 4096;

/** A decoded posting is `(row << WEIGHT_BITS) | weight`. */
export const WEIGHT_BITS = 8;
export const WEIGHT_MASK = (1 << WEIGHT_BITS) - 1;

/** In order: 1 or 2 occurrences in the own text, 1 or 2 in the quote, 1 in each, 1 in the subject, a metadata term. */
const COMMON_WEIGHTS = Uint8Array.of(0x41, 0x42, 0x21, 0x22, 0x62, 0x81, 0x00);
const ESCAPE_CODE = COMMON_WEIGHTS.length;
const WEIGHT_CODES = new Uint8Array(WEIGHT_MASK + 1).fill(ESCAPE_CODE);
for (const [code, weight] of COMMON_WEIGHTS.entries()) WEIGHT_CODES[weight] = code;
const GAP_CONTINUATION_BIT = 0x10;
const MAX_BYTES_PER_POSTING = 3;
const TERMS_PER_BUCKET = 4;

function getBucketIndex(term: number, buckets: Uint32Array): number {
  return Math.floor((term * buckets.length) / 2 ** 32);
}

function buildBuckets(terms: Uint32Array): Uint32Array {
  const buckets = new Uint32Array(Math.ceil(terms.length / TERMS_PER_BUCKET) || 1).fill(terms.length);
  for (let termIndex = 0, bucket = 0; termIndex < terms.length; termIndex++) {
    for (const lastBucket = getBucketIndex(terms[termIndex]!, buckets); bucket <= lastBucket; bucket++)
      buckets[bucket] = termIndex;
  }
  return buckets;
}

/** Encodes postings. Terms must be added in ascending order. */
export class PostingsWriter {
  private readonly terms: Uint32Array;
  private readonly counts: Uint16Array;
  private readonly termStarts: Uint32Array;
  private readonly bytes: Uint8Array;
  private termCount = 0;
  private byteCount = 0;

  constructor(maxTerms: number, maxPostings: number) {
    this.terms = new Uint32Array(maxTerms);
    this.counts = new Uint16Array(maxTerms);
    this.termStarts = new Uint32Array(maxTerms);
    this.bytes = new Uint8Array(MAX_BYTES_PER_POSTING * maxPostings);
  }

  /** Appends `term` with the first `count` entries of `postings`, which must be ascending. No-op if `count` is 0. */
  add(term: number, postings: Int32Array, count: number): void {
    if (count === 0) return;
    const { bytes } = this;
    let offset = this.byteCount;
    this.terms[this.termCount] = term;
    this.counts[this.termCount] = count;
    this.termStarts[this.termCount++] = offset;
    for (let index = 0, nextRow = 0; index < count; index++) {
      const posting = postings[index]!;
      const gap = (posting >> WEIGHT_BITS) - nextRow;
      const code = WEIGHT_CODES[posting & WEIGHT_MASK]!;
      nextRow += gap + 1;
      if (gap < GAP_CONTINUATION_BIT) bytes[offset++] = (code << 5) | gap;
      else {
        bytes[offset++] = (code << 5) | GAP_CONTINUATION_BIT | (gap & 0xf);
        bytes[offset++] = gap >> 4;
      }
      if (code === ESCAPE_CODE) bytes[offset++] = posting & WEIGHT_MASK;
    }
    this.byteCount = offset;
  }

  finish(): Postings {
    const { termCount } = this;
    const terms = this.terms.slice(0, termCount);
    return {
      terms,
      counts: this.counts.slice(0, termCount),
      termStarts: this.termStarts.slice(0, termCount),
      buckets: buildBuckets(terms),
      bytes: this.bytes.slice(0, this.byteCount),
    };
  }
}

/** Returns the index of `signedTerm` in `terms`, or -1. */
export function findTerm({ terms, buckets }: Postings, signedTerm: number): number {
  const term = signedTerm >>> 0;
  for (let termIndex = buckets[getBucketIndex(term, buckets)]!; termIndex < terms.length; termIndex++) {
    if (terms[termIndex]! >= term) return terms[termIndex] === term ? termIndex : -1;
  }
  return -1;
}

/** Decodes the postings of the term at `termIndex` into `output` from `start`. Returns the end offset. */
export function decodePostingsInto(
  { counts, termStarts, bytes }: Postings,
  termIndex: number,
  output: Int32Array,
  start: number,
): number {
  const end = start + counts[termIndex]!;
  for (let index = start, offset = termStarts[termIndex]!, row = -1; index < end; index++) {
    const firstByte = bytes[offset++]!;
    row += 1 + (firstByte & GAP_CONTINUATION_BIT ? (firstByte & 0xf) | (bytes[offset++]! << 4) : firstByte & 0xf);
    output[index] =
      (row << WEIGHT_BITS) | (firstByte >> 5 === ESCAPE_CODE ? bytes[offset++]! : COMMON_WEIGHTS[firstByte >> 5]!);
  }
  return end;
}

/** Returns the decoded postings of the term at `termIndex`. */
export function decodePostings(postings: Postings, termIndex: number): Int32Array {
  const output = new Int32Array(postings.counts[termIndex]!);
  decodePostingsInto(postings, termIndex, output, 0);
  return output;
}

/** Merges `sources`, oldest first. `newRows` maps each old row to its new row, or to -1 to drop it. */
export function mergePostings(sources: { postings: Postings; newRows: Int32Array }[]): Postings {
  const sumSizes = (getSize: (postings: Postings) => number): number =>
    sources.reduce((sum, source) => sum + getSize(source.postings), 0);
  const writer = new PostingsWriter(
    sumSizes(({ terms }) => terms.length),
    sumSizes(({ bytes }) => bytes.length),
  );
  const merged = new Int32Array(2 * MAX_ROWS);
  // Per source, the index and the value of its next term.
  const cursors = new Int32Array(sources.length);
  const nextTerms = Float64Array.from(sources, ({ postings }) => postings.terms[0] ?? Infinity);
  for (let term = Math.min(...nextTerms), nextTerm = Infinity; term < Infinity; term = nextTerm, nextTerm = Infinity) {
    let count = 0;
    let isSorted = true;
    for (let source = 0; source < nextTerms.length; source++) {
      if (nextTerms[source] === term) {
        const { postings, newRows } = sources[source]!;
        const termIndex = cursors[source]!++;
        const end = decodePostingsInto(postings, termIndex, merged, count);
        for (let index = count; index < end; index++) {
          const row = newRows[merged[index]! >> WEIGHT_BITS]!;
          if (row < 0) continue;
          merged[count] = (row << WEIGHT_BITS) | (merged[index]! & WEIGHT_MASK);
          if (count > 0 && merged[count]! < merged[count - 1]!) isSorted = false;
          count++;
        }
        nextTerms[source] = termIndex + 1 < postings.terms.length ? postings.terms[termIndex + 1]! : Infinity;
      }
      if (nextTerms[source]! < nextTerm) nextTerm = nextTerms[source]!;
    }
    if (!isSorted) merged.subarray(0, count).sort();
    writer.add(term, merged, count);
  }
  return writer.finish();
}
