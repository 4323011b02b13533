import type { RankerModel } from "../../engine/ranker/model.ts";
import {
  SLIP_FEATURE_NAMES,
  SlipClassifier,
  type SlipWeights,
  type WarningModel,
} from "../../engine/warnings/model.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { PythonService } from "../python.ts";
import { excludeFold } from "./corpus.ts";
import { addUntrainedWarningModel, PYTHON_MODULES } from "./fitting.ts";
import { computeThreshold } from "./threshold.ts";
import { collectTrials, type Trial } from "./trials.ts";

/**
 * The product limits are hints on 5% of unmodified non-replies and stops on 0.55%. The difference is a safety margin for
 * other users.
 */
const TARGET_HINT_RATE = 0.048;
const TARGET_STOP_RATE = 0.005;

async function fitClassifier(examples: Trial[]): Promise<WarningModel> {
  const python = new PythonService<Record<"right" | "wrong", number[][]>, SlipWeights>(
    new URL("slips.py", import.meta.url),
    [],
    PYTHON_MODULES,
  );
  const weights = await python.sendRequest({
    right: examples.flatMap(({ sent, unfinished }) => [...sent.map(({ features }) => features), ...unfinished]),
    wrong: examples.flatMap(({ wrong }) => wrong),
  });
  python.close();
  return { features: SLIP_FEATURE_NAMES, hintThreshold: 0, stopThreshold: 0, weights };
}

/** Returns, per unmodified non-reply, the highest thresholds at which it would get a hint and a stop. */
function computeTrialScores(heldOutTrials: Trial[], model: WarningModel): Record<"hint" | "stop", number>[] {
  const classifier = new SlipClassifier(model);
  const getMaxScore = (recipients: Trial["sent"]): number =>
    Math.max(...recipients.map(({ features }) => classifier.predictLogit(new Float32Array(features))));
  return heldOutTrials
    .filter(({ fresh }) => fresh)
    .map(({ hinted, stopped, sent }) => ({
      hint: hinted ? Infinity : getMaxScore(sent),
      stop: stopped ? Infinity : getMaxScore(sent.filter(({ mayStop }) => mayStop)),
    }));
}

/** `rankers` has each fold's held-out ranker. Returns one model per held-out fold, then one trained on all folds. */
export async function trainWarnings(folds: Mailbox[][], rankers: RankerModel[]): Promise<WarningModel[]> {
  const heldOut = folds.map((fold, foldIndex) =>
    fold.flatMap((mailbox) => collectTrials(mailbox, addUntrainedWarningModel(rankers[foldIndex]!))),
  );
  const models: WarningModel[] = [];
  for (let foldIndex = 0; foldIndex <= folds.length; foldIndex++)
    models.push(await fitClassifier(excludeFold(foldIndex, heldOut)));
  const scores = heldOut.map((fold, foldIndex) => computeTrialScores(fold, models[foldIndex]!));
  return models.map((model, foldIndex) => ({
    ...model,
    hintThreshold: computeThreshold(
      excludeFold(foldIndex, scores).map(({ hint }) => hint),
      TARGET_HINT_RATE,
    ),
    stopThreshold: computeThreshold(
      excludeFold(foldIndex, scores).map(({ stop }) => stop),
      TARGET_STOP_RATE,
    ),
  }));
}
