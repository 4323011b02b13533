// Decides whom Addressee must not propose for a draft, as a suggestion or as a remedy.
import { once } from "es-toolkit";
import type { Directory } from "../contacts/directory.ts";
import { isSameOrganisation } from "../contacts/organisations.ts";
import type { Draft } from "../types.ts";
import { getOpposingEntries, matchesEntry } from "./party-entries.ts";
import { hasSensitiveWording } from "./severity/marks.ts";

/**
 * Returns a predicate for addresses that would take a marked draft to a party that is not on it. The text is scanned
 * at most once, and only for an address outside the recipients' domains.
 */
export function createDisclosureTest(
  { content, addressed }: Draft,
  directory: Directory,
): (address: string) => boolean {
  const getRecipients = once(() => addressed.filter((address) => !directory.isOwn(address)));
  return (address) => {
    const recipients = getRecipients();
    const organisation = directory.getOrganisation(address);
    return (
      recipients.length > 0 &&
      !recipients.some((recipient) => isSameOrganisation(directory.getOrganisation(recipient), organisation)) &&
      hasSensitiveWording(content) &&
      !recipients.some((recipient) => directory.getParty(recipient) === directory.getParty(address))
    );
  };
}

/** Whether `Knowledge.keepApart` forbids `address` on a message with any of `others`. */
export function isKeptApart(address: string, others: readonly string[], directory: Directory): boolean {
  return getOpposingEntries(address, directory).some((entry) =>
    others.some((other) => matchesEntry(other, entry, directory)),
  );
}
