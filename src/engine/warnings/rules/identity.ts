// Reports a From address that differs from the one that the recipients or the topic usually get.
import { uniq } from "es-toolkit";
import { getEntries } from "../../../lexicon/lexicon.ts";
import { getDomain } from "../../../mail/email-address.ts";
import type { Contact } from "../../../mail/types.ts";
import { normalizeMailbox } from "../../contacts/own-addresses.ts";
import type { Message } from "../../index/graph.ts";
import { compareByDate } from "../../index/history.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import type { Draft } from "../../types.ts";
import { detectAnsweredAlias } from "../answered-alias.ts";
import { getKnownDomains } from "../known-domains.ts";
import { PhraseSet } from "../phrases.ts";
import { getParty, isInternal, isVisible, isWebmail, toPeopleFact } from "../recipients.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import type { Fact } from "../types.ts";
import { getMessageScope } from "../waiver-scope.ts";

const MAX_RECENT_MESSAGES = 100;
const MAX_CHECKED_RECIPIENTS = 8;
const MAX_DOMAIN_MEMBERS = 100;
const MAX_MESSAGES_PER_DOMAIN_MEMBER = 10;
const MIN_MESSAGE_COUNT = 2;
const MIN_CERTAIN_MESSAGE_COUNT = 3;
const MIN_CERTAIN_DOMAIN_MESSAGE_COUNT = 4;
/** Minimum share of the messages that the expected identity has sent. */
const MIN_MESSAGE_SHARE = 0.85;
const MAX_IDENTITY_MESSAGES = 40;
/** Minimum count of contacts that two interchangeable identities have in common. */
const MIN_SHARED_CONTACT_COUNT = 3;
const MAX_SCANNED_LENGTH = 1000;
const JOB_APPLICATION_PHRASES = new PhraseSet(getEntries("warnings", "jobApplicationPhrases"));

/** `expected` is the address of the identity that the draft should use. */
type IdentityMismatch = Pick<Finding, "likelihood" | "message"> & { expected: string; facts?: Fact[] };

/** Returns the one of `identities` that sent at least `MIN_MESSAGE_SHARE` of `messages`. */
function findUsualIdentity(messages: Message[], identities: string[]): { expected: string; count: number } | undefined {
  const senders = messages.map(({ author }) => normalizeMailbox(author.address));
  return identities
    .map((expected) => ({ expected, count: senders.filter((sender) => sender === normalizeMailbox(expected)).length }))
    .find(({ count }) => count >= MIN_MESSAGE_COUNT && count >= MIN_MESSAGE_SHARE * messages.length);
}

/** Whether the user has migrated from `otherIdentity` to the draft's identity, or uses both with the same contacts. */
function isInterchangeable(otherIdentity: string, { identity, index }: DraftAnalysis): boolean {
  const sender = index.getCorrespondent(otherIdentity);
  const messages = identity?.authored.getLatest(MAX_IDENTITY_MESSAGES) ?? [];
  const contacts = uniq(messages.flatMap(({ recipients }) => recipients.slice(0, 1)));
  const shared = contacts.filter(({ sent }) =>
    sent.getLatest(MAX_RECENT_MESSAGES).some(({ author }) => author === sender),
  );
  return shared.length >= MIN_SHARED_CONTACT_COUNT && shared.length >= contacts.length / 3;
}

/** Returns To and Cc of the message that the draft replies to. */
function getOriginalRecipients({ answers, content }: Draft): Contact[] {
  return answers && content.kind === "reply" ? [...answers.to, ...answers.cc] : [];
}

/** A private contact may also be on work messages, so messages with no other recipients are evaluated separately. */
function findMismatchByRecipients(
  { recipients, analysis }: CheckContext,
  identities: string[],
): IdentityMismatch | undefined {
  const checked = recipients.slice(0, MAX_CHECKED_RECIPIENTS);
  const allMessages = uniq(
    checked.flatMap(({ correspondent }) => correspondent?.sent.getLatest(MAX_RECENT_MESSAGES) ?? []),
  );
  const addressed = new Set(recipients.map(({ correspondent }) => correspondent));
  const exclusiveMessages = allMessages.filter((message) => message.recipients.every((other) => addressed.has(other)));
  const peopleFact = toPeopleFact(checked.filter(({ correspondent }) => correspondent?.sent.size));
  const samples =
    exclusiveMessages.length >= MIN_CERTAIN_MESSAGE_COUNT ? [allMessages, exclusiveMessages] : [allMessages];
  for (const messages of samples) {
    const { expected, count } = findUsualIdentity(messages, identities) ?? {};
    if (!expected || count !== messages.length) continue;
    const isComplete = checked.every(({ correspondent }) => (correspondent?.sent.size ?? 0) <= MAX_RECENT_MESSAGES);
    const message =
      messages !== allMessages ? "warningIdentityAlone" : isComplete ? "warningIdentityAll" : "warningIdentityLatest";
    return {
      expected,
      likelihood: count >= MIN_CERTAIN_MESSAGE_COUNT ? "certain" : "likely",
      message,
      facts: [{ count }, peopleFact],
    };
  }
  const usual = findUsualIdentity(exclusiveMessages, identities) ?? findUsualIdentity(allMessages, identities);
  // If the latest message used the draft's identity, the change may be intentional.
  const isSwitched = exclusiveMessages.sort(compareByDate).at(-1)?.author === analysis.identity;
  return usual && !isSwitched
    ? { ...usual, likelihood: "likely", message: "warningIdentityMostly", facts: [peopleFact] }
    : undefined;
}

