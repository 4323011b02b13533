import { pick } from "es-toolkit";
import pTimeout from "p-timeout";
import { Advisor } from "../engine/advisor.ts";
import type { MailIndex } from "../engine/index/mail-index.ts";
import type { AddressCard, Knowledge } from "../engine/types.ts";
import { normalizeAddress } from "../mail/address.ts";
import { applyManagedPolicy, readManagedPolicy } from "../store/managed-policy.ts";
import { DEFAULT_PREFERENCES, onPreferencesChanged, type Preferences, readPreferences } from "../store/preferences.ts";
import { watchAddressBooks } from "./address-books.ts";
import type { IndexService } from "./sync/types.ts";

/** Combines the index with identities, address books, preferences and the managed policy. Only `getAllCards` can reject. */
export interface Advisors {
  getAdvisor(): Promise<Advisor>;
  getKnowledge(): Promise<Knowledge>;
  /** Rebuilds the address book cache or, after "delete all data", clears it. */
  reloadAddressBooks(): Promise<void>;
  reloadEmptyAddressBooks(): Promise<void>;
  /** Returns every card, without waiting for the index, and whatever the user has forgotten or erased. */
  getAllCards(): Promise<readonly AddressCard[]>;
  /** Calls `listener` when identities, address books or preferences change. Returns an unsubscribe function. */
  onChange(listener: () => void): () => void;
}

/** After this timeout, suggestions are computed without the address books, and refreshed once those have loaded. */
const CARDS_TIMEOUT_MS = 250;
/** Preference keys that are passed to the engine. */
const ENGINE_PREFERENCE_KEYS = [
  "blocked",
  "blockedDomains",
  "bounces",
  "absences",
  "names",
  "ownDomains",
  "keepApart",
  "joins",
  "splits",
  "waivers",
  "mutedWarnings",
  "alwaysAsk",
  "stopOnHints",
] as const;
const KNOWLEDGE_PREFERENCE_KEYS: (keyof Preferences)[] = [...ENGINE_PREFERENCE_KEYS, "forgotten", "sendCheck"];

async function getOwnAddresses(): Promise<string[]> {
  const identities = await messenger.identities.list();
  return [...new Set(identities.flatMap(({ email }) => (email ? [normalizeAddress(email)] : [])))];
}

/**
 * Filters out the addresses in `forgotten` that have no newer message in `index`. Thunderbird adds every recipient to
 * Collected Addresses, so their cards would otherwise be suggested again.
 */
function excludeForgotten(cards: AddressCard[], forgotten: Preferences["forgotten"], index: MailIndex): AddressCard[] {
  const isIncluded = (address: string) =>
    !Object.hasOwn(forgotten, address) || (index.getCorrespondent(address)?.lastDate ?? 0) > forgotten[address]!;
  return cards
    .map((card) => ({ ...card, addresses: card.addresses.filter(isIncluded) }))
    .filter((card) => card.addresses.length > 0);
}

/** Call at the top level of the background script. */
export function createAdvisors(indexService: Pick<IndexService, "getIndex">): Advisors {
  const listeners = new Set<() => void>();
  let cachedKnowledge: Promise<Knowledge> | undefined;
  let cachedAdvisor: { index: MailIndex; knowledge: Knowledge; advisor: Advisor } | undefined;

  function notifyListeners(): void {
    for (const listener of listeners) queueMicrotask(listener);
  }

  function invalidateKnowledge(): void {
    cachedKnowledge = undefined;
    notifyListeners();
  }

  /** Returns an error handler that yields `fallback` and invalidates the cache, so the next caller retries. */
  function createFallbackHandler<T>(fallback: T): (error: unknown) => T {
    return (error) => {
      console.warn("Failed to read identities, address cards or preferences.", error);
      cachedKnowledge = undefined;
      return fallback;
    };
  }

  const books = watchAddressBooks(invalidateKnowledge);

  function getCardsWithTimeout(): Promise<AddressCard[]> {
    const cards = books.getCards().catch(createFallbackHandler<AddressCard[]>([]));
    function onTimeout(): AddressCard[] {
      void cards.then(invalidateKnowledge);
      return [];
    }
    return pTimeout(cards, { milliseconds: CARDS_TIMEOUT_MS, fallback: onTimeout });
  }

  async function loadKnowledge(): Promise<Knowledge> {
    const [index, own, cards, preferences, policy] = await Promise.all([
      indexService.getIndex(),
      getOwnAddresses().catch(createFallbackHandler<string[]>([])),
      getCardsWithTimeout(),
      readPreferences().catch(createFallbackHandler(DEFAULT_PREFERENCES)),
      readManagedPolicy(),
    ]);
    return {
      own,
      cards: excludeForgotten(cards, preferences.forgotten, index),
      ...pick(applyManagedPolicy(preferences, policy), [...ENGINE_PREFERENCE_KEYS, "lockedWarnings"]),
    };
  }

  function getKnowledge(): Promise<Knowledge> {
    cachedKnowledge ??= loadKnowledge();
    return cachedKnowledge;
  }

  // Starts the lookup before the event that woke the background is dispatched.
  void readManagedPolicy();
  messenger.identities.onCreated.addListener(invalidateKnowledge);
  messenger.identities.onUpdated.addListener(invalidateKnowledge);
  messenger.identities.onDeleted.addListener(invalidateKnowledge);
  messenger.accounts.onDeleted.addListener(invalidateKnowledge);
  onPreferencesChanged((changed) =>
    changed.some((key) => KNOWLEDGE_PREFERENCE_KEYS.includes(key)) ? invalidateKnowledge() : notifyListeners(),
  );

  return {
    getKnowledge,
    reloadAddressBooks: books.rebuildCache,
    reloadEmptyAddressBooks: books.reloadEmptyBooks,
    getAllCards: books.getAllCards,
    async getAdvisor() {
      const [index, latestKnowledge] = await Promise.all([indexService.getIndex(), getKnowledge()]);
      if (cachedAdvisor?.index !== index || cachedAdvisor.knowledge !== latestKnowledge) {
        cachedAdvisor = { index, knowledge: latestKnowledge, advisor: new Advisor(index, latestKnowledge) };
      }
      return cachedAdvisor.advisor;
    },
    onChange(listener) {
      listeners.add(listener);
      return () => listeners.delete(listener);
    },
  };
}
