import { expect, test } from "vitest";
import { getDomain, getLocalPart, isAtDomain, splitLocalPart } from "../../../src/mail/email-address.ts";

test.each([
  ["jo@example.org", "jo", "example.org"],
  ['"jo@home"@example.org', '"jo@home"', "example.org"],
  ["mailer-daemon", "mailer-daemon", "mailer-daemon"],
  ["", "", ""],
])("%j has the local part %j and the domain %j", (address, localPart, domain) => {
  expect([getLocalPart(address), getDomain(address)]).toEqual([localPart, domain]);
});

test.each([
  ["jo@example.org", "jo", ""],
  ["jo+news@example.org", "jo", "news"],
  ["jo+news+2026@example.org", "jo", "news+2026"],
  ["jo@a+b.example", "jo", ""],
])("%j has the mailbox %j and the tag %j", (address, mailbox, tag) => {
  expect(splitLocalPart(address)).toEqual({ mailbox, tag });
});

test.each([
  ["jo@example.org", true],
  ["jo@mail.example.org", true],
  ["jo@notexample.org", false],
  ["example.org@example.net", false],
])("isAtDomain(%j, example.org) is %s", (address, expected) => {
  expect(isAtDomain(address, "example.org")).toBe(expected);
});
