import { availableParallelism } from "node:os";
import { FEATURE_NAMES } from "../../engine/features/extract.ts";
import type { FeatureGroup } from "../../engine/features/table.ts";
import { type Models, SHIPPED_MODELS } from "../../engine/models.ts";
import type { RankerModel } from "../../engine/ranker/model.ts";
import type { Weights } from "../../engine/ranker/network.ts";
import { SLIP_FEATURE_NAMES } from "../../engine/warnings/model.ts";
import { PythonService } from "../python.ts";

export const PYTHON_MODULES = ["torch", "sklearn"];

export interface Job {
  examples: string[];
  without?: FeatureGroup;
  /** Skips examples without a positive label, which only affect calibration. */
  rankingOnly?: boolean;
}

/** Fits one ranker per job. `chipsThreshold` is left at 0. */
export async function fitRankers(jobs: Job[], processes = availableParallelism()): Promise<RankerModel[]> {
  const models: RankerModel[] = [];
  const queue = jobs.entries();
  const drainQueue = async (): Promise<void> => {
    const python = new PythonService<Job, Weights>(new URL("fit.py", import.meta.url), [], PYTHON_MODULES);
    for (const [index, job] of queue) {
      console.error(`Fitting model ${index + 1} of ${jobs.length}`);
      models[index] = { features: FEATURE_NAMES, chipsThreshold: 0, weights: await python.sendRequest(job) };
    }
    python.close();
  };
  await Promise.all(Array.from({ length: Math.min(jobs.length, processes) }, drainQueue));
  return models;
}

/** Pairs `ranker` with a zero-weight warning model, because `Advisor` requires all models. */
export function addUntrainedWarningModel(ranker: RankerModel): Models {
  const weights = { hidden: [0], hiddenBias: [0], out: [0], outBias: [0] };
  return {
    ...SHIPPED_MODELS,
    ranker,
    warnings: { features: SLIP_FEATURE_NAMES, hintThreshold: 0, stopThreshold: 0, weights },
  };
}
