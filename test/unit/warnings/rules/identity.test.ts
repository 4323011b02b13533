import { describe, expect, test } from "vitest";
import { BUDGET, createRecipients, createReply, HOME, ME, ODILE, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("identity");
const FRIEND = "Dana Frost <dana.frost@post.example>";
const SAILING = { subject: "Sailing weekend", body: "The dinghy and the tide tables are ready." };
const APPLICATION = { to: "jobs@rival.example", body: "I would like to apply for the position. My CV is attached." };
const DRAFT = { to: FRIEND };

const createWorld = (times, message = {}) => new World().send({ from: HOME, to: FRIEND, times, ...message });

function createWorldWithIdentities(...own) {
  const world = new World();
  world.knowledge.own = own;
  return world;
}

describe("known recipients", () => {
  test("offers the identity that sent all their messages", () => {
    expect(runRule(createWorld(9), { to: FRIEND, cc: "new@kiln.example" })).toMatchObject([
      {
        about: ME,
        stops: true,
        message: "warningIdentityAll",
        facts: [{ address: HOME }, { count: 9 }, { people: [toContact(FRIEND)] }],
        remedies: [{ kind: "switchIdentity", from: HOME }],
      },
    ]);
  });

  test.each([
    [1, "none"],
    [2, "hint"],
    [3, "stop"],
  ])("%i messages from the other identity: %s", (times, expected) => {
    expect(getSeverity(createWorld(times), DRAFT)).toBe(expected);
  });

  test.each([HOME, "mara+club@home.example"])("are valid with From %s", (from) => {
    expect(runRule(createWorld(9), { ...DRAFT, from })).toEqual([]);
  });

  test.each([
    [100, "warningIdentityAll"],
    [101, "warningIdentityLatest"],
  ])("%i messages are reported as 100 with %s", (times, message) => {
    expect(runRule(createWorld(times), { to: FRIEND, cc: "new@kiln.example" })).toMatchObject([
      { message, facts: [{}, { count: 100 }, {}] },
    ]);
  });

  test.each([
    [16, []],
    [17, [{ stops: false, message: "warningIdentityMostly", facts: [{}, { people: [toContact(FRIEND)] }] }]],
  ])("%i messages from the other identity against 3 older ones (minimum share 0.85)", (times, expected) => {
    expect(runRule(createWorld(times).send({ to: FRIEND, times: 3, daysAgo: 50 }), DRAFT)).toMatchObject(expected);
  });

  test("are valid if their latest message came from the draft's identity", () => {
    expect(runRule(createWorld(20).send({ to: FRIEND, daysAgo: 0.5 }), DRAFT)).toEqual([]);
    const world = createWorld(20).send({ to: ODILE, daysAgo: 0.5 });
    expect(runRule(world, { to: `${ODILE}, ${FRIEND}` })).toEqual([]);
  });

  test.each([
    [2, [{ stops: false, message: "warningIdentityMostly" }]],
    [3, [{ stops: true, message: "warningIdentityAlone" }]],
  ])("%i messages to them alone count, although they were on mail with colleagues", (times, expected) => {
    const world = createWorld(times).send({ to: `${FRIEND}, ${TOM}`, times: 3 });
    expect(runRule(world, DRAFT)).toMatchObject(expected);
    expect(runRule(world, { to: `${FRIEND}, ${TOM}` })).toEqual([]);
  });

  test("on messages with other recipients count too", () => {
    expect(getSeverity(createWorld(3, { cc: ODILE }), DRAFT)).toBe("stop");
  });

  test.each([
    [7, "stop"],
    [8, "none"],
  ])("after %i unknown recipients: %s", (count, expected) => {
    const to = createRecipients(count, (index) => `guest${index}@kiln.example`);
    expect(getSeverity(createWorld(3), { to, cc: FRIEND })).toBe(expected);
  });

  test.each([
    [2, 0, "stop"],
    [3, 0, "none"],
    [3, 6, "none"],
    [3, 7, "stop"],
  ])("%i contacts of both identities and %i of the draft's only: %s", (sharedCount, exclusiveCount, expected) => {
    const world = createWorld(3);
    for (let index = 0; index < sharedCount + exclusiveCount; index++) {
      const to = `contact${index}@kiln.example`;
      world.send({ to, times: 2 });
      if (index < sharedCount) world.send({ from: HOME, to });
    }
    expect(getSeverity(world, DRAFT)).toBe(expected);
  });
});

describe("new recipients", () => {
  const NEW_DRAFT = { to: "remy@post.example" };

  test.each([
    [1, "none"],
    [2, "hint"],
    [3, "hint"],
    [4, "stop"],
  ])("at an organisation with %i messages from the other identity: %s", (times, expected) => {
    expect(getSeverity(createWorld(times), NEW_DRAFT)).toBe(expected);
  });

  test("are reported with their domain", () => {
    expect(runRule(createWorld(4), NEW_DRAFT)).toMatchObject([
      { message: "warningIdentityMostly", facts: [{ address: HOME }, { address: "post.example" }] },
    ]);
  });

  test.each([
    ["that got one message from the draft's identity", () => createWorld(9).send({ to: FRIEND }), NEW_DRAFT],
    ["beside another party", () => createWorld(9), { ...NEW_DRAFT, cc: "jo@kiln.example" }],
    ["that is a webmail provider", () => createWorld(9, { to: "dana@gmail.com" }), { to: "remy@gmail.com" }],
  ])("are valid at a domain %s", (_, createHistory, draft) => expect(runRule(createHistory(), draft)).toEqual([]));

  test.each([
    [
      "the other identity's topic",
      SAILING,
      [{ stops: false, message: "warningIdentityTopic", facts: [{ address: HOME }] }],
    ],
    ["the draft's identity's topic", BUDGET, []],
    ["one shared word", { body: "The dinghy hire firm sent its brochure, price list, booking form and map." }, []],
  ])("with %s", (_, content, expected) => {
    const world = createWorld(3, SAILING)
      .send({ ...BUDGET, to: TOM, times: 9 })
      .receive({ ...SAILING, from: FRIEND });
    expect(runRule(world, { ...content, to: "jo@kiln.example" })).toMatchObject(expected);
  });

  test("are the only ones for whom the topic counts", () => {
    const world = createWorld(3, SAILING).send({ ...BUDGET, to: TOM, times: 9 });
    expect(runRule(world, { ...SAILING, to: TOM })).toEqual([]);
  });
});

describe("a reply", () => {
  const createHomeReply = (world) => createReply(world, { from: ODILE, to: HOME, cc: TOM }, { cc: "" });

  test("to a message for the other identity gives a hint, and a forward does not", () => {
    const world = new World();
    const draft = createHomeReply(world);
    expect(runRule(world, draft)).toMatchObject([
      { stops: false, message: "warningIdentityAnswered", facts: [{ address: HOME }] },
    ]);
    expect(runRule(world, { ...draft, subject: "Fwd: Plans" })).toEqual([]);
  });

  test("is valid if a recipient knows the draft's identity", () => {
    const world = new World().send({ to: ODILE }).send({ from: HOME, to: ODILE });
    expect(runRule(world, { ...createHomeReply(world), cc: "new@kiln.example" })).toEqual([]);
  });

  test("to a message for the draft's identity is valid, and a forward is not", () => {
    const world = createWorld(9);
    const draft = createReply(world, { from: FRIEND, cc: TOM }, { cc: "" });
    expect(getSeverity(world, draft)).toBe("none");
    expect(getSeverity(world, { ...draft, subject: "Fwd: Plans" })).toBe("stop");
  });
});

describe("a job application", () => {
  const createWorkWorld = () => new World().send({ to: TOM });

  test("from the most used identity is stopped", () => {
    expect(runRule(createWorkWorld(), APPLICATION)).toMatchObject([
      { stops: true, message: "warningIdentityApplication", facts: [{ address: HOME }] },
    ]);
    expect(runRule(createWorkWorld().send({ from: HOME, to: FRIEND }), APPLICATION)).toEqual([]);
  });

  test.each([
    ["in German", { body: "Anbei meine Bewerbung." }, "stop"],
    ["in the subject", { subject: "My CV", body: "" }, "stop"],
    ["that ends at offset 1000", { body: `${"x".repeat(994)} my cv` }, "stop"],
    ["that ends at offset 1001", { body: `${"x".repeat(995)} my cv` }, "none"],
    ["from the private identity", { from: HOME }, "none"],
    ["with an internal recipient", { cc: "hr@work.example" }, "none"],
  ])("phrase %s", (_, fields, expected) => {
    expect(getSeverity(createWorkWorld(), { ...APPLICATION, ...fields })).toBe(expected);
  });

  test("belongs to a webmail identity", () => {
    const world = createWorldWithIdentities(ME, HOME, "mara@gmail.com", "mara@yahoo.com").send({ to: TOM });
    expect(runRule(world, APPLICATION)).toMatchObject([{ instead: "mara@gmail.com" }]);
    expect(runRule(world, { ...APPLICATION, from: "mara@yahoo.com" })).toEqual([]);
  });
});

describe("two identities at one organisation", () => {
  const SALES = "sales@work.example";
  const createSalesWorld = (times) => createWorldWithIdentities(ME, SALES).send({ from: SALES, to: FRIEND, times });

  test.each([
    [2, FRIEND, "none"],
    [3, FRIEND, "hint"],
    [9, "remy@post.example", "none"],
  ])("%i messages, recipient %s: %s", (times, to, expected) => {
    expect(getSeverity(createSalesWorld(times), { to })).toBe(expected);
  });

  test.each([
    [2, "hint"],
    [1, "hint"],
    [0.5, "none"],
  ])("the other was last used 1 day ago, and the draft's first %d days ago: %s", (daysAgo, expected) => {
    expect(getSeverity(createSalesWorld(3).send({ to: TOM, daysAgo }), DRAFT)).toBe(expected);
  });
});

test("a waiver covers one recipient on any message, and several recipients on one message", () => {
  const world = createWorld(3);
  expect(runRule(world, DRAFT)[0].waiver).toBe(`identity ${ME} dana.frost@post.example`);
  expect(runRule(world, { bcc: FRIEND })[0].waiver).toBe(`identity ${ME} dana.frost@post.example`);
  const draft = { to: FRIEND, cc: "jo@kiln.example" };
  expect(isSuppressed(world, draft, draft)).toBe(true);
  expect(isSuppressed(world, draft, { ...draft, subject: "Regatta" })).toBe(false);
});
