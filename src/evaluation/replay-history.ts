import type { OriginalHeader } from "../engine/types.ts";
import { findIntros } from "../mail/quotes/intros.ts";
import { toLines } from "../mail/quotes/lines.ts";
import { getQuotedAuthors, getQuotedRecipients } from "../mail/quotes/people.ts";
import { getBaseSubject } from "../mail/subject.ts";
import type { Contact, Mail } from "../mail/types.ts";
import { Autocomplete } from "./autocomplete.ts";

/** The protocol's record of already replayed messages, used to build queries. Rankers have no access to it. */
export class ReplayHistory {
  readonly autocomplete = new Autocomplete();
  private readonly names = new Map<string, string>();
  private readonly senders = new Set<string>();
  private readonly byKey = new Map<string, Mail>();
  private readonly bySubject = new Map<string, Mail>();

  add(mail: Mail, sentRecipients: string[]): void {
    if (sentRecipients.length > 0) this.autocomplete.add(sentRecipients, [...mail.to, ...mail.cc]);
    for (const { address, name } of [mail.from, ...mail.to, ...mail.cc])
      if (name || !this.names.has(address)) this.names.set(address, name);
    if (sentRecipients.length > 0) {
      this.senders.delete(mail.from.address);
      this.senders.add(mail.from.address);
    }
    this.byKey.set(mail.key, mail);
    if (getThreadKey(mail)) this.bySubject.set(getThreadKey(mail), mail);
  }

  /** Whether `address` was in From, To or Cc of an earlier message. */
  hasAddress(address: string): boolean {
    return this.names.has(address);
  }

  /** Returns `address` with its latest display name. */
  getContact(address: string): Contact {
    return { address, name: this.names.get(address) ?? "" };
  }

  /** Returns the contact with the highest sent count that satisfies `predicate`. Ties are broken alphabetically. */
  findMostFrequentRecipient(predicate: (person: Contact) => boolean): Contact | undefined {
    return [...this.autocomplete.sentCounts]
      .sort(([a, countA], [b, countB]) => countB - countA || (a < b ? -1 : 1))
      .map(([address]) => this.getContact(address))
      .find(predicate);
  }

  /** Returns the owner's most recently used From address that satisfies `predicate`. */
  findLatestSender(predicate: (address: string) => boolean): string | undefined {
    return [...this.senders].findLast(predicate);
  }

  /** Returns the message that `mail` replies to or forwards: by In-Reply-To, else by subject and author. */
  findOriginalMessage(mail: Mail, recipients: string[]): OriginalHeader | undefined {
    const {
      kind,
      quotedFrom: [quoted],
    } = mail.content;
    const sameSubject = kind === "new" ? undefined : this.bySubject.get(getThreadKey(mail));
    const isOriginalAuthor = (from: Contact): boolean =>
      quoted
        ? quoted.address === from.address || (from.name !== "" && getNameKey(quoted) === getNameKey(from))
        : kind === "reply" && recipients[0] === from.address;
    return (
      this.byKey.get(mail.inReplyTo) ?? (sameSubject && isOriginalAuthor(sameSubject.from) ? sameSubject : undefined)
    );
  }

  /** Returns the `recipients` that Reply All would have prefilled, inferred from the original message or the quote. */
  getPrefilledAddresses(reply: Mail, recipients: string[]): string[] {
    if (recipients.length === 1) return recipients;
    const original = this.byKey.get(reply.inReplyTo) ?? this.bySubject.get(getThreadKey(reply));
    const originalContacts = [
      ...(original ? [original.from, ...original.to, ...original.cc] : []),
      ...getFirstQuoteContacts(reply),
    ];
    const contactKeys = new Set(
      originalContacts.map((contact) => contact.address || getNameKey(contact)).filter(Boolean),
    );
    const prefilledContacts = [...reply.to, ...reply.cc].filter(
      (contact) => contactKeys.has(contact.address) || contactKeys.has(getNameKey(contact)),
    );
    return recipients.filter(
      (address, index) => index === 0 || prefilledContacts.some((contact) => contact.address === address),
    );
  }
}

function getFirstQuoteContacts({ body }: Mail): Contact[] {
  const firstIntro = findIntros(toLines(body))
    .filter(({ from, to }) => from || to)
    .slice(0, 1);
  return [...getQuotedAuthors(firstIntro), ...getQuotedRecipients(firstIntro)];
}

function getThreadKey({ content }: Mail): string {
  return getBaseSubject(content.subject).toLowerCase();
}

/** Returns an order-independent key, equal for "Doe, Jo K." and "Jo Doe". A quoted header may have only a name. */
function getNameKey({ name }: Contact): string {
  return (name.toLowerCase().match(/\p{L}{2,}/gu) ?? []).sort().join(" ");
}
