// While the add-on is disabled, a folder may gain as many messages as it loses, which leaves its count unchanged. Each
// folder is therefore verified by a full listing once per session, while the user is idle.
import { createSessionValue } from "../../store/session-value.ts";
import { getNextListingTime } from "./crawl/reconcile.ts";
import type { SyncedIndex } from "./folders/synced-index.ts";

const sessionStart = createSessionValue<number>("sessionStart");
/** No verification is due before this timestamp, so earlier idle events do not load the index. */
const nextVerification = createSessionValue<number>("nextVerification");

interface Verifier {
  isAvailable(): Promise<boolean>;
  getSyncedIndex(): Promise<SyncedIndex>;
  verifyFolders(folderIds: string[]): void;
}

/** Call at the top level of the background script. */
export function verifyWhenIdle(service: Verifier): void {
  const now = Date.now();
  const startedAt = sessionStart.get().then((time) => time ?? sessionStart.set(now).then(() => now));
  let isIdle = false;
  let isVerifying = false;

  async function startVerification(): Promise<void> {
    if (Date.now() < ((await nextVerification.get()) ?? 0)) return;
    // The empty fallback index has no folders, which would disable verification for the whole session.
    if (!(await service.isAvailable())) return;
    const [{ folders }, sessionStartTime] = await Promise.all([service.getSyncedIndex(), startedAt]);
    const unverified = [...folders]
      .filter(([, { size, progress }]) => size > 0 && progress.listedAt < sessionStartTime)
      .map(([id, state]) => ({ id, time: getNextListingTime(state, "verification") }));
    const dueFolderIds = unverified.filter(({ time }) => time <= Date.now()).map(({ id }) => id);
    isVerifying = isIdle && dueFolderIds.length > 0;
    if (isVerifying) service.verifyFolders(dueFolderIds);
    await nextVerification.set(Math.min(Number.MAX_SAFE_INTEGER, ...unverified.map(({ time }) => time)));
  }

  messenger.idle.onStateChanged.addListener((state) => {
    isIdle = state === "idle";
    if (isIdle) return void startVerification().catch(console.warn);
    if (isVerifying) service.verifyFolders([]);
    isVerifying = false;
  });
}
