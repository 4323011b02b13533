// Measurements that use only Thunderbird's APIs and the rendered bar, so that they apply to any release.
import { setTimeout as sleep } from "node:timers/promises";
import { uniqBy } from "es-toolkit";
import type { ComposeWindow } from "../../../harness/compose-window.ts";
import type { Thunderbird } from "../../../harness/launch.ts";
import { waitUntil } from "../../../harness/wait-until.ts";
import { measureKeyCost } from "./keystrokes.ts";
import { getFirstRecipients, type Mailbox } from "./mailbox.ts";
import { closeOptions } from "./page-probes.ts";
import { measureMemory } from "./process-probes.ts";
import * as inWindow from "./window-probes.ts";

export interface ProbeContext {
  mailbox: Mailbox;
  sampleCount: number;
  hasWelcomePage: boolean;
}

interface Probe {
  label: string;
  collectSamples(thunderbird: Thunderbird, context: ProbeContext): Promise<number[]>;
}

/** Time allowed for the requests that follow the opening of a window or an edit. */
const SETTLE_MS = 500;
/** Time allowed for a check that waits for a pause in typing. */
const CHECK_IDLE_MS = 1200;
/** Thunderbird suspends only an idle background, so its deferred work is allowed to finish. */
const IDLE_MS = 2500;

async function repeatSample(sampleCount: number, takeSample: (index: number) => Promise<number>): Promise<number[]> {
  const samples = [];
  for (let index = 0; index < sampleCount; index++) samples.push(await takeSample(index));
  return samples;
}

async function runInComposeWindow<T>(
  thunderbird: Thunderbird,
  task: (window: ComposeWindow) => Promise<T>,
): Promise<T> {
  const window = await thunderbird.compose();
  await sleep(SETTLE_MS);
  return task(window).finally(() => window.close());
}

/** Returns two-letter prefixes of recent recipients, with distinct first letters. */
function getPrefixes({ mailbox, sampleCount }: ProbeContext): string[] {
  const prefixes = getFirstRecipients(mailbox).map((address) => address.slice(0, 2));
  return uniqBy(prefixes, (prefix) => prefix[0]).slice(0, sampleCount);
}

/** A build without ranked autocomplete ignores the setting. */
async function runWithRankedAutocomplete<T>({ addon }: Thunderbird, task: () => Promise<T>): Promise<T> {
  const setEnabled = (isEnabled: boolean): Promise<void> =>
    addon.runInBackground(
      (rankedAutocomplete: boolean) => messenger.storage.local.set({ rankedAutocomplete }),
      isEnabled,
    );
  await setEnabled(true);
  return task().finally(() => setEnabled(false));
}

function repeatAfterSuspension(
  thunderbird: Thunderbird,
  sampleCount: number,
  takeSample: (index: number) => Promise<number>,
): Promise<number[]> {
  return repeatSample(sampleCount, async (index) => {
    await sleep(IDLE_MS);
    await thunderbird.addon.suspend();
    return takeSample(index);
  });
}

/** Times the last character of a text that says it is private, on a draft with several recipients. */
function collectHintSamples(
  thunderbird: Thunderbird,
  { mailbox, sampleCount }: ProbeContext,
  text: string,
): Promise<number[]> {
  const drafts = mailbox.drafts.filter(({ cc }) => cc.length > 0);
  return repeatSample(sampleCount, (index) =>
    runInComposeWindow(thunderbird, async (window) => {
      const { to, cc, subject } = drafts[index % drafts.length]!;
      await window.write({ to, cc, subject });
      await window.type(text.slice(0, -1));
      await sleep(CHECK_IDLE_MS);
      return inWindow.timeWarning(window, text.at(-1)!);
    }),
  );
}

export const PROBES: Record<string, Probe> = {
  chips: {
    label: "First chips after a suspension (ms)",
    collectSamples: (thunderbird, { sampleCount }) =>
      repeatAfterSuspension(thunderbird, sampleCount, () => inWindow.timeFirstChips(thunderbird)),
  },
  rows: {
    label: "First rows after a suspension, in a new window (ms)",
    collectSamples(thunderbird, context) {
      const prefixes = getPrefixes(context);
      const takeSample = (index: number): Promise<number> => inWindow.timeFirstRows(thunderbird, prefixes[index]!);
      return runWithRankedAutocomplete(thunderbird, () =>
        repeatAfterSuspension(thunderbird, prefixes.length, takeSample),
      );
    },
  },
  wake: {
    label: "Rows from a search that wakes the background (ms)",
    collectSamples(thunderbird, context) {
      const prefixes = getPrefixes(context);
      return runWithRankedAutocomplete(thunderbird, () =>
        runInComposeWindow(thunderbird, async (window) => {
          await window.focus("to");
          return repeatAfterSuspension(thunderbird, prefixes.length, (index) =>
            inWindow.timeProviderRows(window, prefixes[index]!),
          );
        }),
      );
    },
  },
  letters: {
    label: "Letters to chips (ms)",
    collectSamples: (thunderbird, context) =>
      runInComposeWindow(thunderbird, async (window) => {
        await window.focus("to");
        await sleep(SETTLE_MS);
        return inWindow.timeAutocomplete(window, getPrefixes(context));
      }),
  },
  hint: {
    label: "From a comma to its hint (ms)",
    collectSamples: (thunderbird, context) => collectHintSamples(thunderbird, context, "Off the record,"),
  },
  pause: {
    label: "From a letter to its hint, with the pause (ms)",
    collectSamples: (thunderbird, context) => collectHintSamples(thunderbird, context, "Between you and me"),
  },
  send: {
    label: "Send right after an edit (ms)",
    collectSamples: (thunderbird, { mailbox, sampleCount }) =>
      repeatSample(sampleCount, (index) =>
        runInComposeWindow(thunderbird, async (window) => {
          const { to, cc, subject, body } = mailbox.drafts[index % mailbox.drafts.length]!;
          await window.write({ to, cc, subject });
          await inWindow.setBody(window, body);
          await sleep(SETTLE_MS);
          await window.type(".");
          return inWindow.timeSendCheck(window);
        }),
      ),
  },
  key: {
    label: "Main-thread work per key (ms)",
    collectSamples: (thunderbird, { mailbox }) =>
      runInComposeWindow(thunderbird, async (window) => {
        const text = mailbox.drafts[0]!.body.replace(/\s+/g, " ");
        return [(await measureKeyCost(window, { field: "body", recipientCount: 0 }, text)).thread];
      }),
  },
  memory: {
    label: "Memory of the extension process (MB)",
    async collectSamples(thunderbird) {
      // The restart discards the memory of the options page and of earlier measures.
      await thunderbird.restart();
      await inWindow.timeFirstChips(thunderbird);
      return [(await measureMemory(thunderbird)).addon];
    },
  },
  welcome: {
    label: "First-run page, to its load event (ms)",
    collectSamples: (thunderbird, { sampleCount, hasWelcomePage }) =>
      repeatSample(hasWelcomePage ? sampleCount : 0, async () => {
        const { addon } = thunderbird;
        await thunderbird.run(
          `document.getElementById("tabmail").openTab("contentTab", { url: args[0] })`,
          await addon.getUrl("welcome.html"),
        );
        const getLoadTime = (): Promise<number> =>
          addon.runInPage("welcome.html", `return window.performance.getEntriesByType("navigation")[0]?.loadEventEnd`);
        return waitUntil(getLoadTime, "the load event of welcome.html").finally(() => closeOptions(thunderbird));
      }),
  },
};
