import type { FiledMail } from "../../evaluation/timeline.ts";
import { MAX_TRIAL_MESSAGES, type TrialPortMessage } from "../../messages/options.ts";
import type { Advisors } from "../advisors.ts";
import type { IndexService } from "../sync/types.ts";

const BATCH_SIZE = 50;

/** Streams recent messages to `port` until it disconnects. Nothing is persisted. */
export async function sendRecentMail(
  port: messenger.runtime.Port,
  indexService: IndexService,
  advisors: Advisors,
): Promise<void> {
  const abortController = new AbortController();
  port.onDisconnect.addListener(() => abortController.abort());
  const postMessage = (message: TrialPortMessage) => abortController.signal.aborted || port.postMessage(message);
  try {
    const messages: FiledMail[] = [];
    for await (const { mail, inSent } of indexService.readRecentMail(MAX_TRIAL_MESSAGES, abortController.signal)) {
      messages.push({ mail, inSent });
      if (messages.length === BATCH_SIZE) postMessage({ type: "mail", messages: messages.splice(0) });
    }
    postMessage({ type: "mail", messages });
    const { own, waivers, mutedWarnings, ownDomains } = await advisors.getKnowledge();
    postMessage({ type: "end", own, choices: { waivers, mutedWarnings, ownDomains } });
  } catch (error) {
    postMessage({ type: "failed", cause: error instanceof Error ? error.message : String(error) });
  }
}
