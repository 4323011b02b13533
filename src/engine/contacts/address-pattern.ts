// An address pattern is a canonical address, or a domain that stands for all addresses at it and at its subdomains.
import { normalizeDomain, parseContacts, toDisplayAddress, toDisplayDomain } from "../../mail/address.ts";
import { getDomain, isAtDomain } from "../../mail/email-address.ts";
import { normalizeMailbox } from "./own-addresses.ts";

const DOMAIN_PATTERN = /^[a-z0-9_-]{1,63}(\.[a-z0-9_-]{1,63})+$/;

/** Returns the domain as it appears in a canonical address, or "" if `text` is not a valid domain. */
export function canonicalizeDomain(text: string): string {
  if (text.length > 253) return "";
  const domain = normalizeDomain(text);
  return DOMAIN_PATTERN.test(domain) ? domain : "";
}

export function isDomainPattern(pattern: string): boolean {
  return !pattern.includes("@");
}

/** Accepts `jo@example.org`, `Jo <jo@example.org>`, `example.org` and `@example.org`. Returns "" for other input. */
export function parseAddressPattern(input: string): string {
  const text = input.trim().replace(/^\*?@/, "");
  if (isDomainPattern(text)) return canonicalizeDomain(text);
  const [contact, ...extraContacts] = parseContacts(text);
  return contact && extraContacts.length === 0 && canonicalizeDomain(getDomain(contact.address)) ? contact.address : "";
}

export function formatAddressPattern(pattern: string): string {
  return isDomainPattern(pattern) ? `@${toDisplayDomain(pattern)}` : toDisplayAddress(pattern);
}

/** Whether `pattern` includes `candidate`, which is an address or a domain. */
export function matchesAddressPattern(candidate: string, pattern: string): boolean {
  return isDomainPattern(pattern)
    ? isAtDomain(candidate, pattern)
    : normalizeMailbox(candidate) === normalizeMailbox(pattern);
}
