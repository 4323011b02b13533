// Per-message features. The network computes a retrieved message's attention weights from them.
import { getRowSize, hasTrait, type Message } from "../index/graph.ts";
import { GREETS_FIRST, NOT_TO_USER, OWN_TERM_COUNT, QUOTES_FIRST, WORD_COUNT } from "../index/segment.ts";
import { type CandidatePool, hasParticipant } from "../retrieval/candidates.ts";
import { SharedTerm, View } from "../retrieval/words/similarity.ts";
import { DAY, MINUTE } from "../time.ts";
import { defineFeatures, getPhaseSimilarity, getRecencyScore, scaleLogarithmically } from "./table.ts";

function countSharedRecipients(message: Message, { addressedSet }: CandidatePool): number {
  if (addressedSet.size === 0) return 0;
  let count = addressedSet.has(message.author) ? 1 : 0;
  const { recipients } = message;
  for (let index = 0; index < recipients.length; index++) if (addressedSet.has(recipients[index]!)) count++;
  return count;
}

/** Returns the first recipient of a sent message, or the author of a received one. */
function getCounterpart(message: Message): Message["author"] | undefined {
  return message.sent ? message.recipients[0] : message.author;
}

/** The features that depend on the recipients. See `createCachedMatrixBuilder`. */
export const MESSAGE_POOL_FEATURES = /^company\./;

export const MESSAGE_FEATURES = defineFeatures<Message>({
  context: {
    isSent: ({ sent }) => sent,
    people: ({ recipients }) => scaleLogarithmically(recipients.length, 30),
    /** Received through a mailing list or in Bcc. */
    notToUser: (message) => hasTrait(message, NOT_TO_USER),
    onePerson: ({ recipients, sent }) => recipients.length === (sent ? 1 : 0),
  },
  text: {
    whole: (message, { analysis }) => Math.sqrt(analysis.similarity.getCosine(message, View.whole)),
    own: (message, { analysis }) => Math.sqrt(analysis.similarity.getCosine(message, View.own)),
    subject: (message, { analysis }) => Math.sqrt(analysis.similarity.getCosine(message, View.subject)),
    length: (message) => scaleLogarithmically(getRowSize(message, WORD_COUNT) / 10, 100),
    wholeOfBest: (message, { analysis }) => analysis.similarity.getRelativeCosine(message, View.whole),
    ownOfBest: (message, { analysis }) => analysis.similarity.getRelativeCosine(message, View.own),
    sameSubject: (message, { analysis }) => analysis.similarity.has(message, SharedTerm.thread),
  },
  greeting: {
    sameOpening: (message, { analysis }) => analysis.similarity.has(message, SharedTerm.opening),
    sameTwoWords: (message, { analysis }) => analysis.similarity.has(message, SharedTerm.openingPair),
    openedWithName: (message) => hasTrait(message, GREETS_FIRST),
    /** A received message whose sign-off equals the draft's opening word. */
    signedSo: (message, { analysis }) => !message.sent && analysis.similarity.has(message, SharedTerm.signedSo),
    holdsOpening: (message, { analysis }) => analysis.similarity.has(message, SharedTerm.holdsOpening),
    /** The counterpart's share among the contacts that match the draft's greeting. */
    withGreeted: (message, { analysis }) => analysis.matches.greetedShare.get(getCounterpart(message)!) ?? 0,
  },
  names: {
    /** A participant is named in the draft. */
    withNamed: (message, { analysis }) =>
      analysis.matches.mentioned.some((correspondent) => hasParticipant(message, correspondent)),
  },
  quote: {
    wentToQuoted: (message) => hasTrait(message, QUOTES_FIRST),
    /** Similarity to the draft's quoted text. A high value may identify the forwarded message. */
    likeQuote: (message, { analysis }) => Math.sqrt(analysis.similarity.getCosine(message, View.quote)),
    quotesSameSender: (message, { analysis }) => analysis.similarity.has(message, SharedTerm.quotedSender),
    withQuotedSender: (message, { analysis }) =>
      analysis.matches.quotedSenders.some((correspondent) => hasParticipant(message, correspondent)),
  },
  company: {
    hasAddressed: (message, pool) => countSharedRecipients(message, pool) / (pool.addressedCount || 1),
    /** Share of the message's participants that are recipients of the draft. */
    isAddressed: (message, pool) =>
      countSharedRecipients(message, pool) / (message.recipients.length + (message.sent ? 0 : 1) || 1),
    inCircle: (message, { neighbourhood }) => Math.sqrt(neighbourhood.getMeanCloseness(message)),
    /** The draft's recipients are a prefix of the message's recipients. */
    sameStart: ({ sent, recipients }, { addressed }) =>
      sent && addressed.length > 0 && addressed.every((recipient, index) => recipients[index] === recipient),
    sameFirst: (message, { addressed }) => addressed.length > 0 && getCounterpart(message) === addressed[0],
  },
  recency: {
    inMessages: (message, { analysis }) => getRecencyScore(analysis.countMessagesSince(message), 1000),
    inMinutes: ({ date }, { analysis }) => getRecencyScore((analysis.now - date) / MINUTE, 1500),
    inDays: ({ date }, { analysis }) => getRecencyScore((analysis.now - date) / DAY, 700),
  },
  habit: {
    sameKind: ({ kind }, { analysis }) => kind === analysis.content.kind,
    wasReply: ({ kind }) => kind === "reply",
    wasForward: ({ kind }) => kind === "forward",
    sameClosing: (message, { analysis }) => analysis.similarity.has(message, SharedTerm.closing),
    sameSignature: (message, { analysis }) => analysis.similarity.has(message, SharedTerm.signature),
    sameHour: ({ date }, { analysis }) => getPhaseSimilarity(analysis.now - date, DAY),
    ownLength: (message) => scaleLogarithmically(getRowSize(message, OWN_TERM_COUNT), 200),
    otherLength: (message, { analysis }) =>
      Math.abs(
        scaleLogarithmically(getRowSize(message, OWN_TERM_COUNT), 200) -
          scaleLogarithmically(analysis.cues.own.size, 200),
      ),
  },
});
