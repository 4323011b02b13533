// Matches the entries of the user's always-ask and keep-apart lists. An entry is an address or a domain.
import { matchesAddressPattern } from "../contacts/address-pattern.ts";
import type { Directory } from "../contacts/directory.ts";

/** An entry that is an address covers its +tags, and the other addresses of that person. */
export function matchesEntry(address: string, entry: string, directory: Directory): boolean {
  return matchesAddressPattern(address, entry) || directory.isSamePerson(address, entry);
}

/** Returns the entries that `Knowledge.keepApart` pairs with an entry for `address`. */
export function getOpposingEntries(address: string, directory: Directory): string[] {
  return (directory.knowledge.keepApart ?? []).flatMap((pair) =>
    pair.filter((_, index) => matchesEntry(address, pair[1 - index]!, directory)),
  );
}
