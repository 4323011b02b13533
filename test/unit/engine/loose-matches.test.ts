import { describe, expect, test } from "vitest";
import { classifyMisspelling } from "../../../src/engine/text/name-spelling.ts";
import { createDraft, createOfficeWorld, NOW, parseAddress, TOM } from "./world.ts";

const RUBEN = "Ruben Sato <rsato@tubeworks.example>";
const QUOTE = {
  from: RUBEN,
  subject: "Pipeline quote",
  body: "Our quote for the copper manifold is 8,400.",
  daysAgo: 12,
};

const getChips = (world, draft) => world.advise(draft).chips.map(({ address }) => address);
const createWorldWith = (name) => createOfficeWorld().send({ to: `${name} <x1@post.example>`, times: 2 });

describe("loose name matches", () => {
  test.each([
    ["John Lavorato", "lavaroto"],
    ["John Lavorato", "jonh"],
    ["John Lavorato", "ojhn"],
    ["John Lavorato", "lavar"],
    ["John Lavorato", "jon lavaroto"],
    ["Katherine Holm", "cathrine"],
    ["Uwe Schmidt", "shmit"],
    ["Stephen Holm", "stefen"],
    ["Robert Holm", "bob"],
    ["Robert Holm", "bob ho"],
    ["Robert Holm", "holm bob"],
    ["Bob Holm", "robert"],
    ["Bob Holm", "robe"],
    ["Sean O'Brien", "obr"],
    ["Sean O’Brien", "sean obrien"],
    ["Luca D'Angelo", "dangelo"],
    ["Piet van der Berg", "vanderb"],
    ["Сергей Волков", "serg"],
    ["Сергей Волков", "sergey volkov"],
    ["Сергей Волков", "wolkow"],
    ["Дмитрий Цветков", "tsvet"],
    ["Дмитрий Цветков", "dima"],
    ["Михаил Орлов", "mikh"],
    ["Юлия Орлова", "julia"],
    ["Алексей Орлов", "alex"],
    ["Јован Илић", "jovan"],
    ["Χρήστος Παπαδόπουλος", "christos"],
    ["Χρήστος Παπαδόπουλος", "papadopoulos"],
    ["محمد حسن", "mohammed"],
    ["דוד כהן", "david"],
    ["周建国", "zhou"],
    ["周建国", "jianguo"],
    ["김민수", "kim"],
    ["박민수", "park minsu"],
    ["राहुल शर्मा", "rahul"],
    ["Sergey Volkov", "серг"],
    ["Сергей Волков", "волкав"],
  ])("%s is found by %s", (name, typed) => {
    const world = createWorldWith(name);
    expect(getChips(world, { typed })).toEqual(["x1@post.example"]);
    expect(world.advisor.hasMatch(typed)).toBe(true);
  });

  test.each([
    ["John Lavorato", "xqzv"],
    ["John Lavorato", "asdfgh"],
    ["John Lavorato", "jhn"],
    ["John Lavorato", "lavaroto@"],
    ["John Lavorato", "john.lavaroto"],
    ["John Lavorato", "peter lavaroto"],
    ["Robert Holm", "bo"],
    ["Сергей Волков", "sofia"],
    ["محمد حسن", "maria"],
  ])("%s is not found by %s", (name, typed) => {
    const world = createWorldWith(name);
    expect(getChips(world, { typed })).toEqual([]);
    expect(world.advisor.hasMatch(typed)).toBe(false);
  });

  test("a nickname match follows a prefix match with fewer messages, in chips, rows and mentions", () => {
    const world = createOfficeWorld()
      .send({ to: "Robert Holm <holm@work.example>", times: 30 })
      .send({ to: "Bobbie Ek <ek@work.example>", daysAgo: 200 });
    const expected = ["ek@work.example", "holm@work.example"];
    const rows = world.advisor.getAutocompleteRows(createDraft({ typed: "bob" }), NOW);
    const mentions = world.advisor.completeMention(createDraft({ addressed: ["holm@work.example"] }), "bob", NOW);
    expect(getChips(world, { typed: "bob" })).toEqual(expected);
    expect(rows.map(([{ address }]) => address)).toEqual(expected);
    expect(mentions.map(({ address }) => address)).toEqual(expected);
  });

  test("the name of a blocked person finds nobody with a similar name", () => {
    const world = createWorldWith("Marta Holm").send({ to: "Marla Ek <ek@post.example>" });
    world.knowledge.blocked.push("ek@post.example");
    expect(getChips(world, { typed: "marla" })).toEqual([]);
  });

  test.each([
    ["ana", "ina", undefined],
    ["anja", "anna", "whole"],
    ["bargmen", "bergman", undefined],
    ["bargmenn", "bergmann", "whole"],
    ["barg", "bergmann", undefined],
    ["bargm", "bergmann", "prefix"],
  ])("classifyMisspelling(%s, %s) is %s", (typed, name, expected) => {
    expect(classifyMisspelling(typed, name)).toBe(expected);
  });
});

