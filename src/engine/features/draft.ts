// Draft-level features. The network uses them to weight the message and candidate features.

import { hasTrait, type Message } from "../index/graph.ts";
import { GREETS_FIRST, QUOTES_FIRST } from "../index/segment.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import { View } from "../retrieval/words/similarity.ts";
import { matchFirstWord, NameMatch } from "../text/greeting.ts";
import { MINUTE } from "../time.ts";
import { getProfile } from "./profile.ts";
import { defineFeatures, getRecencyScore, scaleLogarithmically } from "./table.ts";

function getRecentShare({ analysis }: CandidatePool, predicate: (message: Message) => boolean): number {
  const sameKindMessages = analysis.timeline.sent.getLatest(80).filter(({ kind }) => kind === analysis.content.kind);
  return sameKindMessages.filter(predicate).length / (sameKindMessages.length + 2);
}

export const DRAFT_FEATURES = defineFeatures<CandidatePool>({
  context: {
    isForward: ({ analysis }) => analysis.content.kind === "forward",
    isReply: ({ analysis }) => analysis.content.kind === "reply",
    ownLength: ({ analysis }) => scaleLogarithmically(analysis.cues.own.words.length, 300),
    quotedLength: ({ analysis }) => scaleLogarithmically(analysis.cues.quoted.words.length, 300),
    subjectLength: ({ analysis }) => scaleLogarithmically(analysis.cues.subject.words.length, 8),
    isBlank: ({ analysis: { cues } }) => cues.own.size + cues.subject.size + cues.quoted.size === 0,
    plural: ({ analysis }) => analysis.cues.plural,
    historySize: ({ analysis }) => scaleLogarithmically(analysis.timeline.sent.size, 1000),
    anyoneAddressed: ({ addressedCount }) => addressedCount > 0,
    severalAddressed: ({ addressedCount }) => addressedCount > 1,
    addressedCount: ({ addressedCount }) => scaleLogarithmically(addressedCount, 10),
    strangerAddressed: ({ addressed, addressedCount }) =>
      addressed.filter(({ sent }) => sent.size > 0).length < addressedCount,
    /** Recency of the latest sent message. */
    busy: ({ analysis }) => getRecencyScore((analysis.now - (analysis.timeline.sent.last?.date ?? 0)) / MINUTE, 10_000),
  },
  typed: {
    /** The caret is in an address row, so a recipient is about to be added. */
    addressing: ({ typed }) => typed !== undefined,
    hasLetters: ({ typed }) => Boolean(typed),
    matches: ({ typed, candidates }) => (typed ? 1 / (candidates.length || 1) : 0),
  },
  text: {
    bestWhole: ({ analysis }) => analysis.similarity.maxCosines[View.whole]!,
    bestOwn: ({ analysis }) => analysis.similarity.maxCosines[View.own]!,
    bestSubject: ({ analysis }) => analysis.similarity.maxCosines[View.subject]!,
  },
  greeting: {
    /** The draft opens with a vocative, such as one word and a comma. */
    addresses: ({ analysis }) =>
      analysis.cues.opening.addressingWordCount > 0 ? 1 / analysis.cues.opening.addressingWordCount : 0,
    salutes: ({ analysis }) => analysis.cues.opening.saluted,
    knownName: ({ analysis }) => analysis.matches.bestGreeting >= NameMatch.nickname,
    /** Document frequency of the opening word. A rare one is a name or a topic. */
    commonOpening: ({ analysis }) => scaleLogarithmically(analysis.similarity.metadata.opening?.frequency ?? 0, 100),
    /** The greeted contact is already a recipient. */
    greetedAddressed: ({ analysis, addressed }) =>
      addressed.some((correspondent) => getProfile(analysis, correspondent).greeted >= NameMatch.start),
  },
  habit: {
    /**
     * Shares of recent sent messages of the draft's kind that greet their first recipient, quote their first recipient,
     * or have a single recipient.
     */
    greets: (pool) => getRecentShare(pool, (message) => hasTrait(message, GREETS_FIRST)),
    answersQuote: (pool) => getRecentShare(pool, (message) => hasTrait(message, QUOTES_FIRST)),
    writesToOne: (pool) => getRecentShare(pool, ({ recipients }) => recipients.length === 1),
    /** Shares of those messages whose first recipient is new, or is the same as in the previous message. */
    writesToNew: (pool) => getRecentShare(pool, (message) => message.recipients[0]?.sent.first === message),
    repeats: (pool) =>
      getRecentShare(
        pool,
        ({ recipients, position }) => pool.analysis.timeline.sent.get(position - 1)?.recipients[0] === recipients[0],
      ),
  },
  quote: {
    greetsSender: ({ analysis: { cues } }) =>
      cues.quotedFrom.slice(0, 1).some(({ naming }) => matchFirstWord(cues.opening, naming) >= NameMatch.start),
  },
  company: {
    addressedOutsider: ({ analysis, addressed }) =>
      addressed.some((recipient) => analysis.directory.getOrganisation(recipient).kind !== "own"),
    /** Share of the messages to the first recipient that have no other recipient. */
    usuallyAlone: ({ analysis, addressed }) => {
      const habits = addressed[0] && getProfile(analysis, addressed[0]).stats;
      return habits ? habits.soleRecipientCount / (habits.count + 1) : 0;
    },
  },
});
