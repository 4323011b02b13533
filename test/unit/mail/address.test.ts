import fc from "fast-check";
import { expect, test } from "vitest";
import {
  formatContact,
  normalizeAddress,
  normalizeDomain,
  parseContacts,
  sanitizeText,
  toDisplayAddress,
  toDisplayDomain,
} from "../../../src/mail/address.ts";

test.each([
  [" JSmith@Example.org ", "jsmith@example.org"],
  ["jo@BÜCHER.example", "jo@xn--bcher-kva.example"],
  ["jo@bu\u0308cher.example", "jo@xn--bcher-kva.example"],
  ["jo@XN--bcher-kva.example", "jo@xn--bcher-kva.example"],
  [".Roy@example.org", ".roy@example.org"],
  ["o..O'Neil@example.org", "o..o'neil@example.org"],
  ["jo\u202e@example.org", "jo@example.org"],
  ["Team", ""],
  ["jo@example.org, al@example.org", ""],
  ["jo@example.org\r\nBcc: al@example.org", ""],
])("normalizes %j to %j", (text, address) => {
  expect(normalizeAddress(text)).toBe(address);
});

test("decodes punycode for display, unless it is invalid or fails the round trip", () => {
  expect(toDisplayAddress("jo@xn--bcher-kva.example")).toBe("jo@bücher.example");
  expect(toDisplayAddress("jo@xn--bank-.example")).toBe("jo@xn--bank-.example");
  expect(toDisplayAddress("jo@xn--!.example")).toBe("jo@xn--!.example");
});

test.each([
  ['"Doe, Jo" <Jo@example.org>', "Doe, Jo"],
  ["=?utf-8?q?Doe=2C_Jo?= <jo@example.org>", "Doe, Jo"],
  ['"al@example.net" <jo@example.org>', "al@example.net"],
  ['"Jo \\"JD\\" Doe" <jo@example.org>', 'Jo "JD" Doe'],
  ["\"'JO@example.org'\" <jo@example.org>", ""],
  ["=?utf-8?q?Jo=0D=0ABcc=3A_=E2=80=AEDoe?= <jo@example.org>", "Jo Bcc: Doe"],
  ["Friends: Jo <jo@example.org>;, Nobody:;", "Jo"],
])("parses %s as one contact", (header, name) => {
  expect(parseContacts(header)).toMatchObject([{ address: "jo@example.org", name }]);
});

test("sanitizing removes line breaks, control characters and bidi overrides", () => {
  expect(sanitizeText(" Jo\r\n\t\u202eDoe\u2066\0\u2028<b> ")).toBe("Jo Doe <b>");
});

test("a formatted contact parses to exactly one recipient for any display name", () => {
  const fragment = fc.constantFrom(
    ...'"\\<>,;:()@ \r\n\u202e',
    "al@example.net",
    "=?utf-8?q?=22=2C?=",
    "Bcc:",
    "Jo",
    "é",
  );
  const property = fc.property(fc.string({ unit: fragment }), (name) => {
    const text = formatContact({ name, address: "jo@example.org" });
    expect(text).not.toMatch(/[\r\n\u202e]/);
    expect(parseContacts(text).map(({ address }) => address)).toEqual(["jo@example.org"]);
  });
  fc.assert(property, { seed: 1, numRuns: 1000 });
  expect(formatContact({ name: "Doe, Jo", address: "jo@example.org" })).toBe('"Doe, Jo" <jo@example.org>');
});

test.each([
  ["Bücher.Example", "xn--bcher-kva.example"],
  ["jo@books.example", ""],
  ["two words.example", ""],
])("normalizeDomain(%j) is %j", (text, expected) => {
  expect(normalizeDomain(text)).toBe(expected);
});

test.each([
  ["xn--bcher-kva.example", "bücher.example"],
  ["xn--books-.example", "xn--books-.example"],
  ["books.example", "books.example"],
])("toDisplayDomain(%j) is %j", (domain, expected) => {
  expect(toDisplayDomain(domain)).toBe(expected);
});
