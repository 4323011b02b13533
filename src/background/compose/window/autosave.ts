// Thunderbird 153 reads the compose window for every add-on that listens to onAfterSend whenever it has encoded a
// message, also one that it saves. If an autosave overlaps a send, that read undoes the expansion of mailing lists. So
// a send to a list waits for a running autosave. Autosave fires no start event, but resets `isModified`.
import { delay, sumBy } from "es-toolkit";

/** Upper estimate of the encoding time: several times the duration on a slow machine under load. */
const ENCODING_TIME = { baseMs: 500, msPerMegabyte: 500, maxMs: 8000 };

interface PendingSend {
  tabId: number;
  details: messenger.compose.ComposeDetails;
  /** Lower bound of the time since the last edit. */
  idleMs: number;
  isModified(): Promise<boolean | undefined>;
}

export async function waitForAutosave({ tabId, details, idleMs, isModified }: PendingSend): Promise<void> {
  const files = await messenger.compose.listAttachments(tabId);
  const megabytes = (sumBy(files, ({ size }) => Math.max(0, size ?? 0)) + (details.body?.length ?? 0)) / 1e6;
  const encodingMs = Math.min(ENCODING_TIME.baseMs + megabytes * ENCODING_TIME.msPerMegabyte, ENCODING_TIME.maxMs);
  if (details.isModified) {
    // A save that began before the last change may still run, and another may begin meanwhile.
    if (idleMs < encodingMs) await delay(encodingMs - idleMs);
    if (await isModified()) return;
  }
  await delay(encodingMs);
}
