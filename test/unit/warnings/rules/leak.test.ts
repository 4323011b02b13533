import { describe, expect, test } from "vitest";
import { createForward, HOME, INES, LIST, ME, ODILE, PAUL, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("leak");
const PRESS = "desk@gazette.example";
const SECRET = { subject: "Confidential: lay-offs" };

const createInternalForward = (world, message = {}, to = PRESS) =>
  createForward(world, { from: TOM, cc: INES, subject: "Lay-offs", ...message }, to);
const getForwardSeverity = (world, message = {}, to = PRESS) =>
  getSeverity(world, createInternalForward(world, message, to));
const createQuote = (from, to) =>
  `\n\n-----Original Message-----\nFrom: ${from}\nSent: Monday, May 4, 2026 9:00 AM\nTo: ${to}\nSubject: Plans\n\nAny news?`;

test.each([
  [{}, false, "warningLeak", `leak ${PRESS}`, [{ address: "work.example" }]],
  [SECRET, true, "warningLeakSecret", `leak ${PRESS} quote`, []],
])("reports the external recipients of the internal message %j", (fields, stops, message, key, domainFacts) => {
  const world = new World();
  expect(runRule(world, createInternalForward(world, fields, `${PAUL}, ${PRESS}`))).toMatchObject([
    {
      about: PRESS,
      stops,
      keys: [key],
      message,
      facts: [...domainFacts, { people: [toContact(PRESS)] }],
      remedies: [{ kind: "remove", addresses: [PRESS] }],
    },
  ]);
});

test.each([
  ["with a German mark in the subject", { subject: "Vertraulich: Stellenabbau" }, PRESS, "stop"],
  ["with a mark in the text", { body: "Do not forward. Ten jobs go." }, PRESS, "stop"],
  ["with a mark that ends at offset 400", { body: `${"x".repeat(387)} confidential` }, PRESS, "stop"],
  ["with a mark that ends at offset 401", { body: `${"x".repeat(388)} confidential` }, PRESS, "hint"],
  ["with a legal footer", { body: "This mail is confidential and only for its intended recipient." }, PRESS, "hint"],
  ["to a public list", {}, `${PRESS}, ${LIST}`, "stop"],
  ["to a colleague", SECRET, PAUL, "none"],
  ["that had an external recipient", { ...SECRET, cc: ODILE }, PRESS, "stop"],
  ["that had the recipient's party", { ...SECRET, cc: "editor@gazette.example" }, PRESS, "none"],
  ["that the user sent to a colleague", { from: ME, to: TOM }, PRESS, "hint"],
  ["that the user sent to themselves", { from: ME, to: HOME, cc: "" }, PRESS, "none"],
  ["that also went to the user's private address", { cc: HOME }, PRESS, "hint"],
  ["from a public list", { list: LIST }, PRESS, "none"],
  ["from an internal list", { list: "staff@work.example" }, PRESS, "hint"],
  ["from a list without an address", { list: "staff.hosting.example" }, PRESS, "hint"],
])("a forward of a message %s", (_, message, to, expected) => {
  expect(getForwardSeverity(new World(), message, to)).toBe(expected);
});

test.each([
  ["a forward without a quote", { body: "" }, "hint"],
  ["a reply with a quote", { subject: "Re: Lay-offs" }, "hint"],
  ["a reply without a quote", { subject: "Re: Lay-offs", body: "Agreed." }, "none"],
  ["a prefilled recipient", { prefilled: [PRESS] }, "none"],
])("%s", (_, fields, expected) => {
  const world = new World();
  expect(getSeverity(world, { ...createInternalForward(world), ...fields })).toBe(expected);
});

describe("without an answered message, the quoted headers are the source", () => {
  test.each([
    ["an internal message", createQuote(TOM, INES), "hint"],
    ["the user's message", createQuote(ME, INES), "hint"],
    ["an author without an address", createQuote("Tom Achebe", "Ines Varga"), "hint"],
    ["an unknown author without an address", createQuote("Zeno Zed", INES), "none"],
    ["an external author", createQuote(ODILE, INES), "none"],
    ["an external recipient", createQuote(TOM, ODILE), "none"],
    ["an earlier external author", createQuote(TOM, INES) + createQuote(ODILE, INES), "none"],
    ["no headers", "\n\n> Any news?", "none"],
  ])("%s", (_, quote, expected) => {
    const world = new World().send({ to: TOM });
    expect(getSeverity(world, { to: PRESS, subject: "Re: Plans", body: `See below.${quote}` })).toBe(expected);
  });

  test.each([
    ["Re: Plans", "none"],
    ["Fwd: Plans", "hint"],
  ])("an attribution line under the subject %j: %s", (subject, expected) => {
    const body = `See below.\n\nOn 4 May 2026 at 09:00, ${TOM} wrote:\n> Any news?`;
    expect(getSeverity(new World(), { to: PRESS, subject, body })).toBe(expected);
  });
});

test("an unmarked forward to a contact has no warning", () => {
  expect(getForwardSeverity(new World().send({ to: PRESS }))).toBe("none");
});

describe("a partner", () => {
  /** The password raises the finding for a contact to a hint, and that for a stranger to a stop. */
  function getSeverityWithPassword(world) {
    const draft = createInternalForward(world);
    return getSeverity(world, { ...draft, body: `The password is Heron42x.\n${draft.body}` });
  }

  test.each([
    ["was sent a forward", (world) => world.send({ to: PRESS, subject: "Fwd: Rota" }), "none"],
    ["has sent a forward", (world) => world.receive({ from: PRESS, subject: "Fwd: Rota" }), "stop"],
    ["was sent a new message", (world) => world.send({ to: PRESS }), "hint"],
    ["shared a message with the source", (world) => world.send({ to: PRESS, cc: INES }), "none"],
    ["shared a message with another colleague", (world) => world.send({ to: PRESS, cc: PAUL }), "hint"],
  ])("who %s", (_, addHistory, expected) => expect(getSeverityWithPassword(addHistory(new World()))).toBe(expected));

  test.each([
    [39, "none"],
    [40, "hint"],
  ])("whose forward is behind %i newer messages: %s", (times, expected) => {
    const world = new World().send({ to: PRESS, subject: "Fwd: Rota", daysAgo: 90 }).send({ to: PRESS, times });
    expect(getSeverityWithPassword(world)).toBe(expected);
  });

  test.each([
    ["Rota", "stop"],
    ["Confidential: rota", "none"],
  ])("who shared %j with the source of a confidential message: %s", (subject, expected) => {
    const world = new World().send({ to: PRESS, cc: INES, subject, times: 2 }).send({ to: PRESS, times: 3 });
    expect(getForwardSeverity(world, SECRET)).toBe(expected);
  });

  test("whose organisation is earlier in the quoted thread is not reported", () => {
    const world = new World();
    const body = `See below.${createQuote(TOM, INES)}${createQuote("editor@gazette.example", TOM)}`;
    expect(runRule(world, { ...createInternalForward(world), body })).toEqual([]);
  });

  test("is never a mailing list", () => {
    expect(getForwardSeverity(new World().send({ to: LIST, subject: "Fwd: Rota" }), {}, LIST)).toBe("stop");
  });
});

test.each([
  ["an ordinary message to one recipient", {}, PRESS, true],
  ["an ordinary message to two recipients", {}, `${PRESS}, ${ODILE}`, false],
  ["a confidential message", SECRET, PRESS, false],
])("the scope of a waiver for %s", (_, message, to, coversLaterMessages) => {
  const world = new World();
  const [first, second] = ["first", "second"].map((key) => createInternalForward(world, { ...message, key }, to));
  expect(isSuppressed(world, first, first)).toBe(true);
  expect(isSuppressed(world, first, second)).toBe(coversLaterMessages);
});

test("a waiver does not cover another recipient", () => {
  const world = new World();
  expect(isSuppressed(world, createInternalForward(world), createInternalForward(world, {}, ODILE))).toBe(false);
});

test.each([
  [40, "stop"],
  [41, "none"],
])("own text that says 'internal use' in a clause of %i characters: %s", (length, expected) => {
  const body = `${"For internal use ".padEnd(length, "x")}. The prices rise in May.`;
  expect(getSeverity(new World(), { to: PRESS, body })).toBe(expected);
});
