// Reports an external recipient in a group of colleagues.

import { partition, uniq } from "es-toolkit";
import { getAddresses } from "../../../mail/address.ts";
import type { Message } from "../../index/graph.ts";
import { isInThread, isNamedInText } from "../recipient-references.ts";
import {
  getParticipants,
  getParty,
  getRecentMessages,
  isInternal,
  isParticipantInAny,
  type Recipient,
} from "../recipients.ts";
import { createRemoval } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";

const MAX_RECENT_MESSAGES = 40;
const MAX_CHECKED_COLLEAGUES = 8;
const MAX_OUTSIDER_COUNT = 2;
/** A message with more recipients, and more than twice the draft's, is a broadcast and no evidence of a group. */
const MAX_GROUP_SIZE = 25;
/** Minimum internal message count for a recurring group. */
const MIN_GROUP_MESSAGE_COUNT = 3;

interface GroupHistory {
  /** The count of colleagues who have shared a message with the outsider's party. */
  connectedCount: number;
  /** The count of the group's messages, or 0 if any of them had an external participant. */
  internalMessageCount: number;
  /** At least two of the colleagues have shared a message. */
  isGroup: boolean;
}

function getGroupHistory(
  outsider: Recipient,
  colleagues: Recipient[],
  { analysis, recipients }: CheckContext,
): GroupHistory {
  const group = new Set(colleagues.flatMap(({ aliases }) => aliases));
  const countMembers = (message: Message): number =>
    getParticipants(message).filter((participant) => group.has(participant)).length;
  const isGroupSized = (message: Message): boolean =>
    message.recipients.length <= Math.max(MAX_GROUP_SIZE, 2 * recipients.length);
  const hasOutsiderParty = (message: Message): boolean =>
    getParticipants(message).some(({ address }) => getParty(address, analysis) === outsider.party);
  const colleagueMessages = uniq(
    colleagues
      .slice(0, MAX_CHECKED_COLLEAGUES)
      .flatMap((colleague) => getRecentMessages(colleague, MAX_RECENT_MESSAGES)),
  ).filter(isGroupSized);
  const sharedMessages = uniq([
    ...getRecentMessages(outsider, MAX_RECENT_MESSAGES).filter(isGroupSized),
    ...colleagueMessages.filter(hasOutsiderParty),
  ]).filter(countMembers);
  const connected = colleagues.filter((colleague) => isParticipantInAny(colleague, sharedMessages));
  const groupMessages = colleagueMessages.filter(
    (message) => countMembers(message) >= Math.max(2, colleagues.length / 2),
  );
  const areAllInternal = groupMessages.every((message) =>
    getParticipants(message).every(({ address }) => isInternal(address, analysis)),
  );
  return {
    connectedCount: connected.length,
    internalMessageCount: areAllInternal ? groupMessages.length : 0,
    isGroup: colleagueMessages.some((message) => countMembers(message) >= 2),
  };
}

function checkOutsider(outsider: Recipient, colleagues: Recipient[], context: CheckContext): Finding[] {
  const { analysis, recipients } = context;
  if (outsider.prefilled) return [];
  if (outsider.field === "bcc" && analysis.index.getCorrespondent(outsider.address)?.blindCopied.size) return [];
  if (isNamedInText(outsider, context) || isInThread(outsider, context)) return [];

  const { connectedCount, internalMessageCount, isGroup } = getGroupHistory(outsider, colleagues, context);
  if (connectedCount > colleagues.length / 2) return [];
  // An outsider in To with the colleagues in Cc is the usual form of an introduction.
  const isAddressee = outsider.field === "to" && colleagues.every(({ field }) => field !== "to");
  const isRecurringGroup = internalMessageCount >= MIN_GROUP_MESSAGE_COUNT;
  const isOnlyOutsider = recipients.length === colleagues.length + 1;
  if ((isAddressee || !isOnlyOutsider) && !isRecurringGroup) return [];
  const { domain } = analysis.directory.getOrganisation(analysis.from);
  return [
    {
      about: outsider.address,
      likelihood:
        connectedCount === 0 && !isAddressee && (isRecurringGroup || (isGroup && outsider.correspondent?.sent.size))
          ? "certain"
          : "likely",
      message: isRecurringGroup ? "warningOutsiderHabit" : "warningOutsider",
      facts: [
        { person: outsider.contact },
        { address: domain },
        ...(isRecurringGroup ? [{ count: internalMessageCount }] : []),
      ],
      remedies: [createRemoval(outsider.address)],
      scope: [outsider.address, getAddresses(colleagues).sort()[0]!],
    },
  ];
}

function detectOutsiders(context: CheckContext): Finding[] {
  const [colleagues, outsiders] = partition(context.recipients, ({ address }) => isInternal(address, context.analysis));
  if (outsiders.length > MAX_OUTSIDER_COUNT || colleagues.length <= outsiders.length) return [];
  const findings = outsiders.flatMap((outsider) => checkOutsider(outsider, colleagues, context));
  // If any outsider is expected, the group is not internal.
  return findings.length === outsiders.length ? findings : [];
}

export const outsiderRule: Rule<"outsider"> = {
  id: "outsider",
  priority: 80,
  concern: "person",
  nameKey: "warningKindOutsider",
  detect: detectOutsiders,
};
