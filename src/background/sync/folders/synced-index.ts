// Invariant: after a sweep, the index contains a message only if a folder contains it or it is unfiled.

import { difference, isEqual, partition, uniqBy } from "es-toolkit";
import { MailIndex } from "../../../engine/index/mail-index.ts";
import { getRowKey, type Segment } from "../../../engine/index/segment.ts";
import { getReportAddresses, type Report } from "../../../engine/reports.ts";
import type { MailRecord } from "../../../engine/types.ts";
import { parseContacts } from "../../../mail/address.ts";
import type { Problem, Snapshot } from "../../../store/format.ts";
import type { Preferences } from "../../../store/preferences.ts";
import { getStampSource, isUpgrade, Source } from "../../../store/stamp.ts";
import { computeFingerprint } from "./fingerprint.ts";
import { FolderState } from "./folder-state.ts";
import { type Folder, isInSubtree } from "./plan.ts";

const EMPTY_SNAPSHOT: Snapshot = {
  segments: [],
  folders: [],
  state: { unfiled: [], forgotten: {}, unlearned: [], setAside: [], reports: [], sweepDue: false, sending: false },
};

const isTrash = ({ progress }: FolderState): boolean => progress.rules.learn === "nothing";

/** A MailIndex with the sync state of each source folder. */
export class SyncedIndex {
  readonly index: MailIndex;
  readonly folders: Map<string, FolderState>;
  forgotten: Record<string, number>;
  reports: Report[];
  sending: boolean;
  /** True while a re-index builds this index. A sweep then keeps received mail with `Source.opened`. */
  isReplacement = false;
  /** Keys of the messages that may no longer be in any folder, or "all". */
  private orphanCandidates: Set<string> | "all";
  private unlearned: Set<string>;
  private setAside: Segment[];
  /** By fingerprint, the keys of mail that was indexed at send time and has no indexed copy. */
  private readonly unfiled: Map<number, string>;

  constructor({ segments, folders, state }: Snapshot = EMPTY_SNAPSHOT) {
    this.index = new MailIndex(segments);
    this.folders = new Map(folders.map((row) => [row.folderId, new FolderState(row)]));
    this.unfiled = new Map(state.unfiled.map((key) => [computeFingerprint(key), key]));
    this.forgotten = { ...state.forgotten };
    this.unlearned = new Set(state.unlearned);
    this.setAside = state.setAside;
    this.reports = state.reports;
    this.orphanCandidates = state.sweepDue ? "all" : new Set();
    this.sending = state.sending;
  }

  get sweepDue(): boolean {
    return this.orphanCandidates === "all" || this.orphanCandidates.size > 0;
  }

  /** Makes the next sweep check every message. */
  requestFullSweep(): void {
    this.orphanCandidates = "all";
  }

  /** Whether any folder has an error, or a message whose fetch failed. */
  get hasPendingFetches(): boolean {
    return [...this.folders.values()].some(
      ({ progress, problems }) => progress.error || problems.some(({ cause }) => cause === "unavailable"),
    );
  }

  toSnapshot(): Snapshot {
    const { forgotten, setAside, reports, sweepDue, sending } = this;
    return {
      segments: this.index.segments,
      folders: [...this.folders.values()].map(({ row }) => row),
      state: {
        unfiled: [...this.unfiled.values()],
        forgotten,
        unlearned: [...this.unlearned],
        setAside,
        reports,
        sweepDue,
        sending,
      },
    };
  }

  /** Returns the state of a folder. Creates it if it is missing, and resets it if `rules` have changed. */
  ensureFolderState({ id, rules }: Folder): FolderState {
    let state = this.folders.get(id) ?? FolderState.createEmpty(id, rules);
    if (!isEqual(state.progress.rules, rules)) state = state.copyForRescan(rules);
    this.folders.set(id, state);
    return state;
  }

  /**
   * Listing-only received mail is filtered by the recipients of sent mail. A folder that was scanned before most sent
   * mail was indexed is therefore reset for a rescan. Returns the ids of those folders.
   */
  restartEarlyScans(): string[] {
    const sent = this.index.timeline.sent.size;
    const earlyScans = [...this.folders].filter(([, { size, progress }]) => {
      const { rules, scan, sentKnown } = progress;
      return rules.learn === "all" && size > 0 && scan.kind === "complete" && sent > 4 * sentKnown + 10;
    });
    for (const [folderId, state] of earlyScans) this.folders.set(folderId, state.copyForRescan(state.progress.rules));
    return earlyScans.map(([folderId]) => folderId);
  }

  retainFolders(shouldKeep: (folderId: string) => boolean): void {
    for (const [folderId, state] of this.folders) {
      if (shouldKeep(folderId)) continue;
      for (const id of this.unfiled.keys()) if (state.hasMessage(id)) this.unfiled.delete(id);
      this.folders.delete(folderId);
      this.requestFullSweep();
    }
  }

  /** Moves the states of the folder `from` and its subfolders to the id `to`. */
  moveFolder(from: string, to: string): void {
    for (const [oldId, { row }] of [...this.folders].filter(([id]) => isInSubtree(id, from))) {
      const folderId = to + oldId.slice(from.length);
      this.folders.delete(oldId);
      this.folders.set(folderId, new FolderState({ ...row, folderId }));
    }
  }

  isUnfiled(key: string): boolean {
    return this.unfiled.has(computeFingerprint(key));
  }

  /** Indexes `record` at send time, unless its Sent copy is already indexed. */
  addUnfiled(record: MailRecord): void {
    if (this.index.has(record.key, "sent")) return;
    this.index.add([record]);
    this.unfiled.set(computeFingerprint(record.key), record.key);
    this.sending = true;
  }

