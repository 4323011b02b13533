import { delay, throttle } from "es-toolkit";
import pLimit from "p-limit";
import pTimeout from "p-timeout";
import { admitMail } from "../../engine/admit.ts";
import type { MailIndex } from "../../engine/index/mail-index.ts";
import { MINUTE } from "../../engine/time.ts";
import type { Mail } from "../../mail/types.ts";
import type { IndexStatus } from "../../messages/index-status.ts";
import { readFlags, writeFlags } from "../../store/flags.ts";
import { readPreferences, setListEntry } from "../../store/preferences.ts";
import { encodeStamp, Source } from "../../store/stamp.ts";
import { getScheduledRunTime, markRunning, scheduleRun, watchForNetwork } from "./alarms.ts";
import type { Change } from "./crawl/changes.ts";
import { Checkpoint } from "./crawl/checkpoint.ts";
import { Crawler } from "./crawl/crawler.ts";
import { buildReplacementIndex, copyWithoutAccount } from "./crawl/reindex.ts";
import { DeferredMailQueue } from "./deferred-mail.ts";
import { SyncedIndex } from "./folders/synced-index.ts";
import { IndexStore } from "./index-store.ts";
import { readRecentMail } from "./ingest/recent.ts";
import { buildIndexStatus, getFolderName, reindexFailure } from "./status.ts";
import type { IndexService } from "./types.ts";

/** Thunderbird reports a folder's new count 200 ms after the corresponding message events. */
const COUNT_EVENT_DELAY_MS = 300;
const SAVE_INTERVAL_MS = 2000;
const CHANGE_THROTTLE_MS = 100;
const FAULT_RETRY_DELAY_MS = 5 * MINUTE;
/** After a failed load: the minimum interval before a caller triggers a retry, and the delay before an alarm does. */
const MIN_RELOAD_INTERVAL_MS = 5000;
const RELOAD_ALARM_DELAY_MS = MINUTE;
/** Callers get the empty fallback index if a retry takes longer than this. */
const RELOAD_TIMEOUT_MS = 500;

type Phase =
  | { kind: "loading" }
  /** The live index is synchronised with the folders. */
  | { kind: "syncing" }
  /** Like "syncing", while `crawler` builds a replacement index. */
  | { kind: "reindexing"; crawler: Crawler }
  /** The user has deleted all data. Indexing is disabled until a re-index. */
  | { kind: "erased" }
  /** The index, flags or preferences are unreadable. Indexing and saving are disabled until a load succeeds. */
  | { kind: "locked" };

export class MailIndexService implements IndexService {
  private phase: Phase = { kind: "loading" };
  /** The crawler of the index that serves suggestions. */
  private live = this.createCrawler(new SyncedIndex());
  /** The load in progress. Neither promise rejects; `bounded` resolves after RELOAD_TIMEOUT_MS if it is a retry. */
  private pendingLoad: { done: Promise<void>; bounded: Promise<void> } | undefined;
  private loadEndedAt = 0;
  /** The preferences have changed, but could not be read. No run starts until they have been applied. */
  private hasStalePreferences = false;
  private savedAt = 0;
  private pendingSave = Promise.resolve(true);
  private readonly store = new IndexStore();
  private readonly checkpoint = new Checkpoint();
  private readonly deferredMail = new DeferredMailQueue();
  private readonly runQueue = pLimit(1);
  private readonly listeners = new Set<() => void>();
  private readonly emitChangeThrottled = throttle(() => this.emitChange(), CHANGE_THROTTLE_MS);

  async getSyncedIndex(): Promise<SyncedIndex> {
    await this.ensureLoaded();
    return this.live.synced;
  }

  async getIndex(): Promise<MailIndex> {
    return (await this.getSyncedIndex()).index;
  }

  async isAvailable(): Promise<boolean> {
    await this.ensureLoaded();
    return this.phase.kind !== "locked";
  }

