// Per-candidate features. They encode no word, name or address, so one set of weights applies to all users.

import { isSameOrganisation } from "../contacts/organisations.ts";
import type { Correspondent, Message } from "../index/graph.ts";
import type { History } from "../index/history.ts";
import {
  computeCooccurrenceLikelihood,
  computeFrequencyLikelihood,
  computeReceivedPrior,
  divideOrZero,
} from "../math/graus.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import { isQuotedPerson } from "../text/cues.ts";
import { NameMatch } from "../text/greeting.ts";
import { foldText, tokenizeText } from "../text/tokenizer.ts";
import { DAY, MINUTE } from "../time.ts";
import type { Profile } from "./profile.ts";
import { defineFeatures, getRecencyScore, scaleLogarithmically } from "./table.ts";

function getMinutesSinceLast({ last }: History<Message>, { analysis }: CandidatePool): number {
  return last ? (analysis.now - last.date) / MINUTE : Infinity;
}

function countMessagesTo({ sent, copied }: Correspondent): number {
  return sent.size + copied.size;
}

/** Returns `count` as a share of the recent messages to the candidate, smoothed towards 0 for small samples. */
function getSmoothedShare(count: number, { stats }: Profile): number {
  return count / (stats.count + 1);
}

function startsWithTyped(text: string, { typed }: CandidatePool): boolean {
  return Boolean(typed) && text.startsWith(foldText(typed!));
}

/**
 * Of the recent messages to both the candidate and `other`, returns the smoothed share in which the difference of their
 * recipient indexes satisfies `predicate`.
 */
function getRelativePositionShare(
  profile: Profile,
  other: Correspondent | undefined,
  predicate: (distance: number) => boolean,
): number {
  if (!other) return 0;
  let sharedCount = 0;
  let matchCount = 0;
  for (let index = 0; index < profile.sent.length; index++) {
    const { recipients } = profile.sent[index]!;
    const otherIndex = recipients.indexOf(other);
    if (otherIndex < 0) continue;
    sharedCount++;
    if (predicate(recipients.indexOf(profile.correspondent) - otherIndex)) matchCount++;
  }
  return matchCount / (sharedCount + 1);
}

/** The features that depend on the recipients, the typed text or the other candidates. See `createCachedMatrixBuilder`. */
export const CANDIDATE_POOL_FEATURES = /^(?:typed\.|company\.|greeting\.anotherGreeted$|paper\.\w+OfBest$)/;

/** The features that seldom change while a draft is edited. A wrong entry costs only time. */
export const CANDIDATE_STABLE_FEATURES = /^(?:recency|received|habit)\.(?!likeLength$)/;

