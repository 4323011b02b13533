// Selects the recipients that may be autocomplete slips, and computes the classifier's input for each.
import { difference } from "es-toolkit";
import { getProfile } from "../../features/profile.ts";
import { buildFeatureMatrix } from "../../features/table.ts";
import type { Correspondent } from "../../index/graph.ts";
import type { QueryTerm } from "../../index/query.ts";
import { rankPool } from "../../ranker/ranking.ts";
import { getIdentityAdjustment } from "../../ranker/score-adjustments.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import { buildCandidatePool, createOfferFilter } from "../../retrieval/candidates.ts";
import { NameMatch } from "../../text/greeting.ts";
import { isInternal, type Recipient } from "../recipients.ts";
import type { CheckContext } from "../rule.ts";
import { isSamePerson, type Rival, SLIP_FEATURES } from "./features.ts";
import { getLookAlikes } from "./look-alikes.ts";
import { filterTypicalTerms, getTopicTerms } from "./topic.ts";

/** Each checked recipient needs its own ranking, so this bounds the latency. */
const MAX_CHECKED_RECIPIENTS = 4;
/** A recipient is skipped if this many of their latest messages all included another recipient of the draft. */
const RECENT_MESSAGE_COUNT = 3;
/** With fewer sent messages in the index, the ranking is too unreliable. */
const MIN_SENT_MESSAGE_COUNT = 20;
/** Minimum word count of a draft, excluding its greeting. An attachment counts as this many words. */
const MIN_WORD_COUNT = 2;
const MAX_SHORT_DRAFT_WORD_COUNT = 20;
const MAX_RIVALS = 8;
/** A look-alike is offered as a replacement only above this logit, and above this margin over the recipient's. */
const MIN_REPLACEMENT_LOGIT = -3.5;
const MIN_REPLACEMENT_MARGIN = 1;
/** The classifier is bypassed if the replacement has this many topic words, and exceeds this logit and this margin. */
const BYPASS_THRESHOLDS = { wordCount: 4, logit: -1, margin: 3 };

/** The classifier's input for one recipient, and the conditions on using its score. */
export interface Examination {
  recipient: Recipient;
  features: Float32Array;
  /** False for a short draft without topic words, and if `intended` is probably the same person. */
  canBeCertain: boolean;
  /** `BYPASS_THRESHOLDS` are met, so this is a slip regardless of the score. */
  isCertain: boolean;
  intended: Correspondent | undefined;
  /** The draft has words that are typical only of messages to the likeliest look-alike. */
  hasRivalTopic: boolean;
}

function countWords({ cues: { own, subject, quoted, opening }, content }: DraftAnalysis): number {
  const greetingLength =
    opening.greeted.length > 0 || opening.saluted ? opening.addressingWordCount + opening.salutationWords.length : 0;
  return own.size + subject.size + quoted.size + MIN_WORD_COUNT * content.attachments.length - greetingLength;
}

/** A replacement must not add an external address to `others` that are all internal. */
function isSafeReplacement({ address }: Correspondent, others: string[], analysis: DraftAnalysis): boolean {
  return others.length === 0 || isInternal(address, analysis) || !others.every((other) => isInternal(other, analysis));
}

/** Whether `other` has the same full name as `current`, and its last sent message precedes the first to `current`. */
function isFormerAddress(other: Correspondent, current: Correspondent, { directory }: DraftAnalysis): boolean {
  const { identity, last } = directory.getParsedName(other);
  return (
    last !== "" &&
    identity === directory.getParsedName(current).identity &&
    (other.sent.last?.date ?? Infinity) < current.sent.first!.date
  );
}

