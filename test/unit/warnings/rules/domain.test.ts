import { describe, expect, test } from "vitest";
import { addBounce, addCard, buildDraft, createReply, LIST, NOW, ODILE, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("domain");
const ADDRESS = "odile@quarry.example";
const createWorld = (times = 12, to = ODILE) => new World().send({ to, times, daysAgo: 5 });

describe("a typed domain", () => {
  test("is corrected to the known person's address", () => {
    const to = "odile@qaurry.example";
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
        waiver: "domain qaurry.example",
      },
    ]);
  });

  test("has a waiver for all addresses at it", () => {
    expect(isSuppressed(createWorld(), { to: "odile@qaurry.example" }, { to: "carys@qaurry.example" })).toBe(true);
  });

  test.each([
    ["carys@quary.example", "carys@quarry.example"],
    ["carys@wrok.example", "carys@work.example"],
    ["carys@gmial.com", "carys@gmail.com"],
    ["carys@hotmail.con", "carys@hotmail.com"],
    ["carys@outlok.com", "carys@outlook.com"],
    ["carys@yhaoo.com", "carys@yahoo.com"],
    ["carys@iclod.com", "carys@icloud.com"],
  ])("of a new person, %s, is corrected", (to, instead) => {
    expect(runRule(createWorld(), { to })).toMatchObject([{ instead, stops: true }]);
  });

  test.each([
    ADDRESS,
    "jo@mail.com",
    "jo@ymail.com",
    "jo@email.com",
    "jo@yahoo.fr",
    "odile@hr.quarry.example",
    "jo@quarry2.example",
    "jo@quarry-billing.example",
  ])("%s is valid", (to) => expect(runRule(createWorld(), { to })).toEqual([]));

  test.each([
    ["jo@kilns.example", 1, "al@kilms.example", "hint"],
    ["jo@kilns.example", 2, "al@kilms.example", "stop"],
    ["jo@kiln.example", 4, "al@kilt.example", "none"],
    ["jo@kiln.example", 5, "al@kilt.example", "hint"],
    ["jo@kiln.example", 5, "al@killn.example", "stop"],
    ["jo@kiln.example", 2, "al@klin.example", "stop"],
    ["jo@kiln.example", 1, "jo@kilt.example", "stop"],
    ["jo@kiln.example", 1, "al@ki1n.example", "stop"],
    ["jo@kiln.example", 1, "jo@kiln-billing.example", "hint"],
    ["jo@gmail.com", 5, "jo@gmail-billing.example", "none"],
    ["jo@sales.kiln.example", 5, "jo@saels.kiln.example", "stop"],
    ["jo@sales.kiln.example", 5, "jo@sale.kiln.example", "none"],
  ])("known %s with %i messages, typed %s: %s", (known, times, to, expected) => {
    expect(getSeverity(createWorld(times, known), { to })).toBe(expected);
  });

  test.each([
    ["odile@qaurry.example", 1, 4, "none"],
    ["odile@qaurry.example", 1, 5, "hint"],
    ["odile@qaurry.example", 2, 9, "none"],
    ["odile@qaurry.example", 2, 10, "hint"],
    ["odile@qaurry.example", 3, 20, "none"],
    ["carys@qaurry.example", 1, 5, "hint"],
    ["odile@quarry-billing.example", 1, 20, "none"],
  ])("%s with %i sent messages against %i: %s", (to, times, knownCount, expected) => {
    expect(getSeverity(createWorld(knownCount).send({ to, times }), { to })).toBe(expected);
  });

  test.each([
    [2, "hint"],
    [3, "none"],
  ])("with %i messages to someone else at it: %s", (times, expected) => {
    const world = createWorld(20).send({ to: "remy@qaurry.example", times });
    expect(getSeverity(world, { to: "odile@qaurry.example" })).toBe(expected);
  });

  test.each([
    ["odile@qaurry.example", "hint"],
    ["carys@qaurry.example", "none"],
  ])("that was written to and has sent mail, %s: %s", (to, expected) => {
    expect(getSeverity(createWorld().send({ to, daysAgo: 2 }).receive({ from: to }), { to })).toBe(expected);
  });

  test("with a short label is valid once it was written to, or has sent mail", () => {
    const to = "al@kilt.example";
    expect(runRule(createWorld(12, "jo@kiln.example").send({ to }), { to })).toEqual([]);
    expect(runRule(createWorld(12, "jo@kiln.example").receive({ from: to }), { to })).toEqual([]);
  });

  test("is valid for an address with a card", () => {
    expect(runRule(addCard(createWorld(), "odile@qaurry.example"), { to: "odile@qaurry.example" })).toEqual([]);
  });

  test("is compared with a domain that has only a card, and not with one that has only sent mail", () => {
    expect(getSeverity(addCard(new World(), ODILE), { to: "carys@quary.example" })).toBe("stop");
    expect(getSeverity(new World().receive({ from: ODILE }), { to: "carys@quary.example" })).toBe("none");
  });

  test.each([
    ["carys@kilms.example", 3, "carys@kilns.example"],
    ["carys@kilms.example", 7, "carys@kilts.example"],
  ])("%s is corrected to the most used similar domain (5 against %i)", (to, times, instead) => {
    const world = createWorld(5, "al@kilns.example").send({ to: "jo@kilts.example", times });
    expect(runRule(world, { to })).toMatchObject([{ instead }]);
  });

  test("is corrected to a less used domain if only that gives a stop", () => {
    const world = createWorld(9, "al@kiln.example").send({ to: "jo@kilt.example" });
    expect(runRule(world, { to: "jo@kils.example" })).toMatchObject([{ instead: "jo@kilt.example", stops: true }]);
  });

  test("is compared with domains that were indexed after an earlier check", () => {
    const world = new World().send({ to: TOM });
    const { advisor } = world;
    const draft = buildDraft({ to: "carys@quary.example" });
    expect(advisor.check(draft, NOW)).toEqual([]);
    world.send({ to: ODILE, times: 2 });
    expect(advisor.check(draft, NOW)).toMatchObject([{ kind: "domain" }]);
  });
});

