// Reconciles a FolderState with its folder. Equal counts are treated as in sync. Events account for most changes, a
// listing of recent mail for most others, and only the remainder needs a full listing.
import { sum } from "es-toolkit";
import { DAY } from "../../../engine/time.ts";
import type { Problem } from "../../../store/format.ts";
import { countMessages } from "../folders/counts.ts";
import type { FolderState } from "../folders/folder-state.ts";
import {
  ALL_TIME,
  CHUNK_SIZE,
  estimateLastMessageDate,
  generatePeriods,
  listHeaders,
  type Period,
} from "../folders/listing.ts";
import { type CopyCounts, getNextRetryTime, type Ingester } from "../ingest/ingester.ts";

/** A folder with up to this many messages is listed in about a second. */
const MAX_SMALL_FOLDER_SIZE = 1000;
/** Suggestions are refreshed after each step, so the first step is small. */
const FIRST_CHUNK_SIZE = 40;
const RECENT_PERIOD_MS = 14 * DAY;
/** Listing takes about 1 ms per message. These cooldowns limit the duty cycle for large folders. */
const COOLDOWN_MS_PER_MESSAGE = { mismatch: 30, verification: 5000 };

/** A task that yields after each message chunk. It yields true if it has no listing open. */
export type Steps = AsyncGenerator<boolean, void>;

/** Thrown if a folder has a positive message count but an empty listing. */
export class FolderNotLoadedError extends Error {}

/** Whether the scan is complete and the state's size matches `total`, Thunderbird's message count. */
export function isInSync({ size, progress }: FolderState, total: number): boolean {
  return progress.scan.kind === "complete" && (total === size || total === size + progress.unlisted);
}

/** Returns the earliest timestamp for the next full listing. */
export function getNextListingTime(
  { size, progress }: FolderState,
  reason: keyof typeof COOLDOWN_MS_PER_MESSAGE,
): number {
  return size > MAX_SMALL_FOLDER_SIZE ? progress.listedAt + size * COOLDOWN_MS_PER_MESSAGE[reason] : 0;
}

async function* ingestPeriod(ingester: Ingester, period: Period, seen: CopyCounts = new Map(), retryBefore = 0): Steps {
  for await (const headers of listHeaders(ingester.folder.id, period)) {
    while (headers.length > 0) {
      const count = ingester.synced.index.size === 0 ? FIRST_CHUNK_SIZE : CHUNK_SIZE;
      await ingester.ingestHeaders(headers.splice(0, count), seen, retryBefore);
      yield false;
    }
  }
}

function ingestRecent(ingester: Ingester): Steps {
  return ingestPeriod(ingester, { from: Date.now() - RECENT_PERIOD_MS, until: Infinity });
}

/** After a crash Thunderbird lists a folder's latest messages, but counts them only after the folder's next change. */
export async function* ingestUncounted(ingester: Ingester, total: number): Steps {
  yield* ingestRecent(ingester);
  ingester.state.updateProgress({ unlisted: total - ingester.state.size });
}

/** Ingests all mail dated before `until`, and records the scan position after each period. */
async function* scanBackwards(ingester: Ingester, seen: CopyCounts, until: number, newest = Date.now()): Steps {
  const { folder, state } = ingester;
  for (const period of generatePeriods(newest, until)) {
    yield* ingestPeriod(ingester, period, seen);
    state.updateProgress({ scan: { kind: "partial", backTo: period.from } });
    yield true;
    const isInactive = period.until === Infinity && seen.size === 0 && folder.role === "sent";
    if (isInactive)
      return yield* scanBackwards(ingester, seen, period.from, await estimateLastMessageDate(folder.id, period.from));
  }
}

/** Ingests the messages that are missing from the state, and removes those that the folder no longer lists. */
export async function* scanFullFolder(ingester: Ingester, total: number): Steps {
  const { synced, folder, state } = ingester;
  const previousIds = state.row.ids;
  const seen: CopyCounts = new Map();
  // Each period costs a full folder traversal, which is justified only while the user waits for the first suggestions.
  if (total - state.size > CHUNK_SIZE && !synced.isReplacement && state.row.retained.length === 0) {
    state.updateProgress({ scan: { kind: "pending" } });
    yield* scanBackwards(ingester, seen, Infinity);
  } else yield* ingestPeriod(ingester, ALL_TIME, seen);

  const isUnloaded = seen.size === 0 && total > 0 && state.hasMail;
  const totalNow = await countMessages(folder.id);
  if (isUnloaded || totalNow === undefined) throw new FolderNotLoadedError();
  for (const id of previousIds) if (state.getCopyCount(id) > (seen.get(id) ?? 0)) ingester.removeCopy(id);
  // A difference between count and listing is stored as `unlisted` only if the count did not change during the listing.
  const unlisted = totalNow === total ? total - sum([...seen.values()]) : 0;
  if (state.completeScan(unlisted, Date.now())) synced.requestFullSweep();
}

export async function* reconcileFolder(ingester: Ingester, total: number): Steps {
  const { synced, state } = ingester;
  const { scan, listedAt } = state.progress;
  const isResumed = scan.kind === "partial";
  if (isResumed) yield* scanBackwards(ingester, new Map(), scan.backTo);

  if (scan.kind !== "pending" && state.size > MAX_SMALL_FOLDER_SIZE) {
    if (total > state.size) yield* ingestRecent(ingester);
    if (isResumed && total === state.size && state.completeScan(0, listedAt)) synced.requestFullSweep();
    if (isInSync(state, total) || (!isResumed && Date.now() < getNextListingTime(state, "mismatch"))) return;
  }
  yield* scanFullFolder(ingester, total);
}

/** Retries the `problems` whose `retryAt` is earlier than `before`. */
export async function* retryProblems(ingester: Ingester, problems: Problem[], before: number): Steps {
  const { state } = ingester;
  const isUnresolved = (problem: Problem): boolean => state.getProblem(problem.id) === problem;
  const dueProblems = problems.filter((problem) => isUnresolved(problem) && (problem.retryAt ?? Infinity) < before);
  if (dueProblems.length === 0) return;
  const dates = dueProblems.map(({ date }) => date).sort((a, b) => a - b);
  try {
    yield* ingestPeriod(ingester, { from: dates[0]!, until: dates.at(-1)! + 1000 }, undefined, before);
  } finally {
    for (const problem of dueProblems.filter(isUnresolved)) {
      const attempts = problem.attempts + 1;
      state.recordResult(problem.id, { problem: { ...problem, attempts, retryAt: getNextRetryTime(attempts) } });
    }
  }
}
