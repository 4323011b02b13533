// Injects synthetic mistakes into test messages. Each injector returns the modified draft and the wrong address.

import { parseName } from "../engine/text/name-parser.ts";
import { foldText } from "../engine/text/tokenizer.ts";
import type { Draft } from "../engine/types.ts";
import { getDomain } from "../mail/email-address.ts";
import type { Contact, Mail } from "../mail/types.ts";
import type { ReplayHistory } from "./replay-history.ts";
import type { Resend } from "./resends.ts";
import { getVisibleRecipients, isThreadStart, type Mailbox } from "./timeline.ts";

/** A test message, and a draft with its content and no recipients. */
export interface TestCase {
  mail: Mail;
  people: string[];
  draft: Draft;
  past: ReplayHistory;
  /** Set if the owner sent this message again to a similar address. */
  resend?: Resend | undefined;
}

type MistakeInjector = (testCase: TestCase) => { draft: Draft; right: string[] }[];

const MIN_FAMILIAR_SENT_COUNT = 5;
const WEBMAIL = /[@.](?:aol|hotmail|yahoo|msn|earthlink|rr|swbell|att|pdq|home|juno|excite)\.[a-z]+$/;
const PRIVATE_IDENTITY = "owner@private.example";

/** Returns the draft with the recipients that the message was sent to. */
export function buildSentDraft({ mail, draft, people, past }: TestCase): Draft {
  const { to, cc, bcc } = mail;
  const answers = past.findOriginalMessage(mail, people);
  return {
    ...draft,
    addressed: [...new Set([...people, ...bcc.map(({ address }) => address)])],
    to,
    cc,
    bcc,
    prefilled: isThreadStart(mail) ? [] : past.getPrefilledAddresses(mail, people),
    ...(answers && { answers }),
  };
}

/** Returns the sent draft with its first recipient replaced by `wrongContact`, or [] if that is undefined. */
function replaceFirstRecipient(testCase: TestCase, wrongContact: Contact | undefined): ReturnType<MistakeInjector> {
  if (!wrongContact) return [];
  const { people, mail } = testCase;
  const replaceInField = (contacts: Contact[]): Contact[] =>
    contacts.map((contact) => (contact.address === people[0] ? wrongContact : contact));
  const fields = { to: replaceInField(mail.to), cc: replaceInField(mail.cc), bcc: [] };
  return [
    {
      draft: { ...buildSentDraft(testCase), ...fields, addressed: people.with(0, wrongContact.address) },
      right: [wrongContact.address],
    },
  ];
}

export const injectLookAlike: MistakeInjector = (testCase) => {
  const prefix = testCase.people[0]!.slice(0, 3);
  return replaceFirstRecipient(
    testCase,
    testCase.past.findMostFrequentRecipient(
      ({ address }) => address.startsWith(prefix) && !testCase.people.includes(address),
    ),
  );
};

export const injectGreetingMismatch: MistakeInjector = (testCase) => {
  const { mail, people, past } = testCase;
  if (people.length > 1) return [];
  const person = [...mail.to, ...mail.cc].find(({ address }) => address === people[0])!;
  const { first, domain } = parseName(person.name ? person : past.getContact(person.address));
  const opening = foldText(mail.body).trimStart();
  if (!first || !opening.startsWith(first) || !/^\s*[,:-]/.test(opening.slice(first.length))) return [];
  return replaceFirstRecipient(
    testCase,
    past.findMostFrequentRecipient(
      (other) => getDomain(other.address) === domain && parseName(other).first[0] !== first[0],
    ),
  );
};

export const injectOutsider: MistakeInjector = (testCase) => {
  const { mail, people, past } = testCase;
  const isInternal = (address: string): boolean => getDomain(address) === getDomain(mail.from.address);
  const wrongContact =
    people.length > 1 &&
    people.every(isInternal) &&
    past.findMostFrequentRecipient(({ address }) => !isInternal(address));
  if (!wrongContact) return [];
  const draft = {
    ...buildSentDraft(testCase),
    to: [...mail.to, wrongContact],
    bcc: [],
    addressed: [...people, wrongContact.address],
  };
  return [{ draft, right: [wrongContact.address] }];
};

export const injectDomainTypo: MistakeInjector = (testCase) => {
  const { sentCounts } = testCase.past.autocomplete;
  const intendedAddress = testCase.people[0]!;
  const host = getDomain(intendedAddress);
  const address = intendedAddress.slice(0, -host.length) + host.replace(/^(.)(.)(.)/, "$1$3$2");
  if (sentCounts.has(intendedAddress) || address === intendedAddress) return [];
  const domainSentCount = [...sentCounts].reduce(
    (sum, [other, count]) => sum + (getDomain(other) === host ? count : 0),
    0,
  );
  return domainSentCount >= MIN_FAMILIAR_SENT_COUNT ? replaceFirstRecipient(testCase, { address, name: "" }) : [];
};

/** Yields queries only for a mailbox returned by `addPrivateIdentity`. */
export const injectWrongIdentity: MistakeInjector = (testCase) => {
  const { mail, people, past } = testCase;
  const areFamiliar = people.every(
    (address) => (past.autocomplete.sentCounts.get(address) ?? 0) >= MIN_FAMILIAR_SENT_COUNT,
  );
  if (mail.from.address !== PRIVATE_IDENTITY || !areFamiliar) return [];
  const from = past.findLatestSender((address) => address !== PRIVATE_IDENTITY);
  return from ? [{ draft: { ...buildSentDraft(testCase), from }, right: [from] }] : [];
};

/** Returns a copy of `mailbox` in which sent messages with only webmail recipients are from PRIVATE_IDENTITY. */
export function addPrivateIdentity(mailbox: Mailbox): Mailbox {
  const messages = mailbox.messages.map(({ mail, inSent }) => {
    const recipients = inSent ? getVisibleRecipients(mail, mailbox.own) : [];
    const isPrivate = recipients.length > 0 && recipients.every((address) => WEBMAIL.test(address));
    return { mail: isPrivate ? { ...mail, from: { ...mail.from, address: PRIVATE_IDENTITY } } : mail, inSent };
  });
  return { ...mailbox, own: [...mailbox.own, PRIVATE_IDENTITY], messages };
}
