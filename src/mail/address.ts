import { type Address, addressParser } from "postal-mime";
import punycode from "punycode/punycode.js";
import { getDomain, getLocalPart } from "./email-address.ts";
import { MAX_ADDRESS_CHARS, MAX_NAME_CHARS } from "./limits.ts";
import type { Contact } from "./types.ts";

const NOT_PLAIN_TEXT = /[^ -~]| {2}/;
// ZWJ and ZWNJ are excluded, because Persian and Indic names contain them.
export const INVISIBLE_CHARS = /[\p{Bidi_Control}\u00ad\u200b\u2060\ufeff]/gu;
const WHITESPACE_RUN = /[\s\p{Cc}]+/gu;
const NOT_ASCII = /[^ -~]/;
const LOCAL_PART = /^(?:[^\s\p{Cc}"(),:;<>@[\\\]]+|"[^\p{Cc}"\\<>]+")$/u;
const DOMAIN = /^(?:[^\s\p{Cc}"(),:;<>@[\\\]]+|\[[\d.]+\])$/u;
/** Outlook wraps an address in quotation marks, and an address copied from a link keeps its URI scheme. */
const WRAPPED_ADDRESS = /^'(.*@.*)'$|^"([^"]*@[^"]*)"$|^(?:mailto|smtp):(.*)$/i;
const UNQUOTED_NAME = /^[\p{L}\p{M}\p{N} '-]+$/u;

/** Removes control and bidi characters from `text`, and collapses whitespace to single spaces. */
export function sanitizeText(text: string): string {
  return (NOT_PLAIN_TEXT.test(text) ? text.replace(INVISIBLE_CHARS, "").replace(WHITESPACE_RUN, " ") : text).trim();
}

/** An address in canonical form and as it was written. */
export type AddressSpelling = Omit<Contact, "name">;

function unwrapAddress(text: string): string {
  return sanitizeText(text).replace(WRAPPED_ADDRESS, "$1$2$3");
}

/**
 * Returns the canonical form: lower case, with a punycode domain. It is a key for comparisons, and may not be
 * deliverable. Returns "" if `text` is not an address.
 */
export function normalizeAddress(text: string): string {
  if (text.length > MAX_ADDRESS_CHARS) return "";
  const address = unwrapAddress(text).toLowerCase();
  if (!address.includes("@") || !LOCAL_PART.test(getLocalPart(address)) || !DOMAIN.test(getDomain(address))) return "";
  return NOT_ASCII.test(address) ? convertDomain(address.normalize(), punycode.toASCII) : address;
}

/** Parses one address without a display name. `address` is "" if `text` is not an address. */
export function parseAddressSpelling(text: string): AddressSpelling {
  const address = normalizeAddress(text);
  if (address === "" || address === text) return { address };
  // A non-ASCII domain stays in punycode, so that Thunderbird cannot map it to another domain than the checked one.
  const writtenAddress = convertDomain(unwrapAddress(text), (domain) =>
    NOT_ASCII.test(domain) ? getDomain(address) : domain,
  );
  return writtenAddress === address ? { address } : { address, writtenAddress };
}

/** Returns the address to put on a message. A `writtenAddress` that is not a spelling of `address` is ignored. */
export function getWrittenAddress({ address, writtenAddress }: AddressSpelling): string {
  const parsed = parseAddressSpelling(writtenAddress ?? "");
  return (parsed.address === address && parsed.writtenAddress) || address;
}

/** Returns `text` in lower case and punycode, or "" if it cannot be the domain of an address. */
export function normalizeDomain(text: string): string {
  if (text.length > MAX_ADDRESS_CHARS) return "";
  const domain = sanitizeText(text).toLowerCase();
  if (!DOMAIN.test(domain)) return "";
  return NOT_ASCII.test(domain) ? punycode.toASCII(domain.normalize()) : domain;
}

/** Decodes a normalized `domain` from punycode for display. */
export function toDisplayDomain(domain: string): string {
  if (!domain.includes("xn--")) return domain;
  try {
    const unicodeDomain = punycode.toUnicode(domain);
    // Requires a round trip, because punycode can encode invisible characters or ASCII and so spoof another domain.
    return normalizeDomain(unicodeDomain) === domain ? unicodeDomain : domain;
  } catch {
    return domain;
  }
}

/** Decodes the punycode domain of a normalized `address` for display. A bare domain is accepted too. */
export function toDisplayAddress(address: string): string {
  return address.includes("xn--") ? convertDomain(address, toDisplayDomain) : address;
}

function convertDomain(address: string, convert: (domain: string) => string): string {
  const domain = getDomain(address);
  return address.slice(0, address.length - domain.length) + convert(domain);
}

/** Parses an address header such as To. Groups are flattened, and entries without an address are dropped. */
export function parseContacts(headerText: string): Contact[] {
  return toContacts(addressParser(headerText));
}

export function toContacts(parsed: Address[] = []): Contact[] {
  const contacts: Contact[] = [];
  for (const entry of parsed) {
    for (const mailbox of entry.group ?? [entry]) {
      const spelling = parseAddressSpelling(mailbox.address ?? "");
      if (spelling.address) contacts.push({ ...spelling, name: parseDisplayName(mailbox.name, spelling.address) });
    }
  }
  return contacts;
}

/** Sanitizes and truncates the display name `text`. Returns "" if it only repeats `address`. */
export function parseDisplayName(text: string, address: string): string {
  // Outlook wraps names in apostrophes, and uses the address as the name if it has none.
  const name = sanitizeText(text.slice(0, MAX_NAME_CHARS)).replace(/^'(.*)'$/, "$1");
  return name.toLowerCase() === address ? "" : name.trim();
}

/** Formats `contact` as header text that parses to exactly one recipient, for any `contact.name`. */
export function formatContact(contact: Contact): string {
  // Thunderbird parses a recipient repeatedly, so characters that need escaping and encoded words are neutralized.
  const name = sanitizeText(contact.name.replace(/["\\<>]/g, " ")).replaceAll("=?", "= ?");
  const address = getWrittenAddress(contact);
  if (!name) return address;
  return `${UNQUOTED_NAME.test(name) ? name : `"${name}"`} <${address}>`;
}

export function getAddresses(people: readonly Pick<Contact, "address">[]): string[] {
  return people.map(({ address }) => address);
}
