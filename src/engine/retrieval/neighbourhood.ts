// The neighbours of `seeds` in the communication graph: the participants of their sent and received messages.

import type { Correspondent, Message } from "../index/graph.ts";
import type { MailIndex } from "../index/mail-index.ts";

/** Messages with more recipients are ignored, because they carry no co-occurrence signal. */
const MAX_MESSAGE_RECIPIENTS = 40;

export class Neighbourhood {
  readonly members: Correspondent[] = [];
  /** Indexed by correspondent id. Ranges from 0 to 1; seeds have 1. */
  private readonly closeness: Float32Array;

  constructor(index: MailIndex, seeds: readonly Correspondent[]) {
    this.closeness = new Float32Array(seeds.length > 0 ? index.correspondents.length : 0);
    for (const correspondent of seeds) {
      const messages = [
        ...correspondent.sent.getLatest(32),
        ...correspondent.received.getLatest(16),
        ...correspondent.copied.getLatest(16),
      ].filter(({ recipients }) => recipients.length <= MAX_MESSAGE_RECIPIENTS);
      for (const { sent, author, recipients } of messages) {
        const weight = 1 / Math.sqrt(messages.length * seeds.length * Math.sqrt(recipients.length + 1));
        if (!sent) this.addWeight(author, weight);
        for (let recipientIndex = 0; recipientIndex < recipients.length; recipientIndex++)
          this.addWeight(recipients[recipientIndex]!, weight);
      }
    }
    // Normalise by message count, so that high-degree contacts are not close to every seed.
    for (const { id, sent, received, copied } of this.members) {
      this.closeness[id] = Math.min(1, this.closeness[id]! / Math.sqrt(1 + sent.size + received.size + copied.size));
    }
    for (const { id } of seeds) if (id >= 0) this.closeness[id] = 1;
  }

  getCloseness({ id }: Correspondent): number {
    return id >= 0 && id < this.closeness.length ? this.closeness[id]! : 0;
  }

  /** Returns the mean closeness of the message's participants. */
  getMeanCloseness({ sent, author, recipients }: Message): number {
    if (this.members.length === 0) return 0;
    let sum = sent ? 0 : this.getCloseness(author);
    for (let recipientIndex = 0; recipientIndex < recipients.length; recipientIndex++)
      sum += this.closeness[recipients[recipientIndex]!.id]!;
    return sum / (recipients.length + (sent ? 0 : 1) || 1);
  }

  private addWeight(correspondent: Correspondent, weight: number): void {
    if (this.closeness[correspondent.id] === 0) this.members.push(correspondent);
    this.closeness[correspondent.id]! += weight;
  }
}
