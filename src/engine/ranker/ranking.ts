import { uniqBy } from "es-toolkit";
import { extractFeatures, type FeatureMatrices } from "../features/extract.ts";
import { getProfile } from "../features/profile.ts";
import { type Correspondent, compareByAddress } from "../index/graph.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import type { LooseMatch } from "../retrieval/loose-matches.ts";
import type { Field } from "../types.ts";
import { predictField } from "./fields.ts";
import type { Network } from "./network.ts";
import { type AdjustedScore, adjustScores } from "./score-adjustments.ts";

export interface Ranked {
  /** The contact's current address. */
  correspondent: Correspondent;
  /** Index in `pool.candidates` of the address that was scored. */
  candidateIndex: number;
  logit: number;
  probability: number;
  /** Set if the typed text matches by topic, nickname, transliteration or misspelling, and not as a prefix. */
  looseMatch?: LooseMatch;
  /** Predicts To or Cc. Lazy, because only displayed candidates need it. */
  getField(): Field;
}

export interface Ranking {
  pool: CandidatePool;
  features: FeatureMatrices;
  /** Best candidate first. */
  ranked: Ranked[];
}

export function rankPool(pool: CandidatePool, network: Network): Ranking {
  const { analysis, candidates } = pool;
  const features = extractFeatures(pool);
  const { logits, ccLogits } = network.score(features);
  const scored = adjustScores(pool, logits);
  const getLooseMatch = ({ candidateIndex }: AdjustedScore) => pool.looseMatches.get(candidates[candidateIndex]!);
  // Prefix matches come first, then loose matches by strength. The score orders equal matches.
  const getMatchStrength = (entry: AdjustedScore): number => getLooseMatch(entry)?.strength ?? Number.MAX_VALUE;
  scored.sort(
    (a, b) =>
      getMatchStrength(b) - getMatchStrength(a) ||
      b.sortKey - a.sortKey ||
      b.logit - a.logit ||
      compareByAddress(b.correspondent, a.correspondent),
  );
  // A message needs a To recipient, so without recipients the top candidate gets To and is the others' `coRecipient`.
  const topCandidate = pool.addressedCount === 0 ? scored[0] : undefined;
  const coRecipient = topCandidate ? candidates[topCandidate.candidateIndex] : pool.addressed[0];
  const getCandidateField = (candidateIndex: number): Field =>
    predictField(getProfile(analysis, candidates[candidateIndex]!), ccLogits[candidateIndex]!, coRecipient);
  const ranked = scored.map(
    (entry): Ranked => ({
      correspondent: entry.correspondent,
      candidateIndex: entry.candidateIndex,
      logit: entry.logit,
      probability: entry.probability,
      looseMatch: getLooseMatch(entry),
      getField: () => (entry === topCandidate ? "to" : getCandidateField(entry.candidateIndex)),
    }),
  );
  return { pool, features, ranked: uniqBy(ranked, ({ correspondent }) => analysis.directory.getPerson(correspondent)) };
}

/** Returns `ranking` without the contacts that own any of `addresses`. */
export function excludeAddresses(ranking: Ranking, addresses: readonly string[]): Ranking {
  const { directory } = ranking.pool.analysis;
  const isKept = ({ correspondent }: Ranked): boolean =>
    !addresses.some((address) => directory.isSamePerson(address, correspondent.address));
  return { ...ranking, ranked: ranking.ranked.filter(isKept) };
}
