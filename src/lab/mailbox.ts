import { basename, resolve } from "node:path";
import type { FiledMail, Mailbox } from "../evaluation/timeline.ts";
import { readMail, UnreadableMail } from "../mail/read.ts";
import type { Mail } from "../mail/types.ts";
import { findSources, readRawMessages } from "./mailbox-files.ts";
import { UsageError } from "./usage.ts";

export interface LoadedMailbox extends Mailbox {
  /** Count of messages for which `readMail` threw `UnreadableMail`. */
  unreadable: number;
}

export function getMailboxName(path: string): string {
  return basename(resolve(path));
}

/** Loads a directory of mbox files, a Thunderbird mail directory or a CMU Enron directory with `readMail`. */
export async function loadMailbox(path: string): Promise<LoadedMailbox> {
  const messages: FiledMail[] = [];
  const seenKeys = new Set<string>();
  let unreadableCount = 0;
  for (const source of await findSources(path)) {
    for await (const raw of readRawMessages(source)) {
      try {
        const mail = await readMail(raw);
        // The CMU release stores one message in several directories, with a different Message-ID in each.
        const duplicateKey = source.isDirectory && `${source.inSent} ${mail.date} ${computeFingerprint(mail)}`;
        if (duplicateKey && seenKeys.has(duplicateKey)) continue;
        if (duplicateKey) seenKeys.add(duplicateKey);
        messages.push({ mail, inSent: source.inSent });
      } catch (error) {
        if (!(error instanceof UnreadableMail)) throw error;
        unreadableCount++;
      }
    }
  }
  const senders = messages.filter(({ inSent }) => inSent).map(({ mail }) => mail.from.address);
  const own = [...new Set(senders)].filter(Boolean);
  if (own.length === 0) throw new UsageError(`${path} holds no sent message that can be read.`);
  return { name: getMailboxName(path), own, messages, unreadable: unreadableCount };
}

/** Returns a key that is equal for copies of one message, regardless of Message-ID and date. */
export function computeFingerprint({ from, to, content, body }: Mail): string {
  return JSON.stringify([from.address, to[0]?.address, content.subject, body.trim().slice(0, 200)]);
}
