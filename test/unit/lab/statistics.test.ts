import { expect, test } from "vitest";
import { computeKendallTau, estimateMean, runPairedTTest } from "../../../src/lab/statistics.ts";

test("the interval uses Student's t", () => {
  // The standard error is sqrt(2.5 / 5), and t at 97.5% with 4 degrees of freedom is 2.7764.
  expect(estimateMean([1, 2, 3, 4, 5])).toEqual({
    queries: 5,
    mean: 3,
    margin: expect.closeTo(2.7764 * Math.SQRT1_2, 3),
  });
  expect(estimateMean([1]).margin).toBeNull();
});

test("the paired t-test reproduces the published result for Student's sleep data", () => {
  const first = [1.9, 0.8, 1.1, 0.1, -0.1, 4.4, 5.5, 1.6, 4.6, 3.4];
  const second = [0.7, -1.6, -0.2, -1.2, -0.1, 3.4, 3.7, 0.8, 0, 2];
  expect(runPairedTTest(first, second)).toMatchObject({ mean: expect.closeTo(1.58), p: expect.closeTo(0.002833, 5) });
  expect(runPairedTTest(first, first).p).toBe(1);
  expect(runPairedTTest([1, 1], [0, 0]).p).toBe(0);
});

test("Kendall's tau uses only the addresses in both rankings", () => {
  expect(computeKendallTau([..."abxc"], [..."aycb"])).toBeCloseTo(1 / 3);
  expect(computeKendallTau([..."abc"], [..."cba"])).toBe(-1);
  expect(computeKendallTau([..."ab"], [..."ax"])).toBeUndefined();
});
