// Evidence that a recipient is right, which lowers or removes a warning about them.
import { getEntries } from "../../../lexicon/lexicon.ts";
import { getAddresses } from "../../../mail/address.ts";
import type { Contact } from "../../../mail/types.ts";
import { normalizeMailbox } from "../../contacts/own-addresses.ts";
import { getIncomingHistories, MIN_LONG_TERM_SPAN_MS } from "../../contacts/verification.ts";
import type { Correspondent, Message } from "../../index/graph.ts";
import { containsTerm, lookUpTerm } from "../../index/query.ts";
import { Relation } from "../../index/segment.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import { SharedTerm, View } from "../../retrieval/words/similarity.ts";
import { matchGreetedName, NameMatch } from "../../text/greeting.ts";
import { type ParsedName, parseName } from "../../text/name-parser.ts";
import { hashWord } from "../../text/terms.ts";
import { DAY } from "../../time.ts";
import { isFileNamedBy } from "../attachment-history.ts";
import { mayBeGreeted } from "../known-names.ts";
import { PhraseSet } from "../phrases.ts";
import { getNamings, isActive, isInternal, type Recipient } from "../recipients.ts";
import type { CheckContext, Concern, Finding } from "../rule.ts";

/** One recipient of a finding. `alternative` is whom the finding proposes instead. */
export interface Suspect extends Pick<Finding, "fileName"> {
  recipient: Recipient;
  alternative: Contact | undefined;
}

/** `weak` turns a stop into a hint. `strong` also removes a hint. `conclusive` removes both. */
export type Strength = "weak" | "strong" | "conclusive";

export interface Support {
  /** The concerns that the evidence answers. */
  strengths: Partial<Record<Concern, Strength>>;
  /** A stranger can produce the evidence by sending a message, since From and Date are not authenticated. */
  isForgeable?: true;
  holdsFor(suspect: Suspect, context: CheckContext): boolean;
}

const MAX_RECENT_MESSAGES = 5;
const MAX_REQUEST_AGE_MS = 30 * DAY;
/** A request and its answer share fewer words than two messages of one kind. */
const MIN_REQUEST_SIMILARITY = 0.15;
const MAX_MENTION_AGE_MS = 90 * DAY;
const MAX_RESEND_AGE_MS = 3 * DAY;
/** Minimum count of received messages, the first `MIN_LONG_TERM_SPAN_MS` ago, for an address of long standing. */
const MIN_STANDING_MESSAGE_COUNT = 3;
const MAX_STANDING_MESSAGES = 100;
const MIN_SIMILAR_MESSAGE_COUNT = 2;
const MIN_SENDER_SHARE = 0.85;
const MAX_SCANNED_LENGTH = 1000;
const NEW_ADDRESS_PHRASES = new PhraseSet(getEntries("warnings", "newAddressPhrases"));
const ADDRESS_WORDS = new PhraseSet(getEntries("warnings", "addressWords"));
const ADDRESS_CHANGE_WORDS = new PhraseSet(getEntries("warnings", "addressChangeWords"));

function isTrustedAuthor(author: Correspondent | undefined, analysis: DraftAnalysis): boolean {
  return author !== undefined && (analysis.directory.isVerified(author) || isInternal(author.address, analysis));
}

function getRecentRequests({ aliases }: Recipient, { now }: DraftAnalysis): Message[] {
  return aliases
    .flatMap(({ received }) => received.getLatest(MAX_RECENT_MESSAGES))
    .filter(({ date }) => now - date <= MAX_REQUEST_AGE_MS);
}

function isGreetedAs(namings: ParsedName[], { cues }: DraftAnalysis, minMatch: number = NameMatch.nickname): boolean {
  return cues.opening.greeted.some((name) => namings.some((naming) => matchGreetedName(name, naming) >= minMatch));
}

function getOwnSentences({ content: { kind, subject, own } }: DraftAnalysis): string[] {
  return [...(kind === "new" ? [subject] : []), ...own.slice(0, MAX_SCANNED_LENGTH).split(/[.!?](?:\s|$)|\n\n|。/)];
}

