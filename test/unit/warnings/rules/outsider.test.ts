import { expect, test } from "vitest";
import {
  addCard,
  createRecipients,
  createReply,
  INES,
  ME,
  ODILE,
  PAUL,
  REED,
  ROTA,
  TEAM,
  TOM,
  toContact,
  World,
} from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("outsider");
const OUTSIDER = "dana.reed@choir.example";
const DRAFT = { ...ROTA, to: TEAM, cc: REED };
const createColleagues = (count) => createRecipients(count, (index) => `staff${index}@work.example`);
const createWorld = (times = 3) => new World().send({ ...ROTA, to: TEAM, times });

test.each(["to", "cc", "bcc"])("stops an outsider in %s of a recurring internal group", (field) => {
  const draft = { ...ROTA, to: TEAM, [field]: field === "to" ? `${TEAM}, ${REED}` : REED };
  expect(runRule(createWorld(), draft)).toMatchObject([
    {
      about: OUTSIDER,
      stops: true,
      message: "warningOutsiderHabit",
      facts: [{ person: toContact(REED) }, { address: "work.example" }, { count: 3 }],
      remedies: [{ kind: "remove", addresses: [OUTSIDER] }],
      waiver: `outsider ${OUTSIDER} ines@work.example`,
    },
  ]);
});

test("gives a hint without a count for a group with 2 messages", () => {
  expect(runRule(createWorld(2), DRAFT)).toMatchObject([
    { stops: false, message: "warningOutsider", facts: [{ person: toContact(REED) }, { address: "work.example" }] },
  ]);
});

test.each([
  ["was written to", (world) => world.send({ to: REED }), "hint"],
  [
    "was written to, as were two colleagues together",
    (world) => world.send({ to: REED }).send({ to: TOM, cc: INES }),
    "stop",
  ],
  ["has only sent mail", (world) => world.receive({ from: REED }), "hint"],
])("in a new group, an outsider who %s", (_, addHistory, expected) => {
  expect(getSeverity(addHistory(new World()), DRAFT)).toBe(expected);
});

test.each([
  [1, 1, "none"],
  [2, 1, "stop"],
  [2, 2, "none"],
  [3, 2, "stop stop"],
  [4, 3, "none"],
])("%i colleagues and %i outsiders: %s", (colleagueCount, outsiderCount, expected) => {
  const to = createColleagues(colleagueCount);
  const cc = createRecipients(outsiderCount, (index) => `guest@firm${index}.example`);
  expect(getSeverity(new World().send({ to, times: 3 }), { to, cc })).toBe(expected);
});

test.each([
  [0, "stop"],
  [1, "hint"],
  [2, "hint"],
  [3, "none"],
])("%i of 4 colleagues have shared a message with the outsider: %s", (count, expected) => {
  const world = new World().send({ to: REED, cc: createColleagues(count) }).send({ to: createColleagues(2) });
  expect(getSeverity(world, { to: createColleagues(4), cc: REED })).toBe(expected);
});

test.each([
  ["someone else at the outsider's organisation", { to: TEAM, cc: "alto@choir.example" }],
  ["the outsider as its author", { from: REED, to: `${ME}, ${TEAM}`, inSent: false }],
])("counts a shared message with %s", (_, message) => expect(runRule(createWorld().send(message), DRAFT)).toEqual([]));

test.each([
  [25, "none"],
  [26, "stop"],
])("a shared message with %i recipients: %s", (count, expected) => {
  const world = createWorld().send({ to: `${TEAM}, ${REED}`, cc: createColleagues(count - 4) });
  expect(getSeverity(world, DRAFT)).toBe(expected);
});

test.each([
  [30, "none"],
  [31, "stop"],
])("a shared message with %i recipients, for a draft with 15: %s", (count, expected) => {
  const world = new World().send({ to: REED, cc: createColleagues(count - 1) }).send({ to: createColleagues(2) });
  expect(getSeverity(world, { to: createColleagues(14), cc: REED })).toBe(expected);
});

test.each([
  [2, 1, "hint"],
  [2, 2, "stop"],
  [6, 2, "hint"],
  [6, 3, "stop"],
])("a group of %i whose earlier messages had %i members: %s", (groupSize, memberCount, expected) => {
  const world = new World().send({ to: createColleagues(memberCount), times: 3 });
  expect(getSeverity(world, { to: createColleagues(groupSize), cc: REED })).toBe(expected);
});

