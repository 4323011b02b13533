import fc from "fast-check";
import { expect, test } from "vitest";
import {
  computeAveragePrecision,
  computeMeanScore,
  computeReciprocalRank,
  createHitAtK,
  scoreNonEmpty,
} from "../../../src/evaluation/metrics.ts";

const createAnswer = (ranking, expected) => ({ ranking: [...ranking], right: [...expected] });

test("average precision counts an unranked expected address as a miss", () => {
  expect(computeAveragePrecision(createAnswer("xaybz", "abc"))).toBeCloseTo((1 / 2 + 2 / 4) / 3);
});

test("only the top ten count, and duplicates score nothing", () => {
  expect(computeAveragePrecision(createAnswer("abcdefghijkl", "abcdefghijkl"))).toBe(1);
  expect(computeAveragePrecision(createAnswer("abcdefghijk", "k"))).toBe(0);
  expect(computeReciprocalRank(createAnswer("abcdefghijk", "k"))).toBe(0);
  expect(computeAveragePrecision(createAnswer("aa", "ab"))).toBe(0.5);
});

test("reciprocal rank and hit@k depend on the first hit", () => {
  const answer = createAnswer("xyab", "ab");
  expect(
    [computeReciprocalRank, createHitAtK(1), createHitAtK(3), scoreNonEmpty].map((metric) => metric(answer)),
  ).toEqual([1 / 3, 0, 1, 1]);
  expect(computeMeanScore([answer, createAnswer("", "a")], scoreNonEmpty)).toBe(0.5);
});

test("with one expected address, average precision equals reciprocal rank", () => {
  const property = fc.property(fc.array(fc.nat(15), { maxLength: 15 }), fc.nat(15), (ranking, person) => {
    expect(computeAveragePrecision({ ranking, right: [person] })).toBe(
      computeReciprocalRank({ ranking, right: [person] }),
    );
  });
  fc.assert(property, { seed: 1 });
});
