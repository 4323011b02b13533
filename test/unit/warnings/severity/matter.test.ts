import { expect, test } from "vitest";
import { buildDraft, createOfficeWorld, NOW, ODILE, PERMIT, REYES, TOM } from "../fixtures.ts";

test.each([
  [ODILE, true],
  ["clerk@quarry.example", true],
  [TOM, true],
  [REYES, false],
])("%s has seen the matter of a marked text: %s", (to, expected) => {
  const draft = buildDraft({ ...PERMIT, to, body: `${PERMIT.body} Confidential.` });
  const { matter, recipients, getStakes } = createOfficeWorld().advisor.createCheckContext(draft, NOW);
  expect(matter.hasSeen(recipients[0]!, getStakes()[0]!)).toBe(expected);
});
