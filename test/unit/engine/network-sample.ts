import { FEATURE_NAMES } from "../../../src/engine/features/extract.ts";
import { createSeededRandom } from "../../../src/lab/random.ts";

/** Returns `count` numbers from -1 to 1, of which about 30% are 0. */
export function createRandomNumbers(random, count) {
  return Array.from({ length: count }, () => (random() < 0.3 ? 0 : Math.round(2000 * random() - 1000) / 1000));
}

export const SHIPPED_WIDTHS = Object.fromEntries(
  Object.entries(FEATURE_NAMES).map(([part, { length }]) => [part, length]),
);

/** Returns synthetic input for the ranker's network. */
export function createSampleFeatures(seed, widths, messages, candidates) {
  const random = createSeededRandom(seed);
  const getRandomInt = (limit) => Math.floor(random() * limit);
  return {
    draft: new Float32Array(createRandomNumbers(random, widths.draft)),
    messages: new Float32Array(createRandomNumbers(random, messages * widths.messages)),
    candidates: new Float32Array(createRandomNumbers(random, candidates * widths.candidates)),
    links: Array.from({ length: 2 * messages }, () => [
      getRandomInt(messages),
      getRandomInt(candidates),
      getRandomInt(5),
    ]).flat(),
  };
}

/** Returns synthetic weights for a small network, so that expected scores do not change with retraining. */
export function createSampleWeights(seed, { draft, messages, candidates }) {
  const random = createSeededRandom(seed);
  const [message, heads, candidate, hidden] = [6, 3, 8, 5];
  const sizes = {
    draftToMessage: draft * message,
    messageIn: messages * message,
    messageBias: message,
    heads: message * heads,
    headBias: heads,
    draftToCandidate: draft * candidate,
    candidateIn: candidates * candidate,
    votesIn: 2 * heads * candidate,
    candidateBias: candidate,
    salience: candidate,
    rivalsIn: candidate * hidden,
    hidden: candidate * hidden,
    hiddenBias: hidden,
    out: hidden * 2,
    outBias: 2,
  };
  return {
    ...Object.fromEntries(Object.entries(sizes).map(([name, size]) => [name, createRandomNumbers(random, size)])),
    roleGains: Array.from({ length: 5 * heads }, () => 0.05 + 0.9 * random()),
  };
}
