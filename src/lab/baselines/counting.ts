import type { MailRecord } from "../../engine/types.ts";
import { getVisibleRecipients } from "../../evaluation/timeline.ts";

export type Scores = Map<string, number>;

export function incrementCount<Key>(counts: Map<Key, number>, key: Key, amount = 1): void {
  counts.set(key, (counts.get(key) ?? 0) + amount);
}

export function getOrCreate<Key, Value>(map: Map<Key, Value>, key: Key, create: () => Value): Value {
  if (!map.has(key)) map.set(key, create());
  return map.get(key)!;
}

/** Returns `scores` scaled to sum to 1. */
export function normaliseScores(scores: Scores): Scores {
  const total = [...scores.values()].reduce((sum, score) => sum + score, 0) || 1;
  return new Map([...scores].map(([address, score]) => [address, score / total]));
}

/** Returns the To and Cc addresses of `record`. Records already exclude the owner. */
export function getRecordRecipients(record: MailRecord): string[] {
  return getVisibleRecipients(record, []);
}
