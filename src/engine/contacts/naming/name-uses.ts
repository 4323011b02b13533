// Collects the display names of one address from its cards and messages.
import { compact } from "es-toolkit";
import { type Correspondent, getNameInMessage } from "../../index/graph.ts";
import { type ParsedName, parseName } from "../../text/name-parser.ts";
import type { AddressCard } from "../../types.ts";
import { getFirstSentDate, isChosenRecipient } from "../verification.ts";

export const MAX_RECENT_MESSAGES = 12;

/** A display name, and the evidence for it. */
export interface NameUse {
  naming: ParsedName;
  /** It is on a card, the first sent message or one that the user addressed, so no sender introduced it later. */
  isEstablished: boolean;
  isOnUserCard: boolean;
  /** The address has it in From of a recent message. */
  isSenderName: boolean;
  /** The date of the first examined sent message with it, or Infinity. Dates of received messages can be forged. */
  firstSentDate: number;
}

/**
 * Returns `label`, and for an address with a card or a sent message also the names on `cards`, in its first messages,
 * and in its `MAX_RECENT_MESSAGES` latest messages of each direction.
 */
export function collectNameUses(
  correspondent: Correspondent,
  label: ParsedName,
  cards: readonly AddressCard[],
): NameUse[] {
  const { address, sent, received } = correspondent;
  const uses = new Map<string, NameUse>();
  function getUse(name: string): NameUse {
    if (!uses.has(name)) {
      const naming = name === label.name ? label : parseName({ address, name });
      uses.set(name, {
        naming,
        isEstablished: false,
        isOnUserCard: false,
        isSenderName: false,
        firstSentDate: Infinity,
      });
    }
    return uses.get(name)!;
  }

  const labelUse = getUse(label.name);
  if (sent.size + cards.length === 0) return [labelUse];
  for (const { name, collected } of cards) {
    const use = getUse(name);
    use.isEstablished = true;
    use.isOnUserCard ||= !collected;
  }
  for (const message of compact([...sent.getLatest(MAX_RECENT_MESSAGES).reverse(), sent.first])) {
    const use = getUse(getNameInMessage(message, correspondent));
    use.isEstablished ||= message === sent.first || isChosenRecipient(correspondent, message);
    use.firstSentDate = message.date;
  }
  for (const message of received.getLatest(MAX_RECENT_MESSAGES).reverse())
    getUse(getNameInMessage(message, correspondent)).isSenderName = true;
  // If the user's first message had no name, the name from before it is needed to recognise a move.
  if (received.first && received.first.date <= getFirstSentDate(correspondent))
    getUse(getNameInMessage(received.first, correspondent));
  return [...uses.values()].filter((use) => use === labelUse || use.naming.name !== "");
}
