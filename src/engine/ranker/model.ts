import { FEATURE_NAMES } from "../features/extract.ts";
import { assertSameFeatures } from "../features/table.ts";
import { Network, type Weights } from "./network.ts";

/** The schema of weights.json. It contains only numbers and feature names, no message data. */
export interface RankerModel {
  features: typeof FEATURE_NAMES;
  /** Chips are shown on a draft with recipients if `computeChipsScore` exceeds this value. */
  chipsThreshold: number;
  weights: Weights;
}

export function loadNetwork({ features, weights }: RankerModel): Network {
  assertSameFeatures(features, FEATURE_NAMES);
  return new Network(weights);
}