/** Ranks `recipient` against their look-alikes, as if they were not on the draft. */
function examineRecipient(
  recipient: Recipient,
  terms: QueryTerm[],
  { draft, analysis, network }: CheckContext,
): Examination | undefined {
  const target = recipient.correspondent!;
  const others = draft.addressed.filter((address) => address !== target.address);
  const { directory } = analysis;
  const { mostActive, isLookAlike } = getLookAlikes(analysis, target);
  const rivals = mostActive.filter(createOfferFilter(analysis, draft.addressed)).slice(0, MAX_RIVALS);
  const { ranked, pool } = rankPool(buildCandidatePool(analysis, others, { required: [target, ...rivals] }), network);
  // The From address may be the mistake, so its score adjustment is removed.
  const entries = ranked
    .map((entry) => ({
      correspondent: entry.correspondent,
      logit: entry.logit - getIdentityAdjustment({ analysis }, pool.candidates[entry.candidateIndex]!),
    }))
    .sort((a, b) => b.logit - a.logit);
  const targetEntry = entries.find(
    ({ correspondent }) => directory.getPerson(correspondent) === directory.getPerson(target),
  )!;
  const otherEntries = entries.filter((entry) => entry !== targetEntry);
  const lookAlikes = otherEntries
    .filter(({ correspondent }) => isLookAlike(correspondent))
    .map(({ correspondent, logit }): Rival => ({ profile: getProfile(analysis, correspondent), logit }));
  const [best] = lookAlikes;
  if (best && isFormerAddress(best.profile.correspondent, target, analysis)) return undefined;
  const ownTerms = filterTypicalTerms(target, terms);
  const rivalTermCount = best ? difference(filterTypicalTerms(best.profile.correspondent, terms), ownTerms).length : 0;
  const profile = getProfile(analysis, target);
  const isLowEvidence =
    others.length === 0 && rivalTermCount === 0 && countWords(analysis) <= MAX_SHORT_DRAFT_WORD_COUNT;
  if (isLowEvidence && profile.greeted >= NameMatch.nickname) return undefined;

  const { logit } = targetEntry;
  const bestOtherLogit = otherEntries[0]?.logit ?? -Infinity;
  const input = {
    profile,
    logit,
    rank: entries.indexOf(targetEntry),
    lookAlikes,
    bestOtherLogit,
    ownTermCount: ownTerms.length,
    rivalTermCount,
  };
  const isBestLikelier = best && best.logit > Math.max(MIN_REPLACEMENT_LOGIT, logit + MIN_REPLACEMENT_MARGIN);
  const intended = isBestLikelier && isSafeReplacement(best.profile.correspondent, others, analysis) ? best : undefined;
  const isOtherAddress = intended !== undefined && isSamePerson(intended.profile, profile);
  return {
    recipient,
    isCertain:
      intended !== undefined &&
      rivalTermCount >= Math.max(BYPASS_THRESHOLDS.wordCount, 2 * ownTerms.length) &&
      intended.logit > Math.max(BYPASS_THRESHOLDS.logit, logit + BYPASS_THRESHOLDS.margin),
    features: buildFeatureMatrix(SLIP_FEATURES, [input], pool),
    canBeCertain: !isOtherAddress && (!isLowEvidence || (best?.profile.greeted ?? 0) >= NameMatch.nickname),
    intended: intended?.profile.correspondent,
    hasRivalTopic: rivalTermCount > 0,
  };
}

/** Autocomplete offers addresses that were written to before, so only those are examined. */
export function examineRecipients(context: CheckContext): Examination[] {
  const { analysis, recipients } = context;
  if (analysis.timeline.sent.size < MIN_SENT_MESSAGE_COUNT || countWords(analysis) < MIN_WORD_COUNT) return [];
  const eligible = recipients.filter(
    ({ correspondent, prefilled, field }) => correspondent?.sent.size && field && !prefilled,
  );
  if (eligible.length === 0) return [];
  const addressed = new Set(recipients.map(({ correspondent }) => correspondent));
  const countSharedMessages = ({ correspondent }: Recipient): number =>
    correspondent!.sent
      .getLatest(RECENT_MESSAGE_COUNT)
      .filter((message) => message.recipients.some((other) => other !== correspondent && addressed.has(other))).length;
  const terms = getTopicTerms(analysis);
  return eligible
    .map((recipient) => ({ recipient, sharedCount: countSharedMessages(recipient) }))
    .filter(({ sharedCount }) => sharedCount < RECENT_MESSAGE_COUNT)
    .sort((a, b) => a.sharedCount - b.sharedCount)
    .slice(0, MAX_CHECKED_RECIPIENTS)
    .flatMap(({ recipient }) => examineRecipient(recipient, terms, context) ?? []);
}
