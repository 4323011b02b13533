import { DAY } from "../../engine/time.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";
import type { Mail } from "../../mail/types.ts";
import { getOrCreate } from "../baselines/counting.ts";
import { computeFingerprint } from "../mailbox.ts";

/**
 * Returns the deduplicated messages of all `mailboxes` in date order. A recipient's copy has its own Message-ID and may
 * be dated hours earlier, so duplicates are matched by content fingerprint, and the sender's copy is retained.
 */
export function poolMailboxes(mailboxes: Mailbox[]): Mail[] {
  const messages = mailboxes.flatMap(({ messages }) => messages).sort((a, b) => Number(b.inSent) - Number(a.inSent));
  const keys = new Set<string>();
  const dates = new Map<string, number[]>();
  const uniqueMails: Mail[] = [];
  for (const { mail, inSent } of messages) {
    const duplicateDates = getOrCreate(dates, computeFingerprint(mail), () => []);
    const isDuplicate =
      keys.has(mail.key) || (!inSent && duplicateDates.some((date) => Math.abs(date - mail.date) < DAY));
    if (isDuplicate || !mail.from.address) continue;
    keys.add(mail.key);
    duplicateDates.push(mail.date);
    uniqueMails.push(mail);
  }
  return uniqueMails.sort((a, b) => a.date - b.date);
}

/** Returns the subset of `mails` that the owner sent or received, which is all that an add-on can access. */
export function extractOwnerMailbox({ name, own }: Mailbox, mails: Mail[]): Mailbox {
  const messages = mails
    .filter(({ from, to, cc }) => [from, ...to, ...cc].some(({ address }) => own.includes(address)))
    .map((mail) => ({ mail, inSent: own.includes(mail.from.address) }));
  return { name, own, messages };
}
