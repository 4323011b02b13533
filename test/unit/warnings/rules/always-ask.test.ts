import { expect, test } from "vitest";
import { createReply, DAY, NOW, ODILE, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("alwaysAsk");

function createWorld(...entries) {
  const world = new World();
  world.knowledge.alwaysAsk = entries;
  return world;
}

test.each([
  ["odile@quarry.example", "odile@quarry.example", "stop"],
  ["odile@quarry.example", "odile+permits@quarry.example", "stop"],
  ["odile@quarry.example", "remy@quarry.example", "none"],
  ["quarry.example", "remy@quarry.example", "stop"],
  ["quarry.example", "remy@hr.quarry.example", "stop"],
  ["quarry.example", "jo@granitequarry.example", "none"],
])("entry %s, recipient %s: %s", (entry, to, expected) => {
  expect(getSeverity(createWorld(entry), { to })).toBe(expected);
});

test("reports nothing without a list", () => expect(runRule(new World(), { to: ODILE })).toEqual([]));

test("reports all recipients that match an entry in one warning", () => {
  const addresses = ["odile@quarry.example", "remy@quarry.example"];
  expect(runRule(createWorld("quarry.example"), { to: `${TOM}, ${ODILE}`, bcc: addresses[1] })).toMatchObject([
    {
      about: addresses[0],
      keys: addresses.map((address) => `alwaysAsk ${address}`),
      message: "warningAlwaysAsk",
      facts: [{ people: [toContact(ODILE), toContact(addresses[1])] }, { address: "quarry.example" }],
      remedies: [{ kind: "remove", addresses }],
    },
  ]);
});

test("checks the automatic Bcc", () => {
  const world = createWorld("archive.example").send({ to: TOM, bcc: "box@archive.example", times: 5 });
  expect(runRule(world, { to: TOM, initialBcc: ["box@archive.example"] })).toMatchObject([
    { about: "box@archive.example" },
  ]);
});

test("stops a reply, and a waiver covers the replies to one message", () => {
  const world = createWorld("quarry.example");
  const draft = createReply(world, { from: ODILE });
  expect(getSeverity(world, draft)).toBe("stop");
  expect(isSuppressed(world, draft, { ...draft, subject: "Re: Other plans" }, { now: NOW + DAY })).toBe(true);
  expect(isSuppressed(world, draft, createReply(world, { from: ODILE, key: "other" }))).toBe(false);
});

test("a waiver on a new message covers one subject on one day", () => {
  const world = createWorld("quarry.example");
  const draft = { to: ODILE, subject: "Permit" };
  expect(isSuppressed(world, draft, draft, { now: NOW + DAY / 4 })).toBe(true);
  expect(isSuppressed(world, draft, draft, { now: NOW + DAY })).toBe(false);
  expect(isSuppressed(world, draft, { ...draft, subject: "Fees" })).toBe(false);
});

test("the hash in a stored waiver is stable", () => {
  const [{ waiver }] = runRule(createWorld("quarry.example"), { to: ODILE, subject: "Permit" });
  expect(waiver).toBe("alwaysAsk quarry.example #p1z70b");
});
