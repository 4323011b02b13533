import fc from "fast-check";
import { expect, test } from "vitest";
import { NameIndex } from "../../../src/engine/contacts/lookup/name-index.ts";
import { getRequiredPrefix } from "../../../src/engine/contacts/lookup/typed-matching.ts";
import { MAX_SCAN_COUNT } from "../../../src/engine/contacts/lookup/unparsed-names.ts";
import { parseName } from "../../../src/engine/text/name-parser.ts";
import { getFormalNames } from "../../../src/engine/text/nicknames.ts";

const PARTS = [
  "Bob",
  "Jo-Ann",
  "DOE,",
  "van",
  "Łucja",
  "O'Neil",
  "(Sales)",
  "Иванов",
  "山田太郎",
  "鈴木",
  "สมชาย",
  "Kim민수",
  "한 지우",
  "عبد الله",
  "R2",
  "|",
];
const LOCALS = ["jo", "j.doe2x", "min-su", "7up", "ana+shop", "_x"];

test.each([
  ["by scanning", 0],
  ["in the word table", MAX_SCAN_COUNT],
])("every lookup method finds a pending name %s", (_, earlierLookupCount) => {
  const name = fc.array(fc.constantFrom(...PARTS), { maxLength: 4 }).map((parts) => parts.join(" "));
  const property = fc.property(name, fc.constantFrom(...LOCALS), (name, local) => {
    const address = `${local}@example.org`;
    const naming = parseName({ address, name });
    const { words, first, last } = naming;
    const lookups: ((index: NameIndex) => readonly string[])[] = [];
    for (const word of [...words, "buddy", ...getFormalNames(first)]) lookups.push((index) => index.findByWord(word));
    for (const word of [...words, address])
      lookups.push((index) => index.findPrefixCandidates(getRequiredPrefix(word)));
    if (first.length >= 3) lookups.push((index) => index.findByFirstName(`${first.slice(0, 3)}zz`));
    if (last) {
      lookups.push(
        (index) => index.findBySurname(last),
        (index) => index.findByFullName(naming),
        (index) => index.findByFullName({ ...naming, first: last, last: first }),
        (index) => index.findByInitials(first[0] + last[0]),
      );
    }
    for (const lookUp of lookups) {
      const index = new NameIndex((requested) =>
        requested === address ? { namings: [naming], nicknames: ["buddy"] } : undefined,
      );
      index.update([
        { address: "other@example.org", written: "Ann Other" },
        { address, written: `${name} Buddy` },
      ]);
      for (let count = 0; count < earlierLookupCount; count++) index.findBySurname("absent");
      expect(lookUp(index), String(lookUp)).toContain(address);
    }
  });
  fc.assert(property, { seed: 3, numRuns: 400 });
});

test("a lookup parses only the names that may match", () => {
  const parsed = [];
  const index = new NameIndex((address) => void parsed.push(address));
  index.update(["ada", "bo", "cy"].map((name) => ({ address: `${name}@example.org`, written: "" })));
  index.findByWord("bo");
  expect(parsed).toEqual(["bo@example.org"]);
});

test("a Korean prefix selects the pending names that have a syllable with its initial consonant", () => {
  const index = new NameIndex(() => undefined);
  index.update(["가", "깋", "까", "힣"].map((written, number) => ({ address: `${number}@example.org`, written })));
  expect(index.findPrefixCandidates(getRequiredPrefix("ㄱ"))).toEqual(["0@example.org", "1@example.org"]);
  expect(index.findPrefixCandidates(getRequiredPrefix("하"))).toEqual(["3@example.org"]);
});
