// Measures the main-thread time of a keystroke in each field, for several recipient counts.
import { Key } from "selenium-webdriver";
import type { ComposeOptions, ComposeWindow } from "../../../harness/compose-window.ts";
import type { Thunderbird } from "../../../harness/launch.ts";
import type { Metrics } from "./metrics.ts";

const MEASURED_KEY_COUNT = 60;
const WARM_UP_KEY_COUNT = 12;
const KEY_INTERVAL_MS = 100;
/** Exceeds Thunderbird's autocomplete delay in an address row. */
const SEARCH_PAUSE_MS = 300;

interface Scenario {
  field: "body" | "subject" | "to";
  recipientCount: number;
  options?: ComposeOptions;
}

/** The add-on polls the header for up to 30 recipients, so 30 is the worst case for reads. */
const SCENARIOS = {
  keyInBody: { field: "body", recipientCount: 0 },
  keyInBody500: { field: "body", recipientCount: 500 },
  keyInLongReply: { field: "body", recipientCount: 0, options: { type: "Reply", message: { folder: "Trash" } } },
  keyInSubject: { field: "subject", recipientCount: 0 },
  keyInSubject30: { field: "subject", recipientCount: 30 },
  keyInSubject500: { field: "subject", recipientCount: 500 },
  keyInTo: { field: "to", recipientCount: 0 },
  keyInTo500: { field: "to", recipientCount: 500 },
} satisfies Partial<Record<keyof Metrics, Scenario>>;

interface KeyCost {
  /** Time in the editor's event listeners, which delay the character, in ms. */
  listeners: number;
  /** Main-thread CPU time until the next keystroke, in ms. */
  thread: number;
}

export type KeyCosts = Record<keyof typeof SCENARIOS, KeyCost>;

// All of a page's listeners run between the first listener of the ordinary group and the first of the system group.
const INSTALL_KEY_TIMERS = `
  const watch = (window.keyWatch = { listeners: 0 });
  const view = document.getElementById("messageEditor").contentWindow;
  for (const type of ["keydown", "keypress", "beforeinput", "input", "selectionchange", "keyup"]) {
    let start;
    view.windowRoot.addEventListener(type, () => { start = performance.now(); }, { capture: true });
    view.windowRoot.addEventListener(type, () => {
      if (start) watch.listeners += performance.now() - start;
      start = 0;
    }, { capture: true, mozSystemGroup: true });
  }`;

// Otherwise closed windows are garbage-collected during the measurement, which adds up to 5 ms per keystroke.
const COLLECT_GARBAGE = `
  const memory = Cc["@mozilla.org/memory-reporter-manager;1"].getService(Ci.nsIMemoryReporterManager);
  await new Promise((resolve) => memory.minimizeMemoryUsage(resolve));`;

const READ_KEY_TIMERS = `
  const { threads, pid } = await ChromeUtils.requestProcInfo();
  return { listeners: window.keyWatch.listeners, thread: (threads.find(({ tid }) => tid === pid) ?? threads[0]).cpuTime / 1e6 };`;

/** For an address row, the sequence types three letters, waits for autocomplete, and deletes them. */
function buildKeySequence(field: Scenario["field"], text: string): { key: string; pause: number }[] {
  const toKeystroke = (key: string) => ({ key, pause: KEY_INTERVAL_MS });
  if (field !== "to") return [...text].map(toKeystroke);
  return (text.match(/\b[a-z]{3}/gi) ?? []).flatMap((prefix) => [
    ...[...prefix.slice(0, 2)].map(toKeystroke),
    { key: prefix[2]!, pause: SEARCH_PAUSE_MS },
    ...Array(3).fill(toKeystroke(Key.BACK_SPACE)),
  ]);
}

/** Returns the mean cost in ms of a native keystroke, sent every KEY_INTERVAL_MS after WARM_UP_KEY_COUNT others. */
export async function measureKeyCost(
  window: ComposeWindow,
  { field, recipientCount }: Scenario,
  text: string,
): Promise<KeyCost> {
  const mailboxes = Array.from(
    { length: recipientCount },
    (_, index) => `Guest ${index} <guest${index}@crowd.example>`,
  );
  await window.write({ to: recipientCount > 0 ? [mailboxes.join(", ")] : [] });
  await window.focus(field);
  await window.run(INSTALL_KEY_TIMERS);
  await window.run(COLLECT_GARBAGE);
  const keys = buildKeySequence(field, text.repeat(MEASURED_KEY_COUNT));
  const typeKeys = async (start: number, count: number): Promise<KeyCost> => {
    const actions = window.thunderbird.driver.actions();
    for (const { key, pause } of keys.slice(start, start + count)) actions.sendKeys(key).pause(pause);
    await actions.perform();
    return window.run(READ_KEY_TIMERS);
  };
  const [before, after] = [await typeKeys(0, WARM_UP_KEY_COUNT), await typeKeys(WARM_UP_KEY_COUNT, MEASURED_KEY_COUNT)];
  const getMeanCost = (part: keyof KeyCost) => (after[part] - before[part]) / MEASURED_KEY_COUNT;
  return { listeners: getMeanCost("listeners"), thread: getMeanCost("thread") };
}

export async function measureKeyCosts(thunderbird: Thunderbird, text: string): Promise<KeyCosts> {
  const costs: Partial<KeyCosts> = {};
  for (const [name, scenario] of Object.entries(SCENARIOS) as [keyof KeyCosts, Scenario][]) {
    const window = await thunderbird.compose(scenario.options);
    costs[name] = await measureKeyCost(window, scenario, text.replace(/\s+/g, " ")).finally(() => window.close());
  }
  return costs as KeyCosts;
}

export function computeKeyOverhead(withAddon: KeyCosts, baseline: KeyCosts): Metrics {
  const names = Object.keys(SCENARIOS) as (keyof KeyCosts)[];
  const getOverhead = (name: keyof KeyCosts, part: keyof KeyCost) => withAddon[name][part] - baseline[name][part];
  return {
    ...Object.fromEntries(names.map((name) => [name, getOverhead(name, "thread")])),
    keystroke: getOverhead("keyInBody", "listeners"),
    keystrokeInLongReply: getOverhead("keyInLongReply", "listeners"),
  };
}
