import { expect, test } from "vitest";
import { checkEverydayDrafts } from "../../../src/lab/everyday/check.ts";

test("at most 2 of the everyday drafts stop", { timeout: 120_000 }, async () => {
  const results = await checkEverydayDrafts();
  expect(results.length).toBeGreaterThanOrEqual(200);
  expect(results.filter(({ warnings }) => warnings.some(({ stops }) => stops)).length).toBeLessThanOrEqual(2);
});