describe("a similar domain that has sent mail", () => {
  test.each([
    "odile@quarrry.example",
    "odile@quаrry.example",
    "odile@quarry.test",
    "odile@quarry-billing.example",
    "o.marchand@quarry.example.pay.test",
  ])("a reply to %s is stopped", (address) => {
    const world = createWorld();
    expect(runRule(world, createReply(world, { from: `Odile Marchand <${address}>` }))).toMatchObject([
      { message: "warningImitated", instead: ADDRESS, stops: true },
    ]);
  });

  test("is reported by domain, also on a new message", () => {
    const to = "carys@quary.example";
    expect(runRule(createWorld().receive({ from: to }), { to })).toMatchObject([
      {
        message: "warningImitated",
        instead: "carys@quarry.example",
        facts: [
          { address: "quary.example", unlike: "quarry.example" },
          { address: "quarry.example", unlike: "quary.example" },
        ],
      },
    ]);
  });

  test.each([
    ["Remy Marchand <rm@quarry-billing.example>", (world) => world],
    ["Remy Blanc <rb@quarry-billing.example>", (world) => world.receive({ from: "Remy Blanc <remy@quarry.example>" })],
    ["Remy Blanc <rb@quarry-billing.example>", (world) => world.send({ to: "Remy Blanc <remy@kiln.example>" })],
  ])("is valid as a variant without the name of a contact at the known domain: %s (case %#)", (to, addHistory) => {
    expect(runRule(addHistory(createWorld()), { to })).toEqual([]);
  });

  test("gives a hint if any address at it is older than 30 days", () => {
    const world = createWorld()
      .receive({ from: "remy@quary.example", daysAgo: 40 })
      .receive({ from: "carys@quary.example" });
    expect(getSeverity(world, { to: "carys@quary.example" })).toBe("hint");
  });

  test.each([
    [2, "stop"],
    [90, "none"],
  ])("with 3 replies %i days ago, when the known domain was first used 16 days ago: %s", (daysAgo, expected) => {
    const to = "odile@quary.example";
    const world = createWorld()
      .receive({ from: to, daysAgo: daysAgo + 1 })
      .send({ to, subject: "Re: Plans", times: 3, every: 0.1, daysAgo });
    expect(getSeverity(world, { to })).toBe(expected);
  });

  test("is not corrected to an unknown webmail address", () => {
    const world = createWorld();
    expect(runRule(world, createReply(world, { from: "carys@gmial.com" }))).toMatchObject([
      { remedies: [{ kind: "remove" }] },
    ]);
  });

  test.each([
    ["carys@quary.example", 29.9, "stop"],
    ["carys@quary.example", 30, "hint"],
    ["odile@quarry-billing.example", 29.9, "stop"],
    ["odile@quarry-billing.example", 30, "hint"],
    ["odile@quary.example", 30, "stop"],
  ])("%s, first seen %d days ago: %s", (to, daysAgo, expected) => {
    expect(getSeverity(createWorld().receive({ from: to, daysAgo }), { to })).toBe(expected);
    expect(getSeverity(createWorld().receive({ from: TOM, cc: to, daysAgo }), { to })).toBe(expected);
  });
});