function isOfLongStanding(messages: Message[], { now }: DraftAnalysis): boolean {
  return (
    messages.length >= MIN_STANDING_MESSAGE_COUNT && messages.some(({ date }) => now - date >= MIN_LONG_TERM_SPAN_MS)
  );
}

function hasAskedForFile({ recipient, fileName }: Suspect, { analysis, draft }: CheckContext): boolean {
  if (!fileName) return false;
  // On IMAP the index has no received text, so the quote of their message stands in for it.
  const quotedWords = draft.answers?.from.address === recipient.address ? analysis.cues.quoted.words : [];
  const quotedTerms = new Set(quotedWords.map((word) => hashWord(word)));
  return (
    isFileNamedBy(fileName, (term) => quotedTerms.has(term)) ||
    getRecentRequests(recipient, analysis).some((message) =>
      isFileNamedBy(fileName, (term) => containsTerm(lookUpTerm(analysis.index, term), message)),
    )
  );
}

function isToldOfFile({ recipient, fileName }: Suspect, { analysis }: CheckContext): boolean {
  if (!fileName || !mayBeGreeted(recipient, analysis)) return false;
  const ownTerms = new Set(analysis.cues.own.words.map((word) => hashWord(word)));
  return isFileNamedBy(fileName, (term) => ownTerms.has(term));
}

/** Every reply answers its recipient, so this is evidence only for a recipient whom the user has entered. */
function hasRaisedMatter({ recipient }: Suspect, { analysis }: CheckContext): boolean {
  const isOnMatter = (message: Message): boolean =>
    analysis.similarity.has(message, SharedTerm.thread) ||
    analysis.similarity.getCosine(message, View.whole) >= MIN_REQUEST_SIMILARITY;
  return !recipient.prefilled && getRecentRequests(recipient, analysis).some(isOnMatter);
}

/** A contact wrote the address in a recent message, or had it in To or Cc of the answered one. */
function isGivenByContact(
  { recipient: { address } }: Suspect,
  { analysis, draft: { answers } }: CheckContext,
): boolean {
  const { index, directory, cues, now } = analysis;
  const isOnAnswered =
    answers !== undefined &&
    answers.from.address !== address &&
    (getAddresses([...answers.to, ...answers.cc]).includes(address) || cues.quotedAddresses.has(address));
  const mentions = index.getCorrespondent(address)?.getHistory(Relation.mentioned).getLatest(MAX_RECENT_MESSAGES) ?? [];
  return (
    (isOnAnswered && isTrustedAuthor(directory.find(answers.from.address), analysis)) ||
    mentions.some(({ author, date }) => now - date <= MAX_MENTION_AGE_MS && isTrustedAuthor(author, analysis))
  );
}

/** The greeting spells the recipient's name, and fits the alternative worse. */
function isGreetedDistinctly({ recipient, alternative }: Suspect, { analysis }: CheckContext): boolean {
  if (!alternative) return false;
  const correspondent = analysis.directory.find(alternative.address);
  const rivalNamings = [
    parseName(alternative),
    ...(correspondent ? [analysis.directory.getParsedName(correspondent)] : []),
  ];
  return (
    isGreetedAs(getNamings(recipient, analysis), analysis, NameMatch.firstName) && !isGreetedAs(rivalNamings, analysis)
  );
}

function isStandingReplyTo({ recipient }: Suspect, { analysis }: CheckContext): boolean {
  const history = analysis.index.getCorrespondent(recipient.address)?.getHistory(Relation.replyTo);
  const messages = history?.getLatest(MAX_STANDING_MESSAGES).filter(({ author }) => isTrustedAuthor(author, analysis));
  return isOfLongStanding(messages ?? [], analysis);
}

function isStandingAddress({ recipient }: Suspect, { analysis }: CheckContext): boolean {
  const correspondent = analysis.index.getCorrespondent(recipient.address);
  return (correspondent ? getIncomingHistories(correspondent) : []).some(
    (history) =>
      history.size >= MIN_STANDING_MESSAGE_COUNT && analysis.now - history.first!.date >= MIN_LONG_TERM_SPAN_MS,
  );
}

