// Writes training examples: the features of each simulated draft state, labelled with the actual recipients.

import { closeSync, openSync, writeFileSync, writeSync } from "node:fs";
import { Directory } from "../../engine/contacts/directory.ts";
import { extractFeatures, FEATURE_NAMES } from "../../engine/features/extract.ts";
import { analyseDraft, type DraftAnalysis } from "../../engine/retrieval/analysis.ts";
import { buildCandidatePool } from "../../engine/retrieval/candidates.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { createSeededRandom } from "../random.ts";
import { buildDraftStates } from "./draft-states.ts";
import { MailboxSample } from "./sample.ts";

/** The warm-up is short, so that the model is also trained on nearly empty indexes. */
const WARM_UP_MESSAGE_COUNT = 5;
/** Labels are 0 for a non-recipient, 1 for To and 2 for Cc. This flag is added for the next recipient entered. */
const NEXT_RECIPIENT_FLAG = 4;

/** Writes the examples' shapes to `<path>.json` and their values, as 32-bit floats, to `<path>.bin`. */
export function writeExamples(mailbox: Mailbox, path: string): void {
  const sample = new MailboxSample(mailbox);
  const directory = new Directory(sample.index, sample.knowledge);
  const random = createSeededRandom(1);
  const fileDescriptor = openSync(`${path}.bin`, "w");
  const examples: Record<"messages" | "candidates" | "links", number>[] = [];
  for (const { record, queries } of sample.generateSampledSteps({
    tasks: ["early", "settled"],
    warmUp: WARM_UP_MESSAGE_COUNT,
  })) {
    const recipients = [...record.to, ...record.cc].map(({ address }) => address);
    if (recipients.length === 0) continue;
    const earlyContent = queries.find(({ task }) => task === "early")?.draft.content;
    directory.refresh();
    let analysis: DraftAnalysis | undefined;
    for (const { content, given, typed } of buildDraftStates(record, recipients, earlyContent, random)) {
      if (analysis?.content !== content)
        analysis = analyseDraft({
          index: sample.index,
          directory,
          content,
          from: record.from.address,
          now: record.date,
        });
      const pool = buildCandidatePool(analysis, given, { typed });
      if (pool.candidates.length === 0) continue;
      const features = extractFeatures(pool);
      const recipientIndexes = pool.candidates.map((correspondent) =>
        recipients.indexOf(directory.getCurrentAddress(correspondent).address),
      );
      // A typed prefix has one target, even if it also matches other recipients.
      const isTarget = (recipientIndex: number): boolean =>
        typed ? recipientIndex === given.length : recipientIndex >= 0;
      const labels = recipientIndexes.map((recipientIndex) =>
        !isTarget(recipientIndex) ? 0 : recipientIndex < record.to.length ? 1 : 2,
      );
      // With the caret in an empty row, all missing recipients are positive, but the next one should rank first.
      const nextIndex = typed === "" ? recipientIndexes.indexOf(given.length) : -1;
      if (nextIndex >= 0) labels[nextIndex]! += NEXT_RECIPIENT_FLAG;
      for (const part of [features.draft, features.messages, features.candidates, features.links, labels]) {
        writeSync(fileDescriptor, new Float32Array(part));
      }
      examples.push({ messages: pool.messages.length, candidates: labels.length, links: features.links.length / 3 });
    }
  }
  closeSync(fileDescriptor);
  writeFileSync(`${path}.json`, JSON.stringify({ features: FEATURE_NAMES, examples }));
}
