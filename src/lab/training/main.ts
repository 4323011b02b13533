// Trains the shipped weights, and a held-out model per mailbox for `npm run evaluate --models`.
import { availableParallelism } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import type { Models } from "../../engine/models.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { readModelsForRetraining, writeModel } from "../models.ts";
import { findPython } from "../python.ts";
import { parsePositiveInteger, runCommand, UsageError } from "../usage.ts";
import { listMailboxPaths, loadFolds } from "./corpus.ts";
import { PYTHON_MODULES } from "./fitting.ts";
import { trainRankers } from "./ranker.ts";
import { trainRowModels } from "./rows.ts";
import { trainWarnings } from "./warnings.ts";

const USAGE =
  "Usage: npm run train -- <folder of mailboxes> [--folds N] [--out DIR] [--jobs N] [--warnings-only] [--rows-only]";
const SHIPPED_RANKER_URL = new URL("../../engine/ranker/weights.json", import.meta.url);
const SHIPPED_WARNINGS_URL = new URL("../../engine/warnings/weights.json", import.meta.url);
const SHIPPED_ROWS_URL = new URL("../../engine/autocomplete/weights.json", import.meta.url);

/** Reads each fold's models from `directory`, written by an earlier run with the same mailboxes and folds. */
function readFoldModels(folds: Mailbox[][], directory: string): Promise<Models[]> {
  return Promise.all(
    folds.map(async (fold) => {
      const models = await Promise.all(fold.map(({ name }) => readModelsForRetraining(directory, name)));
      if (new Set(models.map(({ ranker }) => JSON.stringify(ranker))).size === 1) return models[0]!;
      throw new UsageError(
        `The models in ${directory} were trained with other folds. Train without --warnings-only and --rows-only.`,
      );
    }),
  );
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: {
      folds: { type: "string", default: "5" },
      out: { type: "string", default: join(".cache", "models") },
      jobs: { type: "string", default: String(availableParallelism()) },
      "warnings-only": { type: "boolean" },
      "rows-only": { type: "boolean" },
    },
  });
  if (positionals.length !== 1) throw new UsageError(USAGE);
  const { out: outputDirectory, "warnings-only": warningsOnly, "rows-only": rowsOnly } = values;
  const processes = parsePositiveInteger("--jobs", values.jobs);
  const paths = await listMailboxPaths(positionals[0]!);
  findPython(PYTHON_MODULES);
  const folds = await loadFolds(paths, Number(values.folds));
  const isFullRun = !warningsOnly && !rowsOnly;
  const previous = isFullRun ? [] : await readFoldModels(folds, outputDirectory);
  const rankers = isFullRun
    ? await trainRankers(folds, join(outputDirectory, "examples"), processes)
    : previous.map(({ ranker }) => ranker);
  let warnings = previous.map((models) => models.warnings);
  if (isFullRun || warningsOnly) {
    console.error("Training the warnings");
    warnings = await trainWarnings(folds, rankers);
  }
  let rows = previous.map((models) => models.rows);
  if (isFullRun || rowsOnly) {
    console.error("Training the autocomplete rows");
    rows = await trainRowModels(folds, rankers);
  }

  for (const [foldIndex, fold] of folds.entries()) {
    const models = { ranker: rankers[foldIndex]!, warnings: warnings[foldIndex]!, rows: rows[foldIndex]! };
    for (const { name } of fold) await writeModel(join(outputDirectory, `${name}.json`), models);
  }
  // The last model of each trained list is trained on all mailboxes and is the shipped one.
  if (isFullRun) await writeModel(SHIPPED_RANKER_URL, rankers.at(-1)!);
  if (isFullRun || warningsOnly) await writeModel(SHIPPED_WARNINGS_URL, warnings.at(-1)!);
  if (isFullRun || rowsOnly) await writeModel(SHIPPED_ROWS_URL, rows.at(-1)!);
  console.log(
    `To score mailboxes with models that have not seen them: npm run evaluate -- <mailbox>... --models ${outputDirectory}`,
  );
});
