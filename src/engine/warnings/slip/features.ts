// The slip classifier's features: the ranker's scores for one recipient and for their look-alikes.

import { CANDIDATE_FEATURES } from "../../features/candidate.ts";
import type { Profile } from "../../features/profile.ts";
import { defineFeatures, type NamedFeature, scaleLogarithmically } from "../../features/table.ts";
import { isQuotedPerson } from "../../text/cues.ts";
import { NameMatch } from "../../text/greeting.ts";
import { findSingleEdit } from "../../text/string-similarity.ts";

export interface Rival {
  profile: Profile;
  logit: number;
}

/** A recipient, ranked as if they were not on the draft. */
export interface SlipCandidate extends Rival {
  /** The contacts that autocomplete lists together with the recipient, by descending logit. */
  lookAlikes: Rival[];
  /** The count of candidates with a higher logit, and the highest logit among all others. */
  rank: number;
  bestOtherLogit: number;
  /** The counts of the draft's terms that are typical of the recipient, and only of the first look-alike. */
  ownTermCount: number;
  rivalTermCount: number;
}

/** The number of characters that the user is assumed to type before selecting from autocomplete. */
export const TYPED_PREFIX_LENGTH = 3;

/** Maps a logit linearly from [-11, 3] to [0, 1], with clamping. */
function normalizeLogit(logit: number): number {
  return Math.min(1, Math.max(0, (logit + 11) / 14));
}

function getCombinedScore(rivals: Rival[]): number {
  return normalizeLogit(Math.log(rivals.reduce((sum, { logit }) => sum + Math.exp(logit), 0)));
}

function hasSamePrefix(a: string, b: string): boolean {
  return a.slice(0, TYPED_PREFIX_LENGTH) === b.slice(0, TYPED_PREFIX_LENGTH);
}

function getSamePrefixRivals({ profile, lookAlikes }: SlipCandidate): Rival[] {
  return lookAlikes.filter((rival) =>
    hasSamePrefix(rival.profile.correspondent.address, profile.correspondent.address),
  );
}

function isListedBelow(rival: Rival, { profile }: SlipCandidate): boolean {
  return rival.profile.correspondent.sent.size <= profile.correspondent.sent.size;
}

export function isSamePerson(a: Profile, b: Profile): boolean {
  const sameName = a.naming.identity !== "" && a.naming.identity === b.naming.identity;
  return (
    sameName ||
    a.naming.local === b.naming.local ||
    findSingleEdit(a.correspondent.address, b.correspondent.address) !== undefined
  );
}

