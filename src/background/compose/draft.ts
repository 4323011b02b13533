// Converts compose window state to the engine's `Draft`. It calls no Thunderbird API, so `npm run advise` shares it.

import { difference, uniq } from "es-toolkit";
import { createOwnAddressTest } from "../../engine/contacts/own-addresses.ts";
import { getBlindCopiedAddresses } from "../../engine/retrieval/draft-fields.ts";
import { type Draft, FIELDS, type Field, type OriginalHeader } from "../../engine/types.ts";
import { getAddresses, parseContacts } from "../../mail/address.ts";
import { type Body, createEmptyContent, readContent } from "../../mail/content.ts";
import type { Contact } from "../../mail/types.ts";
import { getRows } from "./rows.ts";

type Details = Pick<
  messenger.compose.ComposeDetails,
  Field | "from" | "subject" | "type" | "selectedEncryptionTechnology"
>;

const MAX_AUTOMATIC_BCC_COUNT = 2;

/** Compose window state outside the editor. Addresses are canonical. */
export interface DraftHeader extends Record<Field, Contact[]> {
  from: string;
  subject: string;
  /** `draft` is a saved draft that was opened again. */
  type: NonNullable<Details["type"]>;
  /** The members of the mailing lists in each row. */
  listMembers: Partial<Record<Field, string[]>>;
  isEncrypted: boolean;
  /** File names. */
  attachments: string[];
  /** The message that is replied to or forwarded. */
  answers?: OriginalHeader;
}

/** The inputs of `toDraft` other than the header. */
export interface DraftContext {
  body: Body;
  /** The recipients that the window opened with. */
  initial: string[];
  /** Addresses that the user dismissed for this draft. */
  dismissed: string[];
  /** The addresses of the user's identities. */
  own: string[];
  /** The prefix typed in an address row. Undefined while the caret is not in one. */
  typed?: string | undefined;
}

export function toHeader(
  details: Details,
  listMembers: DraftHeader["listMembers"],
  attachments: string[],
): DraftHeader {
  const rows = getRows(details);
  const getContacts = (row: Field) => rows[row].flatMap(parseContacts);
  return {
    from: parseContacts(String(details.from ?? ""))[0]?.address ?? "",
    subject: details.subject ?? "",
    type: details.type ?? "new",
    to: getContacts("to"),
    cc: getContacts("cc"),
    bcc: getContacts("bcc"),
    listMembers,
    isEncrypted: details.selectedEncryptionTechnology?.encryptBody ?? false,
    attachments,
  };
}

/** Returns the addresses that have a pill of their own, so not the members of lists. */
export function getPillRecipients(header: DraftHeader): string[] {
  return FIELDS.flatMap((row) => getAddresses(header[row]));
}

/** Returns all recipient addresses, including mailing list members. */
export function getAllRecipients(header: DraftHeader): string[] {
  return uniq([...getPillRecipients(header), ...Object.values(header.listMembers).flat()]);
}

export function toDraft(header: DraftHeader, { body, initial, dismissed, own, typed }: DraftContext): Draft {
  const { from, subject, type, attachments, answers, listMembers, isEncrypted } = header;
  // The subject, the text and the files of a redirect are another author's.
  const content =
    type === "redirect"
      ? createEmptyContent("new")
      : readContent({ subject, body, isReply: type === "reply", attachments });
  // A saved reply does not record which recipients were prefilled, so all initial ones count as prefilled.
  const isReply = type === "reply" || (type === "draft" && content.kind === "reply");
  // An identity's automatic copy to an own address is no evidence for the other recipients.
  const isOwn = createOwnAddressTest([from, ...own]);
  const initialBcc = getInitialBcc(header, initial);
  return {
    from,
    content,
    addressed: getAllRecipients(header).filter((address) => !isOwn(address) && !initialBcc.includes(address)),
    to: header.to,
    cc: header.cc,
    bcc: header.bcc,
    listMembers,
    initialBcc,
    isEncrypted,
    ...(answers && { answers }),
    ...(typed !== undefined && { typed }),
    // Thunderbird prefills To and Cc from the original message, but not Bcc.
    prefilled: isReply ? difference(initial, [...getBlindCopiedAddresses(header)]) : [],
    dismissed: [...dismissed, ...initialBcc],
  };
}

/** Returns the Bcc recipients that a new window opened with, if they are few enough to be an identity's automatic ones. */
function getInitialBcc(header: DraftHeader, initial: string[]): string[] {
  const blindCopied = getBlindCopiedAddresses(header);
  const addresses = uniq(initial).filter((address) => blindCopied.has(address));
  return header.type !== "draft" && addresses.length <= MAX_AUTOMATIC_BCC_COUNT ? addresses : [];
}
