import { throttle } from "es-toolkit";
import { ignoreMissingReceiver } from "../../messages/channel.ts";
import { backgroundChannel, scriptChannel } from "../../messages/compose.ts";
import { readEffectivePreferences } from "../../store/managed-policy.ts";
import { onPreferencesChanged, type Preferences } from "../../store/preferences.ts";
import type { Advisors } from "../advisors.ts";
import type { Sync } from "../sync/start.ts";
import { watchAddressRows } from "./address-rows/provider.ts";
import { preloadRankedRows } from "./address-rows/ranked-rows.ts";
import { BlankAdviceWriter } from "./blank-advice.ts";
import type { Services } from "./current-draft.ts";
import { startKeepAlive } from "./keep-alive.ts";
import { watchMailingLists } from "./mailing-lists.ts";
import { createRequestHandlers } from "./requests.ts";
import { registerScript } from "./script.ts";
import { registerSendListeners } from "./sending.ts";
import { startToolbarButton } from "./toolbar.ts";
import { deferUpdates } from "./updates.ts";
import { getComposeTabIds } from "./window/tab-ids.ts";
import { disposeWindow, getComposeWindow } from "./window/windows.ts";

/** Minimum interval between chip refreshes during indexing. */
const INDEX_REFRESH_INTERVAL_MS = 1000;

/** Call at the top level of the background script. */
export function startComposeService(sync: Sync, advisors: Advisors): void {
  const services: Services = {
    advisors,
    getPreferences: createPreferencesCache(),
    isIndexAvailable: () => sync.indexService.isAvailable(),
  };
  registerSendListeners(services, sync);
  watchComposeWindows(advisors, services);
  watchAddressRows(services);
  watchMailingLists();
  startToolbarButton(services);
  deferUpdates();

  const blankAdvice = new BlankAdviceWriter(services);
  for (const source of [advisors, sync.indexService]) source.onChange(() => blankAdvice.invalidateAdvice());
  backgroundChannel.listen(({ tab }) =>
    tab?.type === "messageCompose"
      ? createRequestHandlers(getComposeWindow(tab.id!), services, sync, blankAdvice)
      : undefined,
  );
  messenger.commands.onCommand.addListener((command, tab) => {
    if (tab.type === "messageCompose") runCommand(command, tab.id!).catch(ignoreMissingReceiver);
  });
  advisors.onChange(refreshAllWindows);
  sync.indexService.onChange(throttle(refreshAllWindows, INDEX_REFRESH_INTERVAL_MS));
  registerScript().catch(console.error);
}

function runCommand(command: string, tabId: number): Promise<void> {
  if (command === "focus-bar") return scriptChannel.callTab(tabId, "focusBar");
  const target = command === "add-group" ? "group" : Number(command.replace("add-", "")) - 1;
  return scriptChannel.callTab(tabId, "runShortcut", target);
}

function watchComposeWindows(advisors: Advisors, services: Services): void {
  const notifyHeaderChanged = (tabId: number) =>
    void scriptChannel.callTab(tabId, "onHeaderChanged").catch(ignoreMissingReceiver);
  const keepAlive = startKeepAlive();
  function onWindowOpened(tabId: number): void {
    keepAlive();
    getComposeWindow(tabId).dispatchEvent("seenIdle");
    notifyHeaderChanged(tabId);
    // Preloads the index while Thunderbird builds the window.
    void advisors.getAdvisor();
    void advisors.reloadEmptyAddressBooks();
    preloadRankedRows(services).catch(console.warn);
  }

  messenger.tabs.onCreated.addListener(({ id, type }) => {
    if (type === "messageCompose") onWindowOpened(id!);
  });
  // A `mailto:` launch opens a window before the listeners exist. A send from it would have been reported.
  messenger.runtime.onStartup.addListener(async () => (await getComposeTabIds()).forEach(onWindowOpened));
  messenger.tabs.onRemoved.addListener((tabId) => void disposeWindow(tabId).catch(console.warn));
  messenger.compose.onIdentityChanged.addListener(({ id }) => notifyHeaderChanged(id!));
  for (const event of [messenger.compose.onAttachmentAdded, messenger.compose.onAttachmentRemoved]) {
    event.addListener(({ id }: messenger.tabs.Tab) => {
      getComposeWindow(id!).invalidateAttachments();
      notifyHeaderChanged(id!);
    });
  }
  // The state changes with the first valid recipient, also in a draft that is too large to be polled.
  messenger.compose.onComposeStateChanged.addListener(({ id }) => notifyHeaderChanged(id!));
}

/** Caches the preferences, because advice is requested at every typing pause and must not wait for storage. */
function createPreferencesCache(): () => Promise<Preferences> {
  let cachedPreferences: Promise<Preferences> | undefined;
  onPreferencesChanged(() => {
    cachedPreferences = undefined;
  });
  return () => {
    cachedPreferences ??= readEffectivePreferences().catch((error) => {
      cachedPreferences = undefined;
      throw error;
    });
    return cachedPreferences;
  };
}

async function refreshAllWindows(): Promise<void> {
  for (const tabId of await getComposeTabIds())
    scriptChannel.callTab(tabId, "onDataChanged").catch(ignoreMissingReceiver);
}
