import { createEmptyKnowledge } from "../../engine/contacts/own-addresses.ts";
import { MailIndex } from "../../engine/index/mail-index.ts";
import type { Knowledge, MailRecord } from "../../engine/types.ts";
import { generateSteps, type Step, type StepOptions } from "../../evaluation/protocol.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";

/** Larger mailboxes are subsampled evenly, so that no single user dominates the training data. */
const TARGET_SAMPLE_SIZE = 900;

/** An index that is built incrementally while a mailbox's messages are sampled. */
export class MailboxSample {
  readonly index = new MailIndex();
  readonly knowledge: Knowledge;

  constructor(private readonly mailbox: Mailbox) {
    this.knowledge = createEmptyKnowledge(mailbox.own);
  }

  /** Yields the sampled sent messages. At each yield, `index` contains exactly the preceding messages. */
  *generateSampledSteps(options: StepOptions): Generator<Step & { record: MailRecord }> {
    const stride = Math.max(
      1,
      Math.round(this.mailbox.messages.filter(({ inSent }) => inSent).length / TARGET_SAMPLE_SIZE),
    );
    const pendingRecords: MailRecord[] = [];
    let testMessageCount = 0;
    for (const { record, ...step } of generateSteps(this.mailbox, options)) {
      if (!record) continue;
      if (step.queries.length > 0 && testMessageCount++ % stride === 0) {
        this.index.add(pendingRecords.splice(0));
        yield { ...step, record };
      }
      pendingRecords.push(record);
    }
  }
}
