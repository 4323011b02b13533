import { describe, expect, test } from "vitest";
import { addBounce, addCard, ODILE, REYES, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("typo");
const ADDRESS = "odile@quarry.example";
const TYPO = "odille@quarry.example";
const createWorld = (times = 5) => new World().send({ to: ODILE, times }).send({ to: REYES, times });

test.each(["odle@quarry.example", TYPO, "odiel@quarry.example", "odile@quary.example"])("corrects %s", (to) => {
  expect(runRule(createWorld(), { to })).toMatchObject([
    {
      about: to,
      stops: true,
      message: "warningMisspelt",
      facts: [
        { address: to, unlike: ADDRESS },
        { address: ADDRESS, unlike: to },
      ],
      remedies: [{ kind: "replace", address: to, with: toContact(ODILE) }, { kind: "remove" }],
      waiver: `typo ${to}`,
    },
  ]);
});

test.each([
  ["dana.reyes@law.example", "jana.reyes@law.example", "none"],
  ["dana.reyes@law.example", "dana.reyes2@law.example", "none"],
  ["dana.reyes@law.example", "dana.rayas@law.example", "none"],
  ["remy@law.example", "remi@law.example", "none"],
  ["remmy@law.example", "remmi@law.example", "stop"],
  ["jo@quarry.example", "jo@quary.example", "stop"],
  ["dana.reyes@law.example", "dana'.'reyes@law.example", "hint"],
  ["dana.reyes@law.example", "d-ana_reyes@law.example", "hint"],
  ["dana.reyes@law.example", "d-ana_reyes@choir.example", "none"],
  ["dana.reyes@law.example", "_dana_reyes@law.example", "hint"],
  ["remy@law.example", "r.e.my@law.example", "none"],
  ["remmy@law.example", "r.e.mmy@law.example", "hint"],
])("known address %s, typed address %s: %s", (known, to, expected) => {
  expect(getSeverity(new World().send({ to: known, times: 3 }), { to })).toBe(expected);
});

describe("the typed address", () => {
  test.each([
    ["has sent mail", (world) => world.receive({ from: TYPO })],
    ["was a recipient of received mail", (world) => world.receive({ from: TOM, cc: TYPO })],
    ["has a card", (world) => addCard(world, TYPO)],
    ["was used in Bcc", (world) => world.send({ to: TOM, bcc: TYPO })],
  ])("is valid if it %s", (_, addEvidence) => expect(runRule(addEvidence(createWorld()), { to: TYPO })).toEqual([]));

  test.each([
    [{ to: TYPO, prefilled: [TYPO] }, "hint"],
    [{ to: TYPO, cc: ODILE }, "none"],
    [{ to: `Odile <${TYPO}>` }, "hint"],
  ])("on draft %j: %s", (draft, expected) => expect(getSeverity(createWorld(), draft)).toBe(expected));

  test.each([
    [1, 4, "none"],
    [1, 5, "hint"],
    [2, 20, "none"],
  ])("with %i sent messages against %i to the correct one: %s", (times, correctCount, expected) => {
    expect(getSeverity(createWorld(correctCount).send({ to: TYPO, times }), { to: TYPO })).toBe(expected);
  });
});

describe("the correction", () => {
  test.each([
    [0, 2, false, "hint"],
    [1, 0, false, "none"],
    [1, 1, false, "stop"],
    [2, 0, false, "stop"],
    [0, 0, true, "stop"],
  ])("with %i sent and %i received messages, card %s: %s", (sentCount, receivedCount, hasCard, expected) => {
    const world = createWorld(sentCount).receive({ from: ODILE, times: receivedCount });
    if (hasCard) addCard(world, ODILE);
    expect(getSeverity(world, { to: TYPO })).toBe(expected);
  });

  test("for punctuation needs more than one message too", () => {
    expect(runRule(createWorld(1), { to: "d-ana_reyes@law.example" })).toEqual([]);
  });

  test.each(["dana.reyas@law.example", "d-ana_reyes@law.example"])("of %s is never a bounced address", (to) => {
    expect(runRule(addBounce(createWorld(), REYES), { to })).toEqual([]);
  });

  test.each([
    [3, ADDRESS],
    [7, "odilie@quarry.example"],
  ])("is the candidate with the most sent messages (5 against %i)", (times, instead) => {
    const world = createWorld().send({ to: "Odilie Roux <odilie@quarry.example>", times });
    expect(runRule(world, { to: TYPO })).toMatchObject([{ instead }]);
  });
});
