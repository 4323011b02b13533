// Validates and normalises the entries of the preference lists. Forms, imports and the managed policy share these
// schemas. The message of each issue is an `EntryErrorCode`.
import * as v from "valibot";
import { isDomainPattern, matchesAddressPattern, parseAddressPattern } from "../engine/contacts/address-pattern.ts";
import { getRegisteredDomain, isWebmailDomain } from "../engine/contacts/organisations.ts";
import { normalizeMailbox } from "../engine/contacts/own-addresses.ts";
import type { AddressPair } from "../engine/types.ts";

export type EntryErrorCode = "not-pattern" | "not-pair" | "same-party" | "nested-parties" | "not-domain" | "webmail";

export const AddressPatternSchema = v.pipe(
  v.string("not-pattern"),
  v.transform(parseAddressPattern),
  v.nonEmpty("not-pattern"),
);

export const KeepApartPairSchema = v.pipe(
  v.strictTuple([AddressPatternSchema, AddressPatternSchema], "not-pair"),
  v.check(([a, b]) => normalizeMailbox(a) !== normalizeMailbox(b), "same-party"),
  v.check(([a, b]) => !matchesAddressPattern(a, b) && !matchesAddressPattern(b, a), "nested-parties"),
);

/** Outputs the registered domain, which is the unit of an organisation. */
export const OwnDomainSchema = v.pipe(
  v.string("not-domain"),
  v.transform(parseAddressPattern),
  v.check(isDomainPattern, "not-domain"),
  v.transform((host) => getRegisteredDomain(host) ?? ""),
  v.nonEmpty("not-domain"),
  v.check((domain) => !isWebmailDomain(domain), "webmail"),
);

/** Returns a key that is equal for both orders of `pair`, and for all spellings of its mailboxes. */
export function getKeepApartKey(pair: AddressPair): string {
  return pair.map(normalizeMailbox).sort().join(" ");
}
