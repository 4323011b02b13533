// Finds the recent messages that have both a candidate and one of the draft's last recipients.

import type { Correspondent } from "../index/graph.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import { DAY } from "../time.ts";
import { scaleLogarithmically } from "./table.ts";

export interface SharedMessage {
  isSent: boolean;
  ageInDays: number;
  /** Cosine between the draft's recipients and the message's participants without the candidate. */
  overlap: number;
  /** Share of the draft's recipients that are on the message, discounted if their count is below 4. */
  coverage: number;
  /** The candidate's index in the header minus that of the draft's last recipient; Infinity if that one is absent. */
  distance: number;
}

/** Count of the draft's last recipients whose histories are searched. */
const MAX_SEED_RECIPIENTS = 3;
const MAX_MESSAGES_PER_SEED = { sent: 40, copied: 30, received: 10 };

function groupByCandidate({
  addressed,
  addressedSet,
  analysis,
  candidates,
}: CandidatePool): Map<Correspondent, SharedMessage[]> {
  const byCandidate = new Map<Correspondent, SharedMessage[]>(candidates.map((candidate) => [candidate, []]));
  const messages = addressed
    .slice(-MAX_SEED_RECIPIENTS)
    .flatMap(({ sent, copied, received }) => [
      ...sent.getLatest(MAX_MESSAGES_PER_SEED.sent),
      ...copied.getLatest(MAX_MESSAGES_PER_SEED.copied),
      ...received.getLatest(MAX_MESSAGES_PER_SEED.received),
    ]);
  for (const { sent: isSent, author, recipients, date } of new Set(messages)) {
    const participants = isSent ? recipients : [author, ...recipients];
    const sharedCount = participants.filter((participant) => addressedSet.has(participant)).length;
    const lastRecipientIndex = participants.indexOf(addressed.at(-1)!);
    for (const [index, participant] of participants.entries()) {
      byCandidate.get(participant)?.push({
        isSent,
        ageInDays: Math.max(0, analysis.now - date) / DAY,
        overlap: sharedCount / Math.sqrt(addressed.length * Math.max(1, participants.length - 1)),
        coverage: (sharedCount / addressed.length) * scaleLogarithmically(sharedCount, 4),
        distance: lastRecipientIndex < 0 ? Infinity : index - lastRecipientIndex,
      });
    }
  }
  return byCandidate;
}

const sharedMessageCache = new WeakMap<CandidatePool, Map<Correspondent, SharedMessage[]>>();

/** `candidate` must be in `pool.candidates`. The search is memoized per `pool`. */
export function findSharedMessages(
  pool: CandidatePool,
  candidate: Correspondent,
  direction: "sent" | "received",
): SharedMessage[] {
  if (!sharedMessageCache.has(pool)) sharedMessageCache.set(pool, groupByCandidate(pool));
  const messages = sharedMessageCache.get(pool)!.get(candidate)!;
  return messages.filter(({ isSent }) => isSent === (direction === "sent"));
}