describe("a Reply-To address", () => {
  function runOnReply(to, message = {}, fields = {}, world = createWorld()) {
    const draft = createReply(world, { from: ODILE, replyTo: [toContact(to)], ...message }, { to, cc: "" });
    return runRule(world, { ...draft, ...fields });
  }

  test.each(["odile@quarry.test", "pay@quarry.exarnple"])("at a similar domain, %s, is stopped", (to) => {
    expect(runOnReply(to)).toMatchObject([
      { about: to, instead: expect.stringMatching(/@quarry.example$/), stops: true },
    ]);
  });

  test.each([
    ["odile.marchand@post.example", true],
    ["odile@post.example", true],
    ["xmarchandx@post.example", true],
    ["Remy Marchand <pay@post.example>", true],
    ["pay@post.example", false],
  ])("at another party, %s, stops: %s", (to, stops) => {
    const { address } = toContact(to);
    expect(runOnReply(to)).toMatchObject([
      {
        about: address,
        stops,
        message: "warningRedirected",
        facts: [{ address: ADDRESS }, { address, unlike: ADDRESS }],
        remedies: [{ kind: "replace", with: toContact(ODILE) }, { kind: "remove" }],
      },
    ]);
  });

  test.each([TOM, "zed@work.example"])("on a message from the colleague %s gives a hint", (from) => {
    expect(runOnReply("pay@post.example", { from })).toMatchObject([{ stops: false }]);
  });

  test.each([
    ["at the sender's organisation", "pay@quarry.example", {}, {}],
    ["on a stranger's message", "pay@post.example", { from: "jo@kiln.example" }, {}],
    ["on a list's message", "pay@post.example", { list: LIST }, {}],
    ["that is a list", LIST, {}, {}],
    ["that was a recipient of the message", "pay@post.example", { cc: "pay@post.example" }, {}],
    ["beside the sender", "pay@post.example", {}, { prefilled: ["pay@post.example", ADDRESS] }],
    ["that the user typed", "pay@post.example", {}, { prefilled: [] }],
  ])("%s is valid", (_, to, message, fields) => expect(runOnReply(to, message, fields)).toEqual([]));

  test("on a message that is not indexed is checked too", () => {
    expect(runOnReply("pay@post.example", { bulk: true })).toMatchObject([{ message: "warningRedirected" }]);
  });

  test("that is a known ticket address is valid", () => {
    const ticket = "ticket-12345@post.example";
    expect(runOnReply(ticket, {}, {}, createWorld().receive({ from: ticket }))).toEqual([]);
  });

  test("that the user has written to is valid", () => {
    expect(runOnReply("pay@post.example", {}, {}, createWorld().send({ to: "pay@post.example" }))).toEqual([]);
  });
});

