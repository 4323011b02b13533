import type { Email } from "postal-mime";
import { parseContacts, toContacts } from "../address.ts";
import { getAddressKind } from "../address-kind.ts";
import { getLocalPart } from "../email-address.ts";
import { MAX_BODY_CHARS, MAX_RECIPIENTS } from "../limits.ts";
import { getAttachmentBytes, getHeader } from "../mime/parse.ts";
import type { Contact } from "../types.ts";
import { type BounceCause, classifyBounceCause } from "./cause.ts";
import { parseNoticeCauses } from "./notice.ts";

/** Per-recipient fields of a delivery status notification (RFC 3464), keyed by lower-case name. */
type RecipientFields = Map<string, string>;

const FIELD = /^((?:original|final)-recipient|action|status|diagnostic-code) ?:(.*(?:\r?\n[ \t].*)*)/gim;
/** Some servers record the null reverse-path as MAILER-DAEMON. */
const NULL_RETURN_PATH = /^<(?:>|mailer-daemon[@>])/i;
const PERMANENT_FAILURE_REPLY = /\b5\d\d[ -]5\.\d\.\d/;
const NON_FAILURE_ACTION = /delayed|delivered|relayed|expanded/i;
const REFUSED_COMMAND = /\(in\s+reply\s+to\s[^()]{1,60}\)/;

/**
 * Returns the addresses that a delivery report marks as invalid. Full mailboxes, delays and policy rejections are
 * excluded. `notice` is the message body without attached messages.
 */
export function findBouncedAddresses(email: Email, from: Contact, notice: string): string[] {
  const part = email.attachments.find(({ mimeType }) => /^message\/(?:global-)?delivery-status$/.test(mimeType));
  if (!part && !isFromDaemon(email, from) && !isNullSenderReport(email, notice)) return [];
  // Some servers put the status fields in the body.
  const status = part ? new TextDecoder().decode(getAttachmentBytes(part).subarray(0, MAX_BODY_CHARS)) : notice;
  const recipients = parseRecipientFields(status).filter(getRecipientAddress);
  const causes =
    recipients.length > 0 ? parseStatusCauses(recipients, notice) : parseCausesWithoutStatus(email, notice);
  return [...causes]
    .flatMap(([address, cause]) => (cause === "invalid-address" ? address : []))
    .slice(0, MAX_RECIPIENTS);
}

function isFromDaemon(email: Email, from: Contact): boolean {
  if (getHeader(email, "x-failed-recipients")) return true;
  return from.address
    ? getAddressKind(from.address) === "daemon"
    : /daemon|postmaster|<>/i.test(getHeader(email, "from"));
}

/** Reports have a null reverse-path (RFC 5321). So do automatic replies, which quote no SMTP reply. */
function isNullSenderReport(email: Email, notice: string): boolean {
  return NULL_RETURN_PATH.test(getHeader(email, "return-path")) && PERMANENT_FAILURE_REPLY.test(notice);
}

/** Some servers omit the blank line between recipients, so a repeated field also starts a new recipient. */
function parseRecipientFields(status: string): RecipientFields[] {
  const recipients: RecipientFields[] = [];
  for (const block of status.split(/\n\r?\n/)) {
    let fields: RecipientFields | undefined;
    for (const match of block.matchAll(FIELD)) {
      const name = match[1]!.toLowerCase();
      if (!fields || fields.has(name) || (name === "original-recipient" && fields.has("status"))) {
        fields = new Map();
        recipients.push(fields);
      }
      fields.set(name, match[2]!);
    }
  }
  return recipients;
}

/** Parses "type; address (comment)". The type "utf-8" escapes characters as \x{E9} (RFC 6533). */
function parseAddressField(value = ""): string {
  const text = value
    .replace(/^(?:\s*[\w-]+\s*;)+/, "")
    .replace(/\\x\{([\da-f]{2,5})\}/gi, (_, hex: string) => String.fromCodePoint(Number.parseInt(hex, 16)));
  return parseContacts(text)[0]?.address ?? "";
}

/**
 * Returns the address that failed. That is Final-Recipient, since Original-Recipient can be an alias with other, valid
 * members. If only the domain was rewritten, both are one mailbox, and the user knows it by Original-Recipient.
 */
function getRecipientAddress(fields: RecipientFields): string {
  const original = parseAddressField(fields.get("original-recipient"));
  const final = parseAddressField(fields.get("final-recipient"));
  return !final || getLocalPart(original) === getLocalPart(final) ? original : final;
}

/** If Action is missing or has no value of RFC 3464, the status class decides. */
function hasFailed(fields: RecipientFields): boolean {
  const action = fields.get("action") ?? "";
  return /fail/i.test(action) || (!NON_FAILURE_ACTION.test(action) && /^\s*5\./.test(fields.get("status") ?? ""));
}

function parseStatusCauses(recipients: RecipientFields[], notice: string): Map<string, BounceCause> {
  const failed = recipients.filter(hasFailed);
  const noticeCauses = parseNoticeCauses(notice, recipients.map(getRecipientAddress), []);
  // Postfix reports the rejected SMTP command only in the notice.
  const command = (recipients.length === 1 && REFUSED_COMMAND.exec(notice)?.[0]) || "";
  return new Map(
    failed.map((fields) => {
      const address = getRecipientAddress(fields);
      const cause = classifyBounceCause(
        `${fields.get("status") ?? ""} ${fields.get("diagnostic-code") ?? ""} ${command}`,
      );
      return [address, cause ?? noticeCauses.get(address)];
    }),
  );
}

function parseCausesWithoutStatus(email: Email, notice: string): Map<string, BounceCause> {
  const toAddresses = (contacts: Contact[]): string[] => contacts.map(({ address }) => address);
  const failed = toAddresses(parseContacts(getHeader(email, "x-failed-recipients")));
  return parseNoticeCauses(notice, [...new Set(failed)], toAddresses(toContacts(email.to)));
}
