// Reorders the best matches of typed text with a linear model that is trained for the first row.
import { clamp, sortBy, sumBy } from "es-toolkit";
import { getProfile } from "../features/profile.ts";
import { ROW_FEATURES } from "../features/row.ts";
import { buildFeatureMatrix, getFeatureNames } from "../features/table.ts";
import type { Ranked, Ranking } from "../ranker/ranking.ts";

/** The schema of weights.json. It contains only numbers and feature names, no message data. */
export interface RowModel {
  features: string[];
  /** Per feature, its offset to the ranker's log odds. */
  weights: number[];
}

export interface RowCandidate {
  match: Ranked;
  /** The log odds of the ranker's probability, which includes all score adjustments. */
  logOdds: number;
  features: number[];
}

export const ROW_FEATURE_NAMES = getFeatureNames(ROW_FEATURES);
export const MAX_RERANKED_MATCHES = 10;
/** Keeps the log odds finite. */
const PROBABILITY_MARGIN = 1e-9;

/** Returns the first MAX_RERANKED_MATCHES matches by name or address, with the model's input. */
export function selectRowCandidates({ pool, ranked }: Ranking): RowCandidate[] {
  const matches = ranked.filter(({ looseMatch }) => !looseMatch).slice(0, MAX_RERANKED_MATCHES);
  return matches.map((match) => {
    const profile = getProfile(pool.analysis, pool.candidates[match.candidateIndex]!);
    const probability = clamp(match.probability, PROBABILITY_MARGIN, 1 - PROBABILITY_MARGIN);
    const features = [...buildFeatureMatrix(ROW_FEATURES, [profile], pool)];
    return { match, logOdds: Math.log(probability / (1 - probability)), features };
  });
}

/** Returns `ranking` with its row candidates first, in the model's order. Probabilities are unchanged. */
export function rerankMatches(ranking: Ranking, { weights }: RowModel): Ranking {
  const getScore = ({ logOdds, features }: RowCandidate): number =>
    logOdds + sumBy(features, (value, index) => value * weights[index]!);
  const reranked = sortBy(selectRowCandidates(ranking), [(candidate) => -getScore(candidate)]).map(
    ({ match }) => match,
  );
  return { ...ranking, ranked: [...new Set([...reranked, ...ranking.ranked])] };
}
