// Reports people in To or Cc who have only ever been in Bcc on the user's messages to the other recipients.
import { uniq } from "es-toolkit";
import { getAddresses } from "../../../mail/address.ts";
import type { Correspondent, Message } from "../../index/graph.ts";
import { isNamedInText } from "../recipient-references.ts";
import { getParticipants, getRecentMessages, isVisible, type Recipient, toPeopleFact } from "../recipients.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getMessageScope } from "../waiver-scope.ts";

const MAX_RECENT_MESSAGES = 20;
const MIN_MESSAGE_COUNT = 2;
const MIN_CERTAIN_MESSAGE_COUNT = 3;
/** Fewer members of a Bcc group may know each other otherwise, unless the draft is like the group's messages. */
const MIN_GROUP_SIZE = 4;

interface BccHistory {
  recipient: Recipient;
  /** The messages with the recipient in Bcc and another recipient of the draft in any field. */
  messages: Message[];
  /** Another recipient of the draft was in To or Cc of one of `messages`. */
  wasHiddenFromAddressee: boolean;
}

function getIndexedAliases({ address }: Recipient, { analysis }: CheckContext): Correspondent[] {
  return analysis.directory.getAliases(address).flatMap((alias) => analysis.index.getCorrespondent(alias) ?? []);
}

/** `audience` has all of the draft's recipients. Returns no history if a message has shown the recipient to another. */
function getBccHistory(recipient: Recipient, audience: Set<Correspondent>, context: CheckContext): BccHistory[] {
  const aliases = getIndexedAliases(recipient, context);
  const hasOther = (people: Correspondent[]): boolean =>
    people.some((person) => audience.has(person) && !aliases.includes(person));
  const blindCopies = uniq(aliases.flatMap(({ blindCopied }) => blindCopied.getLatest(MAX_RECENT_MESSAGES)));
  const messages = blindCopies.filter(({ recipients, bcc }) => hasOther(recipients) || hasOther(bcc));
  if (messages.length < MIN_MESSAGE_COUNT) return [];
  if (getRecentMessages({ aliases }, MAX_RECENT_MESSAGES).some((message) => hasOther(getParticipants(message))))
    return [];
  return [{ recipient, messages, wasHiddenFromAddressee: messages.some(({ recipients }) => hasOther(recipients)) }];
}

function detectExposedBcc(context: CheckContext): Finding[] {
  const { recipients, matter } = context;
  const candidates = recipients.filter((recipient) => isVisible(recipient) && !recipient.prefilled);
  if (candidates.length === 0 || recipients.length < 2) return [];
  const audience = new Set(recipients.flatMap((recipient) => getIndexedAliases(recipient, context)));
  const histories = candidates.flatMap((recipient) => getBccHistory(recipient, audience, context));
  const exposed = histories.filter(
    ({ messages, wasHiddenFromAddressee }) =>
      wasHiddenFromAddressee ||
      histories.length >= MIN_GROUP_SIZE ||
      messages.some((message) => matter.getSimilarMessages().includes(message)),
  );
  if (exposed.length === 0) return [];
  const people = exposed.map(({ recipient }) => recipient);
  const addresses = getAddresses(people);
  // A text that names the person may be introducing them.
  const isCertain = exposed.some(
    ({ recipient, messages }) => messages.length >= MIN_CERTAIN_MESSAGE_COUNT && !isNamedInText(recipient, context),
  );
  return [
    {
      about: addresses[0]!,
      likelihood: isCertain ? "certain" : "likely",
      instances: addresses,
      message: "warningExposedBcc",
      facts: [toPeopleFact(people)],
      remedies: [{ kind: "moveToBcc", addresses }],
      scope: [addresses[0]!, getMessageScope(context)],
    },
  ];
}

export const exposedBccRule: Rule<"exposedBcc"> = {
  id: "exposedBcc",
  priority: 105,
  concern: "fact",
  nameKey: "warningKindExposedBcc",
  detect: detectExposedBcc,
};
