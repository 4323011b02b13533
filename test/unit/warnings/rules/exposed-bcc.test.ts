import { expect, test } from "vitest";
import { createRecipients, ME, ODILE, TOM, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("exposedBcc");
const createWorld = (times) => new World().send({ to: ODILE, bcc: TOM, times });

test.each([
  [1, "none"],
  [2, "hint"],
  [3, "stop"],
])("a recipient in Cc after %i messages in Bcc: %s", (times, expected) => {
  expect(getSeverity(createWorld(times), { to: ODILE, cc: TOM })).toBe(expected);
});

test.each([
  [3, "none"],
  [4, "stop"],
])("a Bcc group of %i in To: %s", (count, expected) => {
  const group = createRecipients(count, (index) => `member${index}@club.example`);
  expect(getSeverity(new World().send({ to: ME, bcc: group, subject: "Dues", times: 3 }), { to: group })).toBe(
    expected,
  );
});

test("ignores a recipient who has been visible to the other", () => {
  expect(runRule(createWorld(3).send({ to: ODILE, cc: TOM }), { to: ODILE, cc: TOM })).toEqual([]);
});

test("only hints if the text names the recipient", () => {
  expect(getSeverity(createWorld(3), { to: ODILE, cc: TOM, body: "I am copying Tom Achebe." })).toBe("hint");
});
