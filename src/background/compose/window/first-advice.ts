// The first stage of the background. Its imports must stay small, because it runs while background.js is compiled.
import type { ComposeSandbox } from "../../../messages/compose.ts";
import { type SavedAdvice, savedAdvice } from "../../../store/saved-advice.ts";
import { insertEditorCss } from "../script.ts";
import { getHeaderKey } from "./header-key.ts";
import { getTabIdsWithState } from "./state-store.ts";
import { getComposeTabIds } from "./tab-ids.ts";

/** Passes the saved advice to each window that opened while the background was suspended, if its header matches. */
export async function showSavedAdvice(): Promise<void> {
  const [saved, tabIds, tabIdsWithState] = await Promise.all([
    savedAdvice.get(),
    getComposeTabIds(),
    getTabIdsWithState(),
  ]);
  if (!saved) return;
  // These windows may be sending, and must then not be read (see phase.ts). No other has passed `onBeforeSend`.
  const excludedTabIds = [...saved.earlierTabIds, ...tabIdsWithState];
  const newTabIds = tabIds.filter((tabId) => !excludedTabIds.includes(tabId));
  await Promise.all(newTabIds.map((tabId) => showInWindow(tabId, saved)));
}

async function showInWindow(tabId: number, { headerKey, advice, body }: SavedAdvice): Promise<void> {
  const [details, attachments] = await Promise.all([
    messenger.compose.getComposeDetails(tabId),
    messenger.compose.listAttachments(tabId),
    insertEditorCss(tabId),
  ]);
  if (attachments.length > 0 || getHeaderKey(details) !== headerKey) return;
  // Thunderbird holds back `tabs.sendMessage` until the whole background has loaded.
  await messenger.scripting.executeScript({ target: { tabId }, func: storeInSandbox, args: [{ advice, body }] });
}

/** Is serialized and runs in the editor, before or after the compose script, so it cannot use this module's scope. */
function storeInSandbox(saved: ComposeSandbox["savedAdvice"]): void {
  const sandbox = globalThis as ComposeSandbox;
  sandbox.savedAdvice = saved;
  sandbox.onSavedAdvice?.();
}
