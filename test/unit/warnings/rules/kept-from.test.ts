import { expect, test } from "vitest";
import { createOfficeWorld, INES, TOM } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("keptFrom");
const world = createOfficeWorld();
const to = `${TOM}, ${INES}`;

test.each([
  ["Ines must not know yet.", "stop"],
  ["We sign on Friday. Please keep this from Ines.", "stop"],
  ["We sign on Friday. Ines darf nichts davon wissen.", "stop"],
  ["We sign on Friday. Ines knows already.", "none"],
  ["We sign on Friday. Odile must not know yet.", "none"],
])("%j: %s", (body, expected) => expect(getSeverity(world, { to, body })).toBe(expected));

test("offers to remove the excluded recipient", () => {
  expect(runRule(world, { to, body: "Ines must not know yet." })).toMatchObject([
    { remedies: [{ kind: "remove", addresses: ["ines@work.example"] }] },
  ]);
});
