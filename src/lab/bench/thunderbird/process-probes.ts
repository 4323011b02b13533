// Measurements of Thunderbird's processes and profile files.
import fs from "node:fs";
import path from "node:path";
import type { Thunderbird } from "../../../harness/launch.ts";

const BYTES_PER_MB = 1e6;

/** Runs `task`, and returns the longest interval in ms between two ticks of a main-thread timer. */
export async function measureLongestBlock(thunderbird: Thunderbird, task: () => Promise<unknown>): Promise<number> {
  await thunderbird.run(`
    const timer = Cc["@mozilla.org/timer;1"].createInstance(Ci.nsITimer);
    const watch = (window.freezeWatch = { timer, longest: 0, last: performance.now() });
    timer.initWithCallback(() => {
      watch.longest = Math.max(watch.longest, performance.now() - watch.last);
      watch.last = performance.now();
    }, 5, timer.TYPE_REPEATING_SLACK);`);
  await task();
  return thunderbird.run("window.freezeWatch.timer.cancel(); return window.freezeWatch.longest");
}

type ProcessMetrics = { main: number; addon: number };

/** Converts Thunderbird's nanoseconds to ms, and its bytes to MB. */
function readProcessMetric(thunderbird: Thunderbird, metric: "cpuTime" | "memory"): Promise<ProcessMetrics> {
  return thunderbird.run(
    `const main = await ChromeUtils.requestProcInfo();
    const addon = main.children.find(({ type }) => type === "extension");
    return { main: main[args[0]] / 1e6, addon: (addon?.[args[0]] ?? 0) / 1e6 };`,
    metric,
  );
}

/** Returns the cumulative CPU time in ms of the main process and the extension process. */
export function getCpuTime(thunderbird: Thunderbird): Promise<ProcessMetrics> {
  return readProcessMetric(thunderbird, "cpuTime");
}

/** Returns the private memory in MB of the main process and the extension process, after garbage collection. */
export async function measureMemory(thunderbird: Thunderbird): Promise<ProcessMetrics> {
  await thunderbird.run(`
    const manager = Cc["@mozilla.org/memory-reporter-manager;1"].getService(Ci.nsIMemoryReporterManager);
    await new Promise((resolve) => manager.getReportsExtended(() => {}, null, resolve, null, false, true, ""));`);
  return readProcessMetric(thunderbird, "memory");
}

/**
 * Returns the extension process's LazyFree memory in MB: freed, but not yet reclaimed by Linux. Returns undefined on
 * other platforms.
 */
export async function getLazyFreeMemory(thunderbird: Thunderbird): Promise<number | undefined> {
  if (process.platform !== "linux") return undefined;
  const pid = await thunderbird.run<number, []>(
    `return (await ChromeUtils.requestProcInfo()).children.find(({ type }) => type === "extension").pid`,
  );
  const kilobytes = /^LazyFree: +(\d+)/m.exec(fs.readFileSync(`/proc/${pid}/smaps_rollup`, "utf8"))?.[1];
  return (1024 * Number(kilobytes)) / BYTES_PER_MB;
}

/** Returns the size of the add-on's storage in MB. */
export function getDiskUsage(profile: string): number {
  const storage = path.join(profile, "storage", "default");
  const files = fs.readdirSync(storage, { recursive: true, encoding: "utf8" });
  const addonFiles = files.filter((file) => file.startsWith("moz-extension"));
  return addonFiles.reduce((sum, file) => sum + fs.statSync(path.join(storage, file)).size, 0) / BYTES_PER_MB;
}

const PROFILER_ENVIRONMENT = {
  MOZ_PROFILER_STARTUP: "1",
  MOZ_PROFILER_STARTUP_FEATURES: "nostacksampling",
  MOZ_PROFILER_STARTUP_FILTERS: "GeckoMain",
};

/** Counts the message bodies read at startup. The startup profiler records every extension API call. */
export async function countBodiesReadAtStartup(
  thunderbird: Thunderbird,
  waitForStartup: () => Promise<unknown>,
): Promise<number> {
  await thunderbird.start([], PROFILER_ENVIRONMENT);
  await waitForStartup();
  const calls = await thunderbird.run<string[], []>(`
    const [{ markers, stringTable }] = Services.profiler.getProfileData().threads;
    Services.profiler.StopProfiler();
    return markers.data
      .map((marker) => marker[markers.schema.data]?.name)
      .map((text) => stringTable[text] ?? text)
      .filter((text) => /api_call/.test(text));`);
  if (!calls.some((call) => call.includes("messages.") || call.includes("folders."))) {
    throw new Error("The profiler recorded no messages.* or folders.* API call, so body reads cannot be counted.");
  }
  return calls.filter((call) => /messages\.(getRaw|getFull|listInlineTextParts)/.test(call)).length;
}
