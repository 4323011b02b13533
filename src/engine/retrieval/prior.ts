// A cheap first-stage score per correspondent, used only for candidate selection.
import { type Correspondent, compareByAddress, type Message } from "../index/graph.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { RELATION_COUNT, Relation } from "../index/segment.ts";
import { TopK } from "../math/top-k.ts";
import type { WordAssociations } from "./words/word-associations.ts";

/** The recipients of a message with more recipients than this get no weight from it. */
export const MAX_RECIPIENTS_PER_MESSAGE = 60;
const MAX_RECENT_MESSAGES = 300;
const MAX_RECENT_MESSAGE_RECIPIENTS = 8;

export class Prior {
  private readonly sums: Float64Array;
  private readonly scoredIds: number[] = [];

  constructor(private readonly index: MailIndex) {
    this.sums = new Float64Array(index.correspondents.length);
  }

  add(id: number, weight: number): void {
    if (this.sums[id] === 0 && weight > 0) this.scoredIds.push(id);
    this.sums[id]! += weight;
  }

  /** Adds rank-discounted weights for the participants of `messages`, which must be sorted best first. */
  addMessages(messages: Message[]): void {
    for (let rank = 0; rank < messages.length; rank++) {
      const { sent, author, recipients } = messages[rank]!;
      const weight = 1 / (rank + 4);
      if (!sent) this.add(author.id, weight / 2);
      if (recipients.length <= MAX_RECIPIENTS_PER_MESSAGE)
        this.distributeWeight(recipients, sent ? weight : weight / 4);
    }
  }

  addRecentMail(): void {
    const recent = this.index.timeline.sent.getLatest(MAX_RECENT_MESSAGES);
    for (let position = 0; position < recent.length; position++) {
      if (recent[position]!.recipients.length <= MAX_RECENT_MESSAGE_RECIPIENTS)
        this.distributeWeight(recent[position]!.recipients, 0.012);
    }
  }

  addAssociations({ people, whole, best }: WordAssociations): void {
    for (let position = 0; position < people.length; position++)
      this.add(people[position]!, whole[people[position]!]! + best[people[position]!]! / 4);
  }

  /** Returns the accumulated weight of `id`, halved if the correspondent has no sent messages. */
  getScore(id: number): number {
    return id < 0 ? 0 : this.sums[id]! * (this.index.totals.counts[id * RELATION_COUNT + Relation.sent]! > 0 ? 1 : 0.5);
  }

  getTopCorrespondents(limit: number): Correspondent[] {
    const { scoredIds, sums } = this;
    const selection = new TopK<Correspondent>(limit, compareByAddress);
    for (let position = 0; position < scoredIds.length; position++) {
      const id = scoredIds[position]!;
      if (sums[id]! >= selection.minScore) selection.offer(this.index.correspondents[id]!, this.getScore(id));
    }
    return selection.items;
  }

  private distributeWeight(recipients: Correspondent[], weight: number): void {
    const share = weight / Math.sqrt(recipients.length);
    for (let position = 0; position < recipients.length; position++) this.add(recipients[position]!.id, share);
  }
}
