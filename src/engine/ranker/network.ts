// The ranker's network. Attention heads weight each retrieved message, and its participants accumulate that weight as
// votes. Each candidate is scored from its votes, its features and a pooled summary of all candidates.
// src/lab/training/network.py implements the same network for training. test/python/parity.test.ts compares the two.

import { CANDIDATE_STABLE_FEATURES } from "../features/candidate.ts";
import { FEATURE_NAMES, type FeatureMatrices } from "../features/extract.ts";
import { addMatrixProduct, applyLinearLayer, applyRelu, applySoftmax, createMatrix } from "../math/layers.ts";
import { ProductCache } from "../math/product-cache.ts";

export type Weights = Record<
  | "draftToMessage"
  | "messageIn"
  | "messageBias"
  | "heads"
  | "headBias"
  | "roleGains"
  | "draftToCandidate"
  | "candidateIn"
  | "votesIn"
  | "candidateBias"
  | "salience"
  | "rivalsIn"
  | "hidden"
  | "hiddenBias"
  | "out"
  | "outBias",
  number[]
>;

export interface Scores {
  /** Per candidate, the log odds of being a recipient. */
  logits: Float64Array;
  /** Per candidate, the log odds of Cc rather than To. */
  ccLogits: Float64Array;
}

const VOTE_SCALE = 300;
const LOG_VOTE_SCALE = Math.log1p(VOTE_SCALE);

function isStableInput(inputIndex: number): boolean {
  return CANDIDATE_STABLE_FEATURES.test(FEATURE_NAMES.candidates[inputIndex]!);
}

/** `candidateIn` is split in two, so that the product of the stable features can be cached. */
function createMatrices(weights: Weights) {
  const messageWidth = weights.messageBias.length;
  const candidateWidth = weights.candidateBias.length;
  const hiddenWidth = weights.hiddenBias.length;
  return {
    draftToMessage: createMatrix(weights.draftToMessage, messageWidth),
    messageIn: createMatrix(weights.messageIn, messageWidth),
    heads: createMatrix(weights.heads, weights.headBias.length),
    draftToCandidate: createMatrix(weights.draftToCandidate, candidateWidth),
    stableIn: createMatrix(weights.candidateIn, candidateWidth, isStableInput),
    volatileIn: createMatrix(weights.candidateIn, candidateWidth, (index) => !isStableInput(index)),
    votesIn: createMatrix(weights.votesIn, candidateWidth),
    rivalsIn: createMatrix(weights.rivalsIn, hiddenWidth),
    hidden: createMatrix(weights.hidden, hiddenWidth),
    out: createMatrix(weights.out, weights.outBias.length),
  };
}

export class Network {
  private readonly matrices: ReturnType<typeof createMatrices>;
  private readonly stableProducts: ProductCache;

  constructor(private readonly weights: Weights) {
    this.matrices = createMatrices(weights);
    this.stableProducts = new ProductCache(this.matrices.stableIn, weights.candidateBias.length);
  }

  score(features: FeatureMatrices): Scores {
    const { weights, matrices } = this;
    const width = weights.candidateBias.length;
    const candidateCount = features.candidates.length / matrices.volatileIn.inputCount;
    const votes = this.computeVotes(features, candidateCount);
    const base = applyLinearLayer(weights.candidateBias, features.draft, matrices.draftToCandidate);
    const profiles = new Float64Array(candidateCount * width);
    const salience = new Float64Array(candidateCount);
    const profile = new Float64Array(width);
    for (let candidate = 0; candidate < candidateCount; candidate++) {
      profile.set(this.stableProducts.getProduct(features.candidates, candidate, features.addresses?.[candidate]));
      addMatrixProduct(profile, features.candidates, candidate, matrices.volatileIn);
      addMatrixProduct(profile, votes, candidate, matrices.votesIn);
      for (let column = 0; column < width; column++) {
        const value = profile[column]! + base[column]!;
        if (value <= 0) continue;
        profiles[candidate * width + column] = value;
        salience[candidate]! += value * weights.salience[column]!;
      }
    }
    applySoftmax(salience, 1);
    const candidateSummary = new Float64Array(width);
    for (let candidate = 0; candidate < candidateCount; candidate++) {
      const share = salience[candidate]!;
      for (let column = 0, offset = candidate * width; column < width; column++)
        candidateSummary[column]! += share * profiles[offset + column]!;
    }

    const context = applyLinearLayer(weights.hiddenBias, candidateSummary, matrices.rivalsIn);
    const hidden = new Float64Array(context.length);
    const outBias = new Float64Array(weights.outBias);
    const output = new Float64Array(2);
    const scores = { logits: new Float64Array(candidateCount), ccLogits: new Float64Array(candidateCount) };
    for (let candidate = 0; candidate < candidateCount; candidate++) {
      hidden.set(context);
      addMatrixProduct(hidden, profiles, candidate, matrices.hidden);
      output.set(outBias);
      addMatrixProduct(output, applyRelu(hidden), 0, matrices.out);
      scores.logits[candidate] = output[0]!;
      scores.ccLogits[candidate] = output[1]!;
    }
    return scores;
  }

  /** Returns one row per candidate: the votes of each head, followed by their log-scaled values. */
  private computeVotes({ draft, messages, links }: FeatureMatrices, candidateCount: number): Float64Array {
    const { weights, matrices } = this;
    const headCount = weights.headBias.length;
    const base = applyLinearLayer(weights.messageBias, draft, matrices.draftToMessage);
    const messageCount = messages.length / matrices.messageIn.inputCount;
    const attention = new Float64Array(messageCount * headCount);
    const hidden = new Float64Array(base.length);
    const headBias = new Float64Array(weights.headBias);
    const logits = new Float64Array(headCount);
    for (let message = 0; message < messageCount; message++) {
      hidden.set(base);
      addMatrixProduct(hidden, messages, message, matrices.messageIn);
      logits.set(headBias);
      addMatrixProduct(logits, applyRelu(hidden), 0, matrices.heads);
      attention.set(logits, message * headCount);
    }
    applySoftmax(attention, headCount);

    const votes = new Float64Array(candidateCount * headCount * 2);
    for (let offset = 0; offset < links.length; offset += 3) {
      const attentionOffset = links[offset]! * headCount,
        voteOffset = links[offset + 1]! * headCount * 2,
        gainOffset = links[offset + 2]! * headCount;
      for (let head = 0; head < headCount; head++)
        votes[voteOffset + head]! += attention[attentionOffset + head]! * weights.roleGains[gainOffset + head]!;
    }
    for (let rowOffset = 0; rowOffset < votes.length; rowOffset += 2 * headCount) {
      for (let offset = rowOffset; offset < rowOffset + headCount; offset++)
        votes[offset + headCount] = Math.log1p(VOTE_SCALE * votes[offset]!) / LOG_VOTE_SCALE;
    }
    return votes;
  }
}
