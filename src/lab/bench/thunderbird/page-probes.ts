// Measurements that run in the options page, which has access to the add-on's APIs.

import type { Thunderbird } from "../../../harness/launch.ts";
import { OptionsPage } from "../../../harness/options-page.ts";
import { waitUntil } from "../../../harness/wait-until.ts";
import type { IndexStatus } from "../../../messages/index-status.ts";

const INDEXING_TIMEOUT_MS = 30 * 60_000;

/** The add-on retries read timeouts and folders that are still loading, so skipped messages may be indexed later. */
const IDLE_TIMEOUT_MS = 3 * 60_000;

export async function waitUntilIndexed(page: OptionsPage, messageCount: number): Promise<void> {
  let lastProgressTime = Date.now();
  const isDone = ({ progress, sent, received, problem, skipped }: IndexStatus) => {
    if (problem) throw new Error(problem);
    if (progress) lastProgressTime = Date.now();
    if (Date.now() - lastProgressTime > IDLE_TIMEOUT_MS) {
      throw new Error(`Indexing ended at ${sent + received} of ${messageCount}. Skipped: ${JSON.stringify(skipped)}`);
    }
    return !progress && sent + received >= messageCount;
  };
  await waitUntil(async () => isDone(await page.getStatus()), "the index", INDEXING_TIMEOUT_MS, 200);
}

/** Returns the throughput of sequential `messages.getFull` calls in messages per second, excluding the listing. */
export function measureGetFullRate(page: OptionsPage, since: number): Promise<number> {
  return page.run(async (from: number) => {
    let list = (await messenger.messages.query({ fromDate: new Date(from) })) as messenger.messages.MessageList;
    const ids = list.messages.map(({ id }) => id);
    while (list.id) {
      list = await messenger.messages.continueList(list.id);
      ids.push(...list.messages.map(({ id }) => id));
    }
    const start = performance.now();
    for (const id of ids) await messenger.messages.getFull(id);
    return (1000 * ids.length) / (performance.now() - start);
  }, since);
}

/** For each text, returns the round-trip time of `method` from the open compose window, and the top suggestion. */
export function timeRequests(
  page: OptionsPage,
  method: "advise" | "check",
  texts: string[],
): Promise<{ ms: number; first?: string }[]> {
  return page.run(
    `const sendRequests = async (method, texts) => {
      const results = [];
      for (const text of texts) {
        const start = performance.now();
        const values = [{ body: { text }, dismissed: [], doubted: [] }];
        const { advice } = await messenger.runtime.sendMessage({ channel: "compose", method, values });
        results.push({ ms: performance.now() - start, first: advice?.chips[0]?.address });
      }
      return results;
    };
    const [tab] = await messenger.tabs.query({ type: "messageCompose" });
    const [{ result }] = await messenger.scripting.executeScript({ target: { tabId: tab.id }, func: sendRequests, args });
    return result;`,
    method,
    texts,
  );
}

/** Returns the time in ms from `compose.onAfterSend` until the index status counts the message. */
export async function timeSentMessageIndexing(page: OptionsPage, send: () => Promise<unknown>): Promise<number> {
  const { thunderbird } = page;
  // Thunderbird 140 notifies only the first onAfterSend listener, so the event is read from the activity log.
  await thunderbird.run(
    `const { ExtensionActivityLog: log } = ChromeUtils.importESModule("resource://gre/modules/ExtensionActivityLog.sys.mjs");
    delete window.sentAt;
    log.addListener(args[0], function onActivity({ type, name }) {
      if (type !== "api_event" || name !== "compose.onAfterSend") return;
      window.sentAt = Date.now();
      log.removeListener(args[0], onActivity);
    });`,
    thunderbird.addon.id,
  );
  await page.run(`
    const getSentCount = async () => (await messenger.runtime.sendMessage({ channel: "options", method: "status", values: [] })).sent;
    const before = await getSentCount();
    delete document.body.dataset.learnedAt;
    (async () => {
      while ((await getSentCount()) === before) await new Promise((resolve) => setTimeout(resolve, 5));
      document.body.dataset.learnedAt = Date.now();
    })();`);
  await send();
  const learnedAt = await waitUntil(
    () => page.run("return document.body.dataset.learnedAt"),
    "the sent message to be indexed",
  );
  return (
    Number(learnedAt) - (await waitUntil(() => thunderbird.run<number, []>("return window.sentAt"), "onAfterSend"))
  );
}

/** For each query, returns the time in ms until the people list changes. Consecutive queries must differ in result. */
export function timeSearches(page: OptionsPage, queries: string[]): Promise<number[]> {
  return page.run(async (queryTexts: string[]) => {
    const search = document.getElementById("search") as HTMLInputElement;
    const list = document.getElementById("people")!;
    const times = [];
    for (const query of queryTexts) {
      const [start, before] = [performance.now(), list.textContent];
      search.value = query;
      search.dispatchEvent(new Event("input"));
      while (list.textContent === before) await new Promise((resolve) => setTimeout(resolve));
      times.push(performance.now() - start);
    }
    return times;
  }, queries);
}

export async function closeOptions(thunderbird: Thunderbird): Promise<void> {
  await thunderbird.run(`document.getElementById("tabmail").closeOtherTabs(0)`);
}

/** Returns the time in ms from opening the options page until it shows the people list. */
export async function timeOptionsPageLoad(thunderbird: Thunderbird): Promise<number> {
  await closeOptions(thunderbird);
  const start = performance.now();
  await (await OptionsPage.open(thunderbird)).waitForText("#people-count", /\d/);
  return performance.now() - start;
}
