import { expect, test } from "vitest";
import { createOfficeWorld, NOW, parseAddress, TOM } from "./world.ts";

const SAMPLES = { subject: "Glaze samples", body: "The six glaze samples went into the post today." };
const [TYPO, CORRECT] = ["m.britt@constelation.example", "m.britt@constellation.example"];

function createResendWorld(first = TYPO, second = CORRECT, resend = {}) {
  return createOfficeWorld()
    .send({ ...SAMPLES, to: first, daysAgo: 9 })
    .send({ ...SAMPLES, to: second, daysAgo: 8.99, ...resend });
}

function isRejected({ directory }, contact = TYPO) {
  return directory.isRejected(directory.find(parseAddress(contact)));
}

test.each([
  [TYPO, CORRECT],
  ["m.brit@tiles.example", "m.britt@tiles.example"],
  ["mbritt@tiles.example", "michael.britt@tiles.example"],
  ["britt.michael@tiles.example", "michael.britt@tiles.example"],
  ["m.britt@tiles.example.com", "m.britt@tiles.example.org"],
  ["Michael Britt <micheal@tiles.example>", "Michael Britt <michael@tiles.example>"],
])("%s is not offered after a resend to %s", (first, second) => {
  const world = createResendWorld(first, second);
  const { directory } = world;
  expect([isRejected(world, first), isRejected(world, second)]).toEqual([true, false]);
  expect(directory.isOfferable(directory.find(parseAddress(first)))).toBe(false);
  expect(world.rank(SAMPLES)).toContain(parseAddress(second));
  expect(world.rank(SAMPLES)).not.toContain(parseAddress(first));
});

test.each([
  ["john.aker@tiles.example", "john.curl@tiles.example"],
  ["room1@tiles.example", "room2@tiles.example"],
  ["jan@tiles.example", "jon@tiles.example"],
  ["Marta Ek <marta@tiles.example>", "Maria Holm <maria@tiles.example>"],
  ["anna@tiles.example", "anna@gallery.example"],
  ["info@seehotel.example", "info@seehotel-nord.example"],
])("%s stays valid after the same message to %s", (first, second) => {
  expect(isRejected(createResendWorld(first, second), first)).toBe(false);
});

test.each([
  ["with an added apology", { body: `Sorry, wrong address. ${SAMPLES.body}` }, true],
  ["as a forward", { subject: "Fwd: Glaze samples", body: `> ${SAMPLES.body}` }, true],
  ["with another recipient too", { cc: TOM }, true],
  ["just under 3 days later", { daysAgo: 6.01 }, true],
  ["just over 3 days later", { daysAgo: 5.99 }, false],
  ["with another subject", { subject: "Clay order" }, false],
  ["with another text", { body: "Did they arrive?" }, false],
  ["with the first address in Cc", { cc: TYPO }, false],
])("a second message %s is a correction: %j, %s", (_, resend, expected) => {
  expect(isRejected(createResendWorld(TYPO, CORRECT, resend))).toBe(expected);
});

test("a message from the address, or a later one to it, cancels the correction", () => {
  expect(isRejected(createResendWorld().receive({ from: TYPO, daysAgo: 20 }))).toBe(false);
  expect(isRejected(createResendWorld().send({ to: TYPO, subject: "Invoice" }))).toBe(false);
});

test("a resend that bounced is no correction", () => {
  const world = createResendWorld();
  world.knowledge.bounces[CORRECT] = NOW;
  expect(isRejected(world)).toBe(false);
});

test.each([
  [2, true],
  [3, false],
])("after %i earlier messages to the address, a resend is a correction: %s", (times, expected) => {
  expect(isRejected(createResendWorld().send({ to: TYPO, subject: "Invoice", times, daysAgo: 30 }))).toBe(expected);
});
