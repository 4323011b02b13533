import pLimit from "p-limit";
import { CorruptIndexError, decodeStoredData, getErrorName } from "../../store/corruption.ts";
import { Database } from "../../store/database.ts";
import { recordLoadFailure, resetLoadFailures } from "../../store/file-damage.ts";
import { type Flags, writeFlags } from "../../store/flags.ts";
import { DATABASE_NAME } from "../../store/format.ts";
import { createSessionValue } from "../../store/session-value.ts";
import { SyncedIndex } from "./folders/synced-index.ts";

/** "lost" means that the index was rebuilt. The other faults last until a load or save succeeds, or a re-index. */
export type Fault = "lost" | "newer" | "full" | "broken";

const lostThisSession = createSessionValue<true>("indexLost");

function classifyFault(error: unknown): Fault {
  const name = getErrorName(error);
  if (name === "VersionError") return "newer";
  return name === "QuotaExceededError" ? "full" : "broken";
}

/** Serialises access to the index database, and tracks its faults. */
export class IndexStore {
  fault: Fault | undefined;
  private readonly database = new Database(DATABASE_NAME);
  private readonly serialQueue = pLimit(1);
  private wasEverSaved = false;

  /** Rejects if `flags` does, or if the database is unreadable but may be intact. It must then not be overwritten. */
  async load(flags: Promise<Flags>): Promise<SyncedIndex> {
    // Reading the flags needs Thunderbird's main thread, which is busy while a window opens. IndexedDB does not.
    const loading = this.loadOrDiscard();
    await Promise.allSettled([flags, loading]);
    const { indexSaved, indexErased } = await flags;
    this.wasEverSaved = indexSaved;
    if (indexErased) {
      this.fault = undefined;
      // Erasing may have been interrupted.
      await this.database.destroy().catch((error) => this.recordFault(error));
      return new SyncedIndex();
    }
    const synced = await loading;
    const isLost = !synced && indexSaved;
    if (isLost) await lostThisSession.set(true).catch(console.warn);
    this.fault = isLost || (await lostThisSession.get().catch(console.warn)) ? "lost" : undefined;
    return synced ?? new SyncedIndex();
  }

  recordFault(error: unknown): void {
    console.warn("The index could not be loaded or saved.", error);
    this.fault = classifyFault(error);
  }

  /** Saves the result of `getIndex`, which is called when the task is dequeued. Returns success. Never rejects. */
  save(getIndex: () => SyncedIndex | undefined): Promise<boolean> {
    return this.serialQueue(async () => {
      const snapshot = getIndex()?.toSnapshot();
      if (!snapshot) return false;
      try {
        await this.database.save(snapshot);
        if (!this.wasEverSaved) await writeFlags({ indexSaved: true });
        this.wasEverSaved = true;
        if (this.fault !== "lost") this.fault = undefined;
        return true;
      } catch (error) {
        this.recordFault(error);
        return false;
      }
    });
  }

  /** Moves `synced` to a new database file. The old file is deleted only once a copy is stored. Never rejects. */
  recreate(synced: SyncedIndex): Promise<void> {
    return this.serialQueue(() => this.database.recreate(synced.toSnapshot())).catch((error) =>
      this.recordFault(error),
    );
  }

  destroy(): Promise<void> {
    return this.serialQueue(async () => {
      // On a full disk, the flag can be written only after deleting the database has freed space.
      await this.database.destroy();
      await writeFlags({ indexSaved: false });
      this.wasEverSaved = false;
      await this.dismissFault();
    });
  }

  async dismissFault(): Promise<void> {
    this.fault = undefined;
    await lostThisSession.clear();
  }

  /** Deletes the database only if it is corrupt. Any other error is rethrown. */
  private async loadOrDiscard(): Promise<SyncedIndex | undefined> {
    try {
      const snapshot = await this.database.load();
      void resetLoadFailures();
      return snapshot && decodeStoredData(() => new SyncedIndex(snapshot));
    } catch (error) {
      const isCorrupt = error instanceof CorruptIndexError || (await recordLoadFailure(error));
      if (!isCorrupt) throw error;
      console.warn("The database is corrupt, and will be rebuilt.", error);
      await this.database.destroy();
      await resetLoadFailures();
      return undefined;
    }
  }
}
