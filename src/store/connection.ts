// Opens and reads a database of the current format. The first stage imports it, so it must not import the engine.
import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { assertObjectStores } from "./corruption.ts";
import { assertChecksum, FORMAT_VERSION, type Snapshot, type StoredFolder, type SyncState } from "./format.ts";
import { decodeSegmentRow, type SegmentRow } from "./segment-row.ts";

interface Schema extends DBSchema {
  segments: { key: number; value: SegmentRow };
  folders: { key: string; value: StoredFolder };
  summary: { key: "summary"; value: { state: SyncState; checksum: number } };
}

export const STORE_NAMES = ["segments", "folders", "summary"] as const;

export class OlderFormatError extends Error {
  constructor(readonly version: number) {
    super(`The database has format version ${version}, expected ${FORMAT_VERSION}.`);
  }
}

/** Opens a new connection for `callback`, so that none is stale after Thunderbird has evicted the database. */
export async function withConnection<T>(
  name: string,
  callback: (database: IDBPDatabase<Schema>) => Promise<T>,
): Promise<T> {
  let olderVersion = 0;
  const database = await openDB<Schema>(name, FORMAT_VERSION, {
    upgrade(created, oldVersion, _, transaction) {
      transaction.done.catch(() => {});
      olderVersion = oldVersion;
      if (olderVersion > 0) return transaction.abort();
      created.createObjectStore("segments", { keyPath: "id" });
      created.createObjectStore("folders", { keyPath: "folderId" });
      created.createObjectStore("summary");
    },
  }).catch((error) => {
    throw olderVersion > 0 ? new OlderFormatError(olderVersion) : error;
  });
  return callback(database).finally(() => database.close());
}

export function readSnapshot(name: string): Promise<Snapshot | undefined> {
  return withConnection(name, async (database) => {
    assertObjectStores(database.objectStoreNames, STORE_NAMES);
    const transaction = database.transaction(STORE_NAMES);
    const [rows, folders, summary] = await Promise.all([
      transaction.objectStore("segments").getAll(),
      transaction.objectStore("folders").getAll(),
      transaction.objectStore("summary").get("summary"),
      transaction.done,
    ]);
    const segments = await Promise.all(rows.map(decodeSegmentRow));
    assertChecksum([...segments, ...folders], summary?.checksum);
    return summary && { segments, folders, state: summary.state };
  });
}
