import { delay } from "es-toolkit";
import type { Folder } from "../folders/plan.ts";
import { SyncedIndex } from "../folders/synced-index.ts";
import type { Crawler } from "./crawler.ts";

/** Delay before each attempt. A folder that was just displayed needs time to load. */
const ATTEMPT_DELAYS_MS = [0, 1000, 2000, 4000];

/**
 * Copies `synced` without the mail of `accountId` ("" for all accounts). Unfiled and opened mail is kept, because it is
 * not read again.
 */
export function copyWithoutAccount(synced: SyncedIndex, accountId: string): SyncedIndex {
  const copy = new SyncedIndex(synced.toSnapshot());
  copy.retainFolders((folderId) => accountId !== "" && !folderId.startsWith(`${accountId}:`));
  copy.isReplacement = true;
  copy.requestFullSweep();
  copy.sweepOrphans();
  return copy;
}

function isMissingMail({ id, remote }: Folder, replacement: SyncedIndex, old: SyncedIndex): boolean {
  const [before, after] = [old.folders.get(id), replacement.folders.get(id)];
  if (!before?.hasMail || !after) return false;
  const failed = after.problems.filter(({ cause }) => remote && cause === "unavailable");
  return Boolean(after.progress.error) || failed.some(({ id }) => before.hasMessage(id) && !before.getProblem(id));
}

/** Builds the crawler's index. Returns the first folder that has mail in `old` but is unreadable now, if any. */
export async function buildReplacementIndex(crawler: Crawler, old: SyncedIndex): Promise<Folder | undefined> {
  crawler.synced.isReplacement = true;
  let unreadable: Folder | undefined;
  for (const delayMs of ATTEMPT_DELAYS_MS) {
    await delay(delayMs);
    crawler.enqueueChange({ kind: "everything", reconnected: true });
    await crawler.run();
    unreadable = (await crawler.getPlan()).folders.find((folder) => isMissingMail(folder, crawler.synced, old));
    if (crawler.synced.folders.get(unreadable?.id ?? "")?.progress.error?.kind !== "not-loaded") break;
  }
  crawler.synced.isReplacement = false;
  crawler.synced.requestFullSweep();
  crawler.synced.sweepOrphans();
  return unreadable;
}
