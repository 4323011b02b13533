import { omit, throttle } from "es-toolkit";
import pLimit from "p-limit";
import { type Handlers, ignoreMissingReceiver } from "../../messages/channel.ts";
import {
  type OptionsRequests,
  optionsEventChannel,
  optionsRequestChannel,
  TRIAL_PORT_NAME,
  type WelcomeRequests,
  welcomeRequestChannel,
} from "../../messages/options.ts";
import { clearOutgoing } from "../../store/flags.ts";
import { DEFAULT_PREFERENCES, updatePreferences } from "../../store/preferences.ts";
import { savedBlankDraft } from "../../store/saved-advice.ts";
import type { Advisors } from "../advisors.ts";
import { finishCompletionCheck, runCompletionCheck } from "../compose/address-rows/completion-check.ts";
import type { startSync } from "../sync/start.ts";
import type { IndexService } from "../sync/types.ts";
import { sendRecentMail } from "./trial-mail.ts";

const BROADCAST_THROTTLE_MS = 300;
/** Preferences that contain no address and no message key. */
const PREFERENCES_KEPT_ON_ERASE = [
  "showBar",
  "sendCheck",
  "stopOnHints",
  "rankedAutocomplete",
  "mentions",
  "learnFromReceived",
  "unusedFolders",
  "mutedWarnings",
] as const;

type SyncServices = Pick<ReturnType<typeof startSync>, "indexService" | "findMessage">;

function createHandlers({ indexService, findMessage }: SyncServices, advisors: Advisors): Handlers<OptionsRequests> {
  // Commands are serialized, so a status reflects all commands that were requested before it.
  const runSerially = pLimit(1);

  async function reindex(accountId?: string): Promise<void> {
    await indexService.reindex(accountId);
    void advisors.reloadAddressBooks();
  }

  async function erase(): Promise<void> {
    await indexService.erase();
    await advisors.reloadAddressBooks();
    await Promise.all([clearOutgoing(), savedBlankDraft.clear()]);
    await updatePreferences(() => omit(DEFAULT_PREFERENCES, PREFERENCES_KEPT_ON_ERASE));
  }

  async function openMessage(key: string): Promise<boolean> {
    const header = await findMessage(key);
    if (header) await messenger.messageDisplay.open({ messageId: header.id, location: "tab" });
    return header !== undefined;
  }

  return {
    openMessage,
    status: () => runSerially(() => indexService.getStatus()),
    searchPeople: async (query, limit) => (await advisors.getAdvisor()).searchPeople(query, limit),
    reindex: (accountId) => runSerially(reindex, accountId),
    cancelReindex: () => runSerially(() => indexService.cancelReindex()),
    erase: () => runSerially(erase),
  };
}

function createWelcomeHandlers(advisors: Advisors): Handlers<WelcomeRequests> {
  return {
    runCompletionCheck: async () => runCompletionCheck((await advisors.getKnowledge()).cards),
    finishCompletionCheck,
  };
}

function isFromPage(sender: messenger.runtime.MessageSender | undefined, file: string): boolean {
  return sender?.url?.startsWith(messenger.runtime.getURL(file)) ?? false;
}

function broadcastIndexChanges(indexService: IndexService): void {
  const broadcastChange = () => void optionsEventChannel.call("onIndexChanged").catch(ignoreMissingReceiver);
  indexService.onChange(throttle(broadcastChange, BROADCAST_THROTTLE_MS, { edges: ["trailing"] }));
}

/** Registers the handlers for the options page and the first-run page, and opens the latter on install. */
export function startOptions(sync: SyncServices, advisors: Advisors): void {
  const { indexService } = sync;
  const handlers = createHandlers(sync, advisors);
  optionsRequestChannel.listen((sender) => (isFromPage(sender, "options.html") ? handlers : undefined));
  const welcomeHandlers = createWelcomeHandlers(advisors);
  welcomeRequestChannel.listen((sender) => (isFromPage(sender, "welcome.html") ? welcomeHandlers : undefined));
  messenger.runtime.onConnect.addListener((port) => {
    if (port.name === TRIAL_PORT_NAME && isFromPage(port.sender, "options.html"))
      void sendRecentMail(port, indexService, advisors);
  });
  messenger.runtime.onInstalled.addListener(({ reason }) => {
    if (reason === "install") void messenger.tabs.create({ url: "welcome.html" });
  });
  broadcastIndexChanges(indexService);
}
