// Reports text for one person on a draft that others would read: a private remark, or a short answer to a crowd.
import { getAddresses } from "../../../mail/address.ts";
import type { Contact } from "../../../mail/types.ts";
import { getListRecipients, isVisible, type Recipient, toPeopleFact } from "../recipients.ts";
import { createRemoval } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getRepliedPerson } from "../severity/asides.ts";
import type { AsideStake } from "../severity/stakes.ts";
import type { Remedy } from "../types.ts";
import { getMessageScope } from "../waiver-scope.ts";

/** These two apply if the text addresses nobody in particular. */
const MIN_RECIPIENT_COUNT = 3;
const MIN_CERTAIN_RECIPIENT_COUNT = 6;
const MIN_CERTAIN_PREFILLED_COUNT = 2;
const MAX_SHORT_ANSWER_WORD_COUNT = 50;
/** Minimum count of recipients whom the user has never written to, for an answer that greets a person or nobody. */
const MIN_CROWD_SIZE = { greeting: 8, noGreeting: 15 };

function getOthers(addressee: Contact | undefined, { recipients, analysis }: CheckContext): Recipient[] {
  return recipients.filter(({ address }) => !addressee || !analysis.directory.isSamePerson(address, addressee.address));
}

/** Returns the recipients among `others` who are not meant to read `aside`. */
function selectUnintendedReaders(others: Recipient[], aside: AsideStake, isToAuthor: boolean): Recipient[] {
  const prefilledOthers = others.filter(({ prefilled }) => prefilled);
  if (aside.addressee && prefilledOthers.length > 0) return prefilledOthers;
  // A few recipients whom the user has added are intended, unless the text addresses someone else.
  const isForOnePerson = aside.addressee !== undefined && aside.isExclusive && !isToAuthor;
  return isForOnePerson || others.length >= MIN_RECIPIENT_COUNT ? others : [];
}

function checkAside(aside: AsideStake, context: CheckContext): Finding[] {
  const { addressee, isExclusive } = aside;
  const lists = isExclusive ? getListRecipients(context) : [];
  const others = getOthers(addressee, context).filter((other) => isExclusive || !context.matter.hasSeen(other, aside));
  const isToAuthor = addressee !== undefined && addressee.address === getRepliedPerson(context)?.address;
  const audience = lists.length > 0 ? lists : selectUnintendedReaders(others, aside, isToAuthor);
  if (audience.length === 0) return [];
  const addresses = getAddresses(audience);
  const remedies: Remedy[] = isToAuthor ? [{ kind: "senderOnly", person: addressee }] : [];
  if (lists.length > 0 || (addressee && !isToAuthor)) remedies.push(createRemoval(...addresses));
  const isCertain =
    lists.length > 0 ||
    others.filter(({ prefilled }) => prefilled).length >= MIN_CERTAIN_PREFILLED_COUNT ||
    audience.length >= MIN_CERTAIN_RECIPIENT_COUNT;
  return [
    {
      about: addresses[0]!,
      likelihood: isCertain ? "certain" : "likely",
      suspects: audience,
      namesStake: true,
      instances: addresses,
      ...describeAudience(audience, lists.length > 0, addressee, context),
      remedies,
      scope: [addresses[0]!, getMessageScope(context)],
    },
  ];
}

function describeAudience(
  audience: Recipient[],
  hasList: boolean,
  addressee: Contact | undefined,
  { recipients }: CheckContext,
): Pick<Finding, "message" | "facts"> {
  if (hasList) return { message: "warningPrivateList", facts: [{ address: audience[0]!.address }] };
  if (!addressee || audience.length >= MIN_RECIPIENT_COUNT)
    return { message: "warningPrivateCrowd", facts: [{ count: recipients.length }] };
  return {
    message: "warningPrivateAside",
    facts: [{ person: addressee }, toPeopleFact(audience)],
  };
}

function checkShortAnswer(context: CheckContext): Finding[] {
  const { own, plural, opening } = context.analysis.cues;
  const author = getRepliedPerson(context);
  const isShort = own.words.length > 0 && own.words.length <= MAX_SHORT_ANSWER_WORD_COUNT;
  if (!author || !isShort || plural || getListRecipients(context).length > 0) return [];
  const crowd = getOthers(author, context).filter(
    (recipient) => recipient.prefilled && isVisible(recipient) && !recipient.correspondent?.sent.size,
  );
  if (crowd.length < MIN_CROWD_SIZE[opening.greeted.length > 0 ? "greeting" : "noGreeting"]) return [];
  return [
    {
      about: crowd[0]!.address,
      likelihood: "likely",
      message: "warningPrivateAnswer",
      facts: [{ person: author }, { count: context.recipients.length }],
      remedies: [{ kind: "senderOnly", person: author }],
      scope: [crowd[0]!.address, getMessageScope(context)],
    },
  ];
}

function detectPrivateText(context: CheckContext): Finding[] {
  const findings = context.getStakes().flatMap((stake) => (stake.kind === "aside" ? checkAside(stake, context) : []));
  return findings.length > 0 ? findings : checkShortAnswer(context);
}

export const privateRule: Rule<"private"> = {
  id: "private",
  priority: 110,
  concern: "content",
  nameKey: "warningKindPrivate",
  detect: detectPrivateText,
};
