// Reports many unrelated external parties in To or Cc, who would see each other's addresses.
import { getAddresses } from "../../../mail/address.ts";
import type { Message } from "../../index/graph.ts";
import { getRecentMessages, isInternal, isMailingList, isVisible } from "../recipients.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getMessageScope } from "../waiver-scope.ts";

const MIN_PARTY_COUNT = 8;
const MIN_CERTAIN_PARTY_COUNT = 12;
const MAX_RECENT_MESSAGES = 8;

function detectExposedAddresses(context: CheckContext): Finding[] {
  const { analysis, recipients } = context;
  const outsiders = recipients.filter(
    (recipient) => isVisible(recipient) && !recipient.prefilled && !isInternal(recipient.address, analysis),
  );
  const unrelatedParties = new Set(outsiders.map(({ party }) => party));
  if (unrelatedParties.size < MIN_PARTY_COUNT) return [];
  // The headers of a message to a public list are public in any case.
  if (outsiders.some(({ address }) => isMailingList(address, analysis))) return [];
  // Parties that have shared a message know each other's addresses, so only the first of them counts.
  const firstPartyByMessage = new Map<Message, string>();
  for (const outsider of outsiders) {
    for (const message of getRecentMessages(outsider, MAX_RECENT_MESSAGES)) {
      const firstParty = firstPartyByMessage.get(message) ?? outsider.party;
      firstPartyByMessage.set(message, firstParty);
      if (firstParty !== outsider.party) unrelatedParties.delete(outsider.party);
    }
  }
  if (unrelatedParties.size < MIN_PARTY_COUNT) return [];
  const addresses = getAddresses(outsiders);
  return [
    {
      about: outsiders.find(({ party }) => unrelatedParties.has(party))!.address,
      likelihood: unrelatedParties.size >= MIN_CERTAIN_PARTY_COUNT ? "certain" : "likely",
      message: "warningCrowd",
      facts: [{ count: outsiders.length }],
      remedies: [{ kind: "moveToBcc", addresses }],
      scope: [addresses[0]!, getMessageScope(context)],
    },
  ];
}

export const crowdRule: Rule<"crowd"> = {
  id: "crowd",
  priority: 30,
  concern: "fact",
  nameKey: "warningKindCrowd",
  detect: detectExposedAddresses,
};
