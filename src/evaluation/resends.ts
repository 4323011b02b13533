// Finds real mistakes: messages that the owner sent again with one address changed to a similar one.
import { diffChars } from "diff";
import { parseName } from "../engine/text/name-parser.ts";
import { DAY } from "../engine/time.ts";
import { getLocalPart } from "../mail/email-address.ts";
import { getBaseSubject } from "../mail/subject.ts";
import type { Contact, Mail } from "../mail/types.ts";
import { getVisibleRecipients } from "./timeline.ts";

export interface Resend {
  /** The address that only the first message has, and the one that takes its place in the second. */
  dropped: string;
  replacement: string;
}

const SKIPPED_MESSAGE_COUNT = 20;
const MAX_RECIPIENTS = 10;
const MAX_FOLLOWING_MESSAGES = 14;
const COMPARED_CHARACTER_COUNT = 120;
const MIN_SIMILARITY_RATIO = 0.7;

function extractAlphanumerics(text: string): string {
  return text.toLowerCase().replace(/[^\p{L}\p{N}]/gu, "");
}

/** Returns twice the length of the longest common subsequence, divided by the total length. */
function computeSimilarityRatio(a: string, b: string): number {
  const commonLength = diffChars(a, b).reduce((sum, part) => sum + (part.added || part.removed ? 0 : part.count), 0);
  return (2 * commonLength) / (a.length + b.length);
}

function areSimilarContacts(a: Contact, b: Contact): boolean {
  const { first } = parseName(a);
  return (
    computeSimilarityRatio(getLocalPart(a.address), getLocalPart(b.address)) >= MIN_SIMILARITY_RATIO ||
    (first !== "" && first === parseName(b).first)
  );
}

function repeatsText(second: Mail, first: Mail): boolean {
  const getSubject = ({ content }: Mail): string => getBaseSubject(content.subject).toLowerCase();
  if (getSubject(second) !== getSubject(first)) return false;
  const prefix = extractAlphanumerics(first.body).slice(0, COMPARED_CHARACTER_COUNT);
  return prefix !== "" && extractAlphanumerics(second.body).includes(prefix);
}

/** Returns the visible recipients of `mail` that `other` lacks. */
function getExclusiveRecipients(mail: Mail, other: Mail, own: string[]): Contact[] {
  const excluded = [...own, ...getVisibleRecipients(other, own)];
  return [...mail.to, ...mail.cc].filter(({ address }) => !excluded.includes(address));
}

function findResend(first: Mail, following: Mail[], own: string[]): Resend | undefined {
  for (const second of following) {
    if (second.date - first.date > DAY || !repeatsText(second, first)) continue;
    const added = getExclusiveRecipients(second, first, own);
    for (const dropped of getExclusiveRecipients(first, second, own)) {
      const replacement = added.find((contact) => areSimilarContacts(dropped, contact));
      if (replacement) return { dropped: dropped.address, replacement: replacement.address };
    }
  }
  return undefined;
}

/** `sentMails` is in date order. Maps the first message of each resend to its change of address. */
export function findResends(sentMails: Mail[], own: string[]): Map<Mail, Resend> {
  const resends = new Map<Mail, Resend>();
  for (const [index, mail] of sentMails.entries()) {
    if (index < SKIPPED_MESSAGE_COUNT || getVisibleRecipients(mail, own).length > MAX_RECIPIENTS) continue;
    const resend = findResend(mail, sentMails.slice(index + 1, index + 1 + MAX_FOLLOWING_MESSAGES), own);
    if (resend) resends.set(mail, resend);
  }
  return resends;
}
