import fc from "fast-check";
import { expect, test } from "vitest";
import { createOfficeWorld, LIST, ODILE, TOM } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("secret");
const STRANGER = "wren@mill.example";
const body = "The password is Heron42x.";
const world = createOfficeWorld().send({ to: LIST, times: 3 });

test.each([
  [STRANGER, "stop"],
  [LIST, "stop"],
  [ODILE, "none"],
  [TOM, "none"],
])("a password to %s: %s", (to, expected) => expect(getSeverity(world, { to, body })).toBe(expected));

test.each([`${STRANGER}, ${LIST}`, `${LIST}, ${STRANGER}`])("a stop for %s cannot disable the rule", (to) => {
  expect(runRule(world, { to, body })).toMatchObject([{ about: STRANGER, stops: true, canDisable: false }]);
});

test("no warning or waiver contains the password", () => {
  const property = fc.property(
    fc.stringMatching(/^Zq[a-z]{4,8}[0-9]{2}$/),
    fc.constantFrom("subject", "body"),
    (value, field) => {
      const warnings = runRule(world, { to: STRANGER, [field]: `Password: ${value}` });
      expect(warnings).toHaveLength(1);
      expect(JSON.stringify(warnings).toLowerCase()).not.toContain(value.toLowerCase());
    },
  );
  fc.assert(property, { seed: 1, numRuns: 20 });
});
