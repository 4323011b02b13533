// Detects impersonation of a contact from a domain that is not similar to the contact's.

import { getAddresses } from "../../mail/address.ts";
import { findImitated } from "../contacts/imitation.ts";
import { normalizeMailbox } from "../contacts/own-addresses.ts";
import { Correspondent, type Message } from "../index/graph.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { DAY } from "../time.ts";
import type { Draft } from "../types.ts";
import { ROLE_WORDS } from "./address-words.ts";
import {
  getAnsweredMessage,
  getNamings,
  getParty,
  isActive,
  isInternal,
  isMailingList,
  isUserContact,
  type Recipient,
} from "./recipients.ts";
import { createRecipientRemedies } from "./remedies.ts";
import type { CheckContext, Finding } from "./rule.ts";

/** Measured from the first message with the address. A forger can raise the message count, but not this age. */
const MAX_NEW_ADDRESS_AGE_MS = 30 * DAY;
/** After this long without a message, a contact has often moved to another address. */
const MIN_DORMANT_AGE_MS = 180 * DAY;

export function isNewAddress({ correspondent }: Pick<Recipient, "correspondent">, { now }: DraftAnalysis): boolean {
  return [correspondent?.received.first, correspondent?.copied.first, correspondent?.sent.first].every(
    (first) => !first || now - first.date < MAX_NEW_ADDRESS_AGE_MS,
  );
}

/** Whether no message has come from or gone to any of `originals` for `MIN_DORMANT_AGE_MS`. */
export function areDormant(originals: Correspondent[], { now }: DraftAnalysis): boolean {
  const isOld = (message: Message | undefined): boolean => !message || now - message.date >= MIN_DORMANT_AGE_MS;
  return originals.every(({ sent, received }) => sent.size > 0 && isOld(sent.last) && isOld(received.last));
}

/** Whether `recipient` is on a reply, but is neither the author nor the Reply-To of the answered message. */
export function isThirdParty({ address, prefilled }: Recipient, { answers, content }: Draft): boolean {
  if (content.kind !== "reply") return false;
  if (!prefilled || !answers) return true;
  return answers.from.address !== address && getAddresses([...answers.to, ...answers.cc]).includes(address);
}

/** Returns the user's contacts at other addresses who have the recipient's full name, by descending sent count. */
export function findNamesakes(recipient: Recipient, analysis: DraftAnalysis): Correspondent[] {
  const { directory } = analysis;
  return getNamings(recipient, analysis)
    .flatMap(({ first, last }) =>
      directory.findBySurname(last).filter((candidate) => directory.getParsedName(candidate).first === first),
    )
    .filter(
      (candidate) =>
        !recipient.aliases.includes(candidate) &&
        isUserContact(candidate.address, analysis) &&
        !directory.isImpostor(candidate),
    )
    .sort((a, b) => b.sent.size - a.sent.size);
}

/** Reports a Reply-To address at another party, on a message from a contact or a colleague. */
export function detectForeignReplyTo(recipient: Recipient, context: CheckContext): Finding | undefined {
  const { draft, analysis } = context;
  const { directory } = analysis;
  const { address, correspondent, party, prefilled } = recipient;
  if (!prefilled || isMailingList(address, analysis)) return undefined;
  // A Reply-To that a mailing list sets is not evidence of forgery.
  if (!draft.answers || getAnsweredMessage(draft, analysis)?.list) return undefined;
  const { from, to, cc } = draft.answers;
  const sender = directory.find(from.address);
  const isContact = isUserContact(from.address, analysis) || isInternal(from.address, analysis);
  const arePeople = [sender, correspondent].every(
    (candidate) => !candidate || directory.getKind(candidate) === "person",
  );
  const isReplyTo =
    !draft.prefilled?.includes(from.address) && ![...to, ...cc].some((candidate) => candidate.address === address);
  if (!sender || !isContact || !arePeople || !isReplyTo || party === getParty(from.address, analysis)) return undefined;
  const { last, local, words } = directory.getParsedName(sender);
  const hasSenderName = getNamings(recipient, analysis).some(
    (candidate) =>
      candidate.local === local || (last !== "" && (candidate.last === last || candidate.local.includes(last))),
  );
  // A contact form sends from an address of the user's, or from a role address at their domain.
  const isForm =
    directory.isOwn(from.address) || (isInternal(from.address, analysis) && ROLE_WORDS.isFoundIn(words.join(" ")));
  if (isForm && !hasSenderName) return undefined;
  return {
    about: address,
    likelihood: hasSenderName ? "certain" : "likely",
    concern: hasSenderName ? "address" : "ownership",
    mayBeFraud: true,
    message: "warningRedirected",
    facts: [{ address: from.address }, { address, unlike: from.address }],
    remedies: createRecipientRemedies(address, directory.getContact(sender), context),
  };
}

/** Returns the contacts at other parties whom `recipient` imitates, by descending sent count. */
function findImitatedContacts(recipient: Recipient, analysis: DraftAnalysis): Correspondent[] {
  const { directory, index } = analysis;
  const { address, correspondent, party, aliases } = recipient;
  const sender = correspondent ?? index.getCorrespondent(address) ?? new Correspondent(address, -1);
  // A list or a service sends under the names of its users.
  const isShared = isMailingList(address, analysis) || directory.getKind(sender) !== "person";
  const namings = isShared ? [directory.getParsedName(sender)] : getNamings(recipient, analysis);
  const originals = [...new Set(namings)]
    .flatMap((naming) => findImitated(directory, sender, naming))
    .filter((original) => directory.getParsedName(original).last !== "" && isUserContact(original.address, analysis))
    .filter((original) => !directory.isOwn(original.address) && !directory.isImpostor(original));
  const isRelated = (original: Correspondent): boolean =>
    aliases.includes(original) ||
    normalizeMailbox(original.address) === normalizeMailbox(address) ||
    getParty(original.address, analysis) === party;
  return originals.some(isRelated) ? [] : originals.sort((a, b) => b.sent.size - a.sent.size);
}

/** Reports an unverified address with a contact's name. It is never certain, since people have several addresses. */
export function detectNameSpoofing(recipient: Recipient, context: CheckContext): Finding | undefined {
  const { draft, analysis } = context;
  const { directory } = analysis;
  const { address, correspondent, prefilled } = recipient;
  // After a reply, Thunderbird's autocomplete offers the address. Before that, entering it is a deliberate choice.
  if ((!prefilled && !correspondent?.sent.size) || isInternal(address, analysis)) return undefined;
  const originals = findImitatedContacts(recipient, analysis);
  const original = originals.find((candidate) => isActive(candidate, analysis)) ?? originals[0];
  if (!original) return undefined;
  const person = directory.getContact(directory.getCurrentAddress(original));
  return {
    about: address,
    likelihood: areDormant(originals, analysis) && isThirdParty(recipient, draft) ? "possible" : "likely",
    concern: "ownership",
    alternative: person,
    mayBeFraud: true,
    message: "warningBorrowedName",
    facts: [{ text: person.name || person.address }, { address: person.address }, { address, unlike: person.address }],
    remedies: createRecipientRemedies(address, person, context),
  };
}