describe("a contact's name on another address", () => {
  const IMPOSTOR = "Odile Marchand <om77@post.example>";

  test("gives a hint on a reply", () => {
    const world = createWorld();
    expect(runRule(world, createReply(world, { from: IMPOSTOR }))).toMatchObject([
      {
        about: "om77@post.example",
        stops: false,
        message: "warningBorrowedName",
        facts: [{ text: "Odile Marchand" }, { address: ADDRESS }, { address: "om77@post.example", unlike: ADDRESS }],
        remedies: [{ kind: "replace", with: toContact(ODILE) }, { kind: "remove" }],
      },
    ]);
  });

  test.each([
    "Remy Blanc <remy@quarry.example>",
    "Remy Marchand <rm77@post.example>",
    "Odile Marchand <om77@quarry.example>",
  ])("a reply to %s is valid", (from) => {
    const world = createWorld();
    expect(runRule(world, createReply(world, { from }))).toEqual([]);
  });

  test("is valid if the user has never written to the first address", () => {
    const world = new World().receive({ from: ODILE, daysAgo: 9 });
    expect(runRule(world, createReply(world, { from: IMPOSTOR }))).toEqual([]);
  });

  test.each([
    ["an attachment", { attachments: ["scan.pdf"] }, (world) => world, "stop"],
    ["a confidentiality mark", { body: "This is confidential." }, (world) => world, "stop"],
    [
      "an attachment, if the contact's address has bounced",
      { attachments: ["scan.pdf"] },
      (world) => addBounce(world, ODILE),
      "hint",
    ],
  ])("on a reply with %s", (_, fields, addHistory, expected) => {
    const world = addHistory(createWorld());
    expect(getSeverity(world, createReply(world, { from: IMPOSTOR }, fields))).toBe(expected);
  });

  test.each([
    [30, 200, "stop"],
    [30.1, 200, "hint"],
    [200, 60, "stop"],
    [200, 60.1, "hint"],
  ])(
    "with an attachment, %d days after sending to the contact and %d after receiving: %s",
    (sentAge, receivedAge, expected) => {
      const world = new World()
        .send({ to: ODILE, times: 9, daysAgo: sentAge })
        .receive({ from: ODILE, daysAgo: receivedAge });
      expect(getSeverity(world, createReply(world, { from: IMPOSTOR }, { attachments: ["scan.pdf"] }))).toBe(expected);
    },
  );

  test.each([
    [2, 90, "hint"],
    [3, 90, "none"],
    [3, 89, "hint"],
  ])("with %i received messages, the first %i days ago: %s", (count, daysAgo, expected) => {
    const world = new World()
      .send({ to: ODILE, times: 12, every: 20 })
      .receive({ from: IMPOSTOR, times: count - 1, daysAgo, every: 0 });
    expect(getSeverity(world, createReply(world, { from: IMPOSTOR }))).toBe(expected);
  });

  test.each([
    [3, ADDRESS],
    [20, "marchand@kiln.example"],
  ])("offers the namesake with the most sent messages (12 against %i)", (times, instead) => {
    const world = createWorld().send({ to: "Odile Marchand <marchand@kiln.example>", times, daysAgo: 5 });
    expect(runRule(world, createReply(world, { from: IMPOSTOR }))).toMatchObject([{ instead }]);
  });

  test("is valid if the user typed the address", () => {
    expect(runRule(createWorld().receive({ from: IMPOSTOR }), { to: IMPOSTOR })).toEqual([]);
  });
});
