import { expect, test } from "vitest";
import { formatResendsTable } from "../../../src/lab/evaluator/mistakes.ts";
import type { Figure } from "../../../src/lab/evaluator/summary.ts";

const createFigure = (task, queries, mean) => ({ ranker: "addressee", task, queries, mean }) as Figure;

test("has the count and the share of offered replacements", () => {
  const table = formatResendsTable([createFigure("resend", 40, 0.25), createFigure("resendKnown", 10, 0.6)]);
  expect(table).toMatch(/All\W+40\W+10\W+25%/);
  expect(table).toMatch(/Second address known\W+10\W+6\W+60%/);
});

test("is empty without figures for resends", () => expect(formatResendsTable([createFigure("stray", 5, 1)])).toBe(""));
