import { rm } from "node:fs/promises";
import { Advisor } from "../../engine/advisor.ts";
import type { RankerModel } from "../../engine/ranker/model.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { excludeFold, writeAllExamples } from "./corpus.ts";
import { addUntrainedWarningModel, fitRankers } from "./fitting.ts";
import { MailboxSample } from "./sample.ts";
import { computeThreshold } from "./threshold.ts";

/** The product limit is chips on 25% of complete drafts. This overall rate yields about 25% on non-replies. */
const TARGET_CHIP_RATE = 0.15;

/** Returns the chips score of each sampled message with its final recipients. */
function computeChipsScores(mailbox: Mailbox, ranker: RankerModel): number[] {
  const sample = new MailboxSample(mailbox);
  const advisor = new Advisor(sample.index, sample.knowledge, addUntrainedWarningModel(ranker));
  return Array.from(sample.generateSampledSteps({ tasks: ["settled"] }), ({ mail, queries }) =>
    advisor.getChipsScore(queries[0]!.draft, mail.date),
  );
}

/** Returns one ranker per held-out fold, then one trained on all folds. `workDirectory` is temporary. */
export async function trainRankers(
  folds: Mailbox[][],
  workDirectory: string,
  processes: number,
): Promise<RankerModel[]> {
  const getExamplePathsExcluding = await writeAllExamples(folds.flat(), workDirectory);
  const jobs = [...folds, []].map((fold) => ({ examples: getExamplePathsExcluding(fold) }));
  const rankers = await fitRankers(jobs, processes);
  await rm(workDirectory, { recursive: true });
  console.error("Setting the threshold for chips");
  const scores = folds.map((fold, foldIndex) =>
    fold.flatMap((mailbox) => computeChipsScores(mailbox, rankers[foldIndex]!)),
  );
  return rankers.map((ranker, foldIndex) => ({
    ...ranker,
    chipsThreshold: computeThreshold(excludeFold(foldIndex, scores), TARGET_CHIP_RATE),
  }));
}
