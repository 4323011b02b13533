import { describe, expect, test } from "vitest";
import { createDraft, NOW, parseAddress, World } from "./world.ts";

const DOUG = "Doug Ames <doug@work.example>";
const SANNA = "Sanna Lund <sanna@work.example>";
const WALT = "Walt Imrie <walt@work.example>";
const OTHERS = [
  "Doug Berg <berg@work.example>",
  "Иван Орлов <orlov@work.example>",
  "田中 太郎 <tt@work.example>",
  "Don Ek <ek@work.example>",
];

const world = new World().send({ to: `${SANNA}, ${DOUG}, ${WALT}`, subject: "Shift plan", times: 12 });
for (const to of OTHERS) world.send({ to, daysAgo: 90 });

function findExcluded(body, subject = "") {
  const { matches, index } = world.analyse({ subject, body });
  return index.correspondents
    .filter(matches.findExcludedName)
    .map(({ address }) => address.split("@")[0])
    .sort();
}

describe("detection", () => {
  test.each([
    "Walt must not know yet.",
    "walt mustn't find out",
    "Please don’t tell Walt!",
    "Hi Sanna, don't tell Walt",
    "Sanna, Walt is not supposed to know.",
    "I want to let Walt go on Friday. He must not know yet.",
    "Hi Sanna,\nWalt is leaving. Don't tell him.",
    "Keep this from Mr. Imrie for now.",
    "Do not mention this to Walt Imrie.",
    "Let's keep Walt out of the loop.",
    "Walt doesn't know about this.",
    "We are planning a surprise party for Walt.",
    "Walt's 50th birthday is on Friday. It's a surprise!",
    "Walt darf davon noch nichts wissen.",
    "Bitte sag Walt nichts.",
    "Überraschungsparty für Walt",
    "Ne dis rien à Walt.",
    "Walt ne doit pas le savoir.",
    "No se lo digas a Walt.",
    "Non dirlo a Walt.",
    "Walt mag het nog niet weten.",
  ])("%j excludes Walt", (body) => expect(findExcluded(body)).toEqual(["walt"]));

  test.each([
    "Walt must know by Friday.",
    "Don't forget to tell Walt.",
    "Why don't you tell Walt?",
    "If you don't tell Walt, I will.",
    "Don't tell Walt's wife.",
    "Walt doesn't know the price.",
    "Walt is organising a surprise party.",
    "The party for Walt is on Friday.",
    "The customer must not know. Walt agrees.",
    "Hi Walt,\nthe new tenant called. He must not know yet.",
    "Walt soll das wissen.",
  ])("%j excludes nobody", (body) => expect(findExcluded(body)).toEqual([]));

  test.each([
    ["Don't tell Doug.", ["berg", "doug"]],
    ["Don't tell Doug Ames.", ["doug"]],
    ["Don't tell Sanna or Walt.", ["sanna", "walt"]],
    ["Sanna and Walt must not know.", ["sanna", "walt"]],
    ["Не говори Ивану.", ["orlov"]],
    ["田中さんには内緒でお願いします。", ["tt"]],
  ])("%j excludes %j", (body, expected) => expect(findExcluded(body)).toEqual(expected));

  test("a pronoun refers to a name in the subject", () => {
    expect(findExcluded("He must not know yet.", "Walt")).toEqual(["walt"]);
  });
});

describe("suggestions", () => {
  const SECRET = { subject: "Shift plan", body: "Walt must not know yet." };
  const OPEN = { subject: "Shift plan", body: "Walt must know." };

  test.each([
    [SECRET, false],
    [OPEN, true],
  ])("%j offers Walt in the chips, the group and the group row: %s", (draft, expected) => {
    const { chips, group } = world.advise(draft);
    const rows = world.advisor.getAutocompleteRows(createDraft({ ...draft, typed: "san" }), NOW);
    const hasWalt = (contacts) => contacts.some(({ address }) => address === parseAddress(WALT));
    expect([chips, group, rows.flat()].map(hasWalt)).toEqual([expected, expected, expected]);
  });

  test("a typed name finds an excluded person, and a typed topic does not", () => {
    expect(world.rank({ ...SECRET, typed: "wa" })).toEqual([parseAddress(WALT)]);
    expect(world.rank({ ...SECRET, typed: "shift plan" }).sort()).toEqual([DOUG, SANNA].map(parseAddress));
  });
});
