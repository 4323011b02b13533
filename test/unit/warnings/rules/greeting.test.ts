import { describe, expect, test } from "vitest";
import { addCard, createRecipients, createReply, INES, LIST, ODILE, PAUL, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("greeting");
const MARTIN = "Martin Oake <oake@trust.example>";
const createWorld = () => new World().send({ to: ODILE }).send({ to: TOM }).send({ to: INES });
const createBody = (greeting) => `${greeting}\nall is well.`;

/** Adds messages to `to` that open with `greeting`. */
const addGreetings = (world, to, greeting, times) => world.send({ to, body: createBody(greeting), times });

describe("remedies", () => {
  const DRAFT = { to: TOM, body: createBody("Hi Odile,") };
  const ADD_ODILE = { kind: "add", person: toContact(ODILE), field: "to" };

  test("replace the only recipient by the greeted contact, or add the contact", () => {
    expect(runRule(createWorld(), DRAFT)).toMatchObject([
      {
        about: "tom@work.example",
        stops: true,
        keys: ["greeting tom@work.example odile"],
        message: "warningGreetingOther",
        facts: [{ text: "Odile" }, { person: toContact(TOM) }],
        remedies: [{ kind: "replace", address: "tom@work.example", with: toContact(ODILE) }, ADD_ODILE],
      },
    ]);
  });

  test.each([
    ["a prefilled recipient", { prefilled: ["tom@work.example"] }, "warningGreetingOther", [ADD_ODILE]],
    ["two recipients in To", { to: `${TOM}, ${INES}` }, "warningGreetingAbsent", [ADD_ODILE]],
    ["no recipient in To", { to: "", cc: TOM }, "warningGreetingOther", [ADD_ODILE]],
    ["a recipient in Cc", { cc: INES }, "warningGreetingAbsent", [{ kind: "replace" }, ADD_ODILE]],
    ["an unknown name", { body: "Hi Rogers, your bonus is agreed." }, "warningGreetingOther", []],
  ])("for %s", (_, fields, message, remedies) => {
    expect(runRule(createWorld(), { ...DRAFT, ...fields })).toMatchObject([{ message, remedies }]);
  });

  test.each([
    [TOM, ["replace", "replace", "add"]],
    [`${TOM}, ${INES}`, ["add", "add"]],
  ])("for two namesakes, with %s in To", (to, kinds) => {
    const world = createWorld().send({ to: "Odile Roux <roux@kiln.example>" });
    expect(runRule(world, { ...DRAFT, to })[0].remedies.map(({ kind }) => kind)).toEqual(kinds);
  });

  test("prefer the namesake who is usually with the remaining recipients", () => {
    const world = new World()
      .send({ to: ODILE, cc: INES, times: 9 })
      .send({ to: "Odile Roux <roux@kiln.example>", cc: PAUL, times: 9 });
    const getReplacement = (cc) => runRule(world, { ...DRAFT, cc })[0].instead;
    expect([INES, PAUL].map(getReplacement)).toEqual(["odile@quarry.example", "roux@kiln.example"]);
  });

  test.each([
    ["a nickname", "Bob", (world) => world.send({ to: "Robert Zed <zed@kiln.example>" }), "zed@kiln.example"],
    ["an address", "Zelda", (world) => world.send({ to: "zelda@kiln.example" }), "zelda@kiln.example"],
    ["a card", "Zelda", (world) => addCard(world, "Zelda Zed <zed@kiln.example>"), "zed@kiln.example"],
    ["a nameless Cc", "Zelda", (world) => world.receive({ from: INES, cc: "zelda@kiln.example" }), undefined],
    [
      "a mailing list",
      "Zelda",
      (world) => world.receive({ from: INES, to: "Zelda Fans <zf@club.example>", list: "zf@club.example" }),
      undefined,
    ],
  ])("for a name that is known from %s", (_, name, addHistory, expected) => {
    const [{ instead }] = runRule(addHistory(createWorld()), { to: TOM, body: createBody(`Hi ${name},`) });
    expect(instead).toBe(expected);
  });

  test("match the whole greeted name", () => {
    const world = createWorld().send({ to: "Odile Roux <roux@kiln.example>" });
    expect(runRule(world, { to: TOM, body: createBody("Dear Odile Roux,") })).toMatchObject([
      { instead: "roux@kiln.example", remedies: [{ kind: "replace" }, { kind: "add" }] },
    ]);
  });

  test.each(["Hi Tom and Odile,", "Hi Odile and team,"])("add the absent person of %j, as a hint", (greeting) => {
    expect(runRule(createWorld(), { to: TOM, body: createBody(greeting) })).toMatchObject([
      { about: "odile@quarry.example", stops: false, message: "warningGreetingAbsent", remedies: [ADD_ODILE] },
    ]);
  });

  test("are found for a Japanese name", () => {
    const world = new World()
      .send({ to: "田中 由紀 <tanaka@teien.example>" })
      .send({ to: "佐藤 健 <sato@ishi.example>" });
    expect(runRule(world, { to: "sato@ishi.example", body: "田中様\n図面を送ります。" })).toMatchObject([
      { instead: "tanaka@teien.example", stops: true },
    ]);
  });

  test("a waiver covers that recipient with that name", () => {
    expect(isSuppressed(createWorld(), DRAFT, { ...DRAFT, subject: "Fees" })).toBe(true);
    expect(isSuppressed(createWorld(), DRAFT, { ...DRAFT, to: INES })).toBe(false);
    expect(isSuppressed(createWorld(), DRAFT, { ...DRAFT, body: createBody("Hi Ines,") })).toBe(false);
  });
});

test.each([
  ["Odile - your fee goes up.", "stop"],
  ["Odile: your fee goes up.", "stop"],
  ["Odile\nYour fee goes up.", "stop"],
  ["Odile,\nyour fee goes up.", "stop"],
  ["Sehr geehrte Frau Marchand,\nanbei das Honorar.", "stop"],
  ["Bonjour Odile,\nvoici le tarif.", "stop"],
  ["hi odile,\nyour fee goes up.", "stop"],
  ["Hi Odile,\n1", "stop"],
  ["Hi Rogers,\nall is well.", "hint"],
  ["Rogers,\nall is well.", "hint"],
  ["Rogers-san,\nall is well.", "hint"],
  ["Rogers, all is well.", "none"],
  ["ROGERS,\nall is well.", "none"],
  ["Hi Odile, \n\n\n?", "stop"],
  ["Hi Odile,\n?", "stop"],
  ["Hi Odile,\n\n ", "none"],
  ["Hi Odile\n?", "none"],
  ["Hi Odile", "none"],
  ["Hi Odile,", "none"],
  ["Hi Odile,\n", "none"],
  ["Odile called today.", "none"],
  ["Odile Marchand\nAll is well.", "none"],
  ["Odile, Ines and I will come.", "none"],
  ["Hi Tom and Rogers,\nall is well.", "none"],
  ["Hi Mara,\nall is well.", "none"],
  ["Perfect! Thanks.", "none"],
  ["Sorry,\nI am late.", "none"],
  ["Dear Customer,\nall is well.", "none"],
  ["Dear Billing,\nall is well.", "none"],
  ["Dear Billing Team,\nall is well.", "none"],
  ["Dear Admissions Office,\nall is well.", "none"],
  ["Hi boss,\nall is well.", "none"],
])("text %j to Tom: %s", (body, expected) => expect(getSeverity(createWorld(), { to: TOM, body })).toBe(expected));

test.each([
  [12, "stop"],
  [13, "hint"],
])("%i recipients: %s", (count, expected) => {
  const to = createRecipients(count, (index) => `Zeno Zed <z${index}@work.example>`);
  expect(getSeverity(createWorld(), { to, body: createBody("Hi Ines,") })).toBe(expected);
});

test.each([
  ["a mailing list", LIST],
  ["the greeted person", ODILE],
])("is valid with %s in Cc", (_, cc) => {
  expect(runRule(createWorld(), { to: TOM, cc, body: createBody("Hi Odile,") })).toEqual([]);
});

describe("the names of a recipient", () => {
  /** Returns the severity when a contact has the greeted name too. */
  function getNameSeverity(name, to, world = new World()) {
    world.send({ to: `${name} Zed <zed@kiln.example>` }).send({ to });
    return getSeverity(world, { to, body: createBody(`Hi ${name},`) });
  }

  test.each([
    ["Tommy", TOM, "none"],
    ["Achebe", TOM, "none"],
    ["Quarry", ODILE, "none"],
    ["Om", ODILE, "none"],
    ["Odi", ODILE, "none"],
    ["Zorrie", "Zoran Oake <oake@trust.example>", "none"],
    ["Zory", "Zoran Oake <oake@trust.example>", "none"],
    ["Ravindra", "Rav Oake <oake@trust.example>", "none"],
    ["Ravindra", "Ra Oake <oake@trust.example>", "hint"],
    ["Zillie", "Zoran Oake <oake@trust.example>", "stop"],
    ["Odile", "Ines <varga2@trust.example>", "hint"],
    ["Anna Oake", "Zoran Oake <z1@trust.example>", "none"],
    ["Lou", "Marilou Oake <oake@trust.example>", "none"],
    ["Lu", "Marilu Oake <oake@trust.example>", "stop"],
    ["Kit", "Zoran Oake <xkitx@trust.example>", "none"],
    ["Bob", "Zoran Oake <xrobertx@trust.example>", "none"],
    ["Marta", MARTIN, "hint"],
    ["Kartin", MARTIN, "hint"],
    ["Mirko", MARTIN, "stop"],
    ["Odile", "Kiln Supplies <sales@kiln.example>", "hint"],
    ["Odile", "gthorse@trust.example", "hint"],
    ["Greg", "gthorse@trust.example", "none"],
    ["Odile", "田中 由紀 <t1@teien.example>", "hint"],
  ])("%s for %s: %s", (name, to, expected) => expect(getNameSeverity(name, to)).toBe(expected));

  test("include the name on the draft if it differs from the indexed one", () => {
    expect(runRule(createWorld(), { to: "Odile Roux <tom@work.example>", body: createBody("Hi Odile,") })).toEqual([]);
  });

  test("are not similar to a Japanese name that differs in one character", () => {
    const world = new World()
      .send({ to: "田中 由紀 <tanaka@teien.example>" })
      .send({ to: "山本 中 <y1@ishi.example>" });
    expect(getSeverity(world, { to: "y1@ishi.example", body: "田中様\n図面を送ります。" })).toBe("stop");
  });

  test("include the nickname on their card", () => {
    expect(getNameSeverity("Odile", TOM, addCard(new World(), TOM, { nickname: "Odile" }))).toBe("none");
  });

  test("include an address that is another contact's first name", () => {
    expect(getNameSeverity("Odile", "ines@trust.example", new World().send({ to: INES }))).toBe("stop");
    expect(getNameSeverity("Odile", "ines@trust.example")).toBe("hint");
  });

  test("include an address by which the user has greeted them", () => {
    const to = "zoran@trust.example";
    expect(getNameSeverity("Odile", to, addGreetings(new World(), to, "Hi Zoran,", 1))).toBe("stop");
  });

  test.each([
    [3, "none"],
    [4, "stop"],
  ])("include a name that was used once against %i greetings by first name: %s", (times, expected) => {
    const world = addGreetings(addGreetings(new World(), TOM, "Hi Tom,", times), TOM, "Hi Odile,", 1);
    expect(getNameSeverity("Odile", TOM, world)).toBe(expected);
  });

  test.each([`${TOM}, ${INES}`, INES])("exclude a greeting on a message with %s in To", (to) => {
    const world = new World().send({ to, cc: TOM, body: createBody("Hi Odile,") });
    expect(getNameSeverity("Odile", TOM, world)).toBe("stop");
  });

  test.each([
    [4, "none"],
    [5, "stop"],
  ])("include a name that signs one of their %i messages: %s", (count, expected) => {
    const world = new World()
      .receive({ from: TOM, body: "All is well.\n\nRegards,\nOdile", daysAgo: 30 })
      .receive({ from: TOM, body: "All is well.", times: count - 1 });
    expect(getNameSeverity("Odile", TOM, world)).toBe(expected);
  });

  test.each([
    [2, "none"],
    [3, "stop"],
  ])("include a name that signs a message before %i newer ones: %s", (times, expected) => {
    const world = new World()
      .receive({ from: TOM, body: "All is well.", times: 6, daysAgo: 40 })
      .receive({ from: TOM, body: "All is well.\n\nRegards,\nOdile", daysAgo: 30 })
      .receive({ from: TOM, body: "All is well.", times });
    expect(getNameSeverity("Odile", TOM, world)).toBe(expected);
  });

  test.each([
    ["Marta", 1, "hint"],
    ["Marta", 2, "stop"],
    ["Marten", 2, "hint"],
  ])("the similar name %s after %i greetings of Martin: %s", (name, times, expected) => {
    expect(getNameSeverity(name, MARTIN, addGreetings(new World(), MARTIN, "Hi Martin,", times))).toBe(expected);
  });

  test("a similar name that no contact has is valid", () => {
    expect(runRule(createWorld(), { to: MARTIN, body: createBody("Hi Marta,") })).toEqual([]);
  });

  test.each([
    ["was never written to", "new@trust.example", {}],
    ["is prefilled", "gthorse@trust.example", { prefilled: ["gthorse@trust.example"] }],
    ["is greeted by a name that no contact has", "gthorse@trust.example", { body: createBody("Hi Rogers,") }],
  ])("are not checked for a nameless address that %s", (_, to, fields) => {
    const world = createWorld().send({ to: "gthorse@trust.example" });
    expect(runRule(world, { to, body: createBody("Hi Odile,"), ...fields })).toEqual([]);
  });
});

test.each([
  [1, "hint"],
  [2, "hint"],
])("an unknown name after %i greetings by first name: %s", (times, expected) => {
  const world = addGreetings(createWorld(), TOM, "Hi Tom,", times);
  expect(getSeverity(world, { to: TOM, body: createBody("Hi Rogers,") })).toBe(expected);
});

test.each([
  ["Hi Zelda,\nall is well.", "stop"],
  ["Zelda,\nall is well.", "stop"],
  ["Zelda, all is well.", "hint"],
  ["hi zelda,\nall is well.", "none"],
])("text %j with the name of someone who has only written to the user: %s", (body, expected) => {
  const world = createWorld().receive({ from: "Zelda Zed <zed@kiln.example>" });
  expect(getSeverity(world, { to: TOM, body })).toBe(expected);
});

test.each([
  ["Hi Odile,\nall is well.", "Any news?", 0, "stop"],
  ["Odile,\nall is well.", "Any news?", 0, "stop"],
  ["Odile, all is well.", "Any news?", 0, "hint"],
  ["Odile, all is well.", "Any news?", 2, "stop"],
  ["Hi Marchand,\nall is well.", "Any news?", 0, "hint"],
  ["Hi Odile,\nall is well.", "Odile asks for news.", 2, "hint"],
  ["Hi Rogers,\nall is well.", "Rogers asks for news.", 2, "none"],
])("reply %j to %j after %i greetings by first name: %s", (body, quote, times, expected) => {
  const world = addGreetings(createWorld(), TOM, "Hi Tom,", times);
  expect(getSeverity(world, createReply(world, { from: TOM, body: quote }, { body }))).toBe(expected);
});

test.each([
  ["garden.gate@lawn.example", "none"],
  ["Gareth Gate <garden.gate@lawn.example>", "hint"],
])("a name that is no contact's, on a first mail to %s: %s", (to, expected) => {
  expect(getSeverity(createWorld(), { to, body: createBody("Dear Ms Pike,") })).toBe(expected);
});
