import { expect, test } from "vitest";
import { createRecipients, LIST, TOM, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("crowd");
const getGuest = (index) => `guest${index}@firm${index}.example`;
const createGuests = (count) => createRecipients(count, getGuest);

test.each([
  [7, "none"],
  [8, "hint"],
  [11, "hint"],
  [12, "stop"],
])("%i unrelated parties: %s", (count, expected) => {
  expect(getSeverity(new World(), { to: createGuests(count) })).toBe(expected);
});

test("moves the external recipients to Bcc, and keeps the colleague", () => {
  const to = createRecipients(14, (index) => `guest${index}@gmail.com`);
  expect(runRule(new World(), { to, cc: TOM })).toMatchObject([
    {
      about: "guest0@gmail.com",
      stops: true,
      message: "warningCrowd",
      facts: [{ count: 14 }],
      remedies: [{ kind: "moveToBcc", addresses: to.split(", ") }],
    },
  ]);
});

test.each([
  ["in Bcc", { bcc: createGuests(12) }],
  ["at one organisation", { to: createRecipients(12, (index) => `guest${index}@kiln.example`) }],
  ["that are prefilled", { to: createGuests(12), prefilled: createGuests(12).split(", ") }],
  ["beside a mailing list", { to: createGuests(12), cc: LIST }],
])("ignores recipients %s", (_, draft) => expect(runRule(new World(), draft)).toEqual([]));

test.each([
  [8, 2, "none"],
  [9, 2, "hint"],
  [12, 2, "hint"],
  [13, 2, "stop"],
  [12, 12, "none"],
])("%i parties, of which %i have shared a message: %s", (count, sharedCount, expected) => {
  const world = new World().send({ to: createGuests(sharedCount) });
  expect(getSeverity(world, { to: createGuests(count) })).toBe(expected);
});

test.each([
  [7, "none"],
  [8, "hint"],
])("a shared message behind %i newer ones: %s", (times, expected) => {
  const world = new World().send({ to: createGuests(2), daysAgo: 50 }).send({ to: getGuest(0), times });
  expect(getSeverity(world, { to: createGuests(8) })).toBe(expected);
});

test("a waiver covers one message", () => {
  const draft = { to: createGuests(8), subject: "Invitation" };
  expect(isSuppressed(new World(), draft, draft)).toBe(true);
  expect(isSuppressed(new World(), draft, { ...draft, subject: "Reminder" })).toBe(false);
});
