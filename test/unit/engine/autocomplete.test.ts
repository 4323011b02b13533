import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { createCardOnlyEvidence } from "../../../src/engine/autocomplete/evidence.ts";
import { buildAutocompleteRows, MAX_ROWS, SHORT_LIST_ROWS } from "../../../src/engine/autocomplete/rows.ts";
import { MatchQuality, searchCards } from "../../../src/engine/contacts/lookup/card-search.ts";
import * as w from "../warnings/fixtures.ts";

const { parseAddress, NOW } = w;
const createCard = (name, addresses, fields = {}) => ({ name, nickname: "", addresses: [addresses].flat(), ...fields });
const toAddresses = (rows) => rows.map((row) => row.map(({ address }) => address).join());

function getRows(world, typed, draft = {}, book = {}) {
  const fullBook = { cards: world.knowledge.cards, lists: [], ...book };
  return toAddresses(world.advisor.getAutocompleteRows(w.buildDraft({ ...draft, typed }), NOW, fullBook));
}

const getCardRows = (typed, cards, book = {}) =>
  toAddresses(
    buildAutocompleteRows(
      typed,
      { cards, lists: [], ...book },
      createCardOnlyEvidence(() => false),
    ),
  );

test.each([
  ["AMES rad", MatchQuality.insideWord],
  ["ames, bra", MatchQuality.wordStart],
  ["müller", MatchQuality.wordStart],
  ["büch", MatchQuality.wordStart],
  ["Big B", MatchQuality.nickname],
  ["bram", undefined],
  [" ", undefined],
])("searchCards for %j has the quality %s", (typed, quality) => {
  const card = createCard("Brad Ames", "b@xn--bcher-kva.example", { nickname: "big b", otherNames: "Bradley Muller" });
  expect(searchCards([card], typed)[0]?.quality).toBe(quality);
});

describe("the first row", () => {
  test.each([
    [w.LEASE, w.REYES],
    [w.CHOIR, w.REED],
  ])("follows the text: %j", (text, expected) => {
    expect(getRows(w.createOfficeWorld(), "d", text)[0]).toBe(parseAddress(expected));
  });

  test("is an exact nickname before a likelier name", () => {
    const world = w.createOfficeWorld();
    world.knowledge.cards = [createCard("Hugo Falk", "hugo@sky.example", { nickname: "da" })];
    expect(["da", "dan"].map((typed) => getRows(world, typed, w.LEASE)[0])).toEqual([
      "hugo@sky.example",
      parseAddress(w.REYES),
    ]);
  });

  test.each([
    ["dana rey", "Dana Rey"],
    ["dan", "Dan Holt"],
  ])("for %j is %s, who is typed in full, before a likelier partial match", (typed, name) => {
    const world = w.createOfficeWorld().send({ to: `${name} <x@sky.example>`, subject: "Sky", daysAgo: 200 });
    expect([typed, typed.slice(0, -1)].map((text) => getRows(world, text, w.LEASE)[0])).toEqual([
      "x@sky.example",
      parseAddress(w.REYES),
    ]);
  });

  test.each([
    ["dead", (world) => w.addBounce(world, w.REYES)],
    ["blocked", (world) => world.knowledge.blocked.push(parseAddress(w.REYES))],
  ])("is never a %s address, whose card is still listed", (_, reject) => {
    const world = w.createOfficeWorld();
    w.addCard(world, w.REYES);
    reject(world);
    expect(getRows(world, "dana", w.LEASE)).toEqual([parseAddress(w.REED), parseAddress(w.REYES)]);
    expect(getRows(world, "reyes", w.LEASE)).toEqual(["", parseAddress(w.REYES)]);
  });

  test("is never an impostor who was replied to and collected", () => {
    const impostor = "Odile Marchand <odile.ceo@freemail.example>";
    const world = w.createOfficeWorld().receive({ from: impostor, subject: "Favour", daysAgo: 0.5 });
    world.send({ to: impostor, subject: "Re: Favour", daysAgo: 0.2 });
    w.addCard(world, impostor, { collected: true });
    expect(getRows(world, "odile").filter((row) => !row.includes(","))).toEqual([
      parseAddress(w.ODILE),
      parseAddress(impostor),
    ]);
    expect(getRows(world, "ceo")).toEqual(["", parseAddress(impostor)]);
  });

  test("is a colleague who has only written, but never such an outsider", () => {
    const world = w.createOfficeWorld().receive({ from: "Quentin Moss <qm@offers.example>" });
    expect(getRows(world, "quen")).toEqual(["", "qm@offers.example"]);
    expect(getRows(world, "quen", {}, { hasDirectory: true })).toEqual([]);
    world.receive({ from: "Quentin Hale <qh@work.example>", daysAgo: 50 });
    expect(getRows(world, "quen")).toEqual(["qh@work.example", "qm@offers.example"]);
  });

  test("is someone on the draft only if nobody else matches", () => {
    const world = w.createOfficeWorld();
    w.addCard(world, w.REYES);
    const draft = { ...w.LEASE, bcc: w.REYES };
    expect(["dana", "reyes"].map((typed) => getRows(world, typed, draft)[0])).toEqual(
      [w.REED, w.REYES].map(parseAddress),
    );
  });
});

