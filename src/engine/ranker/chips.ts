// Selects the suggestions that are shown automatically as chips.

import { getProfile } from "../features/profile.ts";
import type { Correspondent, Message } from "../index/graph.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import type { Ranked, Ranking } from "./ranking.ts";

export const MAX_CHIPS = 3;
/** Minimum probability of a chip, except for the top candidate on a draft without recipients. */
const MIN_CHIP_PROBABILITY = 0.01;

const MISSING_RECIPIENT_THRESHOLD = 0.5;
/** Minimum probability of a chip on a draft for which `isMostlyComplete` is true. */
const MIN_COMPLETE_DRAFT_PROBABILITY = 0.25;

/** Returns true if the caret is in an address row, or the draft is a new message without subject and own text. */
function isAddressing({ typed, analysis: { content } }: CandidatePool): boolean {
  return typed !== undefined || (content.kind === "new" && !content.subject && !content.own);
}

/** Replies and single-recipient drafts with text rarely have a missing recipient. */
function isMostlyComplete(pool: CandidatePool): boolean {
  const { addressedCount, analysis } = pool;
  return addressedCount > 0 && !isAddressing(pool) && (addressedCount === 1 || analysis.content.kind === "reply");
}

/**
 * Returns the probability that a chip is accepted. Returns Infinity if the caret is in an address row, the draft has no
 * recipients, or the top candidate reaches MISSING_RECIPIENT_THRESHOLD; else 0 for a mostly complete draft.
 */
export function computeChipsScore({ pool, ranked }: Ranking): number {
  const isMissing = pool.addressedCount === 0 || (ranked[0]?.probability ?? 0) >= MISSING_RECIPIENT_THRESHOLD;
  if (isMissing || pool.typed !== undefined) return Infinity;
  if (isMostlyComplete(pool)) return 0;
  return ranked.slice(0, MAX_CHIPS).reduce((sum, { probability }) => sum + probability, 0);
}

/** Returns up to MAX_CHIPS top candidates, or [] if the chips score does not exceed `threshold`. */
export function selectChips(ranking: Ranking, threshold: number): Ranked[] {
  if (computeChipsScore(ranking) <= threshold) return [];
  const { pool } = ranking;
  const minProbability =
    pool.typed !== undefined ? 0 : isMostlyComplete(pool) ? MIN_COMPLETE_DRAFT_PROBABILITY : MIN_CHIP_PROBABILITY;
  return ranking.ranked
    .slice(0, MAX_CHIPS)
    .filter(({ probability }, rank) => probability >= minProbability || (rank === 0 && pool.addressedCount === 0));
}

const GROUP_LIMITS = { minMessageCount: 3, minMeanProbability: 0.35, minProbability: 0.15, maxMemberCount: 15 };

/** Returns a recurring recipient group from the top candidate's messages that meets GROUP_LIMITS, or []. */
export function selectRecipientGroup({ pool, ranked }: Ranking): Ranked[] {
  const { directory } = pool.analysis;
  const likelyByPerson = new Map(
    ranked
      .filter(({ probability }) => probability >= GROUP_LIMITS.minProbability)
      .map((candidate) => [directory.getPerson(candidate.correspondent), candidate]),
  );
  const [topCandidate] = likelyByPerson.values();
  if (!topCandidate) return [];
  const messages = getProfile(pool.analysis, pool.candidates[topCandidate.candidateIndex]!).sent.toReversed();
  const hasRecipient = (message: Message, correspondent: Correspondent): boolean =>
    message.recipients.some((other) => directory.getPerson(other) === directory.getPerson(correspondent));

  let group: Ranked[] = [];
  let bestGain = 0;
  for (const message of messages) {
    const members = [
      ...new Set(
        message.recipients.flatMap((correspondent) => likelyByPerson.get(directory.getPerson(correspondent)) ?? []),
      ),
    ];
    const gain = members.reduce((sum, { probability }) => sum + probability - GROUP_LIMITS.minMeanProbability, 0);
    if (members.length < 2 || members.length > GROUP_LIMITS.maxMemberCount || gain <= bestGain) continue;
    const sharedMessages = messages.filter((other) =>
      members.every(({ correspondent }) => hasRecipient(other, correspondent)),
    );
    if (sharedMessages.length < GROUP_LIMITS.minMessageCount) continue;
    bestGain = gain;
    group = [...likelyByPerson.values()].filter((candidate) => members.includes(candidate));
  }
  return group;
}
