import type { Knowledge } from "../types.ts";

const GMAIL = /@(?:gmail|googlemail)\.com$/;

/** Normalises an address to its mailbox: removes a `+tag`, and at Gmail the dots. */
export function normalizeMailbox(address: string): string {
  const lowerCased = address.toLowerCase();
  const untagged = lowerCased.includes("+") ? lowerCased.replace(/(?<=.)\+[^@]*@/, "@") : lowerCased;
  return GMAIL.test(untagged) ? removeLocalDots(untagged.replace(GMAIL, "@gmail.com")) : untagged;
}

/** A fast prefilter: if it returns false for a lower-case `address`, `normalizeMailbox` returns that address. */
export function mayDifferFromMailbox(address: string): boolean {
  return address.includes("+") || address.endsWith("mail.com");
}

/** Removes the dots from the local part. */
export function removeLocalDots(address: string): string {
  return address.replace(/\.(?=.*@)/g, "");
}

/** Returns a predicate for the addresses in `own`, in any spelling. `Directory.isOwn` also detects aliases. */
export function createOwnAddressTest(own: readonly string[]): (address: string) => boolean {
  const mailboxes = new Set(own.map(normalizeMailbox));
  return (address) => mailboxes.has(normalizeMailbox(address));
}

/** Returns a `Knowledge` with no cards, preferences or bounces. */
export function createEmptyKnowledge(own: string[]): Knowledge {
  return { own, cards: [], blocked: [], blockedDomains: [], bounces: {} };
}
