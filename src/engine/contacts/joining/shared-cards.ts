// Detects that one card holds the addresses of two people, such as a pupil's parents.
import { type Correspondent, getNameInMessage } from "../../index/graph.ts";
import { isFullName, type ParsedName, parseName } from "../../text/name-parser.ts";
import { hasDifferentFirstName } from "../naming/name-change.ts";

const MAX_RECENT_MESSAGES = 20;
/** Minimum count of sent messages with both addresses. One or two are usual during a move. */
export const MIN_JOINT_MESSAGE_COUNT = 3;

/** Returns true if more than half of the recent messages to `a` went to `b` too. */
function isUsuallyAddressedWith(a: Correspondent, b: Correspondent): boolean {
  const messages = a.sent.getLatest(MAX_RECENT_MESSAGES);
  const jointCount = messages.filter(({ recipients }) => recipients.includes(b)).length;
  return jointCount >= MIN_JOINT_MESSAGE_COUNT && 2 * jointCount > messages.length;
}

/** Returns the full name in the first message from the address. A later, forged message cannot change it. */
function getFirstSenderName(correspondent: Correspondent): ParsedName | undefined {
  const { address, received } = correspondent;
  const naming = received.first && parseName({ address, name: getNameInMessage(received.first, correspondent) });
  return naming && isFullName(naming) ? naming : undefined;
}

/** Returns true if they send under different first names: with one surname, or each with the name in the local part. */
function haveDifferentOwners(a: Correspondent, b: Correspondent): boolean {
  const [nameA, nameB] = [getFirstSenderName(a), getFirstSenderName(b)];
  if (!nameA || !nameB || !hasDifferentFirstName(nameA, nameB)) return false;
  return nameA.last === nameB.last || [nameA, nameB].every(({ local, first }) => local.includes(first));
}

export function areDifferentPeople(a: Correspondent, b: Correspondent): boolean {
  return isUsuallyAddressedWith(a, b) || isUsuallyAddressedWith(b, a) || haveDifferentOwners(a, b);
}
