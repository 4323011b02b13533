import { setTimeout as sleep } from "node:timers/promises";
import { uniqBy } from "es-toolkit";
import { median, quantile } from "simple-statistics";
import { MIN_READING_TIME_MS } from "../../../engine/warnings/send-gate.ts";
import { Bar } from "../../../harness/bar.ts";
import type { Thunderbird } from "../../../harness/launch.ts";
import { OptionsPage } from "../../../harness/options-page.ts";
import { waitUntil } from "../../../harness/wait-until.ts";
import { computeKeyOverhead, measureKeyCosts } from "./keystrokes.ts";
import { getFirstRecipients, type Mailbox } from "./mailbox.ts";
import type { Metrics } from "./metrics.ts";
import * as inPage from "./page-probes.ts";
import {
  countBodiesReadAtStartup,
  getCpuTime,
  getDiskUsage,
  getLazyFreeMemory,
  measureLongestBlock,
  measureMemory,
} from "./process-probes.ts";
import * as inWindow from "./window-probes.ts";

const SAMPLE_COUNTS = { refreshes: 40, names: 20, sends: 5, sleeps: 7 };
/** Time allowed for the add-on's folder scan at startup. */
const STARTUP_SCAN_MS = 5000;

const computeP95 = (times: number[]): number => quantile(times, 0.95);
const getElapsedSeconds = (start: number): number => (performance.now() - start) / 1000;

/**
 * Installs the add-on while a draft is open. `chipsAfterInstall` is the time until a chip shows the draft's first
 * recipient; on a timeout, only that metric is omitted.
 */
async function measureInstall(
  thunderbird: Thunderbird,
  mailbox: Mailbox,
  recordFailure: (error: unknown) => undefined,
) {
  const window = await thunderbird.compose();
  const draftIndex = mailbox.drafts.findIndex(({ body }) => body.startsWith("Hi "));
  await inWindow.setBody(window, mailbox.drafts[draftIndex]!.body);
  const before = { memory: await measureMemory(thunderbird), cpu: await getCpuTime(thunderbird) };
  const start = performance.now();
  let chipsAfterInstall: number | undefined;
  await thunderbird.addon.install();
  const freeze = await measureLongestBlock(thunderbird, async () => {
    // A window opened before the installation is read only after a keystroke.
    await waitUntil(
      async () => (await window.type(" ")) ?? (await new Bar(window).getTexts(".bar")).length > 0,
      "the bar",
    ).catch(recordFailure);
    const chip = new Bar(window).waitForChip(getFirstRecipients(mailbox)[draftIndex]!);
    chipsAfterInstall = await chip.then(() => getElapsedSeconds(start), recordFailure);
    await inPage.waitUntilIndexed(await OptionsPage.open(thunderbird), mailbox.messages);
  });
  const indexing = getElapsedSeconds(start);
  const after = { cpu: await getCpuTime(thunderbird), memory: await measureMemory(thunderbird) };
  const freedAfterIndexing = await getLazyFreeMemory(thunderbird);
  await window.close();
  const getFullRate = await inPage
    .measureGetFullRate(await OptionsPage.open(thunderbird), mailbox.sampleSince)
    .catch(recordFailure);
  return {
    ...(chipsAfterInstall && { chipsAfterInstall }),
    freeze,
    indexing,
    indexingRate: mailbox.messages / indexing,
    ...(getFullRate && { getFullRate, timesGetFull: mailbox.messages / indexing / getFullRate }),
    addonCpu: (after.cpu.addon - before.cpu.addon) / mailbox.messages,
    mainCpu: (after.cpu.main - before.cpu.main) / mailbox.messages,
    memoryAfterIndexing: after.memory.addon,
    freedAfterIndexing,
    mainGrowth: after.memory.main - before.memory.main,
  };
}

async function measureComposing(thunderbird: Thunderbird, mailbox: Mailbox) {
  const texts = mailbox.drafts.map(({ body }) => body);
  const page = await OptionsPage.open(thunderbird);
  const window = await thunderbird.compose();
  await new Bar(window).waitForText(".best .person");
  const ranked = await inPage.timeRequests(page, "advise", texts);
  const distinctTexts = texts
    .filter((_, i) => ranked[i]!.first !== ranked[i - 1]?.first)
    .slice(0, SAMPLE_COUNTS.refreshes + 1);
  await inWindow.setBody(window, distinctTexts[0]!);
  await new Bar(window).waitForChip(ranked[0]!.first!);
  const refreshes = await inWindow.timeRefreshes(window, distinctTexts.slice(1));
  const openings = distinctTexts.slice(0, 4).map((text) => text.slice(0, 60));
  const steadyRefreshes = await inWindow.countRefreshesWhileTyping(window, openings);
  const prefixes = getFirstRecipients(mailbox).map((address, i) => address.slice(0, 1 + (i % 3)));
  const mentions = await inWindow.timeMentions(window, prefixes.slice(0, SAMPLE_COUNTS.names));
  await inWindow.setBody(window, "");
  await window.focus("to");
  const letters = await inWindow.timeAutocomplete(
    window,
    uniqBy(prefixes, (start) => start[0]).slice(0, SAMPLE_COUNTS.names),
  );
  await window.close();
  const times = ranked.map(({ ms }) => ms);
  return {
    ranking: computeP95(times),
    rankingMedian: median(times),
    refresh: computeP95(refreshes),
    steadyRefreshes,
    mention: computeP95(mentions),
    letters: computeP95(letters),
  };
}

