// Cross-validation model files: one per mailbox, with the models trained while it was held out.
import { readFile, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { ROW_FEATURE_NAMES } from "../engine/autocomplete/rerank.ts";
import { assertSameFeatures } from "../engine/features/table.ts";
import type { Models } from "../engine/models.ts";
import { loadNetwork } from "../engine/ranker/model.ts";
import { SlipClassifier } from "../engine/warnings/model.ts";
import { UsageError } from "./usage.ts";

async function readValidatedModels(
  directory: string,
  mailbox: string,
  validateModels: (models: Models) => void,
): Promise<Models> {
  const path = join(directory, `${mailbox}.json`);
  try {
    const models = JSON.parse(await readFile(path, "utf8"));
    validateModels(models);
    return models;
  } catch (error) {
    throw new UsageError(`No usable model for ${mailbox} in ${path}: ${(error as Error).message}`);
  }
}

/** Returns undefined if `directory` is undefined, in which case the shipped models are used. */
export async function readModels(directory: string | undefined, mailbox: string): Promise<Models | undefined> {
  if (directory === undefined) return undefined;
  return readValidatedModels(directory, mailbox, ({ ranker, warnings, rows }) => {
    loadNetwork(ranker);
    new SlipClassifier(warnings);
    assertSameFeatures(rows?.features, ROW_FEATURE_NAMES);
  });
}

/** Validates only the ranker, which remains valid when the features of the other models change. */
export function readModelsForRetraining(directory: string, mailbox: string): Promise<Models> {
  return readValidatedModels(directory, mailbox, ({ ranker }) => loadNetwork(ranker));
}

export function writeModel(path: string | URL, model: Models | Models[keyof Models]): Promise<void> {
  return writeFile(path, `${JSON.stringify(model)}\n`);
}
