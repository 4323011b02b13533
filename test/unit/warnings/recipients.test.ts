import { expect, test } from "vitest";
import { getNamings, isMailingList, isUserContact } from "../../../src/engine/warnings/recipients.ts";
import { addCard, buildDraft, INES, LIST, ME, NOW, ODILE, PAUL, TOM, World } from "./fixtures.ts";

const getContext = (world, draft = {}) => world.advisor.createCheckContext(buildDraft(draft), NOW);

test.each([
  ["masons@list.example", true],
  ["masons@lists.example", true],
  ["masons@googlegroups.com", true],
  ["masons@groups.io", true],
  ["masons-discuss@guild.example", true],
  ["masons@groups-io.example", false],
  ["masonsdiscuss@guild.example", false],
  ["masons@playlists.example", false],
  ["noreply@lists.example", false],
])("the unknown address %s is a mailing list: %s", (address, expected) => {
  expect(isMailingList(address, getContext(new World()).analysis)).toBe(expected);
});

test("indexed messages override the spelling of a mailing list", () => {
  const list = "kiln@club.example";
  const world = new World().receive({ from: LIST }).receive({ from: ODILE, to: list, list });
  expect([LIST, list].map((address) => isMailingList(address, getContext(world).analysis))).toEqual([false, true]);
});

test.each([
  ["a sent message", (world) => world.send({ to: ODILE }), true],
  ["a sent Bcc", (world) => world.send({ to: TOM, bcc: ODILE }), true],
  ["a card", (world) => addCard(world, ODILE), true],
  ["a collected card", (world) => addCard(world, ODILE, { collected: true }), false],
  ["a received message", (world) => world.receive({ from: ODILE }), false],
  ["no history", (world) => world, false],
])("whether an address with %s is the user's contact", (_, addHistory, expected) => {
  expect(isUserContact("odile@quarry.example", getContext(addHistory(new World())).analysis)).toBe(expected);
});

test("recipients have the field of their most visible pill, and exclude the user", () => {
  const { recipients } = getContext(new World(), { to: `${ME}, ${TOM}`, cc: INES, bcc: `${INES}, ${PAUL}` });
  expect(
    Object.fromEntries(recipients.map(({ address, field, isBlindCopied }) => [address, [field, isBlindCopied]])),
  ).toEqual({
    "tom@work.example": ["to", false],
    "ines@work.example": ["cc", false],
    "paul@work.example": ["bcc", true],
  });
});

test("a draft without fields has all recipients in To, and a list member has no field", () => {
  const addressed = ["tom@work.example"];
  const { advisor } = new World();
  expect(
    advisor.createCheckContext({ ...buildDraft({ addressed }), to: undefined, cc: undefined }, NOW).recipients,
  ).toMatchObject([{ field: "to", pillName: "" }]);
  expect(getContext(new World(), { addressed }).recipients).toMatchObject([
    { field: undefined, pillName: "", aliases: [] },
  ]);
});

test.each([
  ["odile@quarry.example", "Odile Marchand", ["odile"]],
  ["Remy Blanc <odile@quarry.example>", "Odile Marchand", ["odile", "remy"]],
  ["Remy Blanc <rb@quarry.example>", "Remy Blanc", ["remy"]],
  ["remy@quarry.example", "", ["remy"]],
])("recipient %s has the name %j and the first names %j", (to, name, firstNames) => {
  const { recipients, analysis } = getContext(new World().send({ to: ODILE }), { to });
  expect(recipients[0].contact.name).toBe(name);
  expect([...new Set(getNamings(recipients[0], analysis).map(({ first }) => first))]).toEqual(firstNames);
});

test.each([
  [0, 1],
  [1, 1],
  [2, 0],
])("an initial Bcc on 4 messages behind %i newer ones gives %i automatic recipients", (times, expectedCount) => {
  const archive = "box@archive.example";
  const world = new World()
    .send({ to: TOM, bcc: `${archive}, ${INES}`, times: 4, daysAgo: 9 })
    .send({ to: TOM, bcc: PAUL, times });
  const { automaticBcc, recipients } = getContext(world, { initialBcc: [archive] });
  expect([automaticBcc.length, recipients.length]).toEqual([expectedCount, 1 - expectedCount]);
});
