import { expect, test } from "vitest";
import { createOfficeWorld, REED, REYES, toContact } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("namesake");
const QUESTION = { subject: "Parking easement", body: "Is the parking easement registered?" };
const ANSWER = { subject: QUESTION.subject, body: "Yes, the parking easement is registered.", to: REED };
const createWorld = (daysAgo) => createOfficeWorld().receive({ ...QUESTION, from: REYES, daysAgo });

test.each([
  [7, "hint"],
  [7.1, "none"],
])("an answer to a namesake's question of %d days ago: %s", (daysAgo, expected) => {
  expect(getSeverity(createWorld(daysAgo), ANSWER)).toBe(expected);
});

test("names the author of the question", () => {
  expect(runRule(createWorld(1), ANSWER)[0]!.facts[0]).toMatchObject({ person: toContact(REYES) });
});

test.each([{ to: REYES }, { cc: REYES }, { body: "Dear Ms Reed, the easement is registered." }])(
  "ignores %j",
  (fields) => {
    expect(getSeverity(createWorld(1), { ...ANSWER, ...fields })).toBe("none");
  },
);
