// Synchronises an index with the folders. Steps run serially, and queued changes are applied between any two message
// chunks. New mail therefore never waits for a long run, and no two steps mutate a FolderState concurrently.
import { isEqual, partition } from "es-toolkit";
import { HOUR } from "../../../engine/time.ts";
import type { FolderState } from "../folders/folder-state.ts";
import { forceLoadFolders, MAX_LOAD_ATTEMPTS, waitForFolderLoad } from "../folders/force-load.ts";
import { getHeaderFingerprint, type Header } from "../folders/listing.ts";
import { type Folder, type Plan, ROLES, readPlan } from "../folders/plan.ts";
import type { SyncedIndex } from "../folders/synced-index.ts";
import { Ingester, ServerUnreachableError } from "../ingest/ingester.ts";
import { recordReports } from "../ingest/reports.ts";
import type { Change, FolderChange } from "./changes.ts";
import { checkFolder, getNextCheckTime } from "./check.ts";
import { Progress } from "./progress.ts";
import { FolderNotLoadedError, getNextListingTime, isInSync, type Steps } from "./reconcile.ts";

interface Job {
  ingester: Ingester;
  steps: Steps;
  /** Thunderbird's message count for the folder when the job was created. */
  total: number;
  /** True for a verification job, which runs only while the user is idle. */
  verify: boolean;
}

const MAX_RUN_INTERVAL_MS = 6 * HOUR;

export class Crawler {
  /** Defined only during a run. */
  progress: Progress | undefined;
  private readonly abortController = new AbortController();
  private changes: Change[] = [];
  /** Ids of the folders that need a check, and the subset that also needs verification. */
  private readonly dueFolderIds = new Set<string>();
  private readonly verifyFolderIds = new Set<string>();
  private jobs: Job[] = [];
  private plan: Promise<Plan> | undefined;
  /** Timestamp at which the earliest postponed listing is allowed. */
  private postponedUntil = Infinity;
  private readonly checkOptions: { reconnected: boolean; sentInDoubt: boolean };

  constructor(
    readonly synced: SyncedIndex,
    /** Awaited after each step. */
    private readonly onStep: () => Promise<void>,
  ) {
    this.checkOptions = { reconnected: false, sentInDoubt: synced.sending };
  }

  get hasChanges(): boolean {
    return this.changes.length > 0;
  }

  /** Timestamp of the earliest postponed check, listing or retry. */
  get nextRunTime(): number {
    const now = Date.now();
    const checks = [...this.synced.folders.values()].map((state) => getNextCheckTime(state, now));
    return Math.min(now + MAX_RUN_INTERVAL_MS, this.postponedUntil, ...checks);
  }

  getPlan(): Promise<Plan> {
    this.plan ??= readPlan().catch((error) => {
      this.plan = undefined;
      throw error;
    });
    return this.plan;
  }

  enqueueChange(change: Change): void {
    if (change.kind === "everything" || change.kind === "renamed") this.plan = undefined;
    this.changes.push(change);
  }

  /** Stops the crawler permanently. An active run aborts at its next step, without further mutations. */
  stop(): void {
    this.abortController.abort();
  }

  /** Processes changes, checks and jobs until all queues are empty. Calls must not overlap. */
  async run(): Promise<void> {
    this.progress = new Progress();
    try {
      while (this.changes.length > 0 || this.dueFolderIds.size > 0 || this.jobs.length > 0 || this.synced.sweepDue) {
        const plan = await this.getPlan();
        this.abortController.signal.throwIfAborted();
        if (this.changes.length > 0) await this.applyChange(this.changes.shift()!, plan);
        else if (this.getDueFolders(plan).length > 0) await this.checkDueFolders(plan);
        else if (this.jobs.length > 0) await this.advanceJob();
        else if (this.synced.sweepDue) this.synced.sweepOrphans();
        if (this.jobs.length === 0)
          for (const folderId of this.synced.restartEarlyScans()) this.dueFolderIds.add(folderId);
        await this.onStep();
      }
      this.abortController.signal.throwIfAborted();
      await recordReports(this.synced);
      this.synced.sending = this.checkOptions.sentInDoubt = false;
    } finally {
      this.progress = undefined;
      this.checkOptions.reconnected = false;
      await this.cancelJobs(() => true);
    }
  }

  private createIngester(folder: Folder, plan: Plan): Ingester {
    return new Ingester(this.synced, folder, plan, this.abortController.signal);
  }

  private async applyChange(change: Change, plan: Plan): Promise<void> {
    if (change.kind === "everything" || change.kind === "renamed") return this.applyPlan(change, plan);
    if (change.kind !== "verify") return this.applyFolderChange(change, plan);
    this.verifyFolderIds.clear();
    await this.cancelJobs(({ verify }) => verify);
    for (const id of change.folderIds) for (const set of [this.dueFolderIds, this.verifyFolderIds]) set.add(id);
  }

  private async applyFolderChange(change: FolderChange, plan: Plan): Promise<void> {
    const folder = plan.folders.find(({ id, used }) => used && id === change.folderId);
    if (!folder || (folder.role === "trash" && !this.shouldTrackTrash(change))) return;
    const ingester = this.createIngester(folder, plan);
    const { state } = ingester;
    if (change.kind === "opened") return ingester.ingestOpened(change.header);
    // A count change without a message event may mean that `unlisted` messages have been fetched.
    if (change.kind === "count" && !this.dueFolderIds.has(folder.id)) state.updateProgress({ unlisted: 0 });
    this.dueFolderIds.add(folder.id);
    if (change.kind === "added") await this.catchFolderError(state, () => ingester.ingestHeaders(change.headers));
    if (change.kind !== "removed") return;
    for (const header of change.headers) ingester.removeCopy(getHeaderFingerprint(header), header.headerMessageId);
    if (state.size === 0) state.updateProgress({ loadAttempts: MAX_LOAD_ATTEMPTS });
  }