/** The user has just sent this message to the alternative, which has never written, so this draft corrects it. */
function isResentFromAlternative({ alternative }: Suspect, { analysis, matter }: CheckContext): boolean {
  const correspondent = alternative && analysis.directory.find(alternative.address);
  if (!correspondent || correspondent.received.size > 0) return false;
  const messages = correspondent.sent.getLatest(MAX_RECENT_MESSAGES);
  const isRecent = ({ date }: Message): boolean => analysis.now - date <= MAX_RESEND_AGE_MS;
  return messages.every(isRecent) && messages.some((message) => matter.getSimilarMessages().includes(message));
}

/** The alternative is out of use, so its owner may have moved to the recipient's address. */
function isAlternativeInactive({ alternative }: Suspect, { analysis }: CheckContext): boolean {
  const correspondent = alternative && analysis.directory.find(alternative.address);
  return correspondent !== undefined && !isActive(correspondent, analysis);
}

/** Messages like the draft are usually sent from its From address. */
function isUsualSender(_: Suspect, { draft, matter }: CheckContext): boolean {
  const messages = matter.getSimilarMessages().filter(({ sent }) => sent);
  const count = messages.filter(
    ({ author }) => normalizeMailbox(author.address) === normalizeMailbox(draft.from),
  ).length;
  return count >= MIN_SIMILAR_MESSAGE_COUNT && count >= MIN_SENDER_SHARE * messages.length;
}

/** The subscribers of a public list read the message in any case. */
function isCopiedInPublic({ recipient }: Suspect, { matter }: CheckContext): boolean {
  return recipient.prefilled && matter.getPublicLists().length > 0;
}

/** A wrong reader learns nothing from a message that another recipient publishes. */
function isPublishedOtherwise({ recipient }: Suspect, { matter }: CheckContext): boolean {
  return matter.getPublicLists().some((list) => list !== recipient);
}

/** The user has added someone from an external party that was on the answered message. */
function joinsOwnParty({ recipient }: Suspect, { analysis, matter }: CheckContext): boolean {
  return !recipient.prefilled && !isInternal(recipient.address, analysis) && matter.isOnOriginal(recipient);
}

function isAddressInOwnText({ recipient }: Suspect, { analysis }: CheckContext): boolean {
  return analysis.cues.ownAddresses.has(recipient.address);
}

function isNewAddressExplained(_: Suspect, { analysis }: CheckContext): boolean {
  return getOwnSentences(analysis).some((sentence) => NEW_ADDRESS_PHRASES.isFoundIn(sentence));
}

function isSenderExplained(_: Suspect, { analysis }: CheckContext): boolean {
  return getOwnSentences(analysis).some(
    (sentence) => ADDRESS_WORDS.isFoundIn(sentence) && ADDRESS_CHANGE_WORDS.isFoundIn(sentence),
  );
}

export const SUPPORTS: Support[] = [
  { holdsFor: hasAskedForFile, strengths: { content: "strong" } },
  { holdsFor: isToldOfFile, strengths: { content: "strong" } },
  { holdsFor: hasRaisedMatter, strengths: { person: "weak", sender: "weak" } },
  { holdsFor: isGivenByContact, strengths: { address: "strong", ownership: "strong" }, isForgeable: true },
  { holdsFor: isGreetedDistinctly, strengths: { address: "conclusive", person: "strong" } },
  { holdsFor: isStandingReplyTo, strengths: { address: "conclusive", ownership: "conclusive" } },
  { holdsFor: isStandingAddress, strengths: { ownership: "strong" }, isForgeable: true },
  { holdsFor: isCopiedInPublic, strengths: { address: "strong", ownership: "strong" }, isForgeable: true },
  { holdsFor: isPublishedOtherwise, strengths: { person: "strong" } },
  { holdsFor: joinsOwnParty, strengths: { person: "strong" } },
  { holdsFor: isAddressInOwnText, strengths: { person: "strong" } },
  { holdsFor: isAlternativeInactive, strengths: { ownership: "weak" } },
  { holdsFor: isResentFromAlternative, strengths: { address: "conclusive" } },
  { holdsFor: isNewAddressExplained, strengths: { address: "weak" } },
  { holdsFor: isSenderExplained, strengths: { sender: "strong" } },
  { holdsFor: isUsualSender, strengths: { sender: "strong" } },
];
