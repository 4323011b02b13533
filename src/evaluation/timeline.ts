import type { Mail } from "../mail/types.ts";

export interface FiledMail {
  mail: Mail;
  inSent: boolean;
}

export interface Mailbox {
  name: string;
  /** The owner's addresses, in canonical form. */
  own: string[];
  /** In any order. Messages with equal dates are replayed in array order. */
  messages: FiledMail[];
}

/**
 * Returns the deduplicated messages in date order, with no leak of a sent message before its own step: the owner's
 * messages count only from Sent, and same-second received messages and replies with clock skew sort after it.
 */
export function buildTimeline({ own, messages }: Mailbox): FiledMail[] {
  const byKey = new Map<string, FiledMail>();
  const sent = messages.filter(({ inSent }) => inSent);
  const received = messages.filter(({ mail, inSent }) => !inSent && !own.includes(mail.from.address));
  for (const filed of [...sent, ...received]) {
    if (!byKey.has(filed.mail.key)) byKey.set(filed.mail.key, filed);
  }
  const getReplayTime = ({ mail, inSent }: FiledMail): number => {
    const original = byKey.get(mail.inReplyTo);
    return !inSent && original?.inSent ? Math.max(mail.date, original.mail.date) : mail.date;
  };
  return [...byKey.values()].sort((a, b) => getReplayTime(a) - getReplayTime(b));
}

/** Returns the distinct addresses in To, then Cc, excluding `own`. */
export function getVisibleRecipients({ to, cc }: Pick<Mail, "to" | "cc">, own: string[]): string[] {
  return [...new Set([...to, ...cc].map(({ address }) => address))].filter((address) => !own.includes(address));
}

/** Returns true unless `mail` is a reply. Thunderbird prefills replies, so only other messages are predicted. */
export function isThreadStart(mail: Mail): boolean {
  return !mail.inReplyTo && !/^\s*re:/i.test(mail.content.subject);
}
