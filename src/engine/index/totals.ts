// Per-address totals over all segments. A query reads them for thousands of correspondents, so they are stored in typed
// arrays indexed by correspondent id.
import { RELATION_COUNT, Relation, ROW_BITS, ROW_MASK, type Segment, SIZES_PER_ROW, WORD_COUNT } from "./segment.ts";

function copyColumn<Column extends Int32Array | Float64Array>(source: Column, target: Column): Column {
  target.set(source);
  return target;
}

export class Totals {
  /** Message counts, indexed by `id * RELATION_COUNT + relation`. */
  counts = new Int32Array(0);
  /** Word counts of the messages exchanged with the user, and of those plus the copied messages. */
  pairWords = new Float64Array(0);
  allWords = new Float64Array(0);

  /** Grows the columns to fit all ids below `size`. */
  reserve(size: number): void {
    if (size <= this.allWords.length) return;
    const capacity = Math.ceil(1.25 * size);
    this.counts = copyColumn(this.counts, new Int32Array(capacity * RELATION_COUNT));
    this.pairWords = copyColumn(this.pairWords, new Float64Array(capacity));
    this.allWords = copyColumn(this.allWords, new Float64Array(capacity));
  }

  /** Adds (`sign` 1) or subtracts (`sign` -1) a segment. `ids` has the correspondent id of each of its addresses. */
  applySegment({ links, linkStarts, sizes }: Segment, ids: Int32Array, sign: 1 | -1): void {
    const { counts, pairWords, allWords } = this;
    for (let addressIndex = 0; addressIndex < ids.length; addressIndex++) {
      const id = ids[addressIndex]!;
      let pairWordCount = 0;
      let copiedWordCount = 0;
      for (let offset = linkStarts[addressIndex]!, end = linkStarts[addressIndex + 1]!; offset < end; offset++) {
        const relation = links[offset]! >> ROW_BITS;
        counts[id * RELATION_COUNT + relation]! += sign;
        if (relation < Relation.copied)
          pairWordCount += sizes[(links[offset]! & ROW_MASK) * SIZES_PER_ROW + WORD_COUNT]!;
        else if (relation === Relation.copied)
          copiedWordCount += sizes[(links[offset]! & ROW_MASK) * SIZES_PER_ROW + WORD_COUNT]!;
      }
      pairWords[id]! += sign * pairWordCount;
      allWords[id]! += sign * (pairWordCount + copiedWordCount);
    }
  }
}
