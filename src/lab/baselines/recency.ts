import { computeDecay } from "../../engine/math/graus.ts";
import { DAY } from "../../engine/time.ts";
import type { Draft, MailRecord } from "../../engine/types.ts";
import { type Ranker, selectTopAddresses } from "../../evaluation/ranker.ts";
import { getRecordRecipients, incrementCount, type Scores } from "./counting.ts";

const RECENCY_HALF_LIFE_MS = 14 * DAY;
const CO_RECIPIENT_HALF_LIFE_MS = 30 * DAY;
/** Small enough that recency only orders the candidates without a co-recipient score. */
const FALLBACK_WEIGHT = 1e-6;

/** Ranks recipients by their exponentially decayed sent count. */
export class RecencyRanker implements Ranker {
  private readonly decayed = new Map<string, { count: number; date: number }>();

  learn(record: MailRecord): void {
    if (!record.sent) return;
    for (const address of getRecordRecipients(record)) {
      this.decayed.set(address, { count: this.getDecayedCount(address, record.date) + 1, date: record.date });
    }
  }

  getDecayedCounts(now: number): Scores {
    return new Map([...this.decayed.keys()].map((address) => [address, this.getDecayedCount(address, now)]));
  }

  rank(draft: Draft, now: number): string[] {
    return selectTopAddresses(this.getDecayedCounts(now), draft);
  }

  private getDecayedCount(address: string, now: number): number {
    const last = this.decayed.get(address);
    return last ? last.count * computeDecay(now - last.date, RECENCY_HALF_LIFE_MS) : 0;
  }
}

/** After Roth et al. (KDD 2010): ranks by the decayed count of sent messages shared with a recipient of the draft. */
export class CoRecipientRanker implements Ranker {
  private readonly recency = new RecencyRanker();
  private readonly groups: { people: string[]; date: number }[] = [];

  learn(record: MailRecord): void {
    this.recency.learn(record);
    if (record.sent) this.groups.push({ people: getRecordRecipients(record), date: record.date });
  }

  rank(draft: Draft, now: number): string[] {
    const scores: Scores = new Map();
    for (const [address, count] of this.recency.getDecayedCounts(now)) scores.set(address, count * FALLBACK_WEIGHT);
    for (const { people, date } of this.groups) {
      if (!draft.addressed.some((address) => people.includes(address))) continue;
      for (const address of people)
        incrementCount(scores, address, computeDecay(now - date, CO_RECIPIENT_HALF_LIFE_MS));
    }
    return selectTopAddresses(scores, draft);
  }
}
