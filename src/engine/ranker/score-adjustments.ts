// All adjustments to the network's scores. They encode evidence that is absent from the public training mailboxes, or
// too rare in them to be learned. `adjustScores` applies them in order: logit offsets, probability lower bounds for
// explicit recipients and subject senders, summation over a contact's old and new addresses, and the Cc discount of the sort key.

import { getProfile } from "../features/profile.ts";
import type { Correspondent } from "../index/graph.ts";
import { compareByDate } from "../index/history.ts";
import { computeDecay } from "../math/graus.ts";
import { computeSigmoid } from "../math/layers.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import { getBestNameMatch } from "../retrieval/context.ts";
import { findMissingAnnounced } from "../retrieval/explicit-recipients.ts";
import { NameMatch } from "../text/greeting.ts";

export interface AdjustedScore {
  /** The contact's current address. */
  correspondent: Correspondent;
  /** Index in `pool.candidates` of the address that was scored. */
  candidateIndex: number;
  logit: number;
  probability: number;
  /** `probability` with the Cc discount applied. */
  sortKey: number;
}

/** Lower bound of the odds factor for a candidate whose messages were sent from another identity. */
const MIN_IDENTITY_ODDS_FACTOR = 0.03;

/**
 * Lowers the logit if the sending identity's share of the messages to `correspondent` is below its overall share.
 * The slip rule subtracts this adjustment from the logit again.
 */
export function getIdentityAdjustment(
  { analysis }: Pick<CandidatePool, "analysis">,
  correspondent: Correspondent,
): number {
  const { identity, timeline } = analysis;
  const firstUse = identity?.authored.first;
  if (!firstUse || identity.authored.size === timeline.sent.size) return 0;
  // Messages older than the identity's first use are ignored, so a new identity penalises no existing contact.
  const { sent } = getProfile(analysis, correspondent);
  const start = sent.findIndex((message) => compareByDate(message, firstUse) >= 0);
  if (start < 0) return 0;
  let identityMessageCount = 0;
  for (let index = start; index < sent.length; index++) if (sent[index]!.author === identity) identityMessageCount++;
  const overallShare = identity.authored.size / (timeline.sent.size - firstUse.position);
  const candidateShare = (identityMessageCount + overallShare) / (sent.length - start + 1);
  return Math.log(Math.min(1, Math.max(MIN_IDENTITY_ODDS_FACTOR, candidateShare / overallShare)));
}

/** Upper bound of the relative odds gain, for a recipient of all similarly named attachments. */
const MAX_ATTACHMENT_ODDS_GAIN = 60;

/**
 * Raises the logit of past recipients of similarly named attachments. If the draft has recipients, only messages that
 * include one of them count.
 */
function getAttachmentAdjustment(
  { analysis, addressed, addressedCount }: CandidatePool,
  correspondent: Correspondent,
): number {
  let [candidateWeight, totalWeight] = [0, 1];
  for (const [{ recipients }, match] of analysis.matches.withSimilarFiles) {
    if (addressedCount > 0 && !addressed.some((recipient) => recipients.includes(recipient))) continue;
    totalWeight += match;
    if (recipients.includes(correspondent)) candidateWeight += match;
  }
  return Math.log1p(MAX_ATTACHMENT_ODDS_GAIN * (candidateWeight / totalWeight) ** 2);
}

/** Adds 1 to the logit of a candidate greeted with a salutation. Training messages mostly open with a bare name. */
function getSalutationAdjustment({ analysis, addressedCount }: CandidatePool, correspondent: Correspondent): number {
  const { saluted, addressingWordCount } = analysis.cues.opening;
  return Number(
    addressedCount === 0 &&
      saluted &&
      addressingWordCount > 0 &&
      getProfile(analysis, correspondent).greeted >= NameMatch.nickname,
  );
}

const MAX_RECENCY_ADJUSTMENT = 0.15;

/** Tie-break for blank drafts, where many logits are nearly equal: users expect the most recent recipient first. */
function getRecencyAdjustment({ analysis, addressedCount }: CandidatePool, { sent }: Correspondent): number {
  const { own, subject, quoted } = analysis.cues;
  const isBlank = addressedCount + own.size + subject.size + quoted.size === 0;
  return isBlank && sent.last ? MAX_RECENCY_ADJUSTMENT * computeDecay(analysis.countMessagesSince(sent.last), 1) : 0;
}

const LOGIT_ADJUSTMENTS = [
  getIdentityAdjustment,
  getAttachmentAdjustment,
  getSalutationAdjustment,
  getRecencyAdjustment,
];

/** Returns the total offset to the network's logit for `candidate`. */
function sumLogitAdjustments(pool: CandidatePool, candidate: Correspondent): number {
  return LOGIT_ADJUSTMENTS.reduce((sum, getAdjustment) => sum + getAdjustment(pool, candidate), 0);
}

const MIN_ANNOUNCED_PROBABILITY = 0.9;
/** In the training data, about this share of greeted contacts with a new address in the text were recipients. */
const MIN_GREETED_IN_TEXT_PROBABILITY = 0.6;
const MIN_GREETED_IN_RECENT_MAIL_PROBABILITY = 0.5;