  async getStatus(): Promise<IndexStatus> {
    await this.ensureLoaded();
    const { live, phase, runQueue } = this;
    const isRunning = this.isLearning && runQueue.activeCount + runQueue.pendingCount > 0;
    return buildIndexStatus({
      live,
      running: this.reindexer ?? (isRunning ? live : undefined),
      reindexing: phase.kind === "reindexing",
      erased: phase.kind === "erased",
      fault: this.store.fault,
    });
  }

  onChange(listener: () => void): () => void {
    this.listeners.add(listener);
    return () => this.listeners.delete(listener);
  }

  async reindex(accountId = ""): Promise<void> {
    if (this.phase.kind === "loading" || this.phase.kind === "locked") await this.startLoad().done;
    // An unreadable database may be intact, and hold sent mail that has no copy. The status names the fault.
    if (this.phase.kind === "locked" && this.store.fault !== "newer") return;
    await reindexFailure.clear();
    if (this.isLearning) {
      const isBroken = this.store.fault === "broken";
      await this.store.dismissFault();
      if (isBroken) await this.store.recreate(this.live.synced);
      this.setPhase({ kind: "syncing" });
      await this.checkpoint.discard();
      await writeFlags({ reindexing: accountId });
      void this.rebuildIndex(copyWithoutAccount(this.live.synced, accountId));
    } else {
      this.hasStalePreferences = true;
      await Promise.all([this.store.destroy(), this.checkpoint.discard()]);
      await writeFlags({ indexErased: false, reindexing: null });
      this.setPhase({ kind: "syncing" });
      await this.syncPreferences();
    }
  }

  async cancelReindex(): Promise<void> {
    await this.ensureLoaded();
    if (this.reindexer) await this.endReindexing();
  }

  async erase(): Promise<void> {
    await this.ensureLoaded();
    while (this.pendingLoad) await this.pendingLoad.done;
    this.replaceLiveCrawler(this.createCrawler(new SyncedIndex()));
    this.setPhase({ kind: "erased" });
    // The run has no work, but it clears the keep-alive alarm.
    this.requestRun();
    const flags = { indexErased: true, indexSaved: false, reindexing: null };
    await writeFlags(flags).catch(console.warn);
    await Promise.all([this.store.destroy(), this.checkpoint.discard()]);
    await writeFlags(flags);
    this.emitChange();
  }

  setUnlearned(key: string, unlearned: boolean): Promise<void> {
    return setListEntry("unlearned", key, unlearned);
  }

  async *readRecentMail(limit: number, signal: AbortSignal): AsyncIterable<{ mail: Mail; inSent: boolean }> {
    yield* readRecentMail(await this.getIndex(), await this.live.getPlan(), limit, signal);
  }

  /** Queues `change` for the crawlers, and requests a run. */
  async notifyChange(change: Change): Promise<void> {
    await this.ensureLoaded();
    this.dispatchChange(change);
  }

  /** Requests a full listing of `folderIds`, replacing any verification in progress. */
  verifyFolders(folderIds: string[]): void {
    if (this.phase.kind !== "syncing") return;
    this.dispatchChange({ kind: "verify", folderIds });
  }

  async syncPreferences(): Promise<void> {
    await this.ensureLoaded();
    // A slow retry may have read the preferences before this change.
    await this.pendingLoad?.done;
    this.hasStalePreferences = true;
    await this.applyPreferences().catch(console.warn);
    this.dispatchChange({ kind: "everything" });
    this.emitChange();
    await this.save();
  }

  /** Persists the `sending` flag, in case Thunderbird crashes while it stores the Sent copy. */
  async markSending(): Promise<void> {
    (await this.getSyncedIndex()).sending = true;
    await this.save();
  }

