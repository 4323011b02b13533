// Invariant: the database contains one complete Snapshot or nothing, because each save is one transaction.

import { difference, isEqual, xor } from "es-toolkit";
import { deleteDB } from "idb";
import { OlderFormatError, readSnapshot, STORE_NAMES, withConnection } from "./connection.ts";
import { computeChecksum, type Snapshot } from "./format.ts";
import { loadFormat1 } from "./format-1.ts";
import { loadFormat2 } from "./format-2.ts";
import { takePreloadedSnapshot } from "./preload.ts";
import { encodeSegmentRow } from "./segment-row.ts";

/** Loads and converts the database if `error` is an OlderFormatError. Rethrows any other `error`. */
function loadOlderFormat(name: string, error: unknown): Promise<Snapshot | undefined> {
  if (!(error instanceof OlderFormatError)) throw error;
  return error.version === 1 ? loadFormat1(name) : loadFormat2(name);
}

/** Writes only the rows of `snapshot` that differ from `previous`, the last known database contents. */
function writeSnapshot(name: string, snapshot: Snapshot, previous?: Snapshot): Promise<void> {
  return withConnection(name, async (database) => {
    const transaction = database.transaction(STORE_NAMES, "readwrite");
    const segments = transaction.objectStore("segments");
    const folders = transaction.objectStore("folders");
    const summary = transaction.objectStore("summary");
    // idb's `done` rejects at the first failed request, before `transaction.error` is set.
    transaction.done.catch(() => {});
    const committed = new Promise((resolve, reject) => {
      transaction.oncomplete = resolve;
      transaction.onabort = () => reject(transaction.error);
    });
    const baseline = (await summary.count().catch(() => 0)) > 0 ? previous : undefined;
    const checksum = computeChecksum([...snapshot.segments, ...snapshot.folders]);
    void Promise.allSettled([
      ...(baseline ? [] : [segments.clear(), folders.clear()]),
      ...difference(baseline?.segments ?? [], snapshot.segments).map(({ id }) => segments.delete(id)),
      ...difference(baseline?.folders ?? [], snapshot.folders).map(({ folderId }) => folders.delete(folderId)),
      ...difference(snapshot.segments, baseline?.segments ?? []).map((segment) =>
        segments.put(encodeSegmentRow(segment)),
      ),
      ...difference(snapshot.folders, baseline?.folders ?? []).map((folder) => folders.put(folder)),
      summary.put({ state: snapshot.state, checksum }, "summary"),
    ]);
    await committed;
  });
}

function isSameSnapshot(a: Snapshot, b: Snapshot): boolean {
  return xor(a.segments, b.segments).length + xor(a.folders, b.folders).length === 0 && isEqual(a.state, b.state);
}

/** The index in IndexedDB. Calls must not overlap. */
export class Database {
  /** The database contents, if they are known and in the current format. */
  private stored: Snapshot | undefined;
  /** The backup database, which contains the index while `recreate` replaces the main one. */
  private readonly backupName: string;
  private mayHaveBackup = true;

  constructor(private readonly name: string) {
    this.backupName = `${name}-migration`;
  }

  /** Returns undefined if empty. Throws a CorruptIndexError for invalid data, and a VersionError for a later format. */
  async load(): Promise<Snapshot | undefined> {
    try {
      this.stored = (await takePreloadedSnapshot(this.name)) ?? (await readSnapshot(this.name));
    } catch (error) {
      return loadOlderFormat(this.name, error);
    }
    // A migration may have been interrupted.
    const hasBackup = !this.stored && (await indexedDB.databases()).some(({ name }) => name === this.backupName);
    return hasBackup
      ? readSnapshot(this.backupName).catch((error) => loadOlderFormat(this.backupName, error))
      : this.stored;
  }

  async save(snapshot: Snapshot): Promise<void> {
    if (!this.stored || !isSameSnapshot(snapshot, this.stored)) {
      await writeSnapshot(this.name, snapshot, this.stored).catch(async (error) => {
        if (!(error instanceof OlderFormatError)) throw error;
        // A backup database from an earlier release has an older format too.
        await deleteDB(this.backupName);
        await this.recreate(snapshot);
      });
      this.stored = snapshot;
    }
    if (this.mayHaveBackup) await deleteDB(this.backupName);
    this.mayHaveBackup = false;
  }

  async destroy(): Promise<void> {
    this.stored = undefined;
    await takePreloadedSnapshot(this.name);
    await deleteDB(this.backupName);
    await deleteDB(this.name);
  }

  /**
   * Replaces the database with a new file that contains `snapshot`. At all times, it or the backup contains the index.
   * Older formats are migrated this way, because deleted rows stay readable in the file of an upgraded database.
   */
  async recreate(snapshot: Snapshot): Promise<void> {
    this.stored = undefined;
    this.mayHaveBackup = true;
    await writeSnapshot(this.backupName, snapshot);
    await deleteDB(this.name);
    await writeSnapshot(this.name, snapshot);
  }
}
