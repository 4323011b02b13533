import type { Draft, MailRecord } from "../../engine/types.ts";
import { type Ranker, selectTopAddresses } from "../../evaluation/ranker.ts";
import { getRecordRecipients, incrementCount, normaliseScores, type Scores } from "./counting.ts";
import { Learner, type TextLearner } from "./learner.ts";
import { getCleanedWords } from "./linagora-cleaning.ts";

/**
 * The report does not specify how classifier scores are combined with the address book. The SVM's softmax is nearly
 * uniform and would be negligible in a sum, while a tree's zero scores would zero a product.
 */
const SCORE_COMBINERS = {
  unused: (predicted: number) => predicted,
  product: (predicted: number, share: number) => predicted * share,
  sum: (predicted: number, share: number) => predicted + share,
};

/** Linagora, section 3.2: one binary classifier for each recipient. */
export class ClassifierRanker implements Ranker {
  private readonly learner: Learner<{ text: string; people: string[] }, string, Record<string, number>>;
  private readonly addressBook: Scores = new Map();
  private readonly combineScores: (predicted: number, share: number) => number;

  constructor(learner: TextLearner, addressBook: keyof typeof SCORE_COMBINERS) {
    this.learner = new Learner(learner);
    this.combineScores = SCORE_COMBINERS[addressBook];
  }

  /** Received messages have no labels and only train the word vectors. */
  learn(record: MailRecord): void {
    const people = record.sent ? getRecordRecipients(record) : [];
    for (const address of people) incrementCount(this.addressBook, address);
    this.learner.add({ text: getCleanedWords(record.content).join(" "), people });
  }

  async rank(draft: Draft): Promise<string[]> {
    const predicted = new Map(
      Object.entries(await this.learner.predictScores(getCleanedWords(draft.content).join(" "))),
    );
    // A recipient that is new since the last training gets the minimum predicted score.
    const minScore = Math.min(1, ...predicted.values());
    const scores = [...normaliseScores(this.addressBook)].map(
      ([address, share]) => [address, this.combineScores(predicted.get(address) ?? minScore, share)] as const,
    );
    return selectTopAddresses(scores, draft);
  }

  close(): void {
    this.learner.close();
  }
}
