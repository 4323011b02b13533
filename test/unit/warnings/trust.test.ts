import { describe, expect, test } from "vitest";
import { parseContacts } from "../../../src/mail/address.ts";
import {
  addExchange,
  buildDraft,
  createOfficeWorld,
  createReply,
  DAY,
  getWarnings,
  NOW,
  ODILE,
  parseAddress,
  REPLY,
  TOM,
  World,
} from "./fixtures.ts";

const LOUISE = "Louise Kerr <louise@client.example>";
const IMPOSTOR = "Louise Kerr <lk.office@freemail.example>";
const [louise, impostor] = [LOUISE, IMPOSTOR].map(parseAddress);
const WITH_FILE = { attachments: ["bonus list.xlsx"] };

const createWorld = (daysAgo = 3) =>
  createOfficeWorld()
    .send({ to: LOUISE, subject: "Invoice", times: 40, every: 3, daysAgo: daysAgo + 6 })
    .receive({ from: LOUISE, subject: "Re: Invoice", times: 12, every: 3, daysAgo });
const findWarning = (world, draft, address) => getWarnings(world, draft).find(({ about }) => about === address);
const checkReply = (world, from, draft = {}) =>
  findWarning(world, createReply(world, { from, daysAgo: 0.1 }, draft), parseAddress(from));

function getOfferedAddresses(world: World) {
  const { advisor } = world;
  const greeting = { to: ODILE, subject: "Invoice", body: "Hi Louise,\nI am adding Louise to the invoice mail." };
  return [
    ...[{}, { typed: "lo" }, { typed: "kerr" }, { body: greeting.body }].flatMap((draft) =>
      advisor.rank(buildDraft(draft), NOW),
    ),
    ...advisor.completeMention(buildDraft({}), "lo", NOW),
    ...advisor.completeAddress("lo", NOW),
    ...getWarnings(world, greeting).flatMap(({ remedies }) => remedies.flatMap((fix) => fix.with ?? fix.person ?? [])),
  ].map(({ address }) => address);
}

