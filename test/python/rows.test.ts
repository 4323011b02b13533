import { afterAll, expect, test } from "vitest";
import { PythonService } from "../../src/lab/python.ts";

const python = new PythonService(new URL("../../src/lab/training/rows.py", import.meta.url), [], ["numpy"]);
afterAll(() => python.close());

/** Returns examples in which the candidate with `input` is the target with odds of `odds` to 1. */
const createExamples = (input, odds) =>
  [odds, 1].map((weight, targetIndex) => ({ inputs: [input, [0, 0]], targetIndex, weight }));

test("each row model is fitted without its fold, relative to the weight of the log odds", async () => {
  const createFold = (featureOdds) => [...createExamples([1, 0], 2), ...createExamples([0, 1], featureOdds)];
  const weights = await python.sendRequest([createFold(4), createFold(1 / 4)]);
  expect(weights[0][0]).toBeCloseTo(-2, 0);
  expect(weights[1][0]).toBeCloseTo(2, 0);
  expect(weights).toHaveLength(3);
});
