import { createSessionValue } from "../../store/session-value.ts";
import { getComposeTabIds } from "./window/tab-ids.ts";

const isUpdatePending = createSessionValue<boolean>("update-waiting");

/**
 * Defers add-on updates until no compose window is open. An update stops the add-on, and during `onBeforeSend` that
 * would leave the window locked.
 */
export function deferUpdates(): void {
  messenger.runtime.onUpdateAvailable.addListener(() => {
    isUpdatePending.set(true).then(updateIfIdle).catch(console.warn);
  });
  messenger.windows.onRemoved.addListener(() => void updateIfIdle().catch(console.warn));
}

async function updateIfIdle(): Promise<void> {
  if ((await isUpdatePending.get()) && (await getComposeTabIds()).length === 0) messenger.runtime.reload();
}
