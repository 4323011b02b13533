// Decides whether a listed message is fetched, indexed from its listing, or skipped.

import type { Organisations } from "../../../engine/contacts/organisations.ts";
import type { MailIndex } from "../../../engine/index/mail-index.ts";
import { DAY, MINUTE } from "../../../engine/time.ts";
import { parseContacts } from "../../../mail/address.ts";
import { getAddressKind } from "../../../mail/address-kind.ts";
import { resemblesAutomaticReply } from "../../../mail/automatic-replies/subject.ts";
import { MAX_RAW_BYTES } from "../../../mail/limits.ts";
import type { Mail } from "../../../mail/types.ts";
import { getHeaderDate, type Header } from "../folders/listing.ts";
import type { Folder, Plan } from "../folders/plan.ts";
import { MAX_MESSAGE_BYTES } from "./fetch.ts";

const MAX_REPORT_AGE_MS = 14 * DAY;
const MAX_AUTOMATIC_REPLY_DELAY_MS = 2 * MINUTE;

function getAuthorAddress({ author }: Header): string {
  return parseContacts(author)[0]?.address ?? "";
}

export function isListedAsOwn(header: Header, folder: Folder, plan: Plan): boolean {
  return folder.role === "sent" || plan.isOwn(getAuthorAddress(header));
}

/** A mailer daemon's address often has no domain. */
function isFromDaemon({ author }: Header): boolean {
  return author
    .toLowerCase()
    .split(/[\s<>"()]+/)
    .some((word) => getAddressKind(word) === "daemon");
}

/** The listing lacks Auto-Submitted, so an automatic reply is recognised by its subject or by its short delay. */
function mayBeAutomaticReply(header: Header, index: MailIndex): boolean {
  if (resemblesAutomaticReply(header.subject)) return true;
  const date = getHeaderDate(header);
  const sent = index.getCorrespondent(getAuthorAddress(header))?.sent.all ?? [];
  return sent.some((message) => Math.abs(date - message.date) <= MAX_AUTOMATIC_REPLY_DELAY_MS);
}

/** The only received mail that is downloaded: only the body names a failed address or the end of an absence. */
function isRecentReport(header: Header, index: MailIndex): boolean {
  if (header.size > MAX_RAW_BYTES || getHeaderDate(header) <= Date.now() - MAX_REPORT_AGE_MS) return false;
  return isFromDaemon(header) || mayBeAutomaticReply(header, index);
}

export function mayFetch(header: Header, folder: Folder, own: boolean, index: MailIndex): boolean {
  if (header.headersOnly || header.size > MAX_MESSAGE_BYTES) return false;
  return own || !folder.remote || isRecentReport(header, index);
}

/** The listing lacks the bulk mail headers, so it is indexed only if it involves a colleague or a past recipient. */
export function hasKnownParticipant(
  { from, to, cc }: Mail,
  index: Pick<MailIndex, "hasSentTo">,
  organisations: Organisations,
): boolean {
  if (organisations.getOrganisation(from.address).kind === "own") return true;
  return [from, ...to, ...cc].some(({ address }) => index.hasSentTo(address));
}
