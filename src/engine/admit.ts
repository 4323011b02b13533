import type { Contact, Mail } from "../mail/types.ts";
import { createOwnAddressTest } from "./contacts/own-addresses.ts";
import { extractMentionedContacts } from "./text/addresses.ts";
import { DAY } from "./time.ts";
import type { MailRecord } from "./types.ts";

export interface AdmitContext {
  /** True if the message is in a Sent folder or was just sent. */
  inSent: boolean;
  own: readonly string[];
  /** Maps an address to a cutoff timestamp. The address is not indexed for messages dated up to the cutoff. */
  forgotten?: Record<string, number>;
  now: number;
}

/**
 * Converts `mail` to a sent or received `MailRecord`, or returns undefined if it must not be indexed. Removes
 * duplicate, own and forgotten addresses from the recipients.
 */
export function admitMail(mail: Mail, { inSent, own, forgotten = {}, now }: AdmitContext): MailRecord | undefined {
  const isOwn = createOwnAddressTest(own);
  const toUser = [...mail.to, ...mail.cc].some(({ address }) => isOwn(address));
  // An unknown sender in Sent is a former address of the user, unless the message was addressed or delivered to the
  // user.
  const isMisfiledInSent = !isOwn(mail.from.address) && (toUser || mail.delivered);
  const isSentCopy = inSent && !isMisfiledInSent && !mail.resent;
  const from = isSentCopy ? mail.from : mail.author;
  const sent = isSentCopy || isOwn(from.address);
  // Outside Sent, a message with an own address in From may be a draft or spoofed. A redirect is not new writing.
  if (!isSentCopy && (mail.bulk || (sent && (mail.delivered || mail.draft || mail.resent)))) return undefined;

  // A future date would keep the message the most recent one for years, so it is replaced by 0.
  const date = mail.date > now + DAY ? 0 : mail.date;
  const isForgotten = (address: string): boolean => Object.hasOwn(forgotten, address) && date <= forgotten[address]!;
  if (!sent && (!from.address || isForgotten(from.address))) return undefined;

  const isRetained = (address: string): boolean => !isOwn(address) && !isForgotten(address);
  const seenAddresses = new Set(["", from.address]);
  const filterContacts = (contacts: Contact[]): Contact[] =>
    contacts.filter(({ address }) => !seenAddresses.has(address) && seenAddresses.add(address) && isRetained(address));
  const [to, cc, bcc] = [filterContacts(mail.to), filterContacts(mail.cc), sent ? filterContacts(mail.bcc) : []];
  if (sent && to.length + cc.length + bcc.length === 0) return undefined;
  const { content, list } = mail;
  // Sent mail has the same key at send time and in each copy.
  const key = (sent && mail.originalKey) || mail.key;
  const record = { key, date, sent, from, to, cc, bcc, content, list };
  if (sent) return { ...record, deliveredTo: [], toUser: false };
  const replyTo =
    mail.replyTo.length === 1
      ? mail.replyTo.find(({ address }) => address !== from.address && isRetained(address))
      : undefined;
  const deliveredTo = mail.deliveredTo.filter((address) => !isForgotten(address));
  return { ...record, replyTo, deliveredTo, toUser, mentioned: filterContacts(extractMentionedContacts(content)) };
}
