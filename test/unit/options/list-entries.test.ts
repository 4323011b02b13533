import fc from "fast-check";
import * as v from "valibot";
import { expect, test } from "vitest";
import { formatAddressPattern, parseAddressPattern } from "../../../src/engine/contacts/address-pattern.ts";
import { getKeepApartKey, KeepApartPairSchema, OwnDomainSchema } from "../../../src/store/list-entries.ts";

/** Returns the normalised entry, or the code of the first error. */
function parseEntry(schema, input) {
  const result = v.safeParse(schema, input);
  return result.success ? result.output : result.issues[0].message;
}

test.each([
  [" Jo@Example.org ", "jo@example.org"],
  ['"Doe, Jo" <jo@example.org>', "jo@example.org"],
  ["Example.org", "@example.org"],
  ["@example.org", "@example.org"],
  ["*@bücher.example", "@bücher.example"],
])("parses %s as an address pattern", (input, expectedText) => {
  expect(formatAddressPattern(parseAddressPattern(input))).toBe(expectedText);
});

test.each(["", "@", "Jo", "jo@", "two words.example", "https://example.org/", "a@example.org, b@example.org"])(
  "'%s' is neither an address nor a domain",
  (input) => expect(parseAddressPattern(input)).toBe(""),
);

test.each([
  [
    ["Jo@A.example", "@b.example"],
    ["jo@a.example", "b.example"],
  ],
  [
    ["jo@a.example", "al@a.example"],
    ["jo@a.example", "al@a.example"],
  ],
  [
    ["a.example", "data.example"],
    ["a.example", "data.example"],
  ],
  [
    ["hr.a.example", "jo@a.example"],
    ["hr.a.example", "jo@a.example"],
  ],
  [["a.example", "@A.example"], "same-party"],
  [["jo@a.example", "Jo <jo+case@a.example>"], "same-party"],
  [["bücher.example", "xn--bcher-kva.example"], "same-party"],
  [["a.example", "jo@a.example"], "nested-parties"],
  [["jo@hr.a.example", "a.example"], "nested-parties"],
  [["hr.a.example", "a.example"], "nested-parties"],
  [["a.example", "Jo"], "not-pattern"],
  [["", ""], "not-pattern"],
  [["a.example"], "not-pattern"],
  [["a.example", "b.example", "c.example"], "not-pair"],
  ["a.example", "not-pair"],
])("the pair %j gives %j", (input, expected) => expect(parseEntry(KeepApartPairSchema, input)).toEqual(expected));

test("validity and key of a pair do not depend on its order", () => {
  const side = fc.constantFrom("a.example", "hr.a.example", "b.example", "jo@a.example", "jo+x@a.example", "jo", "");
  const property = fc.property(side, side, (a, b) => {
    expect(v.is(KeepApartPairSchema, [a, b])).toBe(v.is(KeepApartPairSchema, [b, a]));
    expect(getKeepApartKey([a, b])).toBe(getKeepApartKey([b, a]));
  });
  fc.assert(property, { seed: 1 });
});

test.each([
  ["@Works.example", "works.example"],
  ["sales.example.co.uk", "example.co.uk"],
  ["example.onmicrosoft.com", "example.onmicrosoft.com"],
  ["gmail.com", "webmail"],
  ["mail.yahoo.com", "webmail"],
  ["posteo.de", "webmail"],
  ["co.uk", "not-domain"],
  ["127.0.0.1", "not-domain"],
  ["jo@works.example", "not-domain"],
  ["works", "not-domain"],
  [7, "not-domain"],
])("the own domain %j gives %j", (input, expected) => expect(parseEntry(OwnDomainSchema, input)).toBe(expected));
