// Thunderbird lists a never-opened folder as empty, and displaying the folder is the only way to make it load.

import { delay } from "es-toolkit";
import pTimeout from "p-timeout";
import { createSessionValue } from "../../../store/session-value.ts";
import { countMessages } from "./counts.ts";
import type { FolderState } from "./folder-state.ts";
import type { Folder } from "./plan.ts";

/** After this many attempts, one per session, an empty remote folder is accepted as empty. */
export const MAX_LOAD_ATTEMPTS = 3;

const CALL_TIMEOUT_MS = 20_000;

const shownThisSession = createSessionValue<string[]>("shownFolders");

/** Returns the number of sessions in which to force a load. Even a non-empty remote Sent listing may be incomplete. */
export function getMaxLoadAttempts({ remote, role }: Folder, state: FolderState, appearsEmpty: boolean): number {
  if (!remote || role === "trash") return 0;
  if (!appearsEmpty) return role === "sent" ? 1 : 0;
  if (role === "sent" || state.hasMail) return MAX_LOAD_ATTEMPTS;
  return role === "archive" ? 1 : 0;
}

/** For a folder without a summary, the mailTabs calls take effect and then reject. */
function ignoreResult(call: Promise<unknown>): Promise<unknown> {
  return pTimeout(call, { milliseconds: CALL_TIMEOUT_MS }).catch(() => {});
}

/** A new mail tab is always activated, so the user's tab is reactivated immediately, before the new tab has loaded. */
async function displayInTemporaryTab([first, ...others]: Folder[]): Promise<void> {
  const activeTabs = await messenger.tabs.query({ active: true, windowType: "normal" });
  let tabId: number | undefined;
  const restoreActiveTab = ({ id, type, windowId }: messenger.tabs.Tab): void => {
    if (type !== "mail" || tabId !== undefined) return;
    tabId = id;
    const activeTabId = activeTabs.find((tab) => tab.windowId === windowId)?.id;
    if (activeTabId !== undefined) void ignoreResult(messenger.tabs.update(activeTabId, { active: true }));
  };
  messenger.tabs.onCreated.addListener(restoreActiveTab);
  await ignoreResult(messenger.mailTabs.create({ displayedFolderId: first!.id }));
  messenger.tabs.onCreated.removeListener(restoreActiveTab);
  if (tabId === undefined) return;
  for (const { id } of others) await ignoreResult(messenger.mailTabs.update(tabId, { displayedFolderId: id }));
  // Loading continues after the tab is closed.
  await messenger.tabs.remove(tabId);
}

/**
 * Polls a folder that was just displayed, so that it keeps its position in the scan order. Returns whether it loaded.
 */
export async function waitForFolderLoad({ id, remote }: Folder): Promise<boolean> {
  for (let attempt = 0; attempt < 10; attempt++) {
    const total = await countMessages(id);
    if (remote ? total : total !== undefined) return true;
    await delay(150);
  }
  return false;
}

/** Displays each of `folders` at most once per session. Returns the folders that were displayed. */
export async function forceLoadFolders(folders: Folder[]): Promise<Folder[]> {
  if (folders.length === 0) return [];
  const shownIds = (await shownThisSession.get()) ?? [];
  const dueFolders = folders.filter(({ id, remote }) => !shownIds.includes(id) && (!remote || navigator.onLine));
  // With no main window, as after a start from a mailto: link, Thunderbird would open one.
  if (dueFolders.length === 0 || (await messenger.windows.getAll({ windowTypes: ["normal"] })).length === 0) return [];
  await shownThisSession.set([...shownIds, ...dueFolders.map(({ id }) => id)]);
  await displayInTemporaryTab(dueFolders).catch((error) =>
    console.warn("Displaying a folder to force its load failed.", error),
  );
  return dueFolders;
}
