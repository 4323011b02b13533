// Reports a reply to all that would reveal that the user received the original in Bcc.

import { getAddresses } from "../../../mail/address.ts";
import { getLocalPart } from "../../../mail/email-address.ts";
import type { Contact } from "../../../mail/types.ts";
import { hasTrait } from "../../index/graph.ts";
import { NOT_TO_USER } from "../../index/segment.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import { isQuotedPerson } from "../../text/cues.ts";
import { parseName } from "../../text/name-parser.ts";
import { GROUP_WORDS, SHARED_MAILBOX_WORDS } from "../address-words.ts";
import { getAnsweredMessage, isInternal, isMailingList, isVisible, toPeopleFact } from "../recipients.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getMessageScope } from "../waiver-scope.ts";

const OPENING_WORD_COUNT = 6;
const MAX_RECENT_MESSAGES = 20;
/** An address forwards to the user if it was on this many received messages without the user in To or Cc. */
const MIN_FORWARDED_MESSAGE_COUNT = 3;

/** Whether mail to the contact may reach the user without Bcc, as through a list, an alias or a shared mailbox. */
function mayForwardToUser({ address, name }: Contact, analysis: DraftAnalysis): boolean {
  const { directory } = analysis;
  if (directory.isOwn(address) || isMailingList(address, analysis)) return true;
  const label = `${getLocalPart(address)} ${name}`;
  if (GROUP_WORDS.isFoundIn(label) || (isInternal(address, analysis) && SHARED_MAILBOX_WORDS.isFoundIn(label)))
    return true;
  const { identity, first, last } = parseName({ address, name });
  const correspondent = directory.find(address);
  // An address with the user's full name may be an alias. So may one with their first name, if it has never written.
  const { sender } = analysis;
  if (last && identity === sender.identity) return true;
  if (first !== "" && first === sender.first && !(last && sender.last) && !correspondent?.received.size) return true;
  if (!correspondent || correspondent.received.size > 0) return false;
  if (directory.getParsedName(correspondent).last && correspondent.sent.size > 0) return false;
  const forwarded = correspondent.copied
    .getLatest(MAX_RECENT_MESSAGES)
    .filter((message) => hasTrait(message, NOT_TO_USER));
  return forwarded.length >= MIN_FORWARDED_MESSAGE_COUNT;
}

/** Whether nothing shows that `contact`, at the user's organisation, is a person and not a distribution list. */
function mayBeInternalList(contact: Contact, analysis: DraftAnalysis): boolean {
  const hasWritten = Boolean(analysis.directory.find(contact.address)?.received.size);
  return isInternal(contact.address, analysis) && !hasWritten && parseName(contact).last === "";
}

function detectReplyAllFromBcc(context: CheckContext): Finding[] {
  const { draft, analysis, recipients } = context;
  if (!draft.answers || draft.content.kind !== "reply") return [];
  const { from, to, cc } = draft.answers;
  const originalAddresses = new Set(getAddresses([...to, ...cc]));
  const affected = recipients.filter(
    (recipient) =>
      isVisible(recipient) && originalAddresses.has(recipient.address) && recipient.address !== from.address,
  );
  const answered = getAnsweredMessage(draft, analysis);
  if (affected.length === 0 || analysis.directory.isOwn(from.address) || answered?.list) return [];
  if (answered?.deliveredTo.some(({ address }) => originalAddresses.has(address))) return [];
  if ([...to, ...cc].some((contact) => mayForwardToUser(contact, analysis))) return [];
  // If the quote has the user in its headers or its opening, the recipients know that the user is on the thread.
  const { quotedFrom, quotedTo, quoted } = analysis.cues;
  const isUserNamed = quoted.words.slice(0, OPENING_WORD_COUNT).includes(analysis.sender.first);
  const isUserQuoted = [...quotedFrom, ...quotedTo].some((person) =>
    isQuotedPerson(person, draft.from, analysis.sender),
  );
  const isDoubtful =
    isUserQuoted || isUserNamed || [...to, ...cc].some((contact) => mayBeInternalList(contact, analysis));
  return [
    {
      about: affected[0]!.address,
      likelihood: isDoubtful ? "likely" : "certain",
      instances: getAddresses(affected),
      message: "warningBlindCopy",
      facts: [toPeopleFact(affected)],
      remedies: [{ kind: "senderOnly", person: from }],
      scope: [from.address, getMessageScope(context)],
    },
  ];
}

export const blindCopyRule: Rule<"blindCopy"> = {
  id: "blindCopy",
  priority: 120,
  concern: "fact",
  nameKey: "warningKindBlindCopy",
  detect: detectReplyAllFromBcc,
};
