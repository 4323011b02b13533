// Sent mail that waits, in memory, for the index to become available.
import pLimit from "p-limit";
import type { Mail } from "../../mail/types.ts";
import { OUTGOING_PREFIX } from "../../store/flags.ts";
import { createSessionValue } from "../../store/session-value.ts";

export interface SentMail {
  mail: Mail;
  /** The folders in which Thunderbird has stored a copy. */
  copyFolderIds: string[];
}

/** With this prefix, "Delete all data" removes the entry. */
export const DEFERRED_KEY = `${OUTGOING_PREFIX}deferred`;

export class DeferredMailQueue {
  private readonly stored = createSessionValue<SentMail[]>(DEFERRED_KEY);
  private readonly runSerially = pLimit(1);

  enqueue(sentMail: SentMail): Promise<void> {
    return this.runSerially(async () => this.stored.set([...((await this.stored.get()) ?? []), sentMail]));
  }

  dequeueAll(): Promise<SentMail[]> {
    return this.runSerially(async () => {
      const entries = await this.stored.get();
      if (entries) await this.stored.clear();
      return entries ?? [];
    });
  }
}
