// Reports confidential or internal content that goes to a party that has not seen it.
import { getAddresses } from "../../../mail/address.ts";
import type { Correspondent } from "../../index/graph.ts";
import { mayBeGreeted } from "../known-names.ts";
import {
  getAnsweredMessage,
  getParticipants,
  getParty,
  getRecentMessages,
  isInternal,
  isMailingList,
  isStranger,
  type Recipient,
  toPeopleFact,
} from "../recipients.ts";
import { createFileRemedies, createRemoval } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import type { MarkStake } from "../severity/stakes.ts";
import { getMessageScope } from "../waiver-scope.ts";

const MAX_RECENT_MESSAGES = 40;

/** The user writes a mark in the own text for the chosen recipients, so only one such as "internal only" counts. */
function checkMark(mark: MarkStake, context: CheckContext): Finding[] {
  const { recipients, matter, analysis } = context;
  const { source, fileName } = mark;
  // Without the original's author, nobody is known to have seen the quote.
  if (source === "quote" && matter.getOriginalAddresses().length === 0) return [];
  const hasOrganisation = getParty(analysis.from, analysis) !== analysis.from;
  if (source === "text" && !(mark.isInternal && hasOrganisation)) return [];
  const unexpected = recipients.filter((recipient) => !matter.hasSeen(recipient, mark));
  if (unexpected.length === 0) return [];
  const addresses = getAddresses(unexpected);
  const messages = { text: "warningLeakInternalText", quote: "warningLeakSecret", file: "warningLeakMarkedFile" };
  return [
    {
      about: addresses[0]!,
      likelihood: "likely",
      suspects: unexpected,
      fileName,
      namesStake: true,
      instances: addresses.map((address) => `${address} ${fileName ?? source}`),
      message: messages[source],
      facts: [toPeopleFact(unexpected), ...(fileName ? [{ text: fileName }] : [])],
      remedies: fileName ? createFileRemedies(fileName, unexpected, context) : [createRemoval(...addresses)],
      // A waiver for ordinary messages must not suppress the finding for a confidential one.
      scope: [addresses[0]!, getMessageScope(context)],
    },
  ];
}

/** Reports an unmarked message that stayed in the user's organisation, and is now quoted to an outsider. */
function checkInternalOriginal(context: CheckContext): Finding[] {
  const { draft, analysis, recipients, matter } = context;
  const { content } = draft;
  const { directory, cues } = analysis;
  const outsiders = recipients.filter(({ address, prefilled }) => !prefilled && !isInternal(address, analysis));
  // A forward may contain the original as an attachment instead of a quote.
  const includesOriginal = content.quoted.trim() !== "" || content.kind === "forward";
  if (outsiders.length === 0 || !includesOriginal) return [];
  const participants = matter.getOriginalAddresses().filter((address) => !directory.isOwn(address));
  const list = getAnsweredMessage(draft, analysis)?.list?.address;
  const audience = [...participants, ...(list?.includes("@") ? [list] : [])];
  if (participants.length === 0 || !audience.every((address) => isInternal(address, analysis))) return [];

  const quotedParties = [...cues.quotedFrom, ...cues.quotedTo].flatMap(({ address }) =>
    address ? getParty(address, analysis) : [],
  );
  const isParticipant = ({ address }: Correspondent): boolean => participants.includes(address);
  const isList = ({ address }: Recipient): boolean => isMailingList(address, analysis);
  // Forwarding to a partner is normal, and so is answering an external question that a colleague has forwarded.
  const isPartner = (outsider: Recipient): boolean =>
    quotedParties.includes(outsider.party) ||
    getRecentMessages(outsider, MAX_RECENT_MESSAGES).some(
      (message) => (message.sent && message.kind === "forward") || getParticipants(message).some(isParticipant),
    );
  const unexpected = outsiders.filter((outsider) => isList(outsider) || !isPartner(outsider));
  if (unexpected.length === 0) return [];
  const addresses = getAddresses(unexpected);
  // With nothing at stake, passing a message on to a contact or to someone whom the text greets is ordinary.
  const isUnexplained = (outsider: Recipient): boolean =>
    isStranger(outsider, analysis) && !mayBeGreeted(outsider, analysis);
  return [
    {
      about: addresses[0]!,
      likelihood: unexpected.some(isList) ? "certain" : unexpected.some(isUnexplained) ? "likely" : "possible",
      suspects: unexpected,
      instances: addresses,
      message: "warningLeak",
      facts: [{ address: directory.getOrganisation(analysis.from).domain }, toPeopleFact(unexpected)],
      remedies: [createRemoval(...addresses)],
      scope: unexpected.length > 1 ? [addresses[0]!, getMessageScope(context)] : [addresses[0]!],
    },
  ];
}

function detectLeaks(context: CheckContext): Finding[] {
  const findings = context.getStakes().flatMap((stake) => (stake.kind === "mark" ? checkMark(stake, context) : []));
  return findings.length > 0 ? findings.slice(0, 1) : checkInternalOriginal(context);
}

export const leakRule: Rule<"leak"> = {
  id: "leak",
  priority: 70,
  concern: "content",
  nameKey: "warningKindLeak",
  detect: detectLeaks,
};