const COMPARISON_FEATURES = defineFeatures<SlipCandidate>({
  context: {
    suspect: ({ logit }) => normalizeLogit(logit),
    rank: ({ rank }) => scaleLogarithmically(rank, 20),
    bestOther: ({ bestOtherLogit }) => normalizeLogit(bestOtherLogit),
    lookAlikes: ({ lookAlikes }) => getCombinedScore(lookAlikes),
    sameStart: (candidate) => getCombinedScore(getSamePrefixRivals(candidate)),
    /** Autocomplete sorts by sent count, so the entries below the recipient are the most often overlooked. */
    below: (candidate) =>
      getCombinedScore(getSamePrefixRivals(candidate).filter((rival) => isListedBelow(rival, candidate))),
    listedFirst: (candidate) => getSamePrefixRivals(candidate).every((rival) => isListedBelow(rival, candidate)),
    /** Selecting another address of the same person is rarely a slip. */
    sameName: ({ profile, lookAlikes }) =>
      getCombinedScore(lookAlikes.filter((rival) => isSamePerson(rival.profile, profile))),
    otherPeople: (candidate) =>
      getCombinedScore(
        getSamePrefixRivals(candidate).filter((rival) => !isSamePerson(rival.profile, candidate.profile)),
      ),
    /** `lead`: the look-alikes' score minus the recipient's. `lag`: the best other score minus the look-alikes'. */
    lead: (candidate) =>
      Math.max(0, getCombinedScore(getSamePrefixRivals(candidate)) - normalizeLogit(candidate.logit)) * 2,
    lag: (candidate) =>
      Math.max(0, normalizeLogit(candidate.bestOtherLogit) - getCombinedScore(getSamePrefixRivals(candidate))) * 2,
    rivalCount: (candidate) =>
      scaleLogarithmically(getSamePrefixRivals(candidate)[0]?.profile.correspondent.sent.size ?? 0, 100),
    ownTopic: ({ ownTermCount }) => scaleLogarithmically(ownTermCount, 20),
    rivalTopic: ({ rivalTermCount }) => scaleLogarithmically(rivalTermCount, 20),
    quoteLength: (_, { analysis }) => scaleLogarithmically(analysis.cues.quoted.size, 200),
    ownLength: (_, { analysis }) => scaleLogarithmically(analysis.cues.own.size, 200),
    alone: (_, { addressedCount }) => addressedCount === 0,
    others: (_, { addressedCount }) => scaleLogarithmically(addressedCount, 10),
    isReply: (_, { analysis }) => analysis.content.kind === "reply",
    isForward: (_, { analysis }) => analysis.content.kind === "forward",
  },
  habit: {
    count: ({ profile }) => scaleLogarithmically(profile.correspondent.sent.size, 100),
    lately: ({ profile }) => scaleLogarithmically(profile.stats.shortTermCount * 4, 30),
  },
  company: {
    withOthers: ({ profile }, { neighbourhood }) => Math.sqrt(neighbourhood.getCloseness(profile.correspondent)),
    othersDomain: ({ profile }, { addressedDomains }) => addressedDomains.has(profile.naming.domain),
  },
  greeting: {
    greeted: ({ profile }) => profile.greeted >= NameMatch.otherName,
    openedSoBefore: ({ profile }) => scaleLogarithmically(profile.stats.sameOpening, 10),
    /** The greeted name does not match the recipient's first name, but has the same first two letters. */
    nearMiss: ({ profile }, { analysis: { cues } }) =>
      profile.greeted < NameMatch.nickname &&
      cues.opening.addressingWordCount > 0 &&
      cues.opening.words[0]?.slice(0, 2) === profile.naming.first.slice(0, 2),
    lookAlikeGreeted: ({ lookAlikes }) => lookAlikes.some(({ profile }) => profile.greeted >= NameMatch.otherName),
  },
  names: {
    named: ({ profile }, { analysis }) => profile.naming.words.some((word) => analysis.cues.capitalised.has(word)),
    surnameInDraft: ({ profile }, { analysis: { cues } }) =>
      [cues.own, cues.quoted].some((part) => part.has(profile.naming.last)),
  },
  quote: {
    quoted: ({ profile: { correspondent, naming } }, { analysis: { cues } }) =>
      [...cues.quotedFrom, ...cues.quotedTo].some((person) => isQuotedPerson(person, correspondent.address, naming)),
    /** The quoted author is another person whose name has the same prefix as the recipient's address. */
    quotesLookAlike: ({ profile }, { analysis: { cues } }) =>
      profile.quotedSenderIndex !== 0 &&
      (cues.quotedFrom[0]?.naming.words.some((word) => hasSamePrefix(word, profile.correspondent.address)) ?? false),
  },
});

/** The ranker's features that describe whether the draft is like the user's usual message to the recipient. */
const RECIPIENT_FEATURE_NAMES = [
  "greeting.byStartOfName",
  "quote.nearestSender",
  "text.bestWhole",
  "text.meanOwn",
  "recency.inMinutes",
  "habit.alone",
  "habit.sameKind",
  "habit.colleague",
  "habit.crowdSize",
  "habit.likeLength",
];

export const SLIP_FEATURES: NamedFeature<SlipCandidate>[] = [
  ...COMPARISON_FEATURES,
  ...CANDIDATE_FEATURES.filter(({ name }) => RECIPIENT_FEATURE_NAMES.includes(name)).map(
    ({ name, compute }): NamedFeature<SlipCandidate> => ({
      name,
      compute: ({ profile }, pool) => compute(profile, pool),
    }),
  ),
];
