// Distinguishes someone on whose behalf the user sends from an address of the user. Both are authors in Sent. The
// Sender header cannot, since servers also set it on mail from the user's own aliases.
import { matchName, NameMatch } from "../text/greeting.ts";
import { isFullName, type ParsedName } from "../text/name-parser.ts";

export const MIN_DELEGATOR_MESSAGE_COUNT = 3;

/**
 * Returns true if an author's first name matches none of `identityNames`, and the user corresponds with the address.
 * `messageCount` is the count of messages between the two, in either direction.
 */
export function isDelegator(naming: ParsedName, messageCount: number, identityNames: readonly ParsedName[]): boolean {
  return (
    messageCount >= MIN_DELEGATOR_MESSAGE_COUNT &&
    isFullName(naming) &&
    identityNames.every((identityName) => matchName(naming.first, identityName) < NameMatch.otherName)
  );
}
