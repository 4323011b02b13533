import { range, sum } from "es-toolkit";
import fc from "fast-check";
import { expect, test } from "vitest";
import { Inverter } from "../../../src/engine/index/inverter.ts";
import { selectSegmentsToMerge } from "../../../src/engine/index/merge-policy.ts";
import { decodePostings, findTerm, MAX_ROWS, mergePostings, WEIGHT_BITS } from "../../../src/engine/index/postings.ts";
import { addOccurrence, IN_OWN, IN_QUOTE, IN_SUBJECT } from "../../../src/engine/text/terms.ts";

const PROPERTY_OPTIONS = { seed: 11, numRuns: 100 };
const term = fc.oneof(fc.constantFrom(0, -1, 1, 2 ** 31 - 1, -(2 ** 31)), fc.integer());
const row = fc.oneof(fc.nat(20), fc.nat(MAX_ROWS - 1), fc.constant(MAX_ROWS - 1));
const part = fc.constantFrom(0, IN_OWN, IN_QUOTE, IN_SUBJECT);
const occurrencesArbitrary = fc
  .array(fc.record({ term, row, part, times: fc.constantFrom(1, 1, 2, 40) }), {
    minLength: 1,
    maxLength: 600,
    size: "max",
  })
  .map((occurrences) => occurrences.sort((a, b) => a.row - b.row));

function buildPostings(occurrences) {
  const inverter = new Inverter(1);
  for (const { term, row, part, times } of occurrences) inverter.add(new Int32Array(times).fill(term), row, part);
  return inverter.finish();
}

test("postings round-trip with ordered rows and weights, and absent terms are not found", () => {
  const property = fc.property(occurrencesArbitrary, fc.integer(), (occurrences, otherTerm) => {
    const expected = new Map(occurrences.map(({ term }) => [term, new Map()]));
    for (const { term, row, part, times } of occurrences) {
      const weights = expected.get(term);
      for (const _ of range(times)) weights.set(row, addOccurrence(weights.get(row) ?? 0, part));
    }
    const postings = buildPostings(occurrences);
    const actual = [...expected.keys()].map((term) => [...decodePostings(postings, findTerm(postings, term))]);
    expect(actual).toEqual(
      [...expected.values()].map((rows) => [...rows].map(([row, weight]) => (row << WEIGHT_BITS) | weight)),
    );
    expect(findTerm(postings, otherTerm) >= 0).toBe(expected.has(otherTerm));
  });
  fc.assert(property, PROPERTY_OPTIONS);
});

test("merging interleaved sources with dropped rows equals inverting the retained rows", () => {
  const isKept = (row) => row % 7 !== 3;
  const newRows = Int32Array.from(range(MAX_ROWS), (row) => (isKept(row) ? row : -1));
  const property = fc.property(occurrencesArbitrary, (occurrences) => {
    const retained = occurrences.filter(({ row }) => isKept(row));
    fc.pre(retained.length > 0);
    const sources = range(3)
      .map((remainder) => occurrences.filter(({ row }) => row % 3 === remainder))
      .filter(({ length }) => length > 0);
    expect(mergePostings(sources.map((subset) => ({ postings: buildPostings(subset), newRows })))).toEqual(
      buildPostings(retained),
    );
  });
  fc.assert(property, PROPERTY_OPTIONS);
});

test.each([1, 7, 60, 100, 700, 1500])("batch size %i bounds the segment count and write amplification", (batchSize) => {
  let [segments, rewrittenRowCount] = [[], 0];
  for (let total = batchSize; total <= 20_000; total += batchSize) {
    segments.push({ size: batchSize });
    for (;;) {
      const merged = selectSegmentsToMerge(segments.sort((a, b) => a.size - b.size));
      if (merged.length === 0) break;
      const size = sum(merged.map((segment) => segment.size));
      segments = [...segments.filter((segment) => !merged.includes(segment)), { size }];
      rewrittenRowCount += size > 64 ? size : 0;
    }
    if (segments.length > 15 + total / 2048 || segments.at(-1).size > MAX_ROWS) expect.fail(JSON.stringify(segments));
  }
  expect(rewrittenRowCount).toBeLessThanOrEqual(3 * 20_000);
});
