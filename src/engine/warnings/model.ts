import { assertSameFeatures, getFeatureNames } from "../features/table.ts";
import { applyLinearLayer, applyRelu, createMatrix, type Matrix } from "../math/layers.ts";
import { SLIP_FEATURES } from "./slip/features.ts";

export const SLIP_FEATURE_NAMES = getFeatureNames(SLIP_FEATURES);

/** A network with one hidden layer. */
export type SlipWeights = Record<"hidden" | "hiddenBias" | "out" | "outBias", number[]>;

/** The schema of weights.json, which contains only numbers and feature names, and no mail data. */
export interface WarningModel {
  features: string[];
  /** The minimum logit for a finding, and for a high-risk finding. */
  hintThreshold: number;
  stopThreshold: number;
  weights: SlipWeights;
}

export class SlipClassifier {
  readonly hintThreshold: number;
  readonly stopThreshold: number;
  private readonly weights: SlipWeights;
  private readonly hidden: Matrix;
  private readonly out: Matrix;

  constructor({ features, weights, hintThreshold, stopThreshold }: WarningModel) {
    assertSameFeatures(features, SLIP_FEATURE_NAMES);
    this.hintThreshold = hintThreshold;
    this.stopThreshold = stopThreshold;
    this.weights = weights;
    this.hidden = createMatrix(weights.hidden, weights.hiddenBias.length);
    this.out = createMatrix(weights.out, weights.outBias.length);
  }

  /** Returns the logit of a slip, at the class balance of the training data. */
  predictLogit(features: Float32Array): number {
    const { hiddenBias, outBias } = this.weights;
    return applyLinearLayer(outBias, applyRelu(applyLinearLayer(hiddenBias, features, this.hidden)), this.out)[0]!;
  }
}
