import { expect, test } from "vitest";
import { Autocomplete } from "../../../src/evaluation/autocomplete.ts";
import { simulateEntry } from "../../../src/evaluation/keystrokes.ts";

const createContact = (name) => ({ name, address: `${name.toLowerCase().replace(" ", ".")}@example.org` });
const CONTACTS = ["Jo Lund", "Jane Roe", "Ada Jones", "Jim Fry"].map(createContact);

test.each([
  ["one character and Enter for the most frequent recipient", 0, 2],
  ["a second character for the second recipient", 1, 3],
  ["a second character instead of three arrow keys", 3, 3],
])("Thunderbird's autocomplete requires %s", (_, index, expectedKeystrokes) => {
  const autocomplete = new Autocomplete();
  for (let count = 1; count <= CONTACTS.length; count++) {
    autocomplete.add(
      CONTACTS.slice(0, count).map(({ address }) => address),
      CONTACTS,
    );
  }
  const entry = { person: CONTACTS[index], recipients: [CONTACTS[index].address] };
  const getRows = (prefix) => autocomplete.getCompletions(prefix).map((address) => [address]);
  expect(simulateEntry(entry, new Set(), getRows).keys).toBe(expectedKeystrokes);
});

const [jo, jane, ada, jim] = CONTACTS.map(({ address }) => address);
const enterJane = (recipients, getRows, entered = new Set()) =>
  simulateEntry({ person: CONTACTS[1], recipients }, entered, getRows);

test.each([
  ["the first row", [[jane]], [jane], 2, true],
  ["the second row", [[jo], [jane]], [jane], 4, false],
  ["a row after an empty first row", [[], [jane]], [jane], 4, false],
  ["no row", [[jo]], [jane], jane.length + 1, false],
  ["a group of recipients", [[jane, jo]], [jane, jo], 2, true],
  ["a group with a non-recipient", [[jane, jo], [jane]], [jane], 4, false],
])("counts the key presses for a recipient in %s", (_, rows, recipients, keys, isHit) => {
  expect(enterJane(recipients, () => rows)).toEqual({ keys, firstRowHits: [isHit, isHit, isHit] });
});

test("scores the first row separately for each prefix length", () => {
  const result = enterJane([jane], (prefix) => (prefix === "ja" ? [[jane]] : [[jo]]));
  expect(result).toEqual({ keys: 3, firstRowHits: [false, true, false] });
});

test.each([
  [[jane, jo], 2, [jane]],
  [[jane, jo, ada], 4, [jane, jo, ada]],
])("takes the group row %j only if it costs fewer key presses per recipient", (group, keys, expectedAddresses) => {
  const entered = new Set();
  expect(enterJane([jane, jo, ada, jim], () => [[jane], group], entered).keys).toBe(keys);
  expect([...entered]).toEqual(expectedAddresses);
});

test("counts no key press for a recipient whom a group row entered, and still scores the first row", () => {
  const result = enterJane([jo, jane], () => [[jane]], new Set([jo, jane]));
  expect(result).toEqual({ keys: 0, firstRowHits: [true, true, true] });
});