describe("an impostor stays unsuggested and flagged", () => {
  const collectCard = (world) =>
    world.knowledge.cards.push({ name: "Louise Kerr", nickname: "", addresses: [impostor], collected: true });

  test.each([
    ["one reply", (world) => addExchange(world, IMPOSTOR)],
    ["twelve replies in two days", (world) => addExchange(world, IMPOSTOR, { times: 12, every: 0.15 })],
    ["replies over 88 days", (world) => addExchange(world, IMPOSTOR, { times: 3, every: 44 })],
    ["a reply and a collected card", (world) => collectCard(addExchange(world, IMPOSTOR))],
    ["a reply to a deleted message", (world) => world.send({ ...REPLY, to: IMPOSTOR })],
    [
      "a reply to all with them in Cc",
      (world) => world.receive({ from: TOM, cc: IMPOSTOR, daysAgo: 2 }).send({ ...REPLY, to: TOM, cc: IMPOSTOR }),
    ],
    [
      "a reply to a forged Reply-To",
      (world) =>
        world.receive({ from: LOUISE, replyTo: parseContacts(IMPOSTOR), daysAgo: 2 }).send({ ...REPLY, to: IMPOSTOR }),
    ],
    [
      "a reply to a backdated message",
      (world) => world.receive({ from: IMPOSTOR, daysAgo: 900 }).send({ ...REPLY, to: IMPOSTOR }),
    ],
  ])("after %s", (_, addMessages) => {
    const world = createWorld();
    addMessages(world);
    expect(getOfferedAddresses(world)).not.toContain(impostor);
    expect(world.rank({ typed: "louise" })).toEqual([louise]);
    expect(checkReply(world, IMPOSTOR)).toMatchObject({ kind: "domain", stops: false, instead: louise });
    expect(checkReply(world, IMPOSTOR, WITH_FILE)).toMatchObject({ kind: "domain", stops: true });
  });

  test.each([
    `"Kerr, Louise" <${impostor}>`,
    `Louise Kerr CEO <${impostor}>`,
    `"Dr. Louise M. Kerr (private)" <${impostor}>`,
    `L\u043Euise Kerr <${impostor}>`,
    "louise.kerr@gmail.com",
    "Louise Kerr <louise@client.test>",
    "Accounts <louise@cllient.example>",
  ])("as %s", (from) => {
    const world = addExchange(createWorld(), from, { times: 4, every: 0.2 });
    expect(getOfferedAddresses(world)).not.toContain(parseAddress(from));
    expect(checkReply(world, from, WITH_FILE)).toMatchObject({ stops: true, instead: louise });
  });

  test("when the contact too was only replied to, and the contact is not flagged", () => {
    const lookalike = "Louise Kerr <louise@cllient.example>";
    const world = addExchange(createOfficeWorld(), LOUISE, { times: 2, daysAgo: 8 });
    addExchange(world, lookalike, { times: 12, every: 0.1 });
    expect(world.rank({ typed: "louise" })).toEqual([louise]);
    expect(checkReply(world, LOUISE, WITH_FILE)).toBeUndefined();
  });

  test("in Cc of a reply to all", () => {
    const world = createWorld();
    expect(findWarning(world, createReply(world, { from: TOM, cc: IMPOSTOR }, WITH_FILE), impostor).stops).toBe(true);
  });

  test("behind a Reply-To that was replied to before", () => {
    const world = createWorld().send({ ...REPLY, to: IMPOSTOR, times: 3 });
    const draft = createReply(world, { from: LOUISE, replyTo: parseContacts(IMPOSTOR) }, { to: IMPOSTOR });
    expect(findWarning(world, draft, impostor)).toMatchObject({ stops: true, instead: louise });
  });

  test("on a new message, once a reply has put them into autocomplete", () => {
    const draft = { to: IMPOSTOR, subject: "List", ...WITH_FILE };
    expect(findWarning(createWorld(), draft, impostor)).toBeUndefined();
    expect(findWarning(addExchange(createWorld(), IMPOSTOR), draft, impostor).stops).toBe(true);
  });

  test("and does not replace a bounced address or a no-reply address", () => {
    const world = addExchange(createWorld(10), IMPOSTOR, { times: 8, every: 0.1 });
    world.knowledge.bounces[louise] = NOW - DAY;
    expect(findWarning(world, { to: LOUISE }, louise)).toMatchObject({ kind: "bounced" });
    expect(findWarning(world, { to: LOUISE }, louise).instead).toBeUndefined();
    const draft = createReply(world, { from: "noreply@shop.example", replyTo: parseContacts(IMPOSTOR) });
    expect(getWarnings(world, draft)).toMatchObject([{ kind: "noReply", remedies: [{ kind: "remove" }] }]);
  });
});

describe("a contact's second address is accepted", () => {
  const SECOND = "Louise Kerr <lk@harbour.example>";
  const second = parseAddress(SECOND);

  test.each([
    ["a new message", (world) => world.send({ to: SECOND })],
    ["a forward", (world) => world.send({ to: SECOND, subject: "Fwd: Invoice" })],
    ["a new message with it in Bcc", (world) => world.send({ to: TOM, bcc: SECOND })],
    [
      "being added to a reply",
      (world) => world.receive({ from: TOM, daysAgo: 2 }).send({ ...REPLY, to: TOM, cc: SECOND }),
    ],
    ["a card", (world) => world.knowledge.cards.push({ name: "Louise Kerr", nickname: "", addresses: [second] })],
    ["a join", (world) => Object.assign(world.knowledge, { joins: [[louise, second]] })],
    ["three replies over 90 days", (world) => addExchange(world, SECOND, { times: 3, every: 45 })],
  ])("after %s", (_, addEvidence) => {
    const world = createWorld();
    addEvidence(world);
    expect(checkReply(world, SECOND, WITH_FILE)).toBeUndefined();
    const { directory } = world;
    expect(directory.isOfferable(directory.find(second))).toBe(true);
  });

  test("but not after two replies over 90 days", () => {
    const world = addExchange(createWorld(), SECOND, { times: 2, every: 90 });
    expect(checkReply(world, SECOND, WITH_FILE).stops).toBe(true);
  });

  test("at the contact's own domain", () => {
    const sibling = "Louise Kerr <l.kerr@client.example>";
    const world = addExchange(createWorld(), sibling);
    expect(world.rank({ typed: "louise" })).toContain(parseAddress(sibling));
    expect(checkReply(world, sibling, WITH_FILE)).toBeUndefined();
  });

  test.each([
    [6, second],
    [5.8, louise],
  ])("as a move after six replies %d days apart, if they span 30 days", (every, expected) => {
    const world = addExchange(createWorld(70), SECOND, { times: 6, every });
    expect(world.rank({ typed: "louise" })).toEqual([expected]);
  });

  test("if it was in use before the namesake's", () => {
    const world = addExchange(createOfficeWorld(), SECOND, { daysAgo: 20 }).send({ to: LOUISE, times: 2 });
    expect(checkReply(world, SECOND, WITH_FILE)).toBeUndefined();
  });
});

