// Searches address cards and lists as Thunderbird's own autocomplete does: each typed word must be a substring of a field.

import { toDisplayAddress } from "../../../mail/address.ts";
import type { Contact } from "../../../mail/types.ts";
import { foldText } from "../../text/tokenizer.ts";
import type { AddressCard } from "../../types.ts";
import { getSpellingOnCard } from "../address-spelling.ts";

/** In ascending order of strength. */
export const MatchQuality = { insideWord: 0, wordStart: 1, nickname: 2 } as const;
export type MatchQuality = (typeof MatchQuality)[keyof typeof MatchQuality];

export interface CardMatch extends Contact {
  card: AddressCard;
  quality: MatchQuality;
}

/** Must never occur in a query word, so that no word matches across two fields. */
const FIELD_SEPARATOR = "\n";
const WORD_CHARACTER = /[\p{L}\p{N}]/u;

const searchTextsByCards = new WeakMap<readonly AddressCard[], string[]>();

/** Computed once for each array. Call it ahead of a search to take that time off the first keystroke. */
export function getSearchTexts(cards: readonly AddressCard[]): string[] {
  if (!searchTextsByCards.has(cards)) {
    const toSearchText = ({ name, otherNames = "", nickname, addresses }: AddressCard): string =>
      foldText([name, otherNames, nickname, ...addresses.map(toDisplayAddress)].join(FIELD_SEPARATOR));
    searchTextsByCards.set(cards, cards.map(toSearchText));
  }
  return searchTextsByCards.get(cards)!;
}

function hasWordStart(text: string, word: string): boolean {
  for (let offset = text.indexOf(word); offset >= 0; offset = text.indexOf(word, offset + 1)) {
    if (!WORD_CHARACTER.test(text.charAt(offset - 1))) return true;
  }
  return false;
}

function hasNickname({ nickname }: AddressCard, query: string): boolean {
  return nickname !== "" && ` ${foldText(nickname)} `.includes(` ${query} `);
}

/**
 * Returns one match for each address of each matching card, in the order of `cards`. Case and accents are ignored. From
 * `limit` matches on, only exact nicknames are added.
 */
export function searchCards(cards: readonly AddressCard[], typed: string, limit = Infinity): CardMatch[] {
  const query = foldText(typed).trim();
  const words = query.match(/[^\s,;"<>]+/g);
  if (!words) return [];
  const matches: CardMatch[] = [];
  const texts = getSearchTexts(cards);
  for (let index = 0; index < cards.length; index++) {
    const card = cards[index]!;
    if (matches.length >= limit && (card.nickname === "" || !hasNickname(card, query))) continue;
    const text = texts[index]!;
    if (!words.every((word) => text.includes(word))) continue;
    const isAtWordStart = words.every((word) => hasWordStart(text, word));
    const quality = MatchQuality[hasNickname(card, query) ? "nickname" : isAtWordStart ? "wordStart" : "insideWord"];
    for (const address of card.addresses)
      matches.push({ ...getSpellingOnCard(address, card), name: card.name, card, quality });
  }
  return matches;
}
