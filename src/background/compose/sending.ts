// Thunderbird locks the window until the onBeforeSend listener resolves, and never unlocks it if the listener rejects.
// So the check has a timeout and fails open: any error allows the send.
import pTimeout from "p-timeout";
import { ignoreMissingReceiver } from "../../messages/channel.ts";
import { type SendMode, scriptChannel } from "../../messages/compose.ts";
import type { SendObserver } from "../sync/sending.ts";
import { checkDraft } from "./check.ts";
import type { Services } from "./current-draft.ts";
import { recordUncheckedSend } from "./unchecked-send.ts";
import type { ComposeWindow } from "./window/compose-window.ts";
import { countSends } from "./window/phase.ts";
import { getComposeWindow } from "./window/windows.ts";

type Details = messenger.compose.ComposeDetails;

const CHECK_TIMEOUT_MS = 2000;
const DETACH_TIMEOUT_MS = 500;
const AUTOSAVE_TIMEOUT_MS = 20_000;

/** There is one listener for each event. Thunderbird copies the whole body for each, and 140 may call only the first. */
export function registerSendListeners(services: Services, observer: SendObserver): void {
  messenger.compose.onBeforeSend.addListener(
    // The type declarations lack the listener's promise return type.
    (tab, details) => handleBeforeSend(getComposeWindow(tab.id!), details, services, observer) as object,
  );
  messenger.compose.onAfterSend.addListener((tab, info) => {
    observer.onAfterSend(tab.id!, info);
    // A rejection by the server has no `error`. After a successful send the window closes.
    if (!info.error && (info.mode !== "sendNow" || info.headerMessageId)) return;
    const window = getComposeWindow(tab.id!);
    window.dispatchEvent("sendFailed");
    resumeIfWriting(window, info.mode);
  });
}

/** Reattaches the bar if no send is in progress. */
export function resumeIfWriting(window: ComposeWindow, mode: SendMode): void {
  window.memory
    .withState(({ phase }) => phase.kind === "writing" && scriptChannel.callTab(window.tabId, "onSendAborted", mode))
    .catch(ignoreMissingReceiver);
}

async function handleBeforeSend(
  window: ComposeWindow,
  initialDetails: Details,
  services: Services,
  observer: SendObserver,
): Promise<{ cancel: boolean }> {
  const getFinalSnapshot = window.beginCheck(initialDetails);
  let isAborted = false;
  let details = initialDetails;
  let attachments: string[] = [];
  // Undefined until the header has been read; a mailing list is then assumed.
  let hasList: boolean | undefined;
  let idleMs = 0;

  async function shouldCancelSend(): Promise<boolean> {
    // Runs first, regardless of preferences, or the bar's host element would be sent with the message.
    const prepared = await scriptChannel.callTab(window.tabId, "prepareSend");
    if (prepared === "unread") return true;
    const snapshot = await getFinalSnapshot();
    details = snapshot.details;
    attachments = snapshot.header.attachments;
    hasList = Object.values(snapshot.header.listMembers).flat().length > 0;
    idleMs = prepared.idleMs;
    const { editor, checked } = prepared;
    const isCurrent = checked?.revision === snapshot.summary.revision && !checked.isDegraded;
    const { warnings } = isCurrent ? checked : await checkDraft(window, snapshot, editor, services);
    if (warnings.length === 0 || isAborted) return false;
    // This send has undone the list expansion for one that waits in the spelling dialog, and redoes it only if allowed.
    if (hasList && prepared.mayHaveSpellingDialog && countSends((await window.memory.get()).phase) > 0) return false;
    // The script runs the send gate, and holds the send only with the warnings on screen.
    return scriptChannel.callTab(window.tabId, "holdSend", warnings);
  }

  const cancel = await pTimeout(shouldCancelSend(), { milliseconds: CHECK_TIMEOUT_MS }).catch(async (error) => {
    isAborted = true;
    console.warn("Send check failed or timed out; allowing the send.", error);
    recordUncheckedSend();
    // Detaches the bar, so that a warning rendered after the timeout is not sent with the message.
    await pTimeout(scriptChannel.callTab(window.tabId, "detachBar"), { milliseconds: DETACH_TIMEOUT_MS }).catch(
      ignoreMissingReceiver,
    );
    return false;
  });
  if (!cancel && hasList) {
    await pTimeout(window.waitForAutosave(details, idleMs), { milliseconds: AUTOSAVE_TIMEOUT_MS }).catch(console.warn);
  }
  if (!cancel) observer.onBeforeSend(window.tabId, details, attachments);
  // All earlier calls for this window precede this response in Thunderbird's queue, and the new phase blocks more.
  const { encryptBody = false, signMessage = false } = details.selectedEncryptionTechnology ?? {};
  window.dispatchEvent(
    cancel ? "sendStopped" : { mayEndSilently: encryptBody || signMessage, hasList: hasList ?? true },
  );
  return { cancel };
}
