import { tokenizeText } from "../../engine/text/tokenizer.ts";
import type { Draft, MailRecord } from "../../engine/types.ts";
import { type Ranker, selectTopAddresses } from "../../evaluation/ranker.ts";
import type { Content } from "../../mail/types.ts";
import { getRecordRecipients, incrementCount, normaliseScores, type Scores } from "./counting.ts";
import { Learner } from "./learner.ts";
import { NearestRanker } from "./nearest.ts";
import { RecencyRanker } from "./recency.ts";
import { getAllWords } from "./vectors.ts";

const MAX_CANDIDATES = 50;
const MAX_GREETING_WORDS = 3;

/**
 * Logistic regression on five signals: the votes of the 30 nearest messages, the sent count, the decayed sent count,
 * the received count, and a first-name match in the greeting. It trains online, with each message's signals computed
 * before the message is learned.
 */
export class FiveSignalRanker implements Ranker {
  private readonly learner = new Learner<{ signals: number[][]; right: boolean[] }, number[][], number[]>("signals");
  private readonly nearest = new NearestRanker(30, "tfidf", getAllWords);
  private readonly recency = new RecencyRanker();
  private readonly sent: Scores = new Map();
  private readonly received: Scores = new Map();
  private readonly firstNames = new Map<string, string | undefined>();

  learn(record: MailRecord): void {
    if (!record.sent) {
      incrementCount(this.received, record.from.address);
      return;
    }
    const recipients = getRecordRecipients(record);
    if (recipients.length === 0) return;
    const candidates = this.computeCandidateSignals(record.content, record.date);
    const labels = [...candidates.keys()].map((address) => recipients.includes(address));
    this.learner.add({ signals: [...candidates.values()], right: labels });
    this.nearest.learn(record);
    this.recency.learn(record);
    for (const { name, address } of [...record.to, ...record.cc]) {
      incrementCount(this.sent, address);
      this.firstNames.set(address, tokenizeText(name.split(",").at(-1)!)[0] ?? tokenizeText(address)[0]);
    }
  }

  async rank(draft: Draft, now: number): Promise<string[]> {
    const candidates = this.computeCandidateSignals(draft.content, now);
    const scores = await this.learner.predictScores([...candidates.values()]);
    const scored = [...candidates.keys()].map((address, index) => [address, scores[index]!] as const);
    return selectTopAddresses(scored, draft);
  }

  close(): void {
    this.learner.close();
  }

  /** Returns the signals of the top MAX_CANDIDATES addresses. Square roots damp the largest shares. */
  private computeCandidateSignals(content: Content, now: number): Map<string, number[]> {
    const greeting = tokenizeText(content.own.slice(0, 200)).slice(0, MAX_GREETING_WORDS);
    const counts = [
      this.nearest.computeVotes(content),
      this.sent,
      this.recency.getDecayedCounts(now),
      this.received,
    ].map(normaliseScores);
    const scored = [...this.firstNames].map(([address, name]) => {
      const greeted = Number(name !== undefined && greeting.includes(name));
      const signals = [...counts.map((share) => Math.sqrt(share.get(address) ?? 0)), greeted];
      return { address, signals, strength: signals.reduce((sum, signal) => sum + signal) };
    });
    const strongest = scored.sort((a, b) => b.strength - a.strength).slice(0, MAX_CANDIDATES);
    return new Map(strongest.map(({ address, signals }) => [address, signals]));
  }
}
