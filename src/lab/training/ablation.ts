// Ablation study: the loss in held-out MAP@10 when the model is trained without each feature group.
import { rm } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { FEATURE_GROUPS } from "../../engine/features/table.ts";
import type { RankerModel } from "../../engine/ranker/model.ts";
import { computeAveragePrecision, computeMeanScore } from "../../evaluation/metrics.ts";
import { type Answer, replayMailbox } from "../../evaluation/replay.ts";
import { ShippedRanker } from "../../evaluation/shipped.ts";
import { RANKING_TASKS } from "../../evaluation/tasks.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { findPython } from "../python.ts";
import { formatTable } from "../table.ts";
import { runCommand, UsageError } from "../usage.ts";
import { loadFolds, writeAllExamples } from "./corpus.ts";
import { addUntrainedWarningModel, fitRankers, PYTHON_MODULES } from "./fitting.ts";

const WORK_DIRECTORY = join(".cache", "ablation");

async function computeHeldOutScores(folds: Mailbox[][], models: RankerModel[]): Promise<number[]> {
  const answers: Answer[][] = [];
  for (const [foldIndex, fold] of folds.entries()) {
    for (const mailbox of fold) {
      answers.push(
        await replayMailbox(mailbox, new ShippedRanker(mailbox.own, addUntrainedWarningModel(models[foldIndex]!)), {
          tasks: RANKING_TASKS,
        }),
      );
    }
  }
  return RANKING_TASKS.map((task) =>
    computeMeanScore(
      answers.flat().filter((answer) => answer.task === task),
      computeAveragePrecision,
    ),
  );
}

await runCommand(async () => {
  const { positionals } = parseArgs({ allowPositionals: true });
  if (positionals.length < 2) throw new UsageError("Usage: npm run train:ablation -- <mailbox> <mailbox>...");
  findPython(PYTHON_MODULES);
  const folds = await loadFolds(positionals, 2);
  const getExamplePathsExcluding = await writeAllExamples(folds.flat(), WORK_DIRECTORY);
  const variants = [undefined, ...FEATURE_GROUPS];
  const models = await fitRankers(
    variants.flatMap((without) =>
      folds.map((fold) => ({ examples: getExamplePathsExcluding(fold), without, rankingOnly: true })),
    ),
  );
  await rm(WORK_DIRECTORY, { recursive: true });

  const baselineScores = await computeHeldOutScores(folds, models.splice(0, folds.length));
  const rows = [
    ["Features", ...RANKING_TASKS],
    ["all", ...baselineScores.map((score) => score.toFixed(3))],
  ];
  for (const group of FEATURE_GROUPS) {
    console.error(`Scoring without ${group}`);
    const scores = await computeHeldOutScores(folds, models.splice(0, folds.length));
    rows.push([
      `without ${group}`,
      ...scores.map((score, taskIndex) => (score - baselineScores[taskIndex]!).toFixed(3)),
    ]);
  }
  console.log(formatTable(rows));
});
