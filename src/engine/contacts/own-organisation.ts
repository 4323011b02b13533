// Decides which identity `Knowledge.ownDomains` belong to. Joining them to all identities would make a private address
// internal to the user's employer.
import { maxBy, sumBy } from "es-toolkit";
import type { AddressRegistry } from "./registry.ts";

/** Returns the authors of the user's latest message to each address at `domains`. */
function getLatestAuthors(registry: AddressRegistry, domains: string[]): string[] {
  return [...registry.getAddressesByHost()]
    .filter(([host]) => domains.includes(registry.getOrganisation(host).domain))
    .flatMap(([, addresses]) => [...addresses])
    .flatMap((address) => registry.find(address)?.sent.getLatest(1) ?? [])
    .map(({ author }) => author.address);
}

/**
 * Returns an identity at one of `domains`, or else the one that writes to the most addresses there. A webmail identity
 * is considered only if there is no other.
 */
export function findOrganisationIdentity(registry: AddressRegistry, domains: string[]): string | undefined {
  const { own } = registry.knowledge;
  const listedIdentity = own.find((address) => domains.includes(registry.getOrganisation(address).domain));
  if (listedIdentity) return listedIdentity;
  const nonWebmailIdentities = own.filter((address) => registry.getOrganisation(address).kind !== "webmail");
  const candidates = nonWebmailIdentities.length > 0 ? nonWebmailIdentities : own;
  const authors = candidates.length > 1 ? getLatestAuthors(registry, domains) : [];
  return maxBy(candidates, (identity) => sumBy(authors, (author) => Number(author === identity)));
}