function findMismatchByOriginal({ draft }: CheckContext, identities: string[]): IdentityMismatch | undefined {
  const mailboxes = getOriginalRecipients(draft).map(({ address }) => normalizeMailbox(address));
  const expected = identities.find((identity) => mailboxes.includes(normalizeMailbox(identity)));
  return expected ? { expected, likelihood: "likely", message: "warningIdentityAnswered" } : undefined;
}

function findMismatchByDomain(
  { recipients, analysis }: CheckContext,
  identities: string[],
): IdentityMismatch | undefined {
  const { address, party } = recipients[0]!;
  if (party === address || recipients.some((recipient) => recipient.party !== party)) return undefined;
  const members = getKnownDomains(analysis).getCorrespondents(getDomain(address)).slice(0, MAX_DOMAIN_MEMBERS);
  const messages = uniq(members.flatMap(({ sent }) => sent.getLatest(MAX_MESSAGES_PER_DOMAIN_MEMBER)));
  const { expected, count = 0 } = findUsualIdentity(messages, identities) ?? {};
  if (!expected || count < messages.length) return undefined;
  return {
    expected,
    likelihood: count >= MIN_CERTAIN_DOMAIN_MESSAGE_COUNT ? "certain" : "likely",
    message: "warningIdentityMostly",
    facts: [{ address: getDomain(address) }],
  };
}

function findMismatchByJobApplication(
  { recipients, analysis }: CheckContext,
  identities: string[],
): IdentityMismatch | undefined {
  const { content, from } = analysis;
  if (getParty(from, analysis) === from || recipients.some(({ address }) => isInternal(address, analysis)))
    return undefined;
  // Without a webmail identity, the identity with more sent messages is assumed to be the work identity.
  const countSent = (address: string): number => analysis.index.getCorrespondent(address)?.authored.size ?? 0;
  const expected =
    identities.find((identity) => isWebmail(identity, analysis)) ??
    identities.find((identity) => !isInternal(identity, analysis) && countSent(identity) < countSent(from));
  const isApplication =
    expected && JOB_APPLICATION_PHRASES.isFoundIn(`${content.subject}\n${content.own.slice(0, MAX_SCANNED_LENGTH)}`);
  return isApplication ? { expected, likelihood: "certain", message: "warningIdentityApplication" } : undefined;
}

function findMismatchByTopic({ matter }: CheckContext, identities: string[]): IdentityMismatch | undefined {
  const usual = findUsualIdentity(
    matter.getSimilarMessages().filter(({ sent }) => sent),
    identities,
  );
  return usual && { ...usual, likelihood: "likely", message: "warningIdentityTopic" };
}

function detectWrongIdentity(context: CheckContext): Finding[] {
  const { draft, analysis, recipients } = context;
  const isFrom = (address: string): boolean => normalizeMailbox(address) === normalizeMailbox(draft.from);
  const otherIdentities = context.knowledge.own.filter((address) => !isFrom(address));
  if (otherIdentities.length === 0 || getOriginalRecipients(draft).some(({ address }) => isFrom(address))) return [];
  const areAllNew = recipients.every(({ correspondent }) => !correspondent?.sent.size);
  const hasUsedFrom = recipients
    .slice(0, MAX_CHECKED_RECIPIENTS)
    .some(({ correspondent }) =>
      correspondent?.sent.getLatest(MAX_RECENT_MESSAGES).some(({ author }) => isFrom(author.address)),
    );
  const heuristics = [
    areAllNew ? findMismatchByDomain : findMismatchByRecipients,
    ...(hasUsedFrom ? [] : [findMismatchByOriginal, findMismatchByJobApplication]),
    ...(areAllNew ? [findMismatchByTopic] : []),
  ];
  const mismatch = heuristics.reduce<IdentityMismatch | undefined>(
    (result, findMismatch) => result ?? findMismatch(context, otherIdentities),
    undefined,
  );
  if (!mismatch || isInterchangeable(mismatch.expected, analysis)) return [];
  const { expected, likelihood, message, facts = [] } = mismatch;
  // A second address at the same organisation discloses nothing, and usually one has replaced the other.
  const isSameParty = isInternal(expected, analysis);
  const lastUseDate = analysis.index.getCorrespondent(expected)?.authored.last?.date ?? 0;
  const isReplaced = lastUseDate < (analysis.identity?.authored.first?.date ?? 0);
  if (isSameParty && (likelihood !== "certain" || areAllNew || isReplaced)) return [];
  const { address } = recipients.find(isVisible) ?? recipients[0]!;
  return [
    {
      about: draft.from,
      likelihood: isSameParty ? "likely" : likelihood,
      suspects: recipients.slice(0, MAX_CHECKED_RECIPIENTS),
      message,
      facts: [{ address: expected }, ...facts],
      remedies: [{ kind: "switchIdentity", from: expected }],
      scope: recipients.length > 1 ? [draft.from, address, getMessageScope(context)] : [draft.from, address],
    },
  ];
}

export const identityRule: Rule<"identity"> = {
  id: "identity",
  priority: 50,
  concern: "sender",
  nameKey: "warningKindIdentity",
  detect: (context) => [...detectAnsweredAlias(context), ...detectWrongIdentity(context)],
};
