import pLimit from "p-limit";
import { getErrorName } from "../../../store/corruption.ts";
import { Database } from "../../../store/database.ts";
import { CHECKPOINT_DATABASE_NAME } from "../../../store/format.ts";
import { SyncedIndex } from "../folders/synced-index.ts";

const SAVE_INTERVAL_MS = 5000;

/** Persists an unfinished re-index. It is only an optimisation, so no method rejects. */
export class Checkpoint {
  private readonly database = new Database(CHECKPOINT_DATABASE_NAME);
  private readonly serialQueue = pLimit(1);
  private nextSaveTime = 0;

  /**
   * Returns undefined if the checkpoint is missing or unreadable, or lacks unfiled mail that `live` has indexed since.
   */
  load(live: SyncedIndex): Promise<SyncedIndex | undefined> {
    return this.serialQueue(async () => {
      const snapshot = await this.database.load();
      const unfiled = new Set(snapshot?.state.unfiled);
      const isCurrent = snapshot && live.toSnapshot().state.unfiled.every((key) => unfiled.has(key));
      return isCurrent ? new SyncedIndex(snapshot) : undefined;
    }).catch(() => undefined);
  }

  async saveIfDue(synced: SyncedIndex): Promise<void> {
    if (Date.now() < this.nextSaveTime) return;
    this.nextSaveTime = Date.now() + SAVE_INTERVAL_MS;
    await this.serialQueue(() => this.database.save(synced.toSnapshot())).catch(async (error) => {
      if (getErrorName(error) !== "QuotaExceededError")
        return console.warn("The checkpoint could not be saved.", error);
      // On a full disk, free the space for the live index.
      await this.discard();
      this.nextSaveTime = Infinity;
    });
  }

  discard(): Promise<void> {
    this.nextSaveTime = 0;
    return this.serialQueue(() => this.database.destroy()).catch(console.warn);
  }
}
