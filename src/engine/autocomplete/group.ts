// Finds the people who usually get mail together with the first row's person.
import { maxBy, sumBy, uniq, uniqBy } from "es-toolkit";
import type { Correspondent } from "../index/graph.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";

const MAX_RECENT_MESSAGES = 20;
export const MIN_GROUP_MESSAGE_COUNT = 3;
export const MAX_GROUP_SIZE = 10;
/** A message with more further recipients is a broadcast and no evidence of a group. */
const MAX_CO_RECIPIENTS = 30;
/** A message's weight relative to the next newer one. */
const MESSAGE_WEIGHT_DECAY = 0.8;
/** The two Down presses for the second row, as the count of members whose entry they offset. */
const SELECTION_COST_IN_MEMBERS = 0.5;
/** Minimum expected count of members whose entry the row saves. */
const MIN_EXPECTED_SAVING = 0.3;

/** Returns each of `recipientSets` and each pairwise intersection, if the size fits a group. */
function listCandidateGroups(recipientSets: Set<Correspondent>[]): Correspondent[][] {
  const groups = recipientSets
    .flatMap((newer, index) =>
      recipientSets.slice(index).map((older) => [...newer].filter((member) => older.has(member))),
    )
    .filter(({ length }) => length > 0 && length < MAX_GROUP_SIZE);
  return uniqBy(groups, (members) => members.map(({ id }) => id).join());
}

/**
 * Returns `first` and the co-recipients with the highest expected saving, or []. The saving is their count times the
 * recency-weighted share of the latest messages to `first` that have them all.
 */
export function findUsualGroup(
  first: Correspondent,
  { addressed, analysis: { directory } }: CandidatePool,
  isEligible: (member: Correspondent) => boolean,
): Correspondent[] {
  const recipientSets = first.sent
    .getLatest(MAX_RECENT_MESSAGES)
    .reverse()
    .filter(({ recipients }) => addressed.every((member) => recipients.includes(member)))
    .map(({ recipients }) => new Set(recipients.filter((member) => member !== first && !addressed.includes(member))))
    .filter(({ size }) => size <= MAX_CO_RECIPIENTS);
  const messages = recipientSets.map((recipients, index) => ({ recipients, weight: MESSAGE_WEIGHT_DECAY ** index }));
  // The added 1 smooths the share towards 0 for few messages.
  const totalWeight = 1 + sumBy(messages, ({ weight }) => weight);
  const groups = listCandidateGroups(recipientSets).flatMap((members) => {
    const shared = messages.filter(({ recipients }) => members.every((member) => recipients.has(member)));
    const share = sumBy(shared, ({ weight }) => weight) / totalWeight;
    const saving = share * (members.length - SELECTION_COST_IN_MEMBERS);
    return shared.length >= MIN_GROUP_MESSAGE_COUNT && saving >= MIN_EXPECTED_SAVING ? { members, saving } : [];
  });
  const members = maxBy(groups, ({ saving }) => saving)?.members ?? [];
  const others = members.map((member) => directory.getCurrentAddress(member)).filter(isEligible);
  return others.length > 0 ? uniq([first, ...others]) : [];
}
