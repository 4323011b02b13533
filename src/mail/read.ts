import type { Email } from "postal-mime";
import { formatContact, sanitizeText, toContacts } from "./address.ts";
import { getAddressKind } from "./address-kind.ts";
import { isAutomaticReply } from "./automatic-replies/detect.ts";
import { findBouncedAddresses } from "./bounces/report.ts";
import { type Body, createEmptyContent, readContent, toPlainText } from "./content.ts";
import { isBulk } from "./headers/bulk.ts";
import { parseDate } from "./headers/date.ts";
import { isDraft, isExternallyDelivered } from "./headers/origin.ts";
import { isRedirected } from "./headers/redirect.ts";
import { readRouting } from "./headers/routing.ts";
import { MAX_ATTACHED_DEPTH, MAX_BODY_CHARS, MAX_QUOTED_PEOPLE, MAX_RAW_BYTES, MAX_RECIPIENTS } from "./limits.ts";
import { readAttachmentNames } from "./mime/attachments.ts";
import { isEncrypted } from "./mime/encryption.ts";
import {
  getAttachmentBytes,
  getHeader,
  isTextComplete,
  normalizeLineEndings,
  parseMessagePrefix,
  UnreadableMail,
} from "./mime/parse.ts";
import { extractSignedMessage } from "./mime/signed.ts";
import type { Contact, Mail } from "./types.ts";

export { type UnreadableCode, UnreadableMail } from "./mime/parse.ts";

const MAIL_HEADERS = new Set(["from", "to", "cc", "bcc", "date", "subject", "message-id", "received", "content-type"]);

/** Parses the raw message `bytes`. Throws `UnreadableMail`. */
export async function readMail(bytes: Uint8Array): Promise<Mail> {
  const raw = normalizeLineEndings(bytes);
  const email = await parseMessagePrefix(raw);
  if (!email.headers.some(({ key }) => MAIL_HEADERS.has(key))) throw new UnreadableMail("not-mail");

  const from = toContacts(email.from && [email.from])[0] ?? { address: "", name: "" };
  const ownBody = toPlainText(selectBody(email));
  const text = await readText(email, ownBody, 0);
  const body = text?.slice(0, MAX_BODY_CHARS) ?? "";
  const inReplyTo = parseMessageId(email.inReplyTo);
  const attachments = await readAttachmentNames(email, raw);
  const parsedContent = readContent({
    subject: email.subject ?? "",
    body: { text: body },
    isReply: inReplyTo !== "",
    attachments,
  });
  const content = text === undefined ? createEmptyContent(parsedContent.kind) : parsedContent;
  const routing = readRouting(email, from, content);
  const isAutomatic = isAutomaticReply(email);
  const originalKey = parseMessageId(getHeader(email, "x-microsoft-original-message-id"));
  const mail: Mail = {
    key: parseMessageId(email.messageId) || (await computeMessageDigest(email, body)),
    ...(originalKey && { originalKey }),
    date: parseDate(getHeader(email, "date")) || parseDate(getHeader(email, "received").split(";").at(-1)!),
    from,
    ...readRecipients(email),
    ...routing,
    inReplyTo,
    body,
    content,
    encrypted: text === undefined,
    bulk: isAutomatic || isBulk(email, routing.author.address ? routing.author : from),
    delivered: isExternallyDelivered(email),
    ...(isDraft(email) && { draft: true }),
    bounced: findBouncedAddresses(email, from, ownBody),
  };
  if (isRedirected(email, mail)) mail.resent = true;
  if (isAutomatic && getAddressKind(from.address) === "person") {
    // The date parsers are initialised only when a message needs them.
    const { readAbsenceNotice } = await import("./automatic-replies/absence.ts");
    const absence = readAbsenceNotice(content, mail.date);
    if (absence) mail.absence = absence;
  }
  if (raw.length >= MAX_RAW_BYTES && !mail.encrypted && !isTextComplete(email)) mail.cut ??= "size";
  return mail;
}

/** Returns `body` with attached messages appended as inline forwards, or undefined if any of them is encrypted. */
async function readText(email: Email, body: string, depth: number): Promise<string | undefined> {
  let text = body;
  if (isEncrypted(email, text)) return undefined;
  for (const part of depth < MAX_ATTACHED_DEPTH ? email.attachments : []) {
    const signed = extractSignedMessage(part);
    if (!signed && part.mimeType !== "message/rfc822" && part.mimeType !== "message/global") continue;
    // A malformed attachment is skipped, so that the enclosing message is still read.
    const attached = await parseMessagePrefix(signed ?? getAttachmentBytes(part)).catch(() => undefined);
    if (!attached) continue;
    const attachedText = await readText(attached, toPlainText(selectBody(attached)), depth + 1);
    if (attachedText === undefined) return undefined;
    text += signed ? attachedText : `\n${formatForwardHeaders(attached)}\n\n${attachedText}`;
  }
  return text;
}

/** Prefers plain text, which is cheaper to parse, but Thunderbird marks a signature above the quote only in HTML. */
function selectBody({ text = "", html }: Email): Body {
  return html && (!text.trim() || html.includes('class="moz-signature"')) ? { html } : { text };
}

function formatForwardHeaders({ from, to, cc, subject = "" }: Email): string {
  const formatContacts = (people: Contact[]) => people.slice(0, MAX_QUOTED_PEOPLE).map(formatContact).join(", ");
  return [
    "-------- Forwarded Message --------",
    `From: ${formatContacts(toContacts(from && [from]))}`,
    `To: ${formatContacts(toContacts(to))}`,
    `Cc: ${formatContacts(toContacts(cc))}`,
    `Subject: ${sanitizeText(subject)}`,
  ].join("\n");
}

function readRecipients(email: Email): Pick<Mail, "to" | "cc" | "bcc" | "cut"> {
  const to = toContacts(email.to);
  const cc = toContacts(email.cc);
  const bcc = toContacts(email.bcc);
  if (to.length + cc.length + bcc.length <= MAX_RECIPIENTS) return { to, cc, bcc };
  to.splice(MAX_RECIPIENTS);
  cc.splice(MAX_RECIPIENTS - to.length);
  bcc.splice(MAX_RECIPIENTS - to.length - cc.length);
  return { to, cc, bcc, cut: "recipients" };
}

function parseMessageId(value = ""): string {
  const truncatedValue = value.slice(0, 998);
  return sanitizeText(/<([^<>]*)>/.exec(truncatedValue)?.[1] ?? truncatedValue);
}

/** Hashes only author-controlled fields, because clients and servers add headers to their copies. */
async function computeMessageDigest(email: Email, body: string): Promise<string> {
  const addressHeaders = ["from", "to", "cc"].map((key) => getHeader(email, key).toLowerCase());
  const identity = [email.date, ...addressHeaders, email.subject, body.slice(0, 2000)].join("|").replace(/\s+/g, "");
  const hash = await crypto.subtle.digest("SHA-256", new TextEncoder().encode(identity));
  return Array.from(new Uint8Array(hash, 0, 16), (byte) => byte.toString(16).padStart(2, "0")).join("");
}
