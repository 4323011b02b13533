// Determines the sync work for a folder from its message count alone.
import { HOUR } from "../../../engine/time.ts";
import { countMessages, hasCachedCount } from "../folders/counts.ts";
import type { FolderState } from "../folders/folder-state.ts";
import { getMaxLoadAttempts } from "../folders/force-load.ts";
import type { Ingester } from "../ingest/ingester.ts";
import { ingestUncounted, isInSync, reconcileFolder, retryProblems, type Steps, scanFullFolder } from "./reconcile.ts";

export interface CheckOptions {
  /** Retry failed server fetches immediately. */
  reconnected: boolean;
  /** Thunderbird may have crashed while it stored a Sent copy. */
  sentInDoubt: boolean;
  /** List the folder even if its count matches. */
  verify: boolean;
}

export interface FolderCheckResult {
  forceLoad: boolean;
  work?: { steps: Steps; total: number; unread: number };
}

const MIN_RETRY_DELAY_MS = { "not-loaded": 2000, unreachable: 20_000 };

/** Returns the timestamp of the next check of a folder. The interval grows with the age of its `error`. */
export function getNextCheckTime({ progress: { error }, problems }: FolderState, now: number): number {
  if (error) return now + Math.max(MIN_RETRY_DELAY_MS[error.kind], Math.min(HOUR, (now - error.since) / 2));
  return problems.reduce((earliest, { retryAt = Infinity }) => Math.min(earliest, retryAt), Infinity);
}

async function getMessageCount({ folder, state }: Ingester): Promise<number | undefined> {
  const expected = state.size + state.progress.unlisted;
  const trustCache = state.size > 0 && isInSync(state, expected) && !state.progress.error;
  return trustCache && (await hasCachedCount(folder.id, expected)) ? expected : countMessages(folder.id);
}

function planSteps(ingester: Ingester, total: number, options: CheckOptions): Steps | undefined {
  const { folder, state } = ingester;
  const { problems } = state;
  const hasCountMismatch = !isInSync(state, total);
  const mayHaveUncounted = options.sentInDoubt && folder.role === "sent" && state.size > 0;
  const isReconnected = folder.remote && (options.reconnected || (hasCountMismatch && state.progress.error));
  const retryBefore = isReconnected ? Infinity : Date.now();
  const hasRetries = problems.some(({ retryAt = Infinity }) => retryAt < retryBefore);
  if (!hasCountMismatch && !mayHaveUncounted && !hasRetries && !options.verify) return undefined;

  return (async function* () {
    if (hasCountMismatch) yield* reconcileFolder(ingester, total);
    else if (mayHaveUncounted) yield* ingestUncounted(ingester, total);
    else if (options.verify) yield* scanFullFolder(ingester, total);
    yield* retryProblems(ingester, problems, retryBefore);
    state.setError(undefined);
  })();
}

export async function checkFolder(ingester: Ingester, options: CheckOptions): Promise<FolderCheckResult> {
  const { folder, state } = ingester;
  const total = await getMessageCount(ingester);
  if (total === undefined) {
    if (folder.role !== "trash") state.setError("not-loaded");
    return { forceLoad: folder.role !== "trash" };
  }
  const appearsEmpty = isInSync(state, total) ? state.size === 0 : total === 0;
  const forceLoad = state.progress.loadAttempts < getMaxLoadAttempts(folder, state, appearsEmpty);
  if (appearsEmpty && forceLoad && (folder.role === "sent" || state.hasMail)) {
    state.setError("not-loaded");
    return { forceLoad };
  }
  if (!appearsEmpty) state.updateProgress({ loadAttempts: Math.min(1, state.progress.loadAttempts) });
  if (total === state.size) state.updateProgress({ unlisted: 0 });

  const steps = planSteps(ingester, total, options);
  if (!steps) state.setError(undefined);
  const unread = Math.max(0, total - state.size - state.progress.unlisted);
  return { forceLoad, ...(steps && { work: { steps, total, unread } }) };
}
