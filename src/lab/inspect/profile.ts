import { join } from "node:path";
import { admitMail } from "../../engine/admit.ts";
import { Advisor } from "../../engine/advisor.ts";
import { createEmptyKnowledge } from "../../engine/contacts/own-addresses.ts";
import { MailIndex } from "../../engine/index/mail-index.ts";
import { confirmReport, extractReports, mergeReports } from "../../engine/reports.ts";
import type { AddressCard, Knowledge } from "../../engine/types.ts";
import type { FiledMail } from "../../evaluation/timeline.ts";
import type { Mail } from "../../mail/types.ts";
import { loadMailbox } from "../mailbox.ts";
import { readAddressBook } from "./address-book.ts";
import { excludeDelegators } from "./delegators.ts";

/**
 * Infers the user's identities, which a mail directory does not list: `draftSenders` plus the senders in Sent. A sender
 * whose messages in Sent are all addressed to a draft sender is a misfiled contact and is excluded.
 */
function inferIdentities(messages: FiledMail[], draftSenders: string[]): string[] {
  const isToUser = ({ to, cc }: Mail): boolean => [...to, ...cc].some(({ address }) => draftSenders.includes(address));
  const senders = messages.flatMap(
    ({ mail, inSent }) => (inSent && !mail.resent && !isToUser(mail) && mail.from.address) || [],
  );
  return [...new Set([...draftSenders, ...senders])];
}

/** Simulates a Thunderbird profile: the add-on's state for a mailbox at a given date. */
export class MailboxProfile {
  private readonly index = new MailIndex();
  /** Oldest first. */
  private readonly pendingMessages: FiledMail[];
  private knowledge: Knowledge;

  constructor(
    private readonly messages: FiledMail[],
    draftSenders: string[],
    cards: AddressCard[] = [],
  ) {
    this.knowledge = {
      ...createEmptyKnowledge(excludeDelegators(inferIdentities(messages, draftSenders), messages, draftSenders)),
      cards,
    };
    this.pendingMessages = messages.toSorted((a, b) => a.mail.date - b.mail.date);
  }

  static async open(directory: string, draftSenders: string[]): Promise<MailboxProfile> {
    const { messages, unreadable } = await loadMailbox(directory);
    if (unreadable > 0) console.error(`${directory}: left out ${unreadable} unreadable message(s).`);
    const cards = await readAddressBook(join(directory, "contacts.vcf"));
    const collected = await readAddressBook(join(directory, "collected.vcf"));
    return new MailboxProfile(messages, draftSenders, [
      ...cards,
      ...collected.map((card) => ({ ...card, collected: true })),
    ]);
  }

  get own(): string[] {
    return this.knowledge.own;
  }

  /** Returns the message with the Message-ID `id`, with or without angle brackets. */
  findMessage(id: string): Mail | undefined {
    const key = id.trim().replace(/^<|>$/g, "");
    return this.messages.find(({ mail }) => mail.key === key)?.mail;
  }

  /** Returns an advisor over the messages dated before `now`. `now` must not decrease between calls. */
  createAdvisorAt(now: number): Advisor {
    const { index, own, pendingMessages } = this;
    const dueMessages = pendingMessages.splice(0, pendingMessages.findLastIndex(({ mail }) => mail.date < now) + 1);
    index.add(dueMessages.flatMap(({ mail, inSent }) => admitMail(mail, { inSent, own, now }) ?? []));
    const mails = dueMessages.map(({ mail }) => mail);
    const reports = extractReports(mails, now).flatMap((report) => confirmReport(report, index) ?? []);
    this.knowledge = { ...this.knowledge, ...mergeReports(this.knowledge, reports, { index, now }) };
    return new Advisor(index, this.knowledge);
  }
}
