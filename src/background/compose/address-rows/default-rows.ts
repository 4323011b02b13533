// The rows that Addressee adds to Thunderbird's own autocomplete list. They are listed below local address book matches
// and above directory matches. Enter accepts the first row, even before it is visible.
import { searchCards } from "../../../engine/contacts/lookup/card-search.ts";
import type { Services } from "../current-draft.ts";
import { getListCards } from "../mailing-lists.ts";
import { isAddress } from "../window/typed-text.ts";
import { createEchoRows, hasDirectory, isEnterable, type ProviderRow, toRecipientRow } from "./provider-book.ts";

const COMPLETE_ADDRESS = /\S@\S+\.\S/;

export async function getDefaultRows(text: string, advisors: Services["advisors"]): Promise<ProviderRow[]> {
  // Thunderbird would replace a complete address with the first row, and any row would take Enter from a directory.
  if (COMPLETE_ADDRESS.test(text) || (await hasDirectory())) return [];
  const [advisor, { cards }] = await Promise.all([advisors.getAdvisor(), advisors.getKnowledge()]);
  const contacts = advisor.completeAddress(text.trim(), Date.now()).filter(isEnterable);
  if (contacts.length > 0 || isAddress(text)) return contacts.map((contact) => toRecipientRow([contact]));
  // A row that echoes `text` adds no recipient, but is needed twice. While a card matches, Thunderbird reports further
  // input only to providers that returned a row. And only text with a row becomes a pill on blur, which identifies the
  // target field for a chip.
  const hasLocalMatch = [cards, await getListCards()].some((book) => searchCards(book, text).length > 0);
  return hasLocalMatch || advisor.hasMatch(text.trim()) ? createEchoRows(text) : [];
}
