// Inverts the terms of messages into the postings of a segment.
import { addOccurrence } from "../text/terms.ts";
import { type Postings, PostingsWriter, WEIGHT_BITS, WEIGHT_MASK } from "./postings.ts";

/** A hash table slot has three entries: the term, its posting count, and the index of its last posting. */
const SLOT_SIZE = 3;
const COUNT_OFFSET = 1;
const LAST_POSTING_OFFSET = 2;

/** Returns the offset of the slot of `term`, or of the empty slot for it. Uses linear probing. */
function findSlot(table: Int32Array, term: number): number {
  const mask = table.length / SLOT_SIZE - 1;
  for (let probe = (term ^ (term >>> 15)) & mask; ; probe = (probe + 1) & mask) {
    if (table[probe * SLOT_SIZE] === term || table[probe * SLOT_SIZE + COUNT_OFFSET] === 0) return probe * SLOT_SIZE;
  }
}

function doubleCapacity(values: Int32Array): Int32Array {
  const larger = new Int32Array(2 * values.length);
  larger.set(values);
  return larger;
}

/** Accumulates term occurrences, which must be added in ascending row order. */
export class Inverter {
  private table: Int32Array;
  private termCount = 0;
  /** `buffer` has the postings in insertion order. `previous` links each to the preceding posting of its term. */
  private buffer: Int32Array;
  private previous: Int32Array;
  private count = 0;

  constructor(rowCount: number) {
    const capacity = 2 ** Math.ceil(Math.log2(256 * rowCount));
    this.table = new Int32Array(SLOT_SIZE * Math.min(capacity, 2 ** 14));
    this.buffer = new Int32Array(capacity);
    this.previous = new Int32Array(capacity);
  }

  /** All postings added so far, not grouped by term. */
  get postings(): Int32Array {
    return this.buffer.subarray(0, this.count);
  }

  add(terms: Int32Array, row: number, part: number): void {
    this.ensureCapacity(terms.length);
    const { table, buffer, previous } = this;
    for (let index = 0; index < terms.length; index++) {
      const slot = findSlot(table, terms[index]!);
      const lastIndex = table[slot + LAST_POSTING_OFFSET]!;
      if (table[slot + COUNT_OFFSET] === 0) {
        table[slot] = terms[index]!;
        this.termCount++;
      } else if (buffer[lastIndex]! >> WEIGHT_BITS === row) {
        buffer[lastIndex] = (row << WEIGHT_BITS) | addOccurrence(buffer[lastIndex]! & WEIGHT_MASK, part);
        continue;
      }
      buffer[this.count] = (row << WEIGHT_BITS) | addOccurrence(0, part);
      previous[this.count] = lastIndex;
      table[slot + LAST_POSTING_OFFSET] = this.count++;
      table[slot + COUNT_OFFSET]!++;
    }
  }

  finish(): Postings {
    const writer = new PostingsWriter(this.termCount, this.count);
    const run = new Int32Array(1 + (this.buffer[this.count - 1]! >> WEIGHT_BITS));
    for (const term of this.collectTerms().sort()) writer.add(term, run, this.collectPostings(term | 0, run));
    return writer.finish();
  }

  private collectTerms(): Uint32Array {
    const { table } = this;
    const terms = new Uint32Array(this.termCount);
    for (let slot = 0, termIndex = 0; slot < table.length; slot += SLOT_SIZE) {
      if (table[slot + COUNT_OFFSET] !== 0) terms[termIndex++] = table[slot]!;
    }
    return terms;
  }

  /** Writes the postings of `term` into `run` and returns their count. */
  private collectPostings(term: number, run: Int32Array): number {
    const { table, buffer, previous } = this;
    const slot = findSlot(table, term);
    const count = table[slot + COUNT_OFFSET]!;
    for (
      let index = count - 1, sourceIndex = table[slot + LAST_POSTING_OFFSET]!;
      index >= 0;
      index--, sourceIndex = previous[sourceIndex]!
    )
      run[index] = buffer[sourceIndex]!;
    return count;
  }

  private ensureCapacity(additionalCount: number): void {
    while (this.count + additionalCount > this.buffer.length)
      [this.buffer, this.previous] = [doubleCapacity(this.buffer), doubleCapacity(this.previous)];
    while ((this.termCount + additionalCount) * SLOT_SIZE > 0.75 * this.table.length) {
      const oldTable = this.table;
      this.table = new Int32Array(2 * oldTable.length);
      for (let slot = 0; slot < oldTable.length; slot += SLOT_SIZE) {
        if (oldTable[slot + COUNT_OFFSET] === 0) continue;
        const newSlot = findSlot(this.table, oldTable[slot]!);
        for (let field = 0; field < SLOT_SIZE; field++) this.table[newSlot + field] = oldTable[slot + field]!;
      }
    }
  }
}
