import { afterAll, expect, test } from "vitest";
import { SHIPPED_MODELS } from "../../src/engine/models.ts";
import { Network } from "../../src/engine/ranker/network.ts";
import { PythonService } from "../../src/lab/python.ts";
import { createSampleFeatures, createSampleWeights, SHIPPED_WIDTHS } from "../unit/engine/network-sample.ts";

const SMALL_WIDTHS = { draft: 4, messages: 5, candidates: 7 };
const python = new PythonService(new URL("score.py", import.meta.url), [], ["torch"]);
afterAll(() => python.close());

test.each([
  ["the shipped weights", SHIPPED_MODELS.ranker.weights, SHIPPED_WIDTHS, 120, 64],
  ["the shipped weights and no past mail", SHIPPED_MODELS.ranker.weights, SHIPPED_WIDTHS, 0, 1],
  ["the unit tests' sample", createSampleWeights(2, SMALL_WIDTHS), SMALL_WIDTHS, 6, 4],
])("TypeScript and Python scores match for %s", async (_, weights, widths, messages, candidates) => {
  const features = createSampleFeatures(2, widths, messages, candidates);
  const lists = Object.fromEntries(Object.entries(features).map(([part, values]) => [part, [...values]]));
  const expected = await python.sendRequest({ weights, widths, ...lists });
  const { logits, ccLogits } = new Network(weights).score(features);
  expect([[...logits], [...ccLogits]]).toEqual(expected.map((row) => row.map((score) => expect.closeTo(score, 3))));
});
