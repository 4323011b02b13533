// The recipients of a draft, and the queries about them that several rules share.
import { getAddressKind } from "../../mail/address-kind.ts";
import { getDomain } from "../../mail/email-address.ts";
import type { Contact } from "../../mail/types.ts";
import type { Correspondent, Message } from "../index/graph.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { getBlindCopiedAddresses } from "../retrieval/draft-fields.ts";
import { type ParsedName, parseName } from "../text/name-parser.ts";
import { DAY } from "../time.ts";
import type { Draft, Field } from "../types.ts";
import { getKnownDomains } from "./known-domains.ts";
import type { Fact } from "./types.ts";

export interface Recipient {
  address: string;
  /** With the name from the directory, or else `pillName`. */
  contact: Contact;
  /** The display name on the draft. */
  pillName: string;
  /** Undefined for a member of an address-book list, who has no pill. */
  field: Field | undefined;
  /** The address is in Bcc and in neither To nor Cc, directly or through an address-book list. */
  isBlindCopied: boolean;
  prefilled: boolean;
  correspondent: Correspondent | undefined;
  /** All known addresses of this person. */
  aliases: Correspondent[];
  /** See `getParty`. */
  party: string;
}

/** A draft with its analysis and its recipients. */
export interface DraftView {
  draft: Draft;
  analysis: DraftAnalysis;
  /** `draft.addressed`, without the user's addresses and without `automaticBcc`. */
  recipients: Recipient[];
}

/** An address is active for this long after a message from it, and after a message to it. */
const MAX_RECEIVED_AGE_MS = 60 * DAY;
const MAX_SENT_AGE_MS = 30 * DAY;
/** Recognises mailing lists that have no indexed messages. */
const LIST_ADDRESS_PATTERN =
  /@(?:lists?|groups|mailman|listserv|vger|ml)\.|@(?:google|yahoo)groups\.|@groups\.io$|[-.](?:list|l|devel|dev|users|discuss|announce|talk)@/;

export function getRecipients(draft: Draft, { directory }: DraftAnalysis): Recipient[] {
  const pills = new Map<string, { pill: Contact; field: Recipient["field"] }>();
  const to = draft.to ?? draft.addressed.map((address) => ({ address, name: "" }));
  for (const [field, contacts = []] of [
    ["bcc", draft.bcc],
    ["cc", draft.cc],
    ["to", to],
  ] as const) {
    for (const pill of contacts) pills.set(pill.address, { pill, field });
  }
  const prefilled = new Set(draft.prefilled);
  const blindCopied = getBlindCopiedAddresses(draft);
  return draft.addressed
    .filter((address) => !directory.isOwn(address))
    .map((address) => {
      const correspondent = directory.find(address);
      const { pill = { address, name: "" }, field } = pills.get(address) ?? {};
      return {
        address,
        contact: { ...pill, name: (correspondent && directory.getContact(correspondent).name) || pill.name },
        pillName: pill.name,
        field,
        isBlindCopied: blindCopied.has(address),
        prefilled: prefilled.has(address),
        correspondent,
        aliases: correspondent ? directory.getPerson(correspondent).addresses : [],
        party: getParty(address, { directory }),
      };
    });
}

/** Returns an id of the organisation or individual that can read mail to `address`. See `Directory.getParty`. */
export function getParty(address: string, { directory }: Pick<DraftAnalysis, "directory">): string {
  return directory.getParty(address);
}

/** Whether `address` belongs to the same party as the From address. */
export function isInternal(address: string, analysis: DraftAnalysis): boolean {
  return getParty(address, analysis) === getParty(analysis.from, analysis);
}

export function isMailingList(address: string, { directory }: DraftAnalysis): boolean {
  const correspondent = directory.find(address);
  if (correspondent && directory.getKind(correspondent) === "list") return true;
  return LIST_ADDRESS_PATTERN.test(address) && !correspondent?.received.size && getAddressKind(address) === "person";
}

/** Returns the recipients that are mailing lists, including the list that delivered the answered message. */
export function getListRecipients({ draft, analysis, recipients }: DraftView): Recipient[] {
  const answeredList = getAnsweredMessage(draft, analysis)?.list?.address;
  return recipients.filter(({ address }) => address === answeredList || isMailingList(address, analysis));
}

/** Whether the user has never chosen to write to this external address, nor to another at its organisation. */
export function isStranger({ address }: Recipient, analysis: DraftAnalysis): boolean {
  const { directory, index } = analysis;
  const correspondent = directory.find(address) ?? index.getCorrespondent(address);
  if (isInternal(address, analysis) || (correspondent && directory.isVerified(correspondent))) return false;
  return isWebmail(address, analysis) || getKnownDomains(analysis).countVerifiedUses(getDomain(address), 1) === 0;
}

export function isWebmail(address: string, { directory }: DraftAnalysis): boolean {
  return directory.getOrganisation(address).kind === "webmail";
}

/** Whether a message has recently come from the address or gone to it, and it has not bounced. */
export function isActive({ address, sent, received }: Correspondent, { directory, now }: DraftAnalysis): boolean {
  return (
    directory.getBounceDate(address) === undefined &&
    (now - (received.last?.date ?? -Infinity) <= MAX_RECEIVED_AGE_MS ||
      now - (sent.last?.date ?? -Infinity) <= MAX_SENT_AGE_MS)
  );
}

export function isVisible({ isBlindCopied }: Recipient): boolean {
  return !isBlindCopied;
}

/** Whether the user has sent a message to `address`, in any field, or has created a card for it. */
export function isUserContact(address: string, { index, directory }: DraftAnalysis): boolean {
  const [correspondent, indexed] = [directory.find(address), index.getCorrespondent(address)];
  return Boolean(
    indexed?.sent.size || indexed?.blindCopied.size || (correspondent && directory.getUserCard(correspondent)),
  );
}

/** Returns the parsed names of all of the recipient's addresses, and of their pill. */
export function getNamings({ address, pillName, aliases }: Recipient, { directory }: DraftAnalysis): ParsedName[] {
  const namings = aliases.flatMap((alias) => [directory.getParsedName(alias), alias.naming]);
  return pillName || namings.length === 0 ? [...namings, parseName({ address, name: pillName })] : namings;
}

/** Returns up to `limit` latest messages from each of the sent, received and copied histories of each alias. */
export function getRecentMessages({ aliases }: Pick<Recipient, "aliases">, limit: number): Message[] {
  return aliases.flatMap(({ sent, received, copied }) =>
    [sent, received, copied].flatMap((history) => history.getLatest(limit)),
  );
}

/** Returns the author and recipients of a message, without the user. */
export function getParticipants({ sent, author, recipients }: Message): Correspondent[] {
  return sent ? recipients : [author, ...recipients];
}

/** Whether any address of the recipient is on any of `messages`. */
export function isParticipantInAny({ aliases }: Recipient, messages: Message[]): boolean {
  return messages.some((message) => getParticipants(message).some((participant) => aliases.includes(participant)));
}

export function toPeopleFact(recipients: Recipient[]): Fact {
  return { people: recipients.map(({ contact }) => contact) };
}

/** Returns the message that the draft replies to or forwards, if it is indexed. */
export function getAnsweredMessage({ answers }: Draft, { index }: DraftAnalysis): Message | undefined {
  return answers && index.getMessage(answers.key);
}
