import fc from "fast-check";
import { expect, test } from "vitest";
import { createForward, createOfficeWorld, getWarnings, LEASE, ODILE, PERMIT, REYES, TOM } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("keepApart");

function createWorld() {
  const world = createOfficeWorld();
  Object.assign(world.knowledge, { keepApart: [["quarry.example", "law.example"]] });
  return world;
}

test("stops a draft to both parties, and offers to remove either", () => {
  expect(runRule(createWorld(), { to: ODILE, bcc: REYES })).toMatchObject([
    { stops: true, remedies: [{ addresses: ["dana.reyes@law.example"] }, { addresses: ["odile@quarry.example"] }] },
  ]);
});

test.each([
  [REYES, "stop"],
  [TOM, "none"],
])("a forward of one party's message to %s: %s", (to, expected) => {
  const world = createWorld();
  expect(getSeverity(world, createForward(world, { from: ODILE, subject: "Offer" }, to))).toBe(expected);
});

test.each([
  [REYES, "hint"],
  [ODILE, "none"],
])("text like one party's messages to %s: %s", (to, expected) => {
  expect(getSeverity(createWorld(), { ...PERMIT, to })).toBe(expected);
});

test("no chip or remedy adds a party that is kept apart from a recipient", () => {
  const world = createWorld().send({ ...LEASE, to: ODILE, cc: REYES, times: 8 });
  const property = fc.property(fc.constantFrom(LEASE, PERMIT), fc.subarray([TOM]), (text, others) => {
    const addressed = [ODILE, ...others];
    const additions = getWarnings(world, { ...text, to: addressed.join(", ") })
      .flatMap(({ remedies }) => remedies)
      .filter(({ kind }) => kind === "add");
    const { more: _, ...visibleAdvice } = world.advise({ ...text, addressed });
    expect(JSON.stringify([visibleAdvice, additions])).not.toContain("law.example");
  });
  fc.assert(property, { seed: 1, numRuns: 10 });
});