  /** Indexes `mail` at send time, unless all of `copyFolderIds` are disabled folders. Defers it while locked. */
  async indexSentMail(mail: Mail, copyFolderIds: string[]): Promise<void> {
    await this.ensureLoaded();
    if (this.phase.kind === "locked") return this.deferredMail.enqueue({ mail, copyFolderIds });
    const { own, folders } = await this.live.getPlan();
    const isUnused = (folderId: string): boolean => folders.some(({ id, used }) => id === folderId && !used);
    if (!this.isLearning || (copyFolderIds.length > 0 && copyFolderIds.every(isUnused))) return;
    const record = admitMail(mail, { inSent: true, own, forgotten: this.live.synced.forgotten, now: Date.now() });
    if (!record) return;
    for (const { synced } of this.crawlers) synced.addUnfiled({ ...record, stamp: encodeStamp(Source.file) });
    this.emitChange();
    if (!(await this.save())) this.emitChange();
  }

  private get isLearning(): boolean {
    return this.phase.kind === "syncing" || this.phase.kind === "reindexing";
  }

  private get reindexer(): Crawler | undefined {
    return this.phase.kind === "reindexing" ? this.phase.crawler : undefined;
  }

  private get crawlers(): Set<Crawler> {
    return new Set([this.live, this.reindexer ?? this.live]);
  }

  /** Changes the phase after loading. Stops a re-index whose result has not become the live index. */
  private setPhase(phase: Phase): void {
    if (this.reindexer !== this.live) this.reindexer?.stop();
    this.phase = phase;
    this.emitChange();
  }

  private replaceLiveCrawler(crawler: Crawler): void {
    this.live.stop();
    this.live = crawler;
  }

  private dispatchChange(change: Change): void {
    // An inactive crawler still has to refresh its folder list for the status.
    for (const crawler of this.crawlers) crawler.enqueueChange(this.isLearning ? change : { kind: "everything" });
    if (this.isLearning) this.requestRun();
  }

  private async applyPreferences(): Promise<void> {
    const preferences = await readPreferences();
    for (const { synced } of this.crawlers) synced.applyExclusions(preferences);
    this.hasStalePreferences = false;
  }

  /** Waits for the first load, or retries a failed one if that is due. Never rejects. */
  private async ensureLoaded(): Promise<void> {
    const isRetryDue =
      this.phase.kind === "locked" && Math.abs(Date.now() - this.loadEndedAt) >= MIN_RELOAD_INTERVAL_MS;
    if (this.phase.kind === "loading" || isRetryDue) this.startLoad();
    await this.pendingLoad?.bounded;
  }

  private startLoad(): { done: Promise<void> } {
    if (this.pendingLoad) return this.pendingLoad;
    const isRetry = this.phase.kind === "locked";
    const done = this.load(isRetry)
      .catch((error) => this.onLoadError(error))
      .finally(() => {
        this.pendingLoad = undefined;
        this.loadEndedAt = Date.now();
      });
    const bounded = isRetry ? pTimeout(done, { milliseconds: RELOAD_TIMEOUT_MS, message: false }) : done;
    this.pendingLoad = { done, bounded };
    return this.pendingLoad;
  }

  private onLoadError(error: unknown): void {
    this.store.recordFault(error);
    this.phase = { kind: "locked" };
    if (this.store.fault !== "newer") scheduleRun(Date.now() + RELOAD_ALARM_DELAY_MS).catch(console.warn);
  }

  private async load(isRetry: boolean): Promise<void> {
    const pendingFlags = readFlags();
    const pendingPreferences = readPreferences();
    // It is awaited below, unless the load fails first or the data is erased.
    pendingPreferences.catch(() => {});
    const synced = await this.store.load(pendingFlags);
    const flags = await pendingFlags;
    if (flags.indexErased) {
      this.phase = { kind: "erased" };
      if (isRetry) this.emitChange();
      // Erasing may have been interrupted.
      return this.checkpoint.discard();
    }
    const preferences = await pendingPreferences;
    const checkpointIndex = flags.reindexing === null ? undefined : await this.checkpoint.load(synced);
    for (const target of [synced, checkpointIndex]) target?.applyExclusions(preferences);
    this.live = this.createCrawler(synced);
    this.phase = { kind: "syncing" };
    if (isRetry) this.emitChange();
    // Changes that were reported before a retry have been dropped.
    if (isRetry || synced.folders.size === 0) this.dispatchChange({ kind: "everything" });
    if (flags.reindexing !== null)
      void this.rebuildIndex(checkpointIndex ?? copyWithoutAccount(synced, flags.reindexing));
    this.indexDeferredMail().catch(console.warn);
  }

