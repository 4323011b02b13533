// Classifies addresses. The spelling identifies some automated senders; headers and history identify the rest, in any
// language.

import { type AddressKind, getAddressKind } from "../../mail/address-kind.ts";
import { getLocalPart } from "../../mail/email-address.ts";
import { type Correspondent, getNameInMessage, hasTrait, type Message } from "../index/graph.ts";
import { NOT_TO_USER, VIA_LIST } from "../index/segment.ts";
import { type ParsedName, parseName } from "../text/name-parser.ts";

export type CorrespondentKind =
  | AddressKind
  /** A mailing list, a distribution list or a shared mailbox. */
  | "list"
  /** An automated sender that uses the display names of its users. */
  | "service";

const MAX_RECENT_MESSAGES = 12;
/** One person may have two names, such as in two scripts. */
const MAX_NAMES_PER_PERSON = 2;
const MIN_POSTER_COUNT = 3;
const VIA = /\S\s\(?via\s\S/;

/** Returns the distinct display names in the latest messages from this address. */
function getSenderNames(correspondent: Correspondent): ParsedName[] {
  const names = new Set(
    correspondent.received.getLatest(MAX_RECENT_MESSAGES).map((message) => getNameInMessage(message, correspondent)),
  );
  return [...names].filter(Boolean).map((name) => parseName({ address: "", name }));
}

/** Returns true if the address has sent under several people's names, or under a name with "via". */
function isSharedAddress(correspondent: Correspondent): boolean {
  const { received, address } = correspondent;
  if (received.size <= MAX_NAMES_PER_PERSON && !VIA.test(correspondent.name)) return false;
  const names = getSenderNames(correspondent);
  const local = getLocalPart(address);
  // Display names can be forged, so an address whose local part has a sender's first name is not shared.
  if (names.some(({ first, name }) => first.length > 2 && local.includes(first) && !VIA.test(name))) return false;
  return (
    names.some(({ name }) => VIA.test(name)) ||
    (new Set(names.map(({ first }) => first)).size > MAX_NAMES_PER_PERSON &&
      new Set(names.map(({ last }) => last)).size > MAX_NAMES_PER_PERSON)
  );
}

/**
 * Returns true if the only recipient is not the user and there are no list headers, so that address may forward to the
 * user.
 */
export function isIndirectDelivery(message: Message): boolean {
  return message.recipients.length === 1 && hasTrait(message, NOT_TO_USER) && !hasTrait(message, VIA_LIST);
}

/** Returns true if list headers name the address, or `MIN_POSTER_COUNT` senders have reached the user through it. */
function isList({ listPosts, received, copied }: Correspondent): boolean {
  // List headers can be forged, so an address that has sent a message without them is not a list.
  if (listPosts > 0) return received.getLatest(MAX_RECENT_MESSAGES).every((message) => hasTrait(message, VIA_LIST));
  if (received.size > 0 || copied.size < MIN_POSTER_COUNT) return false;
  return (
    new Set(
      copied
        .getLatest(MAX_RECENT_MESSAGES)
        .filter(isIndirectDelivery)
        .map(({ author }) => author),
    ).size >= MIN_POSTER_COUNT
  );
}

/** Returns true if every recent message has a ticket or no-reply address in Reply-To. */
function hasOnlyAutomatedReplyTo({ received }: Correspondent): boolean {
  const hasAutomatedReplyTo = ({ replyTo }: Message): boolean =>
    replyTo !== undefined && getAddressKind(replyTo.address) !== "person";
  return (
    received.size > 0 &&
    hasAutomatedReplyTo(received.last!) &&
    received.getLatest(MAX_RECENT_MESSAGES).every(hasAutomatedReplyTo)
  );
}

export function classifyCorrespondent(correspondent: Correspondent): CorrespondentKind {
  const kindBySpelling = getAddressKind(correspondent.address);
  if (kindBySpelling !== "person") return kindBySpelling;
  if (isList(correspondent)) return "list";
  // A shared address with sent messages is a list; one without is a service.
  if (correspondent.sent.size > 0) return isSharedAddress(correspondent) ? "list" : "person";
  return isSharedAddress(correspondent) || hasOnlyAutomatedReplyTo(correspondent) ? "service" : "person";
}

/** Returns the display name of a list or service itself. Empty if only its posters' names are known. */
export function getSharedAddressName(shared: Correspondent): string {
  const posters = new Set(getSenderNames(shared).map(({ name }) => name));
  const headerNames = [
    ...shared.copied.getLatest(MAX_RECENT_MESSAGES),
    ...shared.sent.getLatest(MAX_RECENT_MESSAGES),
  ].map((message) => getNameInMessage(message, shared));
  return headerNames.findLast((name) => name && !posters.has(name) && !VIA.test(name)) ?? "";
}
