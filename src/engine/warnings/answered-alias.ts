// Reports a reply whose From differs from the alias that the original was addressed to. An alias has no identity: it is
// a subaddress, a catch-all address, or an address that forwards to the user.

import { getAddresses } from "../../mail/address.ts";
import { getDomain, getLocalPart, splitLocalPart } from "../../mail/email-address.ts";
import type { Contact } from "../../mail/types.ts";
import { createOwnAddressTest } from "../contacts/own-addresses.ts";
import { hasTrait } from "../index/graph.ts";
import { NOT_TO_USER, Relation } from "../index/segment.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { parseName } from "../text/name-parser.ts";
import { STEM_LENGTH } from "../text/terms.ts";
import type { OriginalHeader } from "../types.ts";
import { GROUP_WORDS, SHARED_MAILBOX_WORDS } from "./address-words.ts";
import { getKnownDomains } from "./known-domains.ts";
import { getAnsweredMessage, getParty, isInternal, isMailingList } from "./recipients.ts";
import type { CheckContext, Finding } from "./rule.ts";

const MAX_RECENT_MESSAGES = 20;

/** Whether `address` is at a domain of the user's from which nobody else has written. */
function isAtPersonalDomain(address: string, analysis: DraftAnalysis): boolean {
  const { directory } = analysis;
  if (directory.getOrganisation(address).kind !== "own") return false;
  return !getKnownDomains(analysis)
    .getCorrespondents(getDomain(address))
    .some((member) => member.received.size > 0 && !directory.isOwn(member.address));
}

/** Whether the history, a card or the label shows that `contact` is another person, a list or a group. */
function isOtherRecipient({ address, name }: Contact, analysis: DraftAnalysis): boolean {
  const { directory, index } = analysis;
  const correspondent = directory.find(address) ?? index.getCorrespondent(address);
  const label = `${getLocalPart(address)} ${name}`;
  if (GROUP_WORDS.isFoundIn(label) || correspondent?.listPosts) return true;
  const isContact =
    correspondent &&
    (correspondent.sent.size + correspondent.received.size > 0 || directory.getUserCard(correspondent));
  if (isContact && !directory.isOwn(address)) return true;
  if (isAtPersonalDomain(address, analysis)) return false;
  const isUsedInternally = correspondent?.copied
    .getLatest(MAX_RECENT_MESSAGES)
    .some(({ author }) => getParty(author.address, analysis) === getParty(address, analysis));
  return SHARED_MAILBOX_WORDS.isFoundIn(label) || isMailingList(address, analysis) || Boolean(isUsedInternally);
}

/** Whether the user sent from `address` only before the first use of the draft's identity. */
function isFormerAddress(address: string, { index, identity }: DraftAnalysis): boolean {
  const lastUseDate = index.getCorrespondent(address)?.authored.last?.date ?? Infinity;
  return lastUseDate < (identity?.authored.first?.date ?? 0);
}

/** An organisation often delivers several spellings of a member's name, and expects replies from the main one. */
function isRoutingAddress(contact: Contact, analysis: DraftAnalysis): boolean {
  const surnameStem = analysis.sender.last.slice(0, STEM_LENGTH);
  return (
    surnameStem !== "" &&
    parseName(contact).local.includes(surnameStem) &&
    isInternal(contact.address, analysis) &&
    !isAtPersonalDomain(contact.address, analysis)
  );
}

/** Whether mail to an identity is delivered to `address` too, as it is to a login name. */
function isMailboxAddress(address: string, { index }: DraftAnalysis): boolean {
  const deliveries = index.getCorrespondent(address)?.getHistory(Relation.deliveredTo).getLatest(MAX_RECENT_MESSAGES);
  return deliveries?.some((message) => !hasTrait(message, NOT_TO_USER)) ?? false;
}

/** Whether `contact` is the user's, if the delivery headers do not name it. */
function isCatchAllAddress(contact: Contact, analysis: DraftAnalysis): boolean {
  const { directory, sender } = analysis;
  if (directory.isOwn(contact.address)) return true;
  const { last, identity } = parseName(contact);
  if (last && identity)
    return identity === sender.identity && directory.getOrganisation(contact.address).kind === "own";
  return isAtPersonalDomain(contact.address, analysis);
}

function findAlias({ from, to, cc }: OriginalHeader, { draft, analysis, knowledge }: CheckContext): string | undefined {
  const { directory } = analysis;
  const addressees = [...to, ...cc].filter(({ address }) => address !== from.address);
  if (directory.isOwn(from.address) || addressees.some(({ address }) => address === draft.from)) return undefined;
  const isIdentity = createOwnAddressTest(knowledge.own);
  const identities = getAddresses(addressees).filter(isIdentity);
  if (identities.length > 0)
    return identities.every((address) => splitLocalPart(address).tag) ? identities[0] : undefined;

  const answered = getAnsweredMessage(draft, analysis);
  if (answered?.list) return undefined;
  const deliveredTo = getAddresses(answered?.deliveredTo ?? []);
  // With undisclosed recipients, only the delivery headers have the address.
  const candidates =
    addressees.length > 0
      ? addressees
      : deliveredTo
          .filter((address) => isAtPersonalDomain(address, analysis) && !isMailboxAddress(address, analysis))
          .map((address) => ({ address, name: "" }));
  const aliases = candidates.filter(
    (contact) =>
      !isIdentity(contact.address) &&
      (deliveredTo.includes(contact.address) || isCatchAllAddress(contact, analysis)) &&
      !isOtherRecipient(contact, analysis) &&
      !isRoutingAddress(contact, analysis) &&
      !isFormerAddress(contact.address, analysis),
  );
  return (aliases.find(({ address }) => deliveredTo.includes(address)) ?? aliases[0])?.address;
}

export function detectAnsweredAlias(context: CheckContext): Finding[] {
  const { answers, content, from } = context.draft;
  const alias = answers && content.kind === "reply" ? findAlias(answers, context) : undefined;
  if (!alias || alias === from) return [];
  return [
    {
      about: from,
      likelihood: "likely",
      message: "warningIdentityAnswered",
      facts: [{ address: alias }],
      remedies: [{ kind: "switchIdentity", from: alias }],
      scope: [from, alias],
    },
  ];
}
