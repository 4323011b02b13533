// Features that reorder the matches of typed text. They add evidence that the ranker's network lacks.

import { sumBy } from "es-toolkit";
import { getDomain } from "../../mail/email-address.ts";
import { getNameInMessage, type Message } from "../index/graph.ts";
import { computeDecay } from "../math/graus.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import { foldText } from "../text/tokenizer.ts";
import { DAY } from "../time.ts";
import { CANDIDATE_FEATURES } from "./candidate.ts";
import type { Profile } from "./profile.ts";
import { findSharedMessages, type SharedMessage } from "./shared-messages.ts";
import { defineFeatures, getPhaseSimilarity, getRecencyScore, scaleLogarithmically } from "./table.ts";

/** Count of the latest sent messages whose display names are compared with the typed text. */
const MAX_COMPARED_NAMES = 8;
const LEADING_PUNCTUATION = /^[^\p{L}\p{N}]+/u;

/** Returns true if `name`, or the candidate's address if `name` is empty, starts with the typed text. */
function isTypedName(name: string, { correspondent }: Profile, { typed = "" }: CandidatePool): boolean {
  return foldText(name.replace(LEADING_PUNCTUATION, "") || correspondent.address).startsWith(foldText(typed));
}

function hasTypedName(message: Message | undefined, profile: Profile, pool: CandidatePool): boolean {
  return message !== undefined && isTypedName(getNameInMessage(message, profile.correspondent), profile, pool);
}

function isTypedDisplayName(profile: Profile, pool: CandidatePool): boolean {
  return isTypedName(pool.analysis.directory.getContact(profile.correspondent).name, profile, pool);
}

/** Thunderbird addresses a reply, so only the other messages show whom the user enters. */
function getNonReplies({ sent }: Profile): Message[] {
  return sent.filter(({ kind }) => kind !== "reply");
}

/** Returns the non-replies with the candidate as first recipient if the draft has none, else as a later recipient. */
function getMessagesInSameRole(profile: Profile, { addressedCount }: CandidatePool): Message[] {
  return getNonReplies(profile).filter(
    ({ recipients }) => (recipients[0] === profile.correspondent) === (addressedCount === 0),
  );
}

/** Aggregates `getValue` over the messages of one direction that the candidate shares with the draft's recipients. */
function createSharedMessageFeature(
  direction: "sent" | "received",
  aggregate: (values: number[]) => number,
  getValue: (message: SharedMessage) => number,
): (profile: Profile, pool: CandidatePool) => number {
  return ({ correspondent }, pool) => aggregate(findSharedMessages(pool, correspondent, direction).map(getValue));
}

const getMaximum = (values: number[]): number => Math.max(0, ...values);
const getScaledSum = (values: number[]): number => scaleLogarithmically(10 * sumBy(values, Number), 50);
/** The weight is 0.5 at an age of 30 days. */
const getAgeWeight = ({ ageInDays }: SharedMessage): number => 1 / (1 + ageInDays / 30);
const getProximity = ({ distance }: SharedMessage): number => 1 / Math.abs(distance);
const getSuccessorWeight = (message: SharedMessage): number => (message.distance === 1 ? getAgeWeight(message) : 0);

export const ROW_FEATURES = [
  ...CANDIDATE_FEATURES.filter(({ name }) => name.startsWith("typed.")),
  ...defineFeatures<Profile>({
    typed: {
      displayName: isTypedDisplayName,
      /** One address can have several display names, such as "Jo Lund" and "Lund, Jo". */
      latestName: (profile, pool) => hasTypedName(profile.sent.at(-1), profile, pool),
      latestEnteredName: (profile, pool) => hasTypedName(getNonReplies(profile).at(-1), profile, pool),
      nameShare: (profile, pool) => {
        const messages = profile.sent.slice(-MAX_COMPARED_NAMES);
        if (messages.length === 0) return isTypedDisplayName(profile, pool);
        return messages.filter((message) => hasTypedName(message, profile, pool)).length / messages.length;
      },
    },
    company: {
      sameDomain: ({ correspondent }, { addresses }) =>
        addresses.length > 0 && getDomain(addresses.at(-1)!) === getDomain(correspondent.address),
      sentOverlap: createSharedMessageFeature(
        "sent",
        getMaximum,
        ({ overlap, ageInDays }) => overlap * getRecencyScore(24 * ageInDays, 8000),
      ),
      sentProximity: createSharedMessageFeature("sent", getMaximum, getProximity),
      sentSuccessor: createSharedMessageFeature("sent", getScaledSum, getSuccessorWeight),
      receivedOverlap: createSharedMessageFeature("received", getMaximum, ({ overlap }) => overlap),
      receivedOverlapSum: createSharedMessageFeature(
        "received",
        getScaledSum,
        (message) => message.overlap ** 2 * getAgeWeight(message),
      ),
      receivedCoverage: createSharedMessageFeature("received", getMaximum, ({ coverage }) => coverage),
      receivedProximity: createSharedMessageFeature("received", getMaximum, getProximity),
      receivedSuccessor: createSharedMessageFeature("received", getScaledSum, getSuccessorWeight),
    },
    recency: {
      /** Count of non-replies, with a half-life of 3 sent messages. */
      shortTermCount: (profile, { analysis }) =>
        scaleLogarithmically(
          4 * sumBy(getNonReplies(profile), (message) => computeDecay(analysis.countMessagesSince(message), 3)),
          40,
        ),
      sameRole: (profile, pool) => {
        const latest = getMessagesInSameRole(profile, pool).at(-1);
        return latest ? getRecencyScore((pool.analysis.now - latest.date) / DAY, 365) : 0;
      },
    },
    habit: {
      neverWritten: ({ sent }) => sent.length === 0,
      sameTimeOfWeek: (profile, pool) => {
        const ages = getMessagesInSameRole(profile, pool).map(({ date }) => pool.analysis.now - date);
        return scaleLogarithmically(
          sumBy(ages, (age) => (age > DAY ? getPhaseSimilarity(age, 7 * DAY) : 0)),
          10,
        );
      },
    },
  }),
];
