// Thunderbird lists an address book synchronously, which blocks its UI for about 1 s per 5,000 cards. So names and
// addresses are cached and updated per contact event, and large address books are rarely listed.
import { compact, debounce, once, union } from "es-toolkit";
import pLimit from "p-limit";
import { DAY } from "../engine/time.ts";
import type { AddressCard } from "../engine/types.ts";
import { readFlags } from "../store/flags.ts";
import { findCollectedBookId, isAutoCollectedBook, isCollectedCardCandidate } from "./collected-addresses.ts";
import { parseVCard } from "./vcard.ts";

/** Keyed by `<book id>/<contact id>`, because a copied contact keeps its id. */
type CardsByKey = Map<string, AddressCard>;
type ContactNode = { id: string; parentId?: string; vCard?: string };

/** Persisted in storage.local, so the field names are part of the stored format. */
interface CardCache {
  listedAt: number;
  /** Whether the user has erased all data. The cache then stays empty. */
  erased: boolean;
  cards: CardsByKey;
  /** The id of Collected Addresses. Absent from a cache written by release 1.0.0. */
  collectedBook?: string | undefined;
  /** The ids of other address books that are classified as automatically collected. */
  alsoCollecting?: string[];
  /** The ids of the address books that had no contact when they were listed, and whose listing may thus be stale. */
  emptyBooks?: string[] | undefined;
  /** The ids of the address books that are read with `queryContacts`. */
  queriedBooks?: string[] | undefined;
}

export interface AddressBooks {
  /** Rejects if there is no copy and the books cannot be listed. */
  getCards(): Promise<AddressCard[]>;
  /** Like `getCards`, but after all data was erased it lists the books into memory. The array is replaced on a change. */
  getAllCards(): Promise<readonly AddressCard[]>;
  /** Never rejects. */
  rebuildCache(): Promise<void>;
  /** Rebuilds the cache if an empty address book has been filled without an event. Never rejects. */
  reloadEmptyBooks(): Promise<void>;
}

const STORAGE_KEY = "cards";
/** A synchronisation fires one event per contact, so saving and notifying are debounced. */
const SAVE_DEBOUNCE_MS = 100;
/** At startup, the cache is rebuilt to pick up missed changes: always up to this card count, and otherwise weekly. */
const MAX_SMALL_CACHE_CARDS = 500;
const MAX_CACHE_AGE_MS = 7 * DAY;

function parseContactCard(contact: ContactNode): AddressCard | undefined {
  try {
    return parseVCard(contact.vCard ?? "");
  } catch (error) {
    console.warn("Failed to parse a contact's vCard.", error);
    return undefined;
  }
}

function setCard(cache: CardCache, { id, parentId = "" }: ContactNode, card: AddressCard | undefined): void {
  const key = `${parentId}/${id}`;
  const isCollectedBook = parentId === cache.collectedBook || cache.alsoCollecting?.includes(parentId);
  cache.cards.delete(key);
  if (card)
    cache.cards.set(key, isCollectedBook && isCollectedCardCandidate(card) ? { ...card, collected: true } : card);
}

/** Excludes remote address books, such as LDAP, because listing them uses the network. */
async function listLocalBooks(): Promise<{ id: string; name?: string }[]> {
  return (await messenger.addressBooks.list()).filter(({ remote }) => !remote);
}

/**
 * On Thunderbird 140, the first sync of a CardDAV book fires no event, and `contacts.list` misses its cards until a
 * restart if it was called before. A query reads the book itself.
 */
function queryContacts(parentId: string): Promise<ContactNode[]> {
  return messenger.addressBooks.contacts.query({ parentId, searchString: "@" });
}

/** Moves the empty books that have been filled without events to `queriedBooks`. Returns true if there is one. */
async function detectStaleBooks(cache: CardCache): Promise<boolean> {
  const staleBooks: string[] = [];
  for (const id of cache.emptyBooks ?? []) {
    // The book may have been deleted.
    const contacts = await queryContacts(id).catch(() => []);
    if (contacts.length === 0) continue;
    cache.emptyBooks = cache.emptyBooks?.filter((book) => book !== id);
    if (contacts.length > (await messenger.addressBooks.contacts.list(id)).length) staleBooks.push(id);
  }
  cache.queriedBooks = union(cache.queriedBooks ?? [], staleBooks);
  return staleBooks.length > 0;
}

async function populateCache(cache: CardCache): Promise<void> {
  const books = await listLocalBooks();
  cache.collectedBook = findCollectedBookId(books, cache.collectedBook);
  for (const { id } of books) {
    const isQueried = cache.queriedBooks?.includes(id);
    const contacts = await (isQueried ? queryContacts(id) : messenger.addressBooks.contacts.list(id)).catch((error) => {
      console.warn("Failed to list the contacts of an address book.", error);
      return [];
    });
    if (contacts.length === 0) cache.emptyBooks = [...(cache.emptyBooks ?? []), id];
    const cards = contacts.map(parseContactCard);
    if (isAutoCollectedBook(compact(cards))) cache.alsoCollecting = [...(cache.alsoCollecting ?? []), id];
    for (const [index, contact] of contacts.entries()) setCard(cache, contact, cards[index]);
  }
}