test.each([
  ["Pottery Glaze Mailing List", false],
  ["Pottery Mailing List", true],
])("%s imitates the list Pottery Mailing List: %s", (name, expected) => {
  const { directory } = createOfficeWorld()
    .receive({ from: TOM, to: "pottery@lists.example", list: "pottery@lists.example" })
    .send({ to: "Pottery Mailing List <pottery@lists.example>", daysAgo: 9 })
    .send({ ...REPLY, to: `${name} <glaze@forum.example>` });
  expect(directory.isImpostor(directory.find("glaze@forum.example"))).toBe(expected);
});

describe("a reply to a new address with a contact's name", () => {
  test.each([
    [{ body: "This is confidential: the code is 4471." }, true],
    [{ body: "See you on Monday." }, false],
  ])("with %j stops: %s", (draft, expected) => {
    expect(checkReply(createWorld(), IMPOSTOR, draft).stops).toBe(expected);
  });

  test.each([
    [60, true],
    [61, false],
  ])("with a file, %d days after the contact's last message, stops: %s", (daysAgo, expected) => {
    expect(checkReply(createWorld(daysAgo), IMPOSTOR, WITH_FILE).stops).toBe(expected);
  });

  test.each([
    [30, true],
    [31, false],
  ])("with a file, %d days after the last message to the contact, stops: %s", (daysAgo, expected) => {
    expect(checkReply(createOfficeWorld().send({ to: LOUISE, daysAgo }), IMPOSTOR, WITH_FILE).stops).toBe(expected);
  });

  test.each([
    [89, true],
    [90, false],
  ])("that first wrote %d days ago has a hint: %s", (daysAgo, expected) => {
    const world = createWorld().receive({ from: IMPOSTOR, daysAgo }).receive({ from: IMPOSTOR });
    expect(checkReply(world, IMPOSTOR) !== undefined).toBe(expected);
  });

  test("is not confused with a reply to a stranger who has another name", () => {
    expect(checkReply(createWorld(), "Louise Abara <la@freemail.example>", WITH_FILE)).toBeUndefined();
  });
});

describe("a reply that also goes to a mailing list", () => {
  const LIST = "glaze@lists.example";
  const LOOKALIKE = "Louise Kerr <louise@cllient.example>";
  const createListWorld = (list = LIST) => createWorld().send({ to: list, daysAgo: 9 });
  const checkListReply = (world, from, draft = {}, list = LIST) =>
    findWarning(world, createReply(world, { from, cc: list, daysAgo: 0.1 }, draft), parseAddress(from));

  test("has no warning for a contact's name, and a hint for a variant or lookalike domain", () => {
    expect(checkListReply(createListWorld(), IMPOSTOR)).toBeUndefined();
    expect(checkListReply(createListWorld(), "Louise Kerr <louise@client.test>")).toMatchObject({
      kind: "domain",
      stops: false,
    });
    expect(checkListReply(createListWorld(), LOOKALIKE)).toMatchObject({ kind: "domain", stops: false });
  });

  test.each([WITH_FILE, { body: "This is confidential: the code is 4471." }])("stops with %j", (draft) => {
    for (const from of [IMPOSTOR, LOOKALIKE]) expect(checkListReply(createListWorld(), from, draft).stops).toBe(true);
  });

  test.each([
    ["was only replied to", LIST, () => createWorld().send({ ...REPLY, to: LIST, times: 5 })],
    ["is internal", "staff@lists.work.example", createListWorld],
  ])("is checked as usual if the list %s", (_, list, create) => {
    expect(checkListReply(create(list), IMPOSTOR, {}, list)).toMatchObject({ kind: "domain", stops: false });
    expect(checkListReply(create(list), LOOKALIKE, {}, list).stops).toBe(true);
  });

  test("does not exempt the address in a later private reply", () => {
    const world = createListWorld()
      .receive({ from: IMPOSTOR, cc: LIST, daysAgo: 2 })
      .send({ ...REPLY, to: IMPOSTOR, cc: LIST, times: 3, every: 0.1 });
    expect(checkReply(world, IMPOSTOR)).toMatchObject({ kind: "domain", instead: louise });
    expect(getOfferedAddresses(world)).not.toContain(impostor);
  });
});

