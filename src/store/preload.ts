// Reads the index while background.js is being compiled. The two scripts share only the global object.
import { readSnapshot } from "./connection.ts";
import type { Snapshot } from "./format.ts";

const scope = globalThis as { preloadedSnapshots?: Map<string, Promise<Snapshot | undefined>> };

/** A failure gives undefined, so that the regular load meets the same error and handles it. */
export function preloadSnapshot(name: string): void {
  scope.preloadedSnapshots = new Map([[name, readSnapshot(name).catch(() => undefined)]]);
}

/** Returns the result of `preloadSnapshot` once, since any later write would make it stale. */
export function takePreloadedSnapshot(name: string): Promise<Snapshot | undefined> | undefined {
  const snapshot = scope.preloadedSnapshots?.get(name);
  scope.preloadedSnapshots?.delete(name);
  return snapshot;
}