/** Stores one JSON string, which crosses Thunderbird's process boundary much faster than thousands of objects. */
function saveCache(cache: CardCache): Promise<void> {
  return messenger.storage.local.set({ [STORAGE_KEY]: JSON.stringify({ ...cache, cards: [...cache.cards] }) });
}

async function loadCache(): Promise<CardCache | undefined> {
  const { [STORAGE_KEY]: text } = await messenger.storage.local.get(STORAGE_KEY);
  const saved = text && JSON.parse(text);
  return saved && { ...saved, cards: new Map(saved.cards) };
}

/** Keeps a cache of the local address books up to date. Call at the top level of the background script. */
export function watchAddressBooks(onChange: () => void): AddressBooks {
  let cache: CardCache | undefined;
  const ensureLoaded = once(() => loadCache().then((saved) => (cache = saved), console.warn));
  const queue = pLimit(1);
  let allCards: Promise<AddressCard[]> | undefined;
  const schedulePublish = debounce(() => enqueueTask(publishCache), SAVE_DEBOUNCE_MS);

  /** Serializes cache updates in event order. Reads use the previous cache until an update completes. */
  async function enqueueTask(task: () => unknown): Promise<void> {
    await queue(() => ensureLoaded().then(task)).catch((error) => {
      console.warn("Failed to update the address book cache.", error);
    });
  }

  async function publishCache(): Promise<void> {
    allCards = undefined;
    onChange();
    if (cache) await saveCache(cache);
  }

  async function rebuildCache(collectedBook = cache?.collectedBook): Promise<void> {
    const { indexErased: erased } = await readFlags();
    if (cache) await detectStaleBooks(cache);
    const newCache: CardCache = {
      listedAt: Date.now(),
      erased,
      cards: new Map(),
      collectedBook,
      queriedBooks: cache?.queriedBooks,
    };
    if (!erased) await populateCache(newCache);
    cache = newCache;
    await publishCache();
  }

  function updateCache(applyChange: (current: CardCache) => void): void {
    void enqueueTask(() => {
      if (!cache) return rebuildCache();
      allCards = undefined;
      if (cache.erased) return;
      applyChange(cache);
      schedulePublish();
    });
  }

  /**
   * The address books are guaranteed to be in Thunderbird's sort order only at startup, so the id of Collected
   * Addresses is detected again here.
   */
  async function refreshAtStartup(): Promise<void> {
    const collectedBook = findCollectedBookId(await listLocalBooks(), undefined);
    const isCurrent =
      cache !== undefined &&
      cache.collectedBook === collectedBook &&
      cache.cards.size > MAX_SMALL_CACHE_CARDS &&
      Date.now() - cache.listedAt <= MAX_CACHE_AGE_MS;
    if (!isCurrent) await rebuildCache(collectedBook);
  }

  const scheduleRebuild = () => enqueueTask(() => rebuildCache());
  const { contacts } = messenger.addressBooks;
  contacts.onCreated.addListener((contact) =>
    updateCache((current) => setCard(current, contact, parseContactCard(contact))),
  );
  contacts.onUpdated.addListener((contact) =>
    updateCache((current) => setCard(current, contact, parseContactCard(contact))),
  );
  contacts.onDeleted.addListener((book, id) => updateCache(({ cards }) => cards.delete(`${book}/${id}`)));
  // Only newer Thunderbird versions have this event. An import fires it instead of onCreated.
  contacts.onManyCreated?.addListener(scheduleRebuild);
  messenger.addressBooks.onCreated.addListener(scheduleRebuild);
  messenger.addressBooks.onDeleted.addListener(scheduleRebuild);
  messenger.runtime.onInstalled.addListener(scheduleRebuild);
  messenger.runtime.onStartup.addListener(() => enqueueTask(refreshAtStartup));

  async function getCards(): Promise<AddressCard[]> {
    await ensureLoaded();
    if (!cache) await enqueueTask(() => cache ?? rebuildCache());
    if (!cache) throw new Error("The address books could not be listed.");
    return [...cache.cards.values()];
  }

  async function loadAllCards(): Promise<AddressCard[]> {
    const cards = await getCards().catch(() => undefined);
    if (cards && !cache?.erased) return cards;
    const transient: CardCache = { listedAt: Date.now(), erased: false, cards: new Map() };
    await populateCache(transient);
    return [...transient.cards.values()];
  }

  async function reloadEmptyBooks(): Promise<void> {
    if (cache && (await detectStaleBooks(cache))) await rebuildCache();
  }

  return {
    getCards,
    getAllCards() {
      allCards ??= loadAllCards().catch((error) => {
        allCards = undefined;
        throw error;
      });
      return allCards;
    },
    rebuildCache: scheduleRebuild,
    reloadEmptyBooks: () => enqueueTask(reloadEmptyBooks),
  };
}