export const CANDIDATE_FEATURES = defineFeatures<Profile>({
  typed: {
    /** Users type the first word of a display name more often than its other words. */
    shownName: ({ naming }, pool) => Boolean(pool.typed) && startsWithTyped(tokenizeText(naming.name)[0] ?? "", pool),
    firstName: ({ naming }, pool) => startsWithTyped(naming.first, pool),
    lastName: ({ naming }, pool) => startsWithTyped(naming.last, pool),
    address: ({ correspondent }, pool) => startsWithTyped(correspondent.address, pool),
  },
  greeting: {
    byFirstName: ({ greeted }) => greeted === NameMatch.firstName,
    byNickname: ({ greeted }) => greeted === NameMatch.nickname,
    byOtherName: ({ greeted }) => greeted === NameMatch.otherName,
    byStartOfName: ({ greeted }) => greeted === NameMatch.start,
    byInitials: ({ greeted }) => greeted === NameMatch.initials,
    /** The greeting matches a different contact's name, and the draft has no recipients. */
    anotherGreeted: ({ greeted, alsoGreeted }, { analysis, addressedCount }) =>
      addressedCount === 0 &&
      analysis.cues.opening.addressingWordCount > 0 &&
      analysis.matches.bestGreeting >= NameMatch.nickname &&
      Math.max(greeted, alsoGreeted) < NameMatch.start,
    /** The name follows another in the greeting, as in "Odile and Tom,". */
    afterAnother: ({ alsoGreeted }) => alsoGreeted >= NameMatch.otherName,
    furtherDown: ({ vocativeMatch }) => vocativeMatch >= NameMatch.otherName,
    /** The candidate's activity-weighted share among all contacts that match the greeted name. */
    amongNamesakes: ({ correspondent }, { analysis }) => analysis.matches.greetedShare.get(correspondent) ?? 0,
    /** Count of earlier messages to the candidate with the same opening word. */
    openedSoBefore: ({ stats }) => scaleLogarithmically(stats.sameOpening, 10),
    shareOfOpening: ({ stats }, { analysis }) =>
      stats.sameOpening / ((analysis.similarity.metadata.opening?.frequency ?? 0) + 1),
    usuallyGreeted: ({ stats }) => stats.openedWithName / (stats.firstRecipientCount + 1),
  },
  names: {
    /** A first-name match in the greeting counts as the first name, in any inflected form. */
    firstInText: ({ naming, greeted }, { analysis }) =>
      greeted === NameMatch.firstName || analysis.cues.own.has(naming.first),
    capitalised: ({ naming, greeted }, { analysis }) =>
      greeted === NameMatch.firstName || naming.words.some((word) => analysis.cues.capitalised.has(word)),
    firstEarly: ({ naming, greeted }, { analysis }) =>
      greeted === NameMatch.firstName || analysis.cues.own.words.lastIndexOf(naming.first, 5) >= 0,
    lastInText: ({ naming, greeted }, { analysis: { cues } }) =>
      cues.own.has(
        greeted === NameMatch.firstName && cues.opening.words[0] === naming.last ? naming.first : naming.last,
      ),
    fullInText: ({ naming }, { analysis }) => analysis.cues.own.hasFullName(naming),
    inSubject: ({ naming }, { analysis }) => naming.words.some((word) => analysis.cues.subject.has(word)),
    addressInText: ({ correspondent }, { analysis }) => analysis.cues.ownAddresses.has(correspondent.address),
    /** The draft contains the organisation label of the candidate's domain. */
    organisation: ({ organisation }, { analysis }) => {
      if (organisation.kind !== "other") return false;
      const word = tokenizeText(organisation.label).at(-1) ?? "";
      return [analysis.cues.own, analysis.cues.subject, analysis.cues.quoted].some((part) => part.has(word));
    },
  },
  quote: {
    nearestSender: ({ quotedSenderIndex }) => quotedSenderIndex === 0,
    earlierSender: ({ quotedSenderIndex }) => quotedSenderIndex > 0,
    recipient: ({ correspondent, naming }, { analysis: { cues } }) =>
      cues.quotedTo.some((quoted) => isQuotedPerson(quoted, correspondent.address, naming))
        ? 1 / Math.sqrt(cues.quotedTo.length)
        : 0,
    fullInQuote: ({ naming }, { analysis }) => analysis.cues.quoted.hasFullName(naming),
    addressInQuote: ({ correspondent }, { analysis }) => analysis.cues.quotedAddresses.has(correspondent.address),
  },
  text: {
    bestWhole: ({ stats }) => stats.bestWhole,
    bestOwn: ({ stats }) => stats.bestOwn,
    /** `bestWord` is the strongest single-word association. The next three are IDF-weighted means. */
    bestWord: ({ correspondent }, { analysis }) => analysis.associations.best[correspondent.id] ?? 0,
    allWords: ({ correspondent }, { analysis }) => Math.sqrt(analysis.associations.whole[correspondent.id] ?? 0),
    ownWords: ({ correspondent }, { analysis }) => Math.sqrt(analysis.associations.own[correspondent.id] ?? 0),
    subjectWords: ({ correspondent }, { analysis }) => Math.sqrt(analysis.associations.subject[correspondent.id] ?? 0),
    meanWhole: (profile) => Math.sqrt(getSmoothedShare(profile.stats.sumWhole, profile)),
    meanOwn: (profile) => Math.sqrt(getSmoothedShare(profile.stats.sumOwn, profile)),
  },
  paper: {
    emailLikelihood: ({ correspondent }, { analysis }) =>
      scaleLogarithmically(analysis.likelihoods.whole[correspondent.id] ?? 0, 3),
    emailOfBest: ({ correspondent }, pool) =>
      divideOrZero(pool.analysis.likelihoods.whole[correspondent.id] ?? 0, pool.bestLikelihood.whole),
    ownLikelihood: ({ correspondent }, { analysis }) =>
      scaleLogarithmically(analysis.likelihoods.own[correspondent.id] ?? 0, 3),
    ownOfBest: ({ correspondent }, pool) =>
      divideOrZero(pool.analysis.likelihoods.own[correspondent.id] ?? 0, pool.bestLikelihood.own),
    /** The likelihood is biased towards candidates with little text, so the word count is a feature too. */
    words: ({ correspondent }) => scaleLogarithmically(correspondent.pairWords / 20, 2000),
    senderLikelihood: ({ correspondent }) =>
      computeFrequencyLikelihood(correspondent.sent.size, countMessagesTo(correspondent)),
    cooccurrence: ({ correspondent }, { analysis }) =>
      Math.sqrt(
        computeCooccurrenceLikelihood(
          correspondent.copied.size,
          countMessagesTo(correspondent),
          analysis.timeline.received.size,
        ),
      ),
    prior: ({ correspondent }, { analysis }) =>
      Math.sqrt(computeReceivedPrior(countMessagesTo(correspondent), analysis.index.size)),
  },
  company: {
    best: ({ correspondent }, { coRecipients }) => Math.sqrt(coRecipients.get(correspondent)?.best ?? 0),
    mean: ({ correspondent }, { coRecipients }) => coRecipients.get(correspondent)?.sum ?? 0,
    withAll: ({ correspondent }, { coRecipients }) =>
      scaleLogarithmically(coRecipients.get(correspondent)?.withAll ?? 0, 10),
    /** Share of the messages to the candidate that also include the draft's first recipient. */
    inReturn: (profile, { addressed: [first] }) =>
      first ? getSmoothedShare(profile.sent.filter(({ recipients }) => recipients.includes(first)).length, profile) : 0,
    /** Graph closeness to the draft's recipients, over sent and received messages. */
    inCircle: ({ correspondent }, { neighbourhood }) => Math.sqrt(neighbourhood.getCloseness(correspondent)),
    sameOrganisation: ({ organisation }, { addressedOrganisations }) =>
      addressedOrganisations.some((other) => isSameOrganisation(organisation, other)),
    /** The candidate and a recipient share an external organisation, a stronger signal than sharing the user's. */
    sameOutsider: ({ organisation }, { addressedOrganisations }) =>
      organisation.kind === "other" && addressedOrganisations.some((other) => isSameOrganisation(organisation, other)),
    bothOnWebmail: ({ organisation }, { addressedOrganisations }) =>
      organisation.kind === "webmail" && addressedOrganisations.some(({ kind }) => kind === "webmail"),
    /** Recipient order is mostly stable, so an absent candidate who usually precedes the last recipient is unlikely. */
    usuallyEarlier: (profile, { addressed }) =>
      getRelativePositionShare(profile, addressed.at(-1), (distance) => distance < 0),
    usuallyLater: (profile, { addressed }) =>
      getRelativePositionShare(profile, addressed.at(-1), (distance) => distance > 0),
    usuallyNext: (profile, { addressed }) =>
      getRelativePositionShare(profile, addressed.at(-1), (distance) => distance === 1),
  },
  recency: {
    lately: ({ stats }) => scaleLogarithmically(stats.shortTermCount * 4, 30),
    steadily: ({ stats }) => scaleLogarithmically(stats.longTermCount * 2, 60),
    thisWeek: ({ stats }) => scaleLogarithmically(stats.weeklyCount * 2, 40),
    inMessages: ({ correspondent: { sent } }, { analysis }) =>
      sent.last ? getRecencyScore(analysis.countMessagesSince(sent.last), 1000) : 0,
    inMinutes: ({ correspondent }, pool) => getRecencyScore(getMinutesSinceLast(correspondent.sent, pool), 1_000_000),
    /** Recency of the first message sent to the candidate. */
    isNew: ({ correspondent: { sent } }, { analysis }) =>
      sent.last ? getRecencyScore((analysis.now - sent.first!.date) / DAY, 700) : 0,
  },
  habit: {
    /** The candidate has a sent message or an address book card. */
    isContact: ({ correspondent }, { analysis }) =>
      correspondent.sent.size > 0 || analysis.directory.hasCard(correspondent),
    count: ({ correspondent }) => scaleLogarithmically(correspondent.sent.size, 100),
    shareOfSent: ({ correspondent }, { analysis }) =>
      Math.sqrt(divideOrZero(correspondent.sent.size, analysis.timeline.sent.size)),
    alone: (profile) => getSmoothedShare(profile.stats.soleRecipientCount, profile),
    first: (profile) => getSmoothedShare(profile.stats.firstRecipientCount, profile),
    inCc: (profile) => getSmoothedShare(profile.stats.ccCount, profile),
    sameKind: (profile) => getSmoothedShare(profile.stats.sameKind, profile),
    sameKindCount: ({ stats }) => scaleLogarithmically(stats.sameKind, 30),
    onlyAnswered: (profile) => getSmoothedShare(profile.stats.replies, profile),
    sameClosing: (profile) => getSmoothedShare(profile.stats.sameClosing, profile),
    colleague: ({ organisation }, { analysis }) => isSameOrganisation(organisation, analysis.organisation),
    onWebmail: ({ organisation }) => organisation.kind === "webmail",
    sameTimeOfDay: (profile) => getSmoothedShare(profile.stats.sameTimeOfDay, profile),
    crowdSize: (profile) => getSmoothedShare(profile.stats.recipientCountSum, profile),
    /** The candidate has the user's surname: a relative, or another address of the user. */
    usersSurname: ({ naming }, { analysis: { sender } }) =>
      sender.last !== "" && (naming.last === sender.last || naming.local.includes(sender.last)),
    wordless: (profile) => getSmoothedShare(profile.stats.emptyBodyCount, profile),
    likeLength: (profile) => getSmoothedShare(profile.stats.lengthSimilaritySum, profile),
    onlyInDraft: ({ correspondent }, { analysis }) =>
      !correspondent.isKnown && !analysis.directory.hasCard(correspondent),
  },
  received: {
    /** The candidate's latest message had no other recipients and is newer than the latest message sent to them. */
    unanswered: ({ correspondent: { sent, received } }, pool) =>
      received.last?.recipients.length === 0 && received.last.date > (sent.last?.date ?? 0)
        ? getRecencyScore(getMinutesSinceLast(received, pool), 100_000)
        : 0,
    count: ({ correspondent }) => scaleLogarithmically(correspondent.received.size, 50),
    thisWeek: ({ weeklyReceivedCount }) => scaleLogarithmically(weeklyReceivedCount * 2, 20),
    inMinutes: ({ correspondent }, pool) =>
      getRecencyScore(getMinutesSinceLast(correspondent.received, pool), 1_000_000),
    copiedCount: ({ correspondent }) => scaleLogarithmically(correspondent.copied.size, 100),
    copiedThisWeek: ({ weeklyCopiedCount }) => scaleLogarithmically(weeklyCopiedCount * 2, 20),
  },
});