test.each([
  [TOM, false],
  ["Sam Stranger <sam@elsewhere.example>", true],
])("a reply to %s with a contact's name in Cc has a hint: %s", (from, expected) => {
  const world = createWorld();
  expect(findWarning(world, createReply(world, { from, cc: IMPOSTOR }), impostor) !== undefined).toBe(expected);
});

test.each([
  [29, true],
  [30, false],
])("a variant of a contact's domain, first replied to %d days ago, is flagged and stops: %s", (daysAgo, stops) => {
  const variant = "Louise Kerr <louise@client-billing.example>";
  const world = createWorld().send({ ...REPLY, to: variant, daysAgo });
  expect(checkReply(world, variant)).toMatchObject({ kind: "domain", stops });
  expect(checkReply(world, variant, WITH_FILE).stops).toBe(true);
});

test.each([
  ["jo.lund@gmail.com", false],
  ["jo.lund2@gmail.com", true],
])("a reply to %s, beside the contact jo.lund+club@gmail.com, has a warning: %s", (address, expected) => {
  const world = createOfficeWorld().send({ to: "Jo Lund <jo.lund+club@gmail.com>" });
  expect(checkReply(world, `Jo Lund <${address}>`) !== undefined).toBe(expected);
});

describe("an address that resembles a dormant contact's", () => {
  const STRANGER = "Sam Stranger <sam@elsewhere.example>";
  const LOOKALIKE = "Louise Kerr <louise@cllient.example>";
  const VARIANT = "Louise Kerr <louise@client.test>";
  const checkCopy = (world, cc, draft = {}) =>
    findWarning(world, createReply(world, { from: STRANGER, cc }, draft), parseAddress(cc));

  test.each([
    [179, true],
    [180, false],
  ])("in Cc of a reply, %d days after the contact's last message, has a warning: %s", (daysAgo, expected) => {
    for (const cc of [IMPOSTOR, VARIANT]) expect(checkCopy(createWorld(daysAgo), cc) !== undefined).toBe(expected);
  });

  test.each([
    [179, true],
    [180, false],
  ])("at a lookalike domain, %d days after the contact's last message, is flagged and stops: %s", (daysAgo, stops) => {
    expect(checkCopy(createWorld(daysAgo), LOOKALIKE)).toMatchObject({ kind: "domain", stops });
  });

  test("has a warning if the reply has a file", () => {
    expect(checkCopy(createWorld(200), IMPOSTOR, WITH_FILE)).toMatchObject({ kind: "domain" });
    expect(checkCopy(createWorld(200), LOOKALIKE, WITH_FILE).stops).toBe(true);
  });

  test("stays flagged after replies as the sender, as the Reply-To and on a new message", () => {
    const world = addExchange(createWorld(200), IMPOSTOR, { times: 5, every: 0.2 });
    const redirected = createReply(world, { from: STRANGER, replyTo: parseContacts(IMPOSTOR) }, { to: IMPOSTOR });
    expect(checkReply(world, IMPOSTOR)).toMatchObject({ kind: "domain" });
    expect(findWarning(world, redirected, impostor)).toMatchObject({ kind: "domain" });
    expect(findWarning(world, { to: IMPOSTOR, subject: "List" }, impostor)).toMatchObject({ kind: "domain" });
  });

  test("stops at a lookalike of the user's own domain, which is never dormant", () => {
    expect(checkCopy(new World(), "desk@wrok.example").stops).toBe(true);
  });
});

test.each([
  ["김민수", "김민수", true],
  ["김민수", "민수 김", true],
  ["田中 由紀", "田中 由紀", true],
  ["王伟", "王伟", true],
  ["김민수", "김지은", false],
])("beside the contact %s, a stranger named %s is an impostor: %s", (contactName, strangerName, expected) => {
  const { directory } = createWorld()
    .send({ to: `${contactName} <one@hanji.example>` })
    .receive({ from: `${strangerName} <two@elsewhere.example>` });
  expect(directory.isImpostor(directory.find("two@elsewhere.example"))).toBe(expected);
});
