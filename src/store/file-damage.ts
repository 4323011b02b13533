// Thunderbird reports damaged SQLite pages and a missing Blob file as a plain UnknownError, exactly as it reports a
// locked file or an I/O error. So file damage is established by elimination: the error persists while a control
// database in the same directory can be written and read.
import { deleteDB, openDB } from "idb";
import { MINUTE } from "../engine/time.ts";
import { getErrorName } from "./corruption.ts";
import { createSessionValue } from "./session-value.ts";

const MIN_FAILURE_COUNT = 10;
/** Failures within this interval count as one. */
const MIN_FAILURE_INTERVAL_MS = MINUTE;
const CONTROL_DATABASE_NAME = "addressee-control";
/** Large enough to fail on a nearly full disk. */
const CONTROL_BLOB_BYTES = 1024 * 1024;

const loadFailures = createSessionValue<{ count: number; lastTime: number }>("indexLoadFailures");

async function isStorageHealthy(): Promise<boolean> {
  try {
    const database = await openDB(CONTROL_DATABASE_NAME, 1, {
      upgrade: (created) => created.createObjectStore("blobs"),
    });
    try {
      await database.put("blobs", new Blob([new Uint8Array(CONTROL_BLOB_BYTES)]), 0);
      const blob: Blob = await database.get("blobs", 0);
      return (await blob.arrayBuffer()).byteLength === CONTROL_BLOB_BYTES;
    } finally {
      database.close();
      await deleteDB(CONTROL_DATABASE_NAME);
    }
  } catch {
    return false;
  }
}

/** Records a load that failed with `error`. Returns whether the consecutive failures establish file damage. */
export async function recordLoadFailure(error: unknown): Promise<boolean> {
  if (getErrorName(error) !== "UnknownError") {
    await resetLoadFailures();
    return false;
  }
  const previous = (await loadFailures.get()) ?? { count: 0, lastTime: -Infinity };
  const now = Date.now();
  if (now - previous.lastTime < MIN_FAILURE_INTERVAL_MS) return false;
  const count = (await isStorageHealthy()) ? previous.count + 1 : 0;
  await loadFailures.set({ count, lastTime: now });
  return count >= MIN_FAILURE_COUNT;
}

/** Never rejects. */
export function resetLoadFailures(): Promise<void> {
  return loadFailures.clear().catch(console.warn);
}
