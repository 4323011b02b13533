// Selects the spelling of an address that is put on a message. The canonical form may be another mailbox: a server can
// distinguish letter case, and lower-casing turns "İ" into two characters.
import { omit } from "es-toolkit";
import type { AddressSpelling } from "../../mail/address.ts";
import { type Correspondent, getContactInMessage } from "../index/graph.ts";
import { Relation } from "../index/segment.ts";
import type { AddressCard } from "../types.ts";
import { isChosenRecipient } from "./verification.ts";

const MAX_RECENT_MESSAGES = 12;
/** In descending order of trust. */
const OUTGOING_RELATIONS = [Relation.sent, Relation.bcc];
const INCOMING_RELATIONS = [Relation.received, Relation.replyTo, Relation.copied, Relation.mentioned];

export function getSpellingOnCard(address: string, card: AddressCard | undefined): AddressSpelling {
  const writtenAddress = card?.writtenAddresses?.[address];
  return writtenAddress ? { address, writtenAddress } : { address };
}

/**
 * Returns the spelling on the user's card, else the one that the user last chose, else the earliest one. So a forged
 * message, or a reply to it, cannot change a known spelling.
 */
export function findAddressSpelling(correspondent: Correspondent, card: AddressCard | undefined): AddressSpelling {
  const { address, sent, fallback } = correspondent;
  if (card && !card.collected) return getSpellingOnCard(address, card);
  const findFirstMessage = (relations: number[]) =>
    relations.map((relation) => correspondent.getHistory(relation).first).find(Boolean);
  const message =
    sent.getLatest(MAX_RECENT_MESSAGES).findLast((candidate) => isChosenRecipient(correspondent, candidate)) ??
    findFirstMessage(card ? OUTGOING_RELATIONS : [...OUTGOING_RELATIONS, ...INCOMING_RELATIONS]);
  if (message) return omit(getContactInMessage(message, correspondent), ["name"]);
  return fallback?.writtenAddress
    ? { address, writtenAddress: fallback.writtenAddress }
    : getSpellingOnCard(address, card);
}