/** Returns a copy of `probabilities` with lower bounds applied to the candidates that the draft greets or announces. */
function applyExplicitRecipients(pool: CandidatePool, probabilities: number[]): number[] {
  const { analysis, candidates, addresses } = pool;
  const { greetedInText, greetedInRecentMail, greetedShare } = analysis.matches;
  const result = [...probabilities];
  const findCandidateIndexes = (correspondents: Correspondent[]): number[] =>
    correspondents
      .map((correspondent) => candidates.findIndex(({ address }) => address === correspondent.address))
      .filter((index) => index >= 0);
  const isGreeted = (correspondent: Correspondent): boolean =>
    getBestNameMatch(analysis, correspondent, analysis.cues.opening.words.slice(0, 1)) >= NameMatch.nickname;

  const isGreetedNewContact = (correspondent: Correspondent): boolean =>
    correspondent.sent.size === 0 && isGreeted(correspondent);
  const [inTextIndex] = findCandidateIndexes(greetedInText.filter(isGreetedNewContact));
  const [greetedIndex = -1] =
    inTextIndex === undefined ? findCandidateIndexes(greetedInRecentMail.filter(isGreetedNewContact)) : [inTextIndex];
  // Skipped if the draft has a recipient or greets the quoted sender, because the greeting probably refers to them.
  if (greetedIndex >= 0 && addresses.length === 0 && !analysis.matches.quotedSenders.some(isGreeted)) {
    const minGreetedProbability =
      inTextIndex === undefined ? MIN_GREETED_IN_RECENT_MAIL_PROBABILITY : MIN_GREETED_IN_TEXT_PROBABILITY;
    for (const [index, correspondent] of candidates.entries()) {
      if (index === greetedIndex) result[index] = Math.max(result[index]!, minGreetedProbability);
      else if (inTextIndex !== undefined || !isGreeted(correspondent)) result[index]! *= 1 - minGreetedProbability;
    }
  }

  // A greeted contact gets at least the third chip, even if three other candidates match the topic better.
  if (addresses.length === 0 && analysis.cues.opening.greeted.length > 0) {
    const contacts = [...greetedShare.keys()].filter(
      (correspondent) => correspondent.sent.size + correspondent.received.size > 0 && isGreeted(correspondent),
    );
    const [bestIndex] = findCandidateIndexes(contacts).sort((a, b) => result[b]! - result[a]!);
    const [, second = 0, third = 0] = result.toSorted((a, b) => b - a);
    if (bestIndex !== undefined && result[bestIndex]! < third) result[bestIndex] = (second + third) / 2;
  }

  const announced = findMissingAnnounced(analysis, addresses).map(({ people }) => findCandidateIndexes(people));
  // On a draft without recipients, announced candidates stay below the top unannounced candidate.
  const otherProbabilities = result.filter((_, index) => !announced.flat().includes(index));
  const minAnnouncedProbability =
    addresses.length > 0 ? MIN_ANNOUNCED_PROBABILITY : MIN_ANNOUNCED_PROBABILITY * Math.max(0, ...otherProbabilities);
  for (const indexes of announced) {
    const [bestIndex] = indexes.toSorted((a, b) => probabilities[b]! - probabilities[a]!);
    if (bestIndex !== undefined) result[bestIndex] = Math.max(result[bestIndex]!, minAnnouncedProbability);
  }
  return result;
}

/** Above the minimum probability of a chip. */
const MIN_SUBJECT_SENDER_PROBABILITY = 0.02;
/** For a draft whose subject is all that is known. */
const MIN_SUBJECT_ONLY_PROBABILITY = 0.2;

/**
 * Returns a copy of `probabilities` in which the sender of the message that the subject repeats gets at least the third
 * chip. It applies only to a draft without recipients and without a greeting.
 */
function applySubjectSenders(
  { analysis, candidates, addressedCount }: CandidatePool,
  probabilities: number[],
): number[] {
  const { cues, matches } = analysis;
  const result = [...probabilities];
  if (addressedCount > 0 || cues.opening.greeted.length > 0) return result;
  const indexes = [...matches.subjectSenders.keys()]
    .map((sender) => candidates.indexOf(sender))
    .filter((index) => index >= 0);
  const minProbability = cues.own.size === 0 ? MIN_SUBJECT_ONLY_PROBABILITY : MIN_SUBJECT_SENDER_PROBABILITY;
  const [, second = 0, third = 0] = probabilities.toSorted((a, b) => b - a);
  for (const [rank, index] of indexes.entries()) {
    result[index] = Math.max(result[index]!, minProbability / (rank + 1), rank === 0 ? (second + third) / 2 : 0);
  }
  return result;
}

/** Sort key factor for a candidate who is mostly in Cc, on a draft without recipients. */
const CC_DISCOUNT = 0.85;

function getSortKey(
  { analysis, addressedCount }: CandidatePool,
  candidate: Correspondent,
  probability: number,
): number {
  const stats = getProfile(analysis, candidate).stats;
  return addressedCount === 0 && 2 * stats.ccCount > stats.count ? probability * CC_DISCOUNT : probability;
}

/** Applies all adjustments to the network's `logits`. Both they and the result are parallel to `pool.candidates`. */
export function adjustScores(pool: CandidatePool, logits: Float64Array): AdjustedScore[] {
  const { analysis, candidates } = pool;
  const adjustedLogits = candidates.map((candidate, index) => logits[index]! + sumLogitAdjustments(pool, candidate));
  const probabilities = applyExplicitRecipients(pool, applySubjectSenders(pool, adjustedLogits.map(computeSigmoid)));
  // After an address change, a contact's probability is split between the old and the new address, so they are summed.
  const currentAddresses = candidates.map((candidate) => analysis.directory.getCurrentAddress(candidate));
  const totals = new Map<Correspondent, number>();
  for (const [index, correspondent] of currentAddresses.entries()) {
    totals.set(correspondent, (totals.get(correspondent) ?? 0) + probabilities[index]!);
  }
  return candidates.map((candidate, candidateIndex) => {
    const correspondent = currentAddresses[candidateIndex]!;
    const probability = Math.min(1, totals.get(correspondent)!);
    const sortKey = getSortKey(pool, candidate, probability);
    return { correspondent, candidateIndex, logit: adjustedLogits[candidateIndex]!, probability, sortKey };
  });
}
