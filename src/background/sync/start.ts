import { onPreferencesChanged, type Preferences } from "../../store/preferences.ts";
import { getScheduledRunTime, onBackOnline, onRunDue } from "./alarms.ts";
import { watchFolders } from "./events.ts";
import { findMessage } from "./folders/find-message.ts";
import { verifyWhenIdle } from "./idle.ts";
import { MailIndexService } from "./index-service.ts";
import { createSendObserver, type SendObserver } from "./sending.ts";
import type { IndexService } from "./types.ts";

const INDEXING_PREFERENCE_KEYS: (keyof Preferences)[] = [
  "forgotten",
  "unlearned",
  "learnFromReceived",
  "unusedFolders",
  "ownDomains",
];

export interface Sync extends SendObserver {
  indexService: IndexService;
  /** Finds an indexed message by `key`. Returns undefined if no enabled folder contains it. */
  findMessage(key: string): Promise<messenger.messages.MessageHeader | undefined>;
}

/** Call at the top level of the background script. The index is loaded lazily. */
export function startSync(): Sync {
  const service = new MailIndexService();
  const checkAllFolders = (reconnected: boolean) => void service.notifyChange({ kind: "everything", reconnected });
  watchFolders((change) => service.notifyChange(change));
  verifyWhenIdle(service);
  onPreferencesChanged((changed) => {
    if (changed.some((key) => INDEXING_PREFERENCE_KEYS.includes(key))) service.syncPreferences().catch(console.warn);
  });
  onRunDue(() => checkAllFolders(false));
  onBackOnline(() => checkAllFolders(true));
  // Without an onStartup listener, Thunderbird does not run the background at startup.
  messenger.runtime.onStartup.addListener(() => {});
  void getScheduledRunTime().then((time) => time ?? checkAllFolders(true));
  return {
    indexService: service,
    ...createSendObserver(service),
    findMessage: async (key) => findMessage(await service.getSyncedIndex(), key),
  };
}