test.each([
  ["jo@acme.com", ["jo@acme.com"]],
  ["Jo <JO@acme.com>", ["jo@acme.com"]],
  ["jo@acme.c", ["jo@acme.com"]],
  ["jo@acme.co", ["", "jo@acme.com"]],
  ["new@acme.com", []],
])("the address %s gets the rows %j", (typed, expected) => {
  expect(getCardRows(typed, [createCard("Jo", "jo@acme.com")])).toEqual(expected);
});

test("an address is never completed to a correspondent who has no card", () => {
  expect(getRows(w.createOfficeWorld(), "odile@quarry.exam")).toEqual([]);
});

test("the usual group is the second row, without anyone who is in Bcc", () => {
  const [tom, ines, paul] = w.TEAM.split(", ").map(parseAddress);
  const world = w.createTeamWorld();
  expect(getRows(world, "paul")).toEqual([paul, [paul, tom, ines].join()]);
  expect(getRows(world, "paul", { bcc: w.INES })).toEqual([paul, [paul, tom].join()]);
});

test("lists that share a description are both listed, and a whole name comes first", () => {
  const lists = [createCard("Dana's friends", "people"), createCard("Dana", "people")];
  const rows = w
    .createOfficeWorld()
    .advisor.getAutocompleteRows(w.buildDraft({ typed: "dana" }), NOW, { cards: [], lists });
  expect(rows.map(([{ name }]) => name).filter((name) => !name.startsWith("Dana Re"))).toEqual([
    "Dana",
    "Dana's friends",
  ]);
  expect(rows[0][0].name).toBe("Dana");
});

test.each([
  [MAX_ROWS, MAX_ROWS],
  [MAX_ROWS + 1, SHORT_LIST_ROWS],
])("%i matching cards give %i rows", (cardCount, rowCount) => {
  const cards = Array.from({ length: cardCount }, (_, index) => createCard("Ann", `ann${index}@example.org`));
  expect(getCardRows("a", cards)).toHaveLength(rowCount);
});

test("every address of every card that contains the text has exactly one row", () => {
  const word = fc.string({ unit: fc.constantFrom(..."adnorty"), minLength: 2, maxLength: 5 });
  const card = fc.tuple(word, word, fc.uniqueArray(word, { minLength: 1, maxLength: 3 }));
  const world = w.createOfficeWorld();
  const property = fc.property(fc.array(card, { maxLength: 20 }), word, (entries, text) => {
    const cards = entries.map(([first, last, names]) =>
      createCard(
        `${first} ${last}`,
        names.map((name) => `${name}@x.example`),
      ),
    );
    world.knowledge = { ...world.knowledge, cards };
    const typed = text.slice(0, 2);
    const rows = getRows(world, typed);
    const expected = cards.filter(({ name, addresses }) => `${name} ${addresses}`.includes(typed));
    expect(rows).toEqual(expect.arrayContaining(expected.flatMap(({ addresses }) => addresses)));
    expect(new Set(rows).size).toBe(rows.length);
  });
  fc.assert(property, { seed: 1, numRuns: 60 });
});
