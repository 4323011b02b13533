import { describe, expect, test } from "vitest";
import { createReply, INES, LIST, ME, ODILE, PAUL, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("blindCopy");

/** Returns the severity for a reply to all on a message that does not list the user. */
function getReplySeverity(message, fields = {}, world = new World()) {
  return getSeverity(world, { ...createReply(world, { from: TOM, to: INES, ...message }), ...fields });
}

test("stops a reply to all from Bcc, and offers to reply to the sender only", () => {
  const world = new World();
  expect(runRule(world, createReply(world, { from: TOM, to: INES, cc: PAUL }))).toMatchObject([
    {
      about: "ines@work.example",
      stops: true,
      keys: ["blindCopy ines@work.example", "blindCopy paul@work.example"],
      message: "warningBlindCopy",
      facts: [{ people: [toContact(INES), toContact(PAUL)] }],
      remedies: [{ kind: "senderOnly", person: toContact(TOM) }],
    },
  ]);
});

test.each([
  ["to the sender only", { cc: "" }],
  ["with the others in Bcc", { cc: "", bcc: INES }],
  ["with a recipient who was not on the original", { cc: ODILE }],
  ["that is a forward", { subject: "Fwd: Plans" }],
  ["without an answered message", { answers: undefined }],
])("ignores a draft %s", (_, fields) => expect(getReplySeverity({}, fields)).toBe("none"));

test("ignores a reply to a sender who listed themselves in To", () => {
  expect(getReplySeverity({ to: TOM }, { cc: "" })).toBe("none");
});

test.each([
  [{ from: ME }, "none"],
  [{ cc: ME }, "none"],
  [{ cc: "mara+shop@work.example" }, "none"],
  [{ cc: LIST }, "none"],
  [{ cc: "all-staff@work.example" }, "none"],
  [{ cc: "Kiln Committee <kc@club.example>" }, "none"],
  [{ cc: "jo@team.example" }, "stop"],
  [{ cc: "office@work.example" }, "none"],
  [{ cc: "office@kiln.example" }, "stop"],
  [{ list: "kiln@club.example" }, "none"],
  [{ cc: "kc@club.example", deliveredTo: [ME, "kc@club.example"] }, "none"],
  [{ bulk: true }, "stop"],
  [{ cc: "kc@club.example", deliveredTo: [ME] }, "stop"],
])("original with %j: %s", (message, expected) => expect(getReplySeverity(message)).toBe(expected));

test.each([
  ["Mara Lindqvist <ml@club.example>", "none"],
  ["Mara Holm <ml@club.example>", "stop"],
])("a recipient %s, when the user is Mara Lindqvist: %s", (cc, expected) => {
  const world = new World().send({ from: `Mara Lindqvist <${ME}>`, to: TOM });
  expect(getReplySeverity({ cc }, {}, world)).toBe(expected);
});

describe("an address that may forward to the user", () => {
  const ALIAS = "Kiln Crew <kc@club.example>";
  const createWorld = (times, to = ALIAS) => new World().receive({ from: TOM, to, times });

  test.each([
    [2, "stop"],
    [3, "none"],
  ])("on %i messages that do not list the user: %s", (count, expected) => {
    expect(getReplySeverity({ to: ALIAS }, {}, createWorld(count - 1))).toBe(expected);
  });

  test("does not count messages that list the user", () => {
    expect(getReplySeverity({ to: ALIAS }, {}, createWorld(5, `${ALIAS}, ${ME}`))).toBe("stop");
  });

  test("is a person if it has sent mail", () => {
    expect(getReplySeverity({ to: ALIAS }, {}, createWorld(5).receive({ from: ALIAS }))).toBe("stop");
  });

  test.each([
    [ALIAS, "stop"],
    ["kc@club.example", "none"],
  ])("is a person if the user writes to it and it has a surname, %s: %s", (to, expected) => {
    expect(getReplySeverity({ to }, {}, createWorld(5, to).send({ to }))).toBe(expected);
  });
});

test.each([
  [ME, "hint"],
  [PAUL, "stop"],
])("a quoted earlier message from %s: %s", (author, expected) => {
  const body = `Agreed.\n\n-----Original Message-----\nFrom: ${author}\nSent: Monday, May 4, 2026 9:00 AM\nTo: ${INES}\nSubject: Plans\n\nAny news?`;
  expect(getReplySeverity({}, { body })).toBe(expected);
});

test("a waiver covers the replies to one message", () => {
  const world = new World();
  const draft = createReply(world, { from: TOM, to: INES });
  expect(isSuppressed(world, draft, draft)).toBe(true);
  expect(isSuppressed(world, draft, createReply(world, { from: TOM, to: INES, key: "other" }))).toBe(false);
});

test.each([
  ["carvers@work.example", 0, "hint"],
  ["carvers@work.example", 1, "stop"],
  ["Paul Ostrow <carvers@work.example>", 0, "stop"],
  ["carvers@guild.example", 0, "stop"],
])("an addressee %s that has written %i times: %s", (to, times, expected) => {
  expect(getReplySeverity({ to }, {}, new World().receive({ from: to, times }))).toBe(expected);
});
