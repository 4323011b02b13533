import { describe, expect, test } from "vitest";
import { createRecipients, createReply, INES, LIST, ME, PAUL, TEAM, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("private");
const AUTHOR = "Ilse Brandt <ilse@hive.example>";
const PRIVATE_BODY = "Between you and me, no.";
const createPeople = (count) => createRecipients(count, (index) => `person${index}@work.example`);

function runOnReply(message, fields = {}) {
  const world = new World();
  return runRule(world, { ...createReply(world, message, { body: PRIVATE_BODY }), ...fields });
}

describe("a draft to a mailing list", () => {
  test.each([
    "[off-list] He is hopeless.",
    "OFFLIST: he is hopeless.",
    "Off-list - he is hopeless.",
    "Off-list -- he is hopeless.",
    "Just between us, he is hopeless.",
    "Hallo Ilse,\nganz unter uns: nein.",
    "(hors liste) non.",
    "Confidentially, I doubt it.",
    "Confidential: I doubt it.",
    "Rispondo in privato: no.",
    "ここだけの話ですが、反対です。",
    "Private.",
    "One.\n\nTwo. Private: no.",
  ])("is stopped for %j", (body) => expect(getSeverity(new World(), { to: LIST, body })).toBe("stop"));

  test.each([
    "Please write to me off-list.",
    "Private keys belong in the vault.",
    "Private",
    "One. Two. Three. Private: no.",
  ])("is valid for %j", (body) => expect(getSeverity(new World(), { to: LIST, body })).toBe("none"));

  test.each([
    [281, "stop"],
    [282, "none"],
  ])("with a statement of 18 characters after %i characters and a space: %s", (length, expected) => {
    expect(getSeverity(new World(), { to: LIST, body: `${"x".repeat(length)} between you and me` })).toBe(expected);
  });

  test.each([LIST, "kiln@club.example"])("offers the author alone, or to remove %s", (list) => {
    expect(runOnReply({ from: AUTHOR, to: list, list })).toMatchObject([
      {
        about: list,
        stops: true,
        message: "warningPrivateList",
        facts: [{ address: list }],
        remedies: [
          { kind: "senderOnly", person: toContact(AUTHOR) },
          { kind: "remove", addresses: [list] },
        ],
      },
    ]);
  });

  test.each([
    ["the user's own message", { from: ME, to: LIST }, {}],
    ["a message from the list's address", { from: LIST, list: LIST }, {}],
    ["a forward", { from: AUTHOR, to: LIST }, { subject: "Fwd: Plans" }],
  ])("offers only the removal for %s", (_, message, fields) => {
    expect(runOnReply(message, fields)).toMatchObject([{ remedies: [{ kind: "remove" }] }]);
  });
});

test.each([
  [2, "none"],
  [3, "hint"],
  [5, "hint"],
  [6, "stop"],
])("a new message to %i people: %s", (count, expected) => {
  expect(getSeverity(new World(), { to: createPeople(count), body: PRIVATE_BODY })).toBe(expected);
});

test.each([
  [0, []],
  [1, [{ stops: false }]],
  [2, [{ stops: true }]],
])("a reply with %i prefilled recipients beside the author: %j", (count, expected) => {
  expect(runOnReply({ from: TOM, cc: createPeople(count) })).toMatchObject(expected);
});

test("gives a hint for three recipients whom the user added to a reply", () => {
  expect(runOnReply({ from: TOM }, { cc: createPeople(3) })).toMatchObject([{ stops: false }]);
});

test("ignores a prefilled recipient in a reply to the user's own message", () => {
  expect(runOnReply({ from: ME, to: TOM })).toEqual([]);
});

test("recognises a list by the answered message, although it has also sent personal mail", () => {
  const list = "kiln@club.example";
  const world = new World().receive({ from: list });
  const draft = createReply(world, { from: AUTHOR, to: list, list }, { body: PRIVATE_BODY });
  expect(runRule(world, draft)).toMatchObject([{ message: "warningPrivateList" }]);
});

test("ignores two recipients whom the user added to a reply", () => {
  expect(runOnReply({ from: TOM }, { cc: createPeople(2) })).toEqual([]);
});

test.each([
  ["indexed", {}],
  ["not indexed", { bulk: true }],
])("names two other readers, and offers the author of a message that is %s", (_, fields) => {
  expect(runOnReply({ from: TOM, cc: `${INES}, ${PAUL}`, ...fields })).toMatchObject([
    {
      about: "ines@work.example",
      keys: ["private ines@work.example", "private paul@work.example"],
      message: "warningPrivateAside",
      facts: [{ person: toContact(TOM) }, { people: [INES, PAUL].map(toContact) }],
      remedies: [{ kind: "senderOnly", person: toContact(TOM) }],
    },
  ]);
});

test.each([
  ["Private: the sale", TEAM, "hint"],
  ["Re: Private: the sale", TEAM, "none"],
  ["Re: Private: the sale", LIST, "stop"],
  ["Confidential: the sale", TEAM, "none"],
])("subject %j to %s: %s", (subject, to, expected) => {
  expect(getSeverity(new World(), { subject, to })).toBe(expected);
});

test("reports the recipient count for three other readers", () => {
  expect(runOnReply({ from: TOM, cc: createPeople(3) })).toMatchObject([
    { message: "warningPrivateCrowd", facts: [{ count: 4 }] },
  ]);
});

test.each([
  ["Hi Tom,\nI will come.", 7, 0],
  ["Hi Tom,\nI will come.", 8, 1],
  ["I will come.", 14, 0],
  ["I will come.", 15, 1],
  ["yes ".repeat(50), 15, 1],
  ["yes ".repeat(51), 15, 0],
])("the answer %j with %i strangers in Cc has %i warnings", (body, count, expected) => {
  expect(runOnReply({ from: TOM, cc: createPeople(count) }, { body })).toHaveLength(expected);
});

test("a waiver covers one message", () => {
  const draft = { to: LIST, subject: "Vote", body: PRIVATE_BODY };
  expect(isSuppressed(new World(), draft, draft)).toBe(true);
  expect(isSuppressed(new World(), draft, { ...draft, subject: "Dues" })).toBe(false);
});
