import { describe, expect, test } from "vitest";
import { assessFinding } from "../../../../src/engine/warnings/severity/severity.ts";
import { parseContacts } from "../../../../src/mail/address.ts";
import { buildDraft, createReply, HOME, LIST, NOW, ODILE, TOM, toContact, World } from "../fixtures.ts";

const WREN = "Wren Oakes <wren@mill.example>";
const ADDRESS = "wren@mill.example";
const STRANGER = "Sol Amari <sol@kiln.example>";
const FLOUR = { subject: "Flour delivery", body: "Twelve sacks of rye flour arrive on Thursday." };
const [NONE, HINT, STOP] = [0, 1, 2];

const createWorld = () => new World().send({ to: ODILE, times: 3 }).send({ to: TOM, times: 3 });

/** Returns the severity of a certain finding about Wren, which proposes Odile instead. */
function getSeverity(world, concern, draft = {}, fields = {}) {
  const context = world.advisor.createCheckContext(buildDraft({ to: WREN, ...draft }), NOW);
  const finding = { about: ADDRESS, likelihood: "certain", message: "", facts: [], remedies: [], ...fields };
  return assessFinding({ alternative: toContact(ODILE), ...finding }, concern, context).severity;
}

describe("a file", () => {
  const FILE = { fileName: "seed-catalogue.pdf" };

  test.each([
    ["Could you send the seed catalogue?", 30, HINT],
    ["Could you send the seed catalogue?", 31, STOP],
    ["Hätten Sie einen Catalogue?", 1, HINT],
    ["Are you open on Monday?", 1, STOP],
  ])("after their message %j, %i days ago", (body, daysAgo, expected) => {
    expect(getSeverity(createWorld().receive({ from: WREN, body, daysAgo }), "content", {}, FILE)).toBe(expected);
  });

  test("that is asked for in the quote counts although the index has no text", () => {
    const reply = createReply(new World(), { from: WREN, body: "Could you send the seed catalogue?" });
    expect(getSeverity(createWorld(), "content", reply, FILE)).toBe(HINT);
  });

  test.each([
    ["Hi Wren,\nour seed catalogue is attached.", HINT],
    ["Our seed catalogue is attached.", STOP],
    ["Hi Wren,\nsee attached.", STOP],
    ["Hi Odile,\nour seed catalogue is attached.", STOP],
  ])("with the text %j", (body, expected) =>
    expect(getSeverity(createWorld(), "content", { body }, FILE)).toBe(expected),
  );
});

test.each([
  ["person", 30, {}, HINT],
  ["sender", 30, {}, HINT],
  ["person", 31, {}, STOP],
  ["person", 1, { prefilled: [ADDRESS] }, STOP],
  ["person", 1, { subject: "Choir", body: "Bring scores." }, STOP],
  ["address", 1, {}, STOP],
])("concern %s, %i days after they wrote about flour, on the draft %j", (concern, daysAgo, draft, expected) => {
  const world = createWorld().receive({ ...FLOUR, from: WREN, daysAgo });
  expect(getSeverity(world, concern, { ...FLOUR, ...draft })).toBe(expected);
});

test.each([
  [ODILE, 90, {}, HINT],
  [ODILE, 91, {}, STOP],
  [STRANGER, 1, {}, STOP],
  [ODILE, 1, { attachments: ["scan.pdf"] }, STOP],
])("an address that %s gave %i days ago, on the draft %j", (from, daysAgo, draft, expected) => {
  const world = createWorld().receive({ from, body: `Try the mill: ${ADDRESS}`, daysAgo });
  expect(getSeverity(world, "address", draft)).toBe(expected);
});

test.each([
  ["Hi Wren,\nsee you.", ODILE, NONE],
  ["Hi Wren,\nsee you.", "Wren Abbot <wa@kiln.example>", STOP],
  ["Hi Odile,\nsee you.", ODILE, STOP],
])("the greeting %j against the alternative %s", (body, alternative, expected) => {
  expect(getSeverity(createWorld(), "address", { body }, { alternative: toContact(alternative) })).toBe(expected);
});

test.each([
  [ODILE, 3, 88, NONE],
  [ODILE, 3, 87, STOP],
  [ODILE, 2, 200, STOP],
  [STRANGER, 3, 200, STOP],
])("a Reply-To of %s on %i daily messages, the last %i days ago", (from, times, daysAgo, expected) => {
  const world = createWorld().receive({ from, replyTo: parseContacts(WREN), times, daysAgo });
  expect(getSeverity(world, "address")).toBe(expected);
});

test.each([
  [3, 88, HINT],
  [3, 87, STOP],
  [2, 200, STOP],
])("an address with %i daily messages, the last %i days ago", (times, daysAgo, expected) => {
  expect(getSeverity(createWorld().receive({ from: WREN, times, daysAgo }), "ownership")).toBe(expected);
});

test.each([
  [30, STOP],
  [31, HINT],
])("an alternative that was last written to %i days ago", (daysAgo, expected) => {
  expect(getSeverity(new World().send({ to: ODILE, daysAgo }), "ownership")).toBe(expected);
});

test.each([
  [3, 0, NONE],
  [4, 0, STOP],
  [1, 1, STOP],
])("the same text went to the alternative %i days ago, which wrote %i times", (daysAgo, times, expected) => {
  const world = new World().send({ ...FLOUR, to: ODILE, daysAgo }).receive({ from: ODILE, times });
  expect(getSeverity(world, "address", FLOUR)).toBe(expected);
});

test.each([
  ["address", "I am trying your new address.", HINT],
  ["sender", "This is my new address.", HINT],
  ["sender", "Das ist meine neue E-Mail-Adresse.", HINT],
  ["sender", "What is the address? The new one opens in May.", STOP],
  ["person", "This is my new address.", STOP],
])("concern %s with the text %j", (concern, body, expected) => {
  expect(getSeverity(createWorld(), concern, { body })).toBe(expected);
});

test.each([
  [2, 0, HINT],
  [1, 0, STOP],
  [6, 1, HINT],
  [5, 1, STOP],
])("%i similar messages from this identity and %i from another", (times, otherCount, expected) => {
  const world = createWorld()
    .send({ ...FLOUR, from: HOME, to: STRANGER, times })
    .send({ ...FLOUR, to: STRANGER, times: otherCount });
  expect(getSeverity(world, "sender", { ...FLOUR, from: HOME })).toBe(expected);
});

test.each([
  [{ cc: LIST }, true, HINT],
  [{ cc: LIST }, false, STOP],
  [{ bcc: LIST }, true, STOP],
  [{ body: `Reported-by: ${ADDRESS}` }, false, HINT],
])("a person on the draft %j, the list having been written to: %s", (draft, isListUsed, expected) => {
  expect(getSeverity(createWorld().send({ to: LIST, times: Number(isListUsed) }), "person", draft)).toBe(expected);
});

test.each([
  ["miller@mill.example", HINT],
  [STRANGER, STOP],
])("a person who is added to a reply to %s", (from, expected) => {
  const world = createWorld();
  expect(getSeverity(world, "person", { ...createReply(world, { from }), cc: WREN })).toBe(expected);
});
