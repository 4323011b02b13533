// With ranked autocomplete, Thunderbird's own address book search is off and these rows are the whole list.
import pTimeout from "p-timeout";
import { createCardOnlyEvidence } from "../../../engine/autocomplete/evidence.ts";
import { type AddressBook, type AutocompleteRow, buildAutocompleteRows } from "../../../engine/autocomplete/rows.ts";
import { getSearchTexts } from "../../../engine/contacts/lookup/card-search.ts";
import { isAtDomain } from "../../../mail/email-address.ts";
import { isSmallDraft } from "../../../messages/compose.ts";
import type { Preferences } from "../../../store/preferences.ts";
import type { Services } from "../current-draft.ts";
import { type DraftHeader, toDraft, toHeader } from "../draft.ts";
import { getListCards } from "../mailing-lists.ts";
import type { ComposeWindow } from "../window/compose-window.ts";
import {
  createEchoRows,
  createGroupRows,
  hasDirectory,
  isEnterable,
  type ProviderRow,
  toRecipientRow,
} from "./provider-book.ts";

/** Maximum wait for the index, after which the cards alone answer. */
export const INDEX_TIMEOUT_MS = 300;

/** If earlier text may have become a pill since the last poll, a small draft is read again. */
async function readHeader(window: ComposeWindow | undefined): Promise<DraftHeader | undefined> {
  const [cached, state] = await Promise.all([window?.getCachedSnapshot(), window?.memory.get()]);
  const isStale = state?.typed?.replacesEarlierText && cached && isSmallDraft(cached.summary);
  return (isStale ? await window?.read() : cached)?.header;
}

/** Without `window`, the text comes from another field, such as an event's attendees, and has no draft. */
async function loadRanker(
  text: string,
  window: ComposeWindow | undefined,
  { advisors }: Services,
): Promise<(book: AddressBook) => AutocompleteRow[]> {
  const [advisor, { own }, header, state] = await Promise.all([
    advisors.getAdvisor(),
    advisors.getKnowledge(),
    readHeader(window),
    window?.memory.get(),
  ]);
  const { body = { text: "" }, dismissed = [] } = window?.editorState ?? {};
  const context = { body, dismissed, initial: state?.initial ?? [], own, typed: text };
  const draft = toDraft(header ?? toHeader({ from: own[0] }, {}, []), context);
  return (book) => advisor.getAutocompleteRows(draft, Date.now(), book);
}

function rankCardsAlone(text: string, book: AddressBook, preferences: Preferences): AutocompleteRow[] {
  const { absences, bounces, blocked, blockedDomains } = preferences;
  const isUnsafe = (address: string): boolean =>
    Object.hasOwn(bounces, address) ||
    absences[address]?.hasLeft ||
    blocked.includes(address) ||
    blockedDomains.some((domain) => isAtDomain(address, domain));
  return buildAutocompleteRows(text, book, createCardOnlyEvidence(isUnsafe, preferences.names));
}

function logFailure(error: unknown): undefined {
  console.warn("Autocomplete is answering without some of its data.", error);
}

/** Does the work that the first search would otherwise wait for. */
export async function preloadRankedRows({ advisors, getPreferences }: Services): Promise<void> {
  if (!(await getPreferences()).rankedAutocomplete) return;
  const [cards] = await Promise.all([advisors.getAllCards(), getListCards()]);
  getSearchTexts(cards);
}

/** `widthPx` is the width of `window`. A field in another window holds one address, and so gets no group row. */
export async function getRankedRows(
  text: string,
  window: ComposeWindow | undefined,
  services: Services,
  widthPx = 0,
): Promise<ProviderRow[]> {
  const [rankRows, cards, lists = [], isBesideDirectory, preferences] = await Promise.all([
    pTimeout(loadRanker(text, window, services), { milliseconds: INDEX_TIMEOUT_MS, message: false }).catch(logFailure),
    services.advisors.getAllCards(),
    getListCards().catch(logFailure),
    hasDirectory(),
    services.getPreferences(),
  ]);
  const book = { cards, lists, hasDirectory: isBesideDirectory };
  let rows: AutocompleteRow[] | undefined;
  try {
    rows = rankRows?.(book);
  } catch (error) {
    logFailure(error);
  }
  rows ??= rankCardsAlone(text, book, preferences);

  const isList = ([contact]: AutocompleteRow): boolean =>
    lists.some(({ name, addresses }) => name === contact?.name && addresses[0] === contact.address);
  const toProviderRows = (row: AutocompleteRow): ProviderRow[] => {
    if (row.length === 0) return createEchoRows(text);
    // Thunderbird recognises a list by its exact name.
    if (isList(row)) return row;
    if (!row.every(isEnterable)) return [];
    return row.length === 1 ? [toRecipientRow(row)] : createGroupRows(row, widthPx);
  };
  const providerRows = rows.map(toProviderRows);
  // Only the first row is safe to take unseen.
  return providerRows[0]?.length ? providerRows.flat() : [];
}
