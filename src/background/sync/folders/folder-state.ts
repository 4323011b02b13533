import { chunk } from "es-toolkit";
import { sortedIndex, sortedLastIndex } from "es-toolkit/compat";
import type { FolderError, FolderProgress, Problem, Rules, StoredFolder } from "../../../store/format.ts";

/** The result of processing a message. `key` is the fingerprint of its index key. */
interface MessageResult {
  junk?: boolean;
  key?: number | undefined;
  problem?: Problem | undefined;
}

const EMPTY_IDS = new Float64Array();

/** Returns a sorted copy of `ids`, of length `size`, in which each id in `counts` occurs `counts.get(id)` times. */
function mergeCounts(ids: Float64Array, counts: Map<number, number>, size: number): Float64Array {
  const merged = new Float64Array(size);
  let [readOffset, writeOffset] = [0, 0];
  for (const id of Float64Array.from(counts.keys()).sort()) {
    const unchanged = ids.subarray(readOffset, sortedIndex(ids, id));
    merged.set(unchanged, writeOffset);
    writeOffset += unchanged.length + counts.get(id)!;
    merged.fill(id, writeOffset - counts.get(id)!, writeOffset);
    readOffset = sortedLastIndex(ids, id);
  }
  merged.set(ids.subarray(readOffset), writeOffset);
  return merged;
}

/** The processed messages of one folder, by Message-ID fingerprint, and their results. */
export class FolderState {
  /** Message count, including duplicates. */
  size: number;
  /** Copy counts that have changed since `stored` was built, by id. */
  private readonly changedCounts = new Map<number, number>();
  private readonly junk: Set<number>;
  private readonly aliases: Map<number, number>;
  private readonly problemsById: Map<number, Problem>;
  private isDirty = false;

  constructor(private stored: StoredFolder) {
    this.size = stored.ids.length;
    this.junk = new Set(stored.junk);
    this.aliases = new Map(chunk([...stored.aliases], 2) as [number, number][]);
    this.problemsById = new Map(stored.problems.map((problem) => [problem.id, problem]));
  }

  static createEmpty(folderId: string, rules: Rules): FolderState {
    const counts = { listedAt: 0, unlisted: 0, sentKnown: 0, loadAttempts: 0 };
    const messages = { ids: EMPTY_IDS, junk: EMPTY_IDS, retained: EMPTY_IDS, aliases: EMPTY_IDS, problems: [] };
    return new FolderState({ folderId, rules, scan: { kind: "pending" }, ...counts, ...messages });
  }

  /** The database row. Its identity is stable until the state changes. */
  get row(): StoredFolder {
    if (!this.isDirty) return this.stored;
    this.stored = {
      ...this.stored,
      ids: mergeCounts(this.stored.ids, this.changedCounts, this.size),
      junk: Float64Array.from(this.junk),
      aliases: Float64Array.from([...this.aliases].flat()),
      problems: this.problems,
    };
    this.changedCounts.clear();
    this.isDirty = false;
    return this.stored;
  }

  get progress(): Readonly<FolderProgress> {
    return this.stored;
  }

  get problems(): Problem[] {
    return [...this.problemsById.values()];
  }

  get hasMail(): boolean {
    return this.size + this.stored.retained.length > 0;
  }

  updateProgress(progress: Partial<FolderProgress>): void {
    const isChanged = ([name, value]: [string, unknown]) => this.stored[name as keyof FolderProgress] !== value;
    if (Object.entries(progress).some(isChanged)) this.stored = { ...this.stored, ...progress };
  }

  setError(kind: FolderError["kind"] | undefined): void {
    if (kind !== this.stored.error?.kind) this.updateProgress({ error: kind && { kind, since: Date.now() } });
  }

  getCopyCount(id: number): number {
    const { ids } = this.stored;
    return this.changedCounts.get(id) ?? sortedLastIndex(ids, id) - sortedIndex(ids, id);
  }

  hasMessage(id: number): boolean {
    return this.getCopyCount(id) > 0 && !this.isJunk(id);
  }

  isJunk(id: number): boolean {
    return this.junk.has(id);
  }

  getProblem(id: number): Problem | undefined {
    return this.problemsById.get(id);
  }

  /** Returns the listed id of the message with the key fingerprint `key`, or undefined if the folder lacks it. */
  findListedId(key: number): number | undefined {
    if (this.getCopyCount(key) > 0) return key;
    const aliased = [...this.aliases].find(([, alias]) => alias === key)?.[0];
    return aliased ?? (this.stored.retained.includes(key) ? key : undefined);
  }

  setCopyCount(id: number, count: number): void {
    const previousCount = this.getCopyCount(id);
    if (count === previousCount) return;
    this.changedCounts.set(id, count);
    if (count === 0) for (const table of [this.junk, this.aliases, this.problemsById]) table.delete(id);
    this.size += count - previousCount;
    this.isDirty = true;
  }

  recordResult(id: number, { junk, key, problem }: MessageResult): void {
    this.setCopyCount(id, this.getCopyCount(id) || 1);
    if (junk) this.junk.add(id);
    else this.junk.delete(id);
    if (key !== undefined && key !== id) this.aliases.set(id, key);
    if (problem) this.problemsById.set(id, problem);
    else this.problemsById.delete(id);
    this.isDirty = true;
  }

  /** Whether the index key of the message differs from its listed `id`. */
  hasAlias(id: number): boolean {
    return this.aliases.has(id);
  }

  /** Calls `callback` with the fingerprint of each index key that this folder references. */
  forEachReferencedKey(callback: (key: number) => void): void {
    const { ids, retained } = this.row;
    for (let index = 0; index < ids.length; index++)
      if (!this.junk.has(ids[index]!)) callback(this.aliases.get(ids[index]!) ?? ids[index]!);
    retained.forEach(callback);
  }

  /**
   * Returns an unscanned state for `rules`. The current keys become `retained`, so they stay indexed during the scan.
   */
  copyForRescan(rules: Rules): FolderState {
    // Aliases are kept too, because the key of a message that has become unreadable cannot be recomputed.
    const { folderId, loadAttempts, aliases } = this.row;
    const referencedKeys = new Set<number>();
    this.forEachReferencedKey((key) => referencedKeys.add(key));
    const retained = Float64Array.from(referencedKeys);
    return new FolderState({ ...FolderState.createEmpty(folderId, rules).row, loadAttempts, retained, aliases });
  }

  /** Marks the scan as complete. Returns whether any `retained` keys were released. */
  completeScan(unlisted: number, listedAt: number): boolean {
    const hadRetained = this.stored.retained.length > 0;
    for (const id of this.aliases.keys()) if (this.getCopyCount(id) === 0) this.isDirty = this.aliases.delete(id);
    this.stored = { ...this.stored, retained: EMPTY_IDS, scan: { kind: "complete" }, listedAt, unlisted };
    return hadRetained;
  }
}