  /** A trash folder is tracked only once sent mail has been moved into it. */
  private shouldTrackTrash(change: FolderChange): boolean {
    const { index, folders } = this.synced;
    const isSent = ({ headerMessageId }: Header): boolean => index.has(headerMessageId, "sent");
    return folders.has(change.folderId) || (change.kind === "added" && change.headers.some(isSent));
  }

  private async applyPlan(change: Change, plan: Plan): Promise<void> {
    const { synced } = this;
    // `plan` already reflects queued renames. Apply them first, so that those folder states are not dropped.
    for (const queuedChange of [change, ...this.changes])
      if (queuedChange.kind === "renamed") synced.moveFolder(queuedChange.from, queuedChange.to);
    this.checkOptions.reconnected ||= change.kind === "everything" && change.reconnected === true;
    const used = new Map(plan.folders.filter((folder) => folder.used).map((folder) => [folder.id, folder]));
    await this.cancelJobs(({ ingester: { folder } }) => !isEqual(used.get(folder.id)?.rules, folder.rules));
    synced.retainFolders((id) => used.has(id));
    if (!plan.learnFromReceived) synced.removeReceived();
    for (const { id, role } of used.values()) if (role !== "trash" || synced.folders.has(id)) this.dueFolderIds.add(id);
    this.postponedUntil = Infinity;
  }

  /** Returns the due folders without a job, limited to the first role in `ROLES` that has any. */
  private getDueFolders(plan: Plan): Folder[] {
    const used = plan.folders.filter(({ id, used }) => used && this.dueFolderIds.has(id));
    for (const id of this.dueFolderIds) if (!used.some((folder) => folder.id === id)) this.dueFolderIds.delete(id);
    const withoutJob = used.filter(({ id }) => !this.jobs.some(({ ingester }) => ingester.folder.id === id));
    const role = ROLES.find((candidateRole) => withoutJob.some((folder) => folder.role === candidateRole));
    // Counting loads each folder's summary, which must not delay the first suggestions.
    if (role !== "sent" && this.jobs.length > 0 && this.progress?.done === 0) return [];
    return withoutJob.filter((folder) => folder.role === role);
  }

  private async checkDueFolders(plan: Plan): Promise<void> {
    const foldersToLoad: Folder[] = [];
    for (const folder of this.getDueFolders(plan)) {
      this.dueFolderIds.delete(folder.id);
      const ingester = this.createIngester(folder, plan);
      const verify = this.verifyFolderIds.delete(folder.id);
      const checkResult = await checkFolder(ingester, { ...this.checkOptions, verify });
      if (checkResult.forceLoad) foldersToLoad.push(folder);
      if (!checkResult.work) continue;
      const { steps, total, unread } = checkResult.work;
      this.jobs.push({ ingester, steps, total, verify: verify && isInSync(ingester.state, total) });
      this.progress!.total += unread;
    }
    this.abortController.signal.throwIfAborted();
    for (const folder of await forceLoadFolders(foldersToLoad)) {
      const state = this.synced.ensureFolderState(folder);
      state.updateProgress({ loadAttempts: state.progress.loadAttempts + 1 });
      if (folder.role === "sent" && state.progress.error && (await waitForFolderLoad(folder)))
        this.dueFolderIds.add(folder.id);
    }
  }

  /** Runs one step. Jobs of one role are scheduled round-robin by period, so each folder's newest mail comes first. */
  private async advanceJob(): Promise<void> {
    this.jobs.sort((a, b) => ROLES.indexOf(a.ingester.folder.role) - ROLES.indexOf(b.ingester.folder.role));
    const job = this.jobs[0]!;
    const { state } = job.ingester;
    const size = state.size;
    const step = await this.catchFolderError(state, () => job.steps.next());
    this.progress!.done += Math.max(0, state.size - size);
    if (step && state.size > size) state.setError(undefined);
    if (step?.value === false) return;
    this.jobs.shift();
    if (step?.value) this.jobs.push(job);
    else if (step) this.finishJob(job);
  }

  private finishJob({ ingester: { folder, state }, total }: Job): void {
    if (!isInSync(state, total))
      this.postponedUntil = Math.min(this.postponedUntil, getNextListingTime(state, "mismatch"));
    // The count is positive but the listing is empty, so the folder may need a forced load.
    else if (state.size === 0 && total > 0) this.dueFolderIds.add(folder.id);
  }

  /** Runs `task`. A failure is recorded in `state` for a later retry, and does not abort the run. */
  private async catchFolderError<T>(state: FolderState, task: () => Promise<T>): Promise<T | undefined> {
    try {
      return await task();
    } catch (error) {
      this.abortController.signal.throwIfAborted();
      if (!(error instanceof ServerUnreachableError || error instanceof FolderNotLoadedError)) console.warn(error);
      state.setError(error instanceof ServerUnreachableError ? "unreachable" : "not-loaded");
      // Each queued change could stall again. Drop them: the next check detects them from the message count.
      const { folderId } = state.row;
      this.changes = this.changes.filter(
        (change) => !("folderId" in change && change.folderId === folderId && change.kind !== "removed"),
      );
      this.dueFolderIds.delete(folderId);
      return undefined;
    }
  }

  private async cancelJobs(shouldCancel: (job: Job) => boolean): Promise<void> {
    const [cancelled, kept] = partition(this.jobs, shouldCancel);
    this.jobs = kept;
    for (const { ingester, steps, verify } of cancelled) {
      await steps.return();
      // The cancelled job may have found new mail, in which case the counts differ.
      if (verify) this.dueFolderIds.add(ingester.folder.id);
    }
  }
}
