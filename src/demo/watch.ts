// Watch mode: rebuilds the add-on after each change in src, and reloads it in the running Thunderbird.
import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import path from "node:path";
import { retry } from "es-toolkit";
import { coalesce } from "../coalesce.ts";
import { XPI } from "../harness/xpi.ts";
import { runThunderbird } from "./desktop.ts";
import { findFreePort, installTemporaryAddon } from "./devtools-client.ts";
import { watchDirectory } from "./file-watcher.ts";

const CONNECT_RETRY_MS = 250;
const MAX_CONNECT_RETRIES = 240;

/** Returns whether the build succeeded. It prints its own errors. */
async function runBuild(): Promise<boolean> {
  const [exitCode] = await once(spawn(process.execPath, ["build.mjs"], { stdio: "inherit" }), "close");
  return exitCode === 0;
}

/** Loads the add-on now and after each change, through the debugger server on `port`, until `signal` aborts. */
function watchAndReload(profile: string, port: number, signal: AbortSignal): void {
  let loadCount = 0;

  async function loadAddon(): Promise<void> {
    // Thunderbird caches an open .xpi by its path, and a Snap or Flatpak may be unable to read the project directory.
    const xpiPath = path.join(profile, `build-${++loadCount}.xpi`);
    fs.copyFileSync(XPI, xpiPath);
    await retry(() => installTemporaryAddon(port, xpiPath), {
      // The port is closed until Thunderbird has started.
      shouldRetry: (error) => (error as NodeJS.ErrnoException).code === "ECONNREFUSED",
      retries: MAX_CONNECT_RETRIES,
      delay: CONNECT_RETRY_MS,
      signal,
    });
  }

  const scheduleReload = coalesce(async () => {
    if (signal.aborted) return;
    try {
      if (!(await runBuild())) return console.error("The build failed. Watching src for changes.");
      await loadAddon();
      console.log("Loaded the add-on. Watching src for changes.");
    } catch (error) {
      if (!signal.aborted) console.error(`Loading the add-on failed: ${(error as Error).message}`);
    }
  });

  watchDirectory("src", scheduleReload, signal);
  scheduleReload();
}

/** Resolves when Thunderbird exits. `profile` must have DEVTOOLS_PREFS. */
export async function runInWatchMode(program: string, profile: string): Promise<void> {
  const port = await findFreePort();
  const controller = new AbortController();
  watchAndReload(profile, port, controller.signal);
  await runThunderbird(program, profile, ["--start-debugger-server", String(port)]).finally(() => controller.abort());
}