async function measureSending(thunderbird: Thunderbird, { drafts }: Mailbox) {
  const page = await OptionsPage.open(thunderbird);
  const [hintTimes, checkTimes, indexingTimes] = [[], [], []] as [number[], number[], number[]];
  for (const { to, cc, subject, body } of drafts.slice(0, SAMPLE_COUNTS.sends)) {
    const window = await thunderbird.compose();
    await window.write({ to, cc, subject });
    await inWindow.setBody(window, body);
    const bodies = drafts.slice(0, SAMPLE_COUNTS.names).map((draft) => draft.body);
    hintTimes.push(...(await inPage.timeRequests(page, "check", bodies)).map(({ ms }) => ms));
    // An edit immediately before Send invalidates the cached check.
    await window.type(".");
    checkTimes.push(await inWindow.timeSendCheck(window));
    // A blocked send succeeds on the second attempt, after the minimum reading time of the warning.
    await sleep(MIN_READING_TIME_MS);
    indexingTimes.push(await inPage.timeSentMessageIndexing(page, () => window.send()));
  }
  return { hints: computeP95(hintTimes), sendCheck: median(checkTimes), learning: median(indexingTimes) };
}

async function measureOptions(thunderbird: Thunderbird, mailbox: Mailbox) {
  const optionsOpening = await inPage.timeOptionsPageLoad(thunderbird);
  const page = await OptionsPage.open(thunderbird);
  const queries = new Set(getFirstRecipients(mailbox).map((address) => address.slice(0, 2)));
  const optionsSearch = computeP95(await inPage.timeSearches(page, [...queries].slice(0, SAMPLE_COUNTS.names)));
  return { optionsOpening, optionsSearch };
}

async function measureReindexing(thunderbird: Thunderbird, mailbox: Mailbox) {
  const page = await OptionsPage.open(thunderbird);
  const start = performance.now();
  const reindexingFreeze = await measureLongestBlock(thunderbird, async () => {
    await page.reindex();
    await page.waitForText("#reindex", /^Cancel/);
    await inPage.waitUntilIndexed(page, mailbox.messages);
  });
  return { reindexing: getElapsedSeconds(start), reindexingFreeze };
}

async function measureWakeUp(thunderbird: Thunderbird, { messages }: Mailbox) {
  // Suspending the background during indexing would make it repeat that work.
  await inPage.waitUntilIndexed(await OptionsPage.open(thunderbird), messages);
  await inPage.closeOptions(thunderbird);
  const afterSleep = [];
  for (let round = 0; round < SAMPLE_COUNTS.sleeps; round++) {
    await thunderbird.addon.suspend();
    afterSleep.push(await inWindow.timeFirstChips(thunderbird));
  }
  await thunderbird.stop();
  const disk = getDiskUsage(thunderbird.profile);
  const bodiesAtStart = await countBodiesReadAtStartup(thunderbird, () => sleep(STARTUP_SCAN_MS));
  await thunderbird.restart();
  const chipsAfterRestart = await inWindow.timeFirstChips(thunderbird);
  const { addon } = await measureMemory(thunderbird);
  const freed = await getLazyFreeMemory(thunderbird);
  return { chipsAfterSleep: median(afterSleep), disk, bodiesAtStart, chipsAfterRestart, memory: addon, freed };
}

type Stage = (
  thunderbird: Thunderbird,
  mailbox: Mailbox,
  recordFailure: (error: unknown) => undefined,
) => Promise<Metrics>;

/**
 * Measures all metrics. `thunderbird` must have the mailbox, and not yet the add-on. A failed stage omits its metrics,
 * and adds its error to `failures`.
 */
export async function measureAllStages(
  thunderbird: Thunderbird,
  mailbox: Mailbox,
  reindex: boolean,
): Promise<{ figures: Metrics; failures: string[] }> {
  const typedText = mailbox.drafts[0]!.body;
  const baseline = await measureKeyCosts(thunderbird, typedText);
  const stages: Record<string, Stage> = {
    indexing: measureInstall,
    typing: async () => computeKeyOverhead(await measureKeyCosts(thunderbird, typedText), baseline),
    "chips and mentions": measureComposing,
    sending: measureSending,
    "sleep and restart": measureWakeUp,
    "the options page": measureOptions,
    ...(reindex && { "re-indexing": measureReindexing }),
  };
  const figures: Metrics = {};
  const failures: string[] = [];
  for (const [name, runStage] of Object.entries(stages)) {
    console.error(`${mailbox.messages} messages: ${name}`);
    const recordFailure = (error: unknown): undefined => {
      // The log is deleted with the profile.
      console.error(error, `\nThe end of Thunderbird's log:\n${thunderbird.readLog().slice(-2000)}`);
      failures.push(`${mailbox.messages} messages, ${name}: ${error}`);
      process.exitCode = 1;
    };
    Object.assign(figures, await runStage(thunderbird, mailbox, recordFailure).catch(recordFailure));
  }
  return { figures, failures };
}
