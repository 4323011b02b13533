import type { AbsenceNotice, Contact, Content, Mail } from "../mail/types.ts";

/** A message to index, as `admitMail` returns it. */
export interface MailRecord extends Pick<Mail, "key" | "date" | "from" | "to" | "cc" | "bcc" | "content"> {
  /** True if the user sent it, false if it was received. */
  sent: boolean;
  /** Received messages only: the Reply-To, if it is a single address other than the sender's or the user's. */
  replyTo?: Contact;
  /** Received messages only: the addresses in Delivered-To and similar headers. */
  deliveredTo: string[];
  /** As in `Mail`. */
  list: string;
  /** Received messages only: true if To or Cc has one of the user's identities. */
  toUser: boolean;
  /** Contacts whose addresses occur in the body but not in the headers. */
  mentioned?: Contact[];
  /** An opaque 32-bit value that the index stores. The caller encodes in it how the message was read. */
  stamp?: number;
}

export const FIELDS = ["to", "cc", "bcc"] as const;
export type Field = (typeof FIELDS)[number];

/** The header of the message that a draft replies to or forwards. */
export type OriginalHeader = Pick<Mail, "key" | "from" | "to" | "cc">;

/** A message being written. Addresses are in canonical form. */
export interface Draft {
  /** The address of the sending identity. */
  from: string;
  content: Content;
  /** All recipients in To, Cc and Bcc, with address-book lists expanded. */
  addressed: string[];
  /** The pills of each field, with display names. If `to` is undefined, all of `addressed` count as being in To. */
  to?: Contact[];
  cc?: Contact[];
  bcc?: Contact[];
  /** The members of the address-book lists in each row. */
  listMembers?: Partial<Record<Field, string[]>>;
  /**
   * The Bcc recipients that a new window opened with, which may be the identity's automatic ones. They are not in
   * `addressed`, since they say nothing about whom else the mail is for.
   */
  initialBcc?: string[];
  /** The mail will be encrypted, which reveals the key of every Bcc recipient to all others. */
  isEncrypted?: boolean;
  answers?: OriginalHeader;
  /** The addresses that Thunderbird filled in on a reply. */
  prefilled?: string[];
  /** The addresses that the user dismissed for this draft. */
  dismissed?: string[];
  /** The text in the focused address row. Undefined if no address row has the focus. */
  typed?: string;
}

/** An address-book card. */
export interface AddressCard {
  name: string;
  /** The given name and the surname, if `name` does not contain them. */
  otherNames?: string;
  nickname: string;
  /** In canonical form, the preferred one first. */
  addresses: string[];
  /** By canonical address, its spelling on the card if that differs. */
  writtenAddresses?: Record<string, string>;
  /** The card is in Collected Addresses, where Thunderbird adds every recipient, so it is no evidence of identity. */
  collected?: boolean;
}

export type AddressPair = [string, string];

/** The user's corrections to which addresses belong to one person. */
export interface PersonChoices {
  joins: AddressPair[];
  splits: AddressPair[];
}

/** What the latest automatic reply from an address said. */
export interface Absence extends AbsenceNotice {
  /** The date of the reply. */
  date: number;
  /** The address that the reply names as a substitute. */
  substitute?: string;
  /** `substitute` as it was written, if that differs. */
  writtenSubstitute?: string;
}

/** The user's choices that change which warnings show. */
export type WarningChoices = Pick<Knowledge, "waivers" | "mutedWarnings" | "ownDomains">;

/** The engine's inputs other than the index: identities, cards, bounces and preferences. */
export interface Knowledge extends Partial<PersonChoices> {
  /** The addresses of all the user's identities. */
  own: string[];
  cards: AddressCard[];
  blocked: string[];
  blockedDomains: string[];
  /** The date of the latest permanent bounce, by address. */
  bounces: Record<string, number>;
  /** By the address that sent the automatic reply. */
  absences?: Record<string, Absence>;
  /** By address, the display name that the user has entered in place of the learned one. */
  names?: Record<string, string>;
  /** Domains of the user's organisation, besides those of the identities. */
  ownDomains?: string[];
  /** Pairs of parties, each an address or a domain, that must not share a message or get each other's mail. */
  keepApart?: AddressPair[];
  /** The waivers that the user has stored with "This is fine". */
  waivers?: string[];
  /** The ids of the disabled warning kinds. */
  mutedWarnings?: string[];
  /** The ids of the kinds that the managed policy locks. `mutedWarnings` and `waivers` already exclude them. */
  lockedWarnings?: string[];
  /** Addresses and domains. Mail to them is always stopped once. */
  alwaysAsk?: string[];
  /** Every warning holds Send once, whatever its risk. */
  stopOnHints?: boolean;
}

/** The evidence with the largest contribution to a suggestion's score. */
export type Reason =
  | { kind: "greeted"; word: string }
  | { kind: "named" }
  | { kind: "quoted" }
  | { kind: "together"; with: Contact }
  /** The index holds no subjects. The background adds one when it has found the message. */
  | { kind: "similar"; key: string; date: number }
  | { kind: "recent"; key: string; date: number }
  | { kind: "frequent" }
  | { kind: "usuallyBcc" }
  | { kind: "wroteToYou"; date: number }
  /** The suggested person was a recipient of a message from `by` to the user. */
  | { kind: "copied"; by: Contact }
  | { kind: "addressBook" };

export interface Suggestion extends Contact {
  field: Field;
  /** The probability that this person is an intended recipient. Never shown to the user. */
  probability: number;
  /** The user has never written to this address. */
  neverWritten: boolean;
  /**
   * The name that the user greets them by, such as "Bob" or "Frau Wendt". Set only for mentions, and empty if unknown.
   */
  callName?: string;
}

export interface ExplainedSuggestion extends Suggestion {
  reason: Reason;
}

export interface Advice {
  /**
   * At most `MAX_CHIPS` suggestions that are shown without a request. Empty if the chips' score is below the threshold.
   */
  chips: ExplainedSuggestion[];
  /** The remaining top suggestions, shown on request. */
  more: ExplainedSuggestion[];
  /** Two or more people who usually receive similar messages together, or an empty array. */
  group: Suggestion[];
}

/** A row of the people list. `address` is the person's current address. */
export interface PersonSummary extends Contact {
  otherAddresses: string[];
  /** True if one of the person's addresses is in `Knowledge.blocked`. */
  dismissed: boolean;
  sent: number;
  received: number;
  /** The date of the latest message to or from any of the person's addresses. */
  last: number;
}

export const EMPTY_ADVICE: Advice = { chips: [], more: [], group: [] };