test("a group that has had another outsider is not internal", () => {
  expect(getSeverity(createWorld().send({ to: TEAM, cc: ODILE }), DRAFT)).toBe("hint");
});

test.each([
  [{ to: REED, cc: TEAM }, 2, "none"],
  [{ to: REED, cc: TEAM }, 3, "hint"],
  [{ to: `${REED}, ${TOM}`, cc: `${INES}, ${PAUL}` }, 3, "stop"],
  [{ cc: `${REED}, ${TEAM}` }, 3, "stop"],
  [{ to: TEAM, cc: `${REED}, ${ODILE}` }, 2, "none"],
])("recipients %j after %i internal messages: %s", (draft, times, expected) => {
  expect(getSeverity(createWorld(times), draft)).toBe(expected);
});

test.each([
  ["bcc", "none"],
  ["cc", "stop"],
])("an outsider who has been in Bcc before, now in %s: %s", (field, expected) => {
  expect(getSeverity(createWorld().send({ to: ODILE, bcc: REED }), { to: TEAM, [field]: REED })).toBe(expected);
});

test.each([
  ["is prefilled", { prefilled: [OUTSIDER] }, "none"],
  ["is named in the text", { body: "Here is the rota. I asked Dana to join." }, "none"],
  ["is named in the subject", { subject: "Rota for Reed" }, "none"],
  ["is greeted in lower case", { body: "hi dana,\nHere is the Rota for May." }, "none"],
  ["matches only a lower-case word", { body: "Here is the Rota for the reed beds." }, "stop"],
  ["has their address in the text", { cc: "x1@choir.example", body: "Copying x1@choir.example." }, "none"],
  ["has a name of 3 letters in the text", { cc: "Lev Amari <la@radio.example>", body: "I asked Lev." }, "none"],
  ["has a name of 2 letters in the text", { cc: "Bo Amari <ba@radio.example>", body: "I asked Bo." }, "stop"],
  ["shares the name with a colleague", { cc: "Tom Reed <tr@choir.example>", body: "I asked Tom." }, "stop"],
  ["shares the name with the user", { cc: "Mara Reed <mr@choir.example>", body: "Regards from Mara today." }, "stop"],
  ["is beside a named outsider", { cc: `${REED}, ${ODILE}`, body: "I asked Odile to join." }, "none"],
  ["has their domain in the quote", { body: "See below.\n\n> Ask alto@choir.example." }, "none"],
  ["has another domain in the quote", { body: "See below.\n\n> Ask alto@band.example." }, "stop"],
  ["wrote the quote", { body: "See below.\n\nOn 4 May 2026 at 09:00, Dana Reed wrote:\n> Any news?" }, "none"],
  ["did not write the quote", { body: "See below.\n\nOn 4 May 2026 at 09:00, Zeno Zed wrote:\n> Any news?" }, "stop"],
])("an outsider who %s", (_, fields, expected) => {
  expect(getSeverity(createWorld(), { ...DRAFT, ...fields })).toBe(expected);
});

test("ignores an outsider whose nickname is in the text", () => {
  const world = addCard(createWorld(), REED, { nickname: "Maestro" });
  expect(runRule(world, { ...DRAFT, body: "I asked Maestro to join." })).toEqual([]);
});

test("ignores an outsider whose organisation was on the answered message", () => {
  const world = createWorld();
  const { answers } = createReply(world, { from: ODILE, cc: "alto@choir.example" });
  expect(runRule(world, { ...DRAFT, answers })).toEqual([]);
});

test.each([
  [7, "hint"],
  [8, "stop"],
])("a message between the outsider's organisation and the colleague at index %i: %s", (index, expected) => {
  const world = new World()
    .send({ to: REED })
    .send({ to: "alto@choir.example", cc: `staff${index}@work.example` })
    .send({ to: createColleagues(2) });
  expect(getSeverity(world, { to: createColleagues(9), cc: REED })).toBe(expected);
});

test("messages between one member and other colleagues do not make a recurring group", () => {
  expect(getSeverity(new World().send({ to: TOM, cc: createColleagues(3), times: 3 }), DRAFT)).toBe("hint");
});
