import fs from "node:fs";
import path from "node:path";
import { debounce } from "es-toolkit";

/** Saving a file, or switching branches, fires several events. */
const DEBOUNCE_MS = 100;

function listDirectories(root: string): string[] {
  const children = fs.readdirSync(root, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  return [root, ...children.flatMap(({ name }) => listDirectories(path.join(root, name)))];
}

/**
 * Calls `onChange` after each burst of changes below `root`, until `signal` aborts. Each directory has its own watcher:
 * on Linux, Node 20's `recursive` option loses a file that an editor saves by renaming.
 */
export function watchDirectory(root: string, onChange: () => void, signal: AbortSignal): void {
  let watchers: fs.FSWatcher[] = [];

  const onEvent = debounce(() => {
    if (signal.aborted) return;
    restartWatchers();
    onChange();
  }, DEBOUNCE_MS);

  function closeWatchers(): void {
    for (const watcher of watchers) watcher.close();
    watchers = [];
  }

  /** Picks up directories that were created or replaced. */
  function restartWatchers(): void {
    closeWatchers();
    try {
      for (const directory of listDirectories(root)) watchers.push(fs.watch(directory, onEvent).on("error", onEvent));
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== "ENOENT") throw error;
      // A directory was deleted during the scan.
      onEvent();
    }
  }

  restartWatchers();
  signal.addEventListener("abort", closeWatchers);
}
