// Detects an address that the user corrected by sending the same message again to a similar address.
import { getEntries } from "../../lexicon/lexicon.ts";
import { getDomain, getLocalPart } from "../../mail/email-address.ts";
import { type Correspondent, getRowSize, type Message } from "../index/graph.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { decodePostings, decodePostingsInto, findTerm, MAX_ROWS, WEIGHT_BITS } from "../index/postings.ts";
import { Relation, SUBJECT_TERM_COUNT } from "../index/segment.ts";
import { matchName, NameMatch } from "../text/greeting.ts";
import { computeEditDistance, getMaxEditCount } from "../text/name-spelling.ts";
import { classifyDomainSimilarity, findSingleEdit, parseDomainSpelling } from "../text/string-similarity.ts";
import { IN_OWN, IN_SUBJECT } from "../text/terms.ts";
import { foldText } from "../text/tokenizer.ts";
import { DAY } from "../time.ts";

/** An address with more sent messages is in use, whatever follows the last one. */
const MAX_SENT_COUNT = 3;
const MAX_RESEND_DELAY_MS = 3 * DAY;
const MAX_FOLLOWING_MESSAGES = 20;
const ROLE_WORDS = new Set(getEntries("warnings", "roleAddressWords").map(foldText));

interface MessageTerm {
  term: number;
  isInSubject: boolean;
}

/** The terms of a message's subject and own text. A `Message` lives as long as its immutable segment. */
const termCache = new WeakMap<Message, MessageTerm[]>();

function isTypo(a: string, b: string): boolean {
  return computeEditDistance(a, b) <= getMaxEditCount(Math.max(a.length, b.length));
}

/** Returns true if `short` is another form of the "first.last" in `full`, such as "mbritt" or "britt.michael". */
function isOtherForm(short: string, full: string): boolean {
  const [first, ...others] = full.split(/[._-]/);
  const last = others.at(-1);
  if (!first || !last) return false;
  return [first + last, first[0] + last, last + first].includes(short.replace(/[._-]/g, ""));
}

function areSimilarAddresses(a: string, b: string): boolean {
  const [localA, localB] = [getLocalPart(a), getLocalPart(b)];
  if (getDomain(a) === getDomain(b)) {
    // Numbered mailboxes, such as "room1" and "room2", are distinct. Two transposed digits are a typo.
    if (localA.replace(/\d+/g, "0") === localB.replace(/\d+/g, "0"))
      return findSingleEdit(localA, localB)?.[0].length === 2;
    return isTypo(localA, localB) || isOtherForm(localA, localB) || isOtherForm(localB, localA);
  }
  if (localA !== localB) return false;
  const [domainA, domainB] = [parseDomainSpelling(getDomain(a)), parseDomainSpelling(getDomain(b))];
  const similarity = classifyDomainSimilarity(domainA, domainB) ?? classifyDomainSimilarity(domainB, domainA);
  if (similarity && similarity !== "variant") return true;
  // One enquiry often goes to the "info" addresses of several organisations with similar names.
  return !ROLE_WORDS.has(localA) && (similarity === "variant" || isTypo(domainA.name, domainB.name));
}

/** Returns true if the display names have different first names, as those of two colleagues have. */
function haveDifferentNames({ naming: a }: Correspondent, { naming: b }: Correspondent): boolean {
  return (
    a.identity !== "" && b.identity !== "" && a.identity !== b.identity && matchName(a.first, b) < NameMatch.nickname
  );
}

/** The index is inverted, so this reads the whole segment. It runs only for a pair of similar addresses. */
function getMessageTerms(message: Message): MessageTerm[] {
  const cached = termCache.get(message);
  if (cached) return cached;
  const { segment } = message.loaded;
  const postings = new Int32Array(MAX_ROWS);
  const terms: MessageTerm[] = [];
  for (let termIndex = 0; termIndex < segment.terms.length; termIndex++) {
    const count = decodePostingsInto(segment, termIndex, postings, 0);
    for (let index = 0; index < count; index++) {
      const posting = postings[index]!;
      if (posting >> WEIGHT_BITS === message.row && posting & (IN_SUBJECT | IN_OWN))
        terms.push({ term: segment.terms[termIndex]!, isInSubject: (posting & IN_SUBJECT) !== 0 });
    }
  }
  termCache.set(message, terms);
  return terms;
}

/** Returns true if `resend` has the subject of `original` and every word of its own text. One must be non-empty. */
function repeatsMessage({ loaded: { segment }, row }: Message, original: Message): boolean {
  const hasTerm = ({ term, isInSubject }: MessageTerm): boolean => {
    const termIndex = findTerm(segment, term);
    const isMatch = (posting: number): boolean =>
      posting >> WEIGHT_BITS === row && (!isInSubject || (posting & IN_SUBJECT) !== 0);
    return termIndex >= 0 && decodePostings(segment, termIndex).some(isMatch);
  };
  const terms = getMessageTerms(original);
  return terms.length > 0 && terms.every(hasTerm);
}

/**
 * Returns the address that replaced `correspondent` in a resend of the last message to it. Returns undefined if there is
 * none, or if a message has come from `correspondent`.
 */
export function findCorrection(index: MailIndex, correspondent: Correspondent): Correspondent | undefined {
  const sentCount = correspondent.countMessages(Relation.sent);
  if (sentCount === 0 || sentCount > MAX_SENT_COUNT || correspondent.countMessages(Relation.received) > 0)
    return undefined;
  const original = correspondent.sent.last!;
  if ((correspondent.blindCopied.last?.date ?? 0) > original.date) return undefined;
  for (let distance = 1; distance <= MAX_FOLLOWING_MESSAGES; distance++) {
    const resend = index.timeline.sent.get(original.position + distance);
    if (!resend || resend.date - original.date > MAX_RESEND_DELAY_MS) break;
    if (getRowSize(resend, SUBJECT_TERM_COUNT) !== getRowSize(original, SUBJECT_TERM_COUNT)) continue;
    const replacement = resend.recipients.find(
      (recipient) =>
        !original.recipients.includes(recipient) &&
        areSimilarAddresses(correspondent.address, recipient.address) &&
        !haveDifferentNames(correspondent, recipient),
    );
    if (replacement && repeatsMessage(resend, original)) return replacement;
  }
  return undefined;
}