  private async indexDeferredMail(): Promise<void> {
    for (const { mail, copyFolderIds } of await this.deferredMail.dequeueAll())
      await this.indexSentMail(mail, copyFolderIds);
  }

  private createCrawler(synced: SyncedIndex): Crawler {
    const crawler = new Crawler(synced, async () => {
      this.emitChangeThrottled();
      if (crawler === this.reindexer && crawler !== this.live) return this.checkpoint.saveIfDue(synced);
      if (crawler !== this.live || Date.now() - this.savedAt < SAVE_INTERVAL_MS) return;
      // Indexing continues during a save. A failed save is detected when the next one is due.
      if (!(await this.pendingSave)) throw new Error("Indexing is paused because the previous save failed.");
      this.savedAt = Date.now();
      void this.save();
    });
    return crawler;
  }

  private async save(): Promise<boolean> {
    this.pendingSave = this.store.save(() => (this.isLearning ? this.live.synced : undefined));
    const saved = await this.pendingSave;
    this.savedAt = Date.now();
    return saved;
  }

  private emitChange(): void {
    for (const listener of this.listeners) queueMicrotask(listener);
  }

  /** Runs are serialised, and requests during a run are coalesced into one further run. */
  private requestRun(): void {
    if (this.runQueue.pendingCount === 0) void this.runQueue(() => this.runCrawler()).then(() => this.emitChange());
  }

  private async runCrawler(): Promise<void> {
    const crawler = this.live;
    let nextRunTime = Date.now() + FAULT_RETRY_DELAY_MS;
    try {
      // After a wake-up, the new crawler lacks the listings that its predecessor postponed.
      const scheduledTime = (await getScheduledRunTime()) ?? Infinity;
      await markRunning();
      if (crawler.hasChanges && crawler.synced.folders.size > 0) await delay(COUNT_EVENT_DELAY_MS);
      this.savedAt = Date.now();
      this.pendingSave = Promise.resolve(true);
      if (this.isLearning && this.hasStalePreferences) await this.applyPreferences();
      if (this.isLearning) await crawler.run();
      if (await this.save()) nextRunTime = Math.min(scheduledTime, crawler.nextRunTime);
      if (!navigator.onLine && crawler.synced.hasPendingFetches) await watchForNetwork();
    } catch (error) {
      if (crawler === this.live) console.warn("Indexing has paused.", error);
    }
    if (!this.reindexer) await scheduleRun(nextRunTime).catch(console.warn);
  }

  private async rebuildIndex(replacement: SyncedIndex): Promise<void> {
    if (!this.isLearning) return;
    const crawler = this.createCrawler(replacement);
    this.setPhase({ kind: "reindexing", crawler });
    try {
      await markRunning();
      if (this.hasStalePreferences) await this.applyPreferences();
      const unreadableFolder = await buildReplacementIndex(crawler, this.live.synced);
      if (this.reindexer !== crawler) return;
      if (unreadableFolder) await reindexFailure.set(getFolderName(unreadableFolder));
      else {
        this.replaceLiveCrawler(crawler);
        await this.save();
        await this.checkpoint.discard();
      }
    } catch (error) {
      if (this.reindexer === crawler) console.warn("Re-indexing has failed.", error);
    }
    if (this.reindexer === crawler) await this.endReindexing().catch(console.warn);
  }

  private async endReindexing(): Promise<void> {
    this.setPhase({ kind: "syncing" });
    this.requestRun();
    // Both start synchronously, because a new re-index may be requested at any time.
    await Promise.all([writeFlags({ reindexing: null }), this.checkpoint.discard()]);
  }
}
