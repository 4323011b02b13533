// Parses routing headers: the mailing list, relay or web form that sent a message, and its delivery addresses.

import type { Email } from "postal-mime";
import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";
import { normalizeAddress, parseContacts, toContacts } from "../address.ts";
import { getAddressKind } from "../address-kind.ts";
import { getDomain, getLocalPart } from "../email-address.ts";
import { MAX_QUOTED_PEOPLE } from "../limits.ts";
import { getHeader } from "../mime/parse.ts";
import type { Contact, Content, Mail } from "../types.ts";

const DELIVERY_HEADER = /^(?:x-)?(?:delivered|envelope|original|apparently|resolved)-to$/;
/** Headers in which lists and relays preserve a rewritten From. */
const ORIGINAL_FROM_HEADERS = ["x-original-from", "x-mailfrom", "x-original-sender"];
const RELAY_HEADER = /^x-(?:simplelogin|anonaddy|addy)-|^duck-original-|^x-icloud-hme$/;
/** Mailman, Google Groups, Sympa, Groups.io and file-sharing services append their name to the author's. */
const VIA_NAME = new RegExp(`^(.+?)\\s\\(?${toLiteralPattern(getEntries("senders", "viaWords"))}\\s.+$`, "iu");
/** A relay appends the author's real address to the display name, often with " at " for "@". */
const ADDRESS_IN_NAME = /^(.*?)[\s|([<'"-]*(?<![^\s|([<'"])([\w.+-]+)(?:@| at |\(a\)| \[at\] )([\w-]+\.[\w.-]+)/;

export function readRouting(
  email: Email,
  from: Contact,
  content: Content,
): Pick<Mail, "author" | "replyTo" | "deliveredTo" | "list"> {
  const list = getListIdentifier(email);
  const replyTo = toContacts(email.replyTo).slice(0, MAX_QUOTED_PEOPLE);
  const author =
    findListAuthor(email, from, replyTo, list) ??
    findRelayAuthor(email, from) ??
    findFormAuthor(email, from, replyTo, content);
  return { author: author ?? from, replyTo, deliveredTo: getDeliveryAddresses(email, list), list };
}

/** Returns the posting address of the mailing list that delivered `email`, or "". */
export function getListPostAddress(email: Email): string {
  const post = getHeader(email, "list-post");
  const rawAddress = post
    ? /mailto:([^>?\s]+)/i.exec(post)?.[1]
    : /[^\s<>;]+@[^\s<>;]+/.exec(
        (getHeader(email, "x-mailing-list") || getHeader(email, "mailing-list")).slice(0, 400),
      )?.[0];
  // ezmlm gives its "-help" address, and issue trackers give a per-thread address.
  const address = normalizeAddress(rawAddress?.replace("-help@", post ? "$&" : "@") ?? "");
  return getAddressKind(address) === "person" ? address : "";
}

function getListIdentifier(email: Email): string {
  const id = getHeader(email, "list-id").slice(0, 400);
  return getListPostAddress(email) || (/<([^<>]+)>/.exec(id)?.[1] ?? id).replaceAll("@", ".").trim().toLowerCase();
}

function getDeliveryAddresses(email: Email, list: string): string[] {
  const values = email.headers.filter(({ key }) => DELIVERY_HEADER.test(key)).map(({ value }) => value);
  // Headers are in reverse delivery order. Those after the list's own address belong to the list server.
  const addresses = values.slice(0, MAX_QUOTED_PEOPLE).map((value) => parseContacts(value)[0]?.address ?? "");
  const end = addresses.findIndex((address) => address !== "" && address === list);
  return [...new Set(end < 0 ? addresses : addresses.slice(0, end))].filter(Boolean);
}

/** Returns the author if a list or service sent `email` from its own address under the author's name. */
function findListAuthor(email: Email, from: Contact, replyTo: Contact[], list: string): Contact | undefined {
  const authorName = VIA_NAME.exec(from.name)?.[1];
  const isFromList = list !== "" && (from.address === list || from.address.replace("@", ".") === list);
  // "Via" is also a surname and a street name, so `authorName` alone is insufficient.
  const isAuthor = ({ name }: Contact): boolean => (name ? name === authorName : Boolean(authorName?.includes(" ")));
  const isShared = list !== "" || getAddressKind(from.address) !== "person" || replyTo.some(isAuthor);
  if (!isFromList && !(authorName && isShared)) return undefined;
  const name = (authorName ?? from.name).replace(/^['"]|['"]$|---$/g, "");
  const author = [
    ...ORIGINAL_FROM_HEADERS.flatMap((key) => parseContacts(getHeader(email, key))),
    ...replyTo,
    // Mailman moves the author to Cc if Reply-To is set to the list.
    ...toContacts(email.cc).filter((contact) => contact.name === name),
  ].find(({ address }) => address !== from.address && address !== list && getAddressKind(address) === "person");
  return { address: "", ...author, name: author?.name || name };
}

/** Keeps the relay address, because mail to the author's real address would disclose the user's real address. */
function findRelayAuthor(email: Email, from: Contact): Contact | undefined {
  const [, name = "", localPart, domain] = ADDRESS_IN_NAME.exec(from.name) ?? [];
  if (!localPart || !domain) return undefined;
  const toAlphanumeric = (text: string): string => text.toLowerCase().replace(/_at_|[^a-z\d]/g, "");
  const encodesAuthorAddress = toAlphanumeric(getLocalPart(from.address)).includes(toAlphanumeric(localPart + domain));
  return encodesAuthorAddress || email.headers.some(({ key }) => RELAY_HEADER.test(key))
    ? { ...from, name }
    : undefined;
}

/** Returns the Reply-To contact if a web form or booking service sent `email` on their behalf. */
function findFormAuthor(
  email: Email,
  from: Contact,
  replyTo: Contact[],
  { subject, own, signature }: Content,
): Contact | undefined {
  const [submitter] = replyTo;
  if (!submitter || replyTo.length > 1 || getAddressKind(submitter.address) !== "person") return undefined;
  // The sender's name with another address in Reply-To is a common spoofing pattern.
  const hasSendersName = from.name !== "" && submitter.name.toLowerCase() === from.name.toLowerCase();
  // Exception: a form often sends from and to its owner's address, under the submitter's name.
  const isToSelf = toContacts(email.to)[0]?.address === from.address;
  if (hasSendersName && !isToSelf && getAddressKind(from.address) === "person") return undefined;
  const text = `${subject}\n${own}\n${signature}`.toLowerCase();
  const isNamed = [submitter.name.toLowerCase(), submitter.address].some((word) => word && text.includes(word));
  const senderName = from.name.toLowerCase().split(/[\s,]+/, 1)[0]!;
  const isSignedBySender =
    !(hasSendersName && isToSelf) && senderName !== "" && signature.toLowerCase().includes(senderName);
  const isSameDomain = from.address === "" || getDomain(submitter.address) === getDomain(from.address);
  return isNamed && !isSignedBySender && !isSameDomain ? submitter : undefined;
}