describe("typed topics", () => {
  const world = createOfficeWorld().receive({ ...QUOTE, key: "quote" });

  test.each(["pipeline quote", "Quote pipeline", "pipeline quo", "pipeline q", "pipe", "copper manif"])(
    "%s finds the sender, with a link to the message",
    (typed) => {
      expect(world.advise({ typed }).chips).toMatchObject([
        { address: parseAddress(RUBEN), reason: { kind: "similar", key: "quote" } },
      ]);
      expect(world.advisor.hasMatch(typed)).toBe(true);
    },
  );

  test.each(["pi", "pip", "the", "pipeline choir", "pipeline zzzz", "pipeline@", "pipeline.quote"])(
    "%s finds nobody",
    (typed) => expect(getChips(world, { typed })).toEqual([]),
  );

  test("a sent message finds its To recipient", () => {
    expect(getChips(world, { typed: "ledger totals" })).toEqual([parseAddress(TOM)]);
  });

  test("a mention does not match by topic", () => {
    expect(world.advisor.completeMention(createDraft(), "pipeline", NOW)).toEqual([]);
  });

  test("a topic match follows a name match, and a whole name searches no topic", () => {
    const withPiper = createWorldWith("Ann Piper").receive(QUOTE).receive({ from: TOM, subject: "Piper" });
    expect(getChips(withPiper, { typed: "pipe" }).slice(0, 2)).toEqual(["x1@post.example", parseAddress(TOM)]);
    expect(getChips(withPiper, { typed: "piper" })).toEqual(["x1@post.example"]);
  });

  test("a match in the subject precedes a later match in the body", () => {
    const withBodyMatch = createOfficeWorld()
      .receive(QUOTE)
      .receive({ from: TOM, body: "The pipeline quote is late." });
    expect(getChips(withBodyMatch, { typed: "pipeline quote" })).toEqual([RUBEN, TOM].map(parseAddress));
  });

  test.each([
    [50, 1],
    [51, 0],
  ])("a word in %i messages finds %i people", (times, expected) => {
    expect(getChips(createOfficeWorld().receive({ ...QUOTE, times }), { typed: "pipeline" })).toHaveLength(expected);
  });
});

describe("a subject that repeats a received message", () => {
  const world = createOfficeWorld().receive({ ...QUOTE, key: "quote" });

  test.each([
    { subject: "Pipeline quote" },
    { subject: "Question about your pipeline quote" },
    { subject: "Pipeline" },
    { subject: "Copper manifold" },
    { subject: "Pipeline quote", body: "The budget forecast and the ledger totals are attached." },
  ])("%j brings up the sender", (draft) => {
    expect(world.advise(draft).chips).toContainEqual(
      expect.objectContaining({ address: parseAddress(RUBEN), reason: expect.objectContaining({ key: "quote" }) }),
    );
  });

  test.each(["Fwd: Pipeline quote", "Budget forecast", "Copper", "Choir rehearsal budget forecast ledger quote"])(
    "%s matches no sender",
    (subject) => expect(world.analyse({ subject }).matches.subjectSenders.size).toBe(0),
  );

  test("the sender is no chip on a draft that has a recipient", () => {
    expect(getChips(world, { subject: "Pipeline quote", addressed: [TOM] })).not.toContain(parseAddress(RUBEN));
  });
});

test("a topic takes the first autocomplete row only if it has several words", () => {
  const world = createOfficeWorld().receive({ from: TOM, subject: "Zelda's retirement", daysAgo: 3 });
  const getRows = (typed) =>
    world.advisor.getAutocompleteRows(createDraft({ typed }), NOW).map((row) => row.map(({ address }) => address));
  expect(getRows("zelda")).toEqual([[], [parseAddress(TOM)]]);
  expect(getRows("zelda retirement")[0]).toEqual([parseAddress(TOM)]);
});

test("the letter before an apostrophe starts a name", () => {
  expect(getChips(createWorldWith("Ian Y'Barbo"), { typed: "y" })).toEqual(["x1@post.example"]);
});
