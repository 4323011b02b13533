import { expect, test } from "vitest";
import { BUDGET, createTeamWorld, INES, LIST, PAUL, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("missing");
const DRAFT = { subject: "Budget", to: TOM, body: "I have cc'd Ines on the budget forecast." };
const createWorld = () => new World().send({ ...BUDGET, to: TOM, cc: INES, times: 3 });

test("stops a draft that announces an absent person, and offers to add them in Cc", () => {
  expect(runRule(createWorld(), DRAFT)).toMatchObject([
    {
      about: "ines@work.example",
      stops: true,
      message: "warningMissing",
      facts: [{ text: "Ines" }],
      remedies: [{ kind: "add", field: "cc", person: toContact(INES) }],
    },
  ]);
});

test.each([
  [{ cc: INES }, "none"],
  [{ body: "I have cc'd Zelda on the budget forecast." }, "none"],
  [{ body: "Ines wrote the budget forecast." }, "none"],
  [{ body: "I have cc'd ines on the budget forecast." }, "hint"],
  [{ cc: LIST }, "hint"],
])("draft with %j: %s", (fields, expected) => {
  expect(getSeverity(createWorld(), { ...DRAFT, ...fields })).toBe(expected);
});

test("offers at most two equally likely namesakes", () => {
  const world = new World();
  for (const surname of ["Varga", "Moreau", "Kaplan"]) {
    world.send({ ...BUDGET, to: TOM, cc: `Ines ${surname} <${surname}@work.example>`, times: 3 });
  }
  expect(runRule(world, DRAFT)[0].remedies).toHaveLength(2);
});

test("omits a much less likely namesake", () => {
  const world = createTeamWorld().send({ to: "Ines Moreau <moreau@kiln.example>", daysAgo: 400 });
  expect(runRule(world, DRAFT)[0].remedies).toMatchObject([{ person: toContact(INES) }]);
});

test("a waiver covers one message", () => {
  expect(isSuppressed(createWorld(), DRAFT, DRAFT)).toBe(true);
  expect(isSuppressed(createWorld(), DRAFT, { ...DRAFT, subject: "Forecast" })).toBe(false);
});

test("offers only people with the announced name", () => {
  const world = new World().send({ ...BUDGET, to: TOM, cc: PAUL, times: 9 }).send({ to: INES, daysAgo: 300 });
  expect(runRule(world, { ...DRAFT, body: "The forecast and the ledger totals. I have cc'd Ines." })).toMatchObject([
    { remedies: [{ person: toContact(INES) }] },
  ]);
});
