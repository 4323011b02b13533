// Detects the cards that Thunderbird created automatically for recipients. The API flags neither them nor their book.

import { foldText } from "../engine/text/tokenizer.ts";
import type { AddressCard } from "../engine/types.ts";

/** Matches the name of Collected Addresses in the major locales. The list is model-written. */
const COLLECTED_BOOK_NAME_PATTERN = new RegExp(
  `^(?:${foldText(
    `collected addresses|gesammelte adressen|adresses collectées|direcciones (?:recopiladas|recolectadas)|
    indirizzi (?:collezionati|raccolti)|endereços (?:coletados|recolhidos)|verzamelde adressen|zebrane adresy|
    собранные адреса|記録用アドレス帳|收集到?的地址`,
  ).replace(/\n */g, "")})`,
);
/** Minimum count and minimum fraction of nameless cards for an address book to be classified as collected. */
const MIN_NAMELESS = { count: 5, fraction: 0.1 };

/**
 * Returns the id of Collected Addresses, by name or else by position. Thunderbird sorts it last at startup but appends
 * newer books after it, so `previousId` takes precedence over the position.
 */
export function findCollectedBookId(
  books: { id: string; name?: string }[],
  previousId: string | undefined,
): string | undefined {
  const candidates = books.slice(1);
  const nameMatch = candidates.findLast(({ name = "" }) => COLLECTED_BOOK_NAME_PATTERN.test(foldText(name)));
  return (nameMatch ?? candidates.find(({ id }) => id === previousId) ?? candidates.at(-1))?.id;
}

/** Whether `cards` indicate an address book that Thunderbird or a server fills automatically. */
export function isAutoCollectedBook(cards: AddressCard[]): boolean {
  const namelessCount = cards.filter((card) => card.name === "" && isCollectedCardCandidate(card)).length;
  return namelessCount >= Math.max(MIN_NAMELESS.count, MIN_NAMELESS.fraction * cards.length);
}

/** A collected card has exactly one address and no nickname. Any other card has been edited by the user. */
export function isCollectedCardCandidate({ addresses, nickname }: AddressCard): boolean {
  return addresses.length === 1 && nickname === "";
}
