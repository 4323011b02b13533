import { describe, expect, test } from "vitest";
import { readContent } from "../../../src/mail/content.ts";
import {
  addExchange,
  createForward,
  createOfficeWorld,
  getWarnings,
  INES,
  ODILE,
  parseAddress,
  REPLY,
  TOM,
  World,
} from "./fixtures.ts";

describe("an organisation's label under another suffix", () => {
  const DESK = "desk@work.test";
  const SECRET = { from: INES, subject: "Confidential: lay-offs", body: "Two posts go in June." };
  const isInside = (world) => world.directory.getParty(DESK) === world.directory.getParty(parseAddress(TOM));

  test.each([
    ["no message", (world) => world],
    ["messages from it with colleagues in Cc", (world) => world.receive({ from: DESK, cc: TOM, times: 9, every: 30 })],
    ["a colleague's messages with it in Cc", (world) => world.receive({ from: TOM, cc: DESK, times: 9 })],
    [
      "replies to all",
      (world) => world.receive({ from: DESK, cc: TOM, daysAgo: 9 }).send({ ...REPLY, to: DESK, cc: TOM, times: 5 }),
    ],
    ["a year of replies", (world) => addExchange(world, DESK, { times: 12, every: 30 })],
    ["one new message with a colleague", (world) => world.send({ to: DESK, cc: TOM })],
    ["new messages over 88 days", (world) => world.send({ to: DESK, times: 3, every: 44 })],
  ])("is outside after %s", (_, addMessages) => expect(isInside(addMessages(createOfficeWorld()))).toBe(false));

  test.each([
    ["two new messages with a colleague", (world) => world.send({ to: DESK, cc: TOM, times: 2 })],
    ["new messages over 90 days", (world) => world.send({ to: DESK, times: 3, every: 45 })],
    ["an identity there", (world) => world.knowledge.own.push("mara@work.test")],
    [
      "a card with both domains",
      (world) => world.knowledge.cards.push({ name: "Tom", nickname: "", addresses: [parseAddress(TOM), DESK] }),
    ],
  ])("is inside after %s", (_, addEvidence) => {
    const world = createOfficeWorld();
    addEvidence(world);
    expect(isInside(world)).toBe(true);
    expect(getWarnings(world, createForward(world, SECRET, DESK)).map(({ kind }) => kind)).not.toContain("leak");
  });

  test.each([
    [DESK, [{ kind: "leak", stops: true }]],
    ["desk@hr.work.example", []],
  ])("on a confidential forward to %s", (to, expected) => {
    const world = createOfficeWorld();
    expect(getWarnings(world, createForward(world, SECRET, to))).toMatchObject(expected);
  });

  test("is another party for a file, although the file name has the label", () => {
    const attachments = ["quarry survey.pdf"];
    const content = readContent({ subject: "Survey", body: { text: "" }, attachments });
    const world = new World().send({ to: ODILE, content, times: 3 });
    expect(getWarnings(world, { to: "desk@quarry.test", attachments })).toMatchObject([
      { kind: "attachment", stops: true },
    ]);
    expect(getWarnings(world, { to: "desk@quarry.example", attachments })).toEqual([]);
    world.send({ to: "desk@quarry.test" });
    expect(getWarnings(world, { to: "desk@quarry.test", attachments })).toEqual([]);
  });
});