  /**
   * Indexes `records` from a folder, replacing rows with a less complete source or an older analysis version. A copy
   * also replaces the row from send time, because only the copy has mailing lists expanded.
   */
  addFiled(records: (MailRecord & { stamp: number })[]): void {
    const replacements = records.filter(({ key, sent, stamp }) => {
      const isCopy = sent && this.unfiled.delete(computeFingerprint(key));
      return isCopy || (this.index.has(key) && this.needsUpdate(key, getStampSource(stamp)));
    });
    this.index.remove(replacements.map(({ key }) => key));
    this.index.add(records.filter(({ key }) => !this.unlearned.has(key)));
  }

  /** Adds `reports`, except duplicates and those for forgotten addresses. */
  addReports(reports: Report[]): void {
    const uniqueReports = uniqBy([...this.reports, ...reports], ({ address, date }) => `${date} ${address}`);
    this.reports = uniqueReports.filter(({ address, date }) => date > (this.forgotten[address] ?? -Infinity));
  }

  removeReceived(): void {
    this.index.remove(this.index.keys("received"));
    this.reports = [];
  }

  /** Whether reading the message `key` from `source` would add a row or update an outdated one. */
  needsUpdate(key: string, source: Source): boolean {
    const stamp = this.index.getStamp(key);
    return stamp === undefined || isUpgrade(source, stamp);
  }

  /** Whether the message `key` is proven to have been sent: it is unfiled, or a Sent folder contains it. */
  isProvenSent(key: string): boolean {
    const hasSentCopy = (state: FolderState) =>
      state.progress.rules.learn === "sent" && state.findListedId(computeFingerprint(key));
    return this.isUnfiled(key) || [...this.folders.values()].some(hasSentCopy);
  }

  /** Excludes `forgotten` addresses and `unlearned` messages from the index. */
  applyExclusions({ forgotten, unlearned }: Pick<Preferences, "forgotten" | "unlearned">): void {
    this.applyUnlearned(unlearned);
    this.applyForgotten(forgotten);
  }

  private applyUnlearned(keys: string[]): void {
    const previousKeys = [...this.unlearned];
    const added = difference(keys, previousKeys);
    const copies = added.flatMap((key) => (this.isUnfiled(key) && this.index.copyToSegment(key)) || []);
    this.unlearned = new Set(keys);
    this.index.remove(added);
    const stillUnfiled = [...this.setAside, ...copies].filter((copy) => this.isUnfiled(getRowKey(copy, 0)));
    const [kept, restored] = partition(stillUnfiled, (copy) => this.unlearned.has(getRowKey(copy, 0)));
    this.setAside = kept;
    for (const copy of restored) this.index.restore(copy);
    // Removing a message from a folder's state causes a new listing, which then indexes it as new.
    for (const key of difference(previousKeys, keys)) {
      for (const state of this.folders.values()) {
        const id = state.findListedId(computeFingerprint(key));
        if (id !== undefined) state.setCopyCount(id, 0);
      }
    }
  }

  private applyForgotten(forgotten: Record<string, number>): void {
    const added = new Map(Object.entries(forgotten).filter(([address, until]) => this.forgotten[address] !== until));
    this.index.forget(added);
    this.setAside = this.setAside.filter(({ addresses }) => !addresses.some((address) => added.has(address)));
    this.reports = this.reports.filter((report) => !getReportAddresses(report).some((address) => added.has(address)));
    this.forgotten = forgotten;
    for (const state of this.folders.values()) {
      for (const problem of state.problems.filter((candidate) => this.isPersonForgotten(candidate))) {
        state.recordResult(problem.id, { junk: state.isJunk(problem.id), problem: { ...problem, person: null } });
      }
    }
  }

  isPersonForgotten({ person, date }: Pick<Problem, "person" | "date">): boolean {
    const until = person ? this.forgotten[parseContacts(person)[0]?.address ?? ""] : undefined;
    // A future date is treated as the oldest date.
    return until !== undefined && (date <= until || date > Date.now());
  }

  /**
   * Records that message `id` has left a folder. Most have only moved, and need no sweep. Passing `key` avoids a full
   * sweep.
   */
  releaseMessage(id: number, key: string | undefined): void {
    // A copy existed, even if it was deleted before it could be read.
    this.unfiled.delete(id);
    if ([...this.folders.values()].some((state) => !isTrash(state) && state.hasMessage(id))) return;
    if (key === undefined) this.requestFullSweep();
    else if (this.orphanCandidates !== "all" && this.index.has(key)) this.orphanCandidates.add(key);
  }

  /** Removes the orphan candidates that no folder contains. Sent mail is kept while it is in a trash folder. */
  sweepOrphans(): void {
    const { index, orphanCandidates } = this;
    const keys = orphanCandidates === "all" ? index.keys("sent").concat(index.keys("received")) : [...orphanCandidates];
    const orphans = new Map(keys.map((key) => [computeFingerprint(key), key]));
    for (const id of this.unfiled.keys()) orphans.delete(id);
    for (const state of this.folders.values()) {
      const keepsAll = !isTrash(state);
      state.forEachReferencedKey((id) => {
        if (orphans.has(id) && (keepsAll || index.has(orphans.get(id)!, "sent"))) orphans.delete(id);
      });
    }
    const isExempt = (key: string): boolean =>
      this.isReplacement && !index.has(key, "sent") && getStampSource(index.getStamp(key) ?? 0) === Source.opened;
    index.remove([...orphans.values()].filter((key) => !isExempt(key)));
    this.orphanCandidates = new Set();
  }
}
