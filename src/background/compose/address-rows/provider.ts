// An address book provider is the only API that receives the text typed in an address row.
import pTimeout from "p-timeout";
import { t } from "../../../i18n.ts";
import { ignoreMissingReceiver } from "../../../messages/channel.ts";
import { scriptChannel } from "../../../messages/compose.ts";
import type { Services } from "../current-draft.ts";
import { getComposeWindow } from "../window/windows.ts";
import { interceptSearch } from "./completion-check.ts";
import { getDefaultRows } from "./default-rows.ts";
import { PROVIDER_ID, type ProviderRow, toVCard } from "./provider-book.ts";
import { getRankedRows } from "./ranked-rows.ts";

/** Thunderbird shows its own matches meanwhile, but a comma does not complete one until every book has answered. */
const SEARCH_TIMEOUT_MS = 1000;
const RANKED_NOTIFY_DELAY_MS = 20;

let pendingSearches: Promise<void> = Promise.resolve();

/** Call at the top level of the background script. */
export function watchAddressRows(services: Services): void {
  messenger.addressBooks.provider.onSearchRequest.addListener(
    async (_book, text = "", query) => {
      // Only a search in Thunderbird's Address Book has a query.
      if (query) return { results: [], isCompleteResult: true };
      // After a wake-up, this loads the index during the round trips that precede the ranking.
      void services.advisors.getAdvisor();
      const rows = handleSearch(text, services);
      // Resolves to undefined, or the promise chain would retain the results of all earlier searches.
      pendingSearches = Promise.allSettled([pendingSearches, rows]).then(() => {});
      return { results: (await rows).map(toVCard), isCompleteResult: false };
    },
    { id: PROVIDER_ID, addressBookName: t("barAddressBook"), isSecure: true },
  );
}

/** Resolves once all text that Thunderbird has reported is recorded. */
export function waitForTypedText(): Promise<void> {
  return pendingSearches;
}

/** Records `text` for the focused compose window, and returns the autocomplete rows. */
async function handleSearch(text: string, services: Services): Promise<ProviderRow[]> {
  const [tab] = await messenger.tabs.query({ lastFocusedWindow: true, type: "messageCompose" });
  if (await interceptSearch(tab?.id, text)) return [];
  const window = tab && getComposeWindow(tab.id!);
  window?.memory.update(({ typed }) => ({
    typed: {
      text,
      isWhole: false,
      replacesEarlierText: typed && !(text.startsWith(typed.text) && text !== typed.text),
    },
  }));
  const notifyScript = () =>
    window && scriptChannel.callTab(window.tabId, "onAddressTyped").catch(ignoreMissingReceiver);

  let rows: ProviderRow[];
  if ((await services.getPreferences()).rankedAutocomplete) {
    // The script's requests would compete with the rows, so it is told after they are on their way.
    rows = await getRankedRows(text, window, services, tab?.width).finally(() =>
      setTimeout(notifyScript, RANKED_NOTIFY_DELAY_MS),
    );
  } else {
    notifyScript();
    const options = { milliseconds: SEARCH_TIMEOUT_MS, message: false } as const;
    rows = (window && (await pTimeout(getDefaultRows(text, services.advisors), options))) ?? [];
  }
  if (rows.length === 0) return [];
  window?.memory.update(({ typed }) => (typed?.text === text ? { typed: { ...typed, isWhole: true } } : {}));
  return rows;
}
