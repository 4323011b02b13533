import { expect, test } from "vitest";
import { markNamesakes } from "../../../src/engine/warnings/namesakes.ts";
import { buildDraft, NOW, ODILE, TOM, toContact, World } from "./fixtures.ts";

const [odile, tom] = [ODILE, TOM].map(toContact);
const NAMESAKE = "Odile Marchand <om@choir.example>";
const getContext = (to) => new World().advisor.createCheckContext(buildDraft({ to }), NOW);

const createWording = (person) => ({
  facts: [{ person }, { people: [tom, person] }, { count: 2 }],
  remedies: [
    { kind: "replace", address: tom.address, with: person },
    { kind: "add", person, field: "to" },
    { kind: "remove", addresses: [tom.address] },
  ],
});

test("marks a contact with a namesake among the recipients, in all facts and remedies", () => {
  expect(markNamesakes(createWording(odile), getContext(`${TOM}, ${NAMESAKE}`))).toEqual(
    createWording({ ...odile, hasNamesake: true }),
  );
});

test.each([
  [ODILE, ODILE],
  [ODILE, "Odile Roux <roux@choir.example>"],
  [ODILE, "odile.marchand@choir.example"],
  ["odile.marchand@quarry.example", NAMESAKE],
])("does not mark %s beside %s", (contact, to) => {
  const wording = createWording(toContact(contact));
  expect(markNamesakes(wording, getContext(to))).toEqual(wording);
});

test("marks a contact with a namesake in the directory", () => {
  const context = new World().send({ to: NAMESAKE }).advisor.createCheckContext(buildDraft({ to: TOM }), NOW);
  expect(markNamesakes(createWording(odile), context)).toEqual(createWording({ ...odile, hasNamesake: true }));
});
