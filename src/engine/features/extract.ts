import { mapValues } from "es-toolkit";
import type { CandidatePool } from "../retrieval/candidates.ts";
import { CANDIDATE_FEATURES, CANDIDATE_POOL_FEATURES } from "./candidate.ts";
import { DRAFT_FEATURES } from "./draft.ts";
import { MESSAGE_FEATURES, MESSAGE_POOL_FEATURES } from "./message.ts";
import { getProfile } from "./profile.ts";
import type { FeatureGroup } from "./table.ts";
import { buildFeatureMatrix, createCachedMatrixBuilder, getFeatureNames } from "./table.ts";

/** Network input: one feature row for the draft, one per retrieved message and one per candidate. */
export interface FeatureMatrices {
  draft: Float32Array;
  messages: Float32Array;
  candidates: Float32Array;
  links: readonly number[];
  /** The address of each candidate. The network uses it only as a cache key. */
  addresses?: readonly string[];
}

export const FEATURE_NAMES = {
  draft: getFeatureNames(DRAFT_FEATURES),
  messages: getFeatureNames(MESSAGE_FEATURES),
  candidates: getFeatureNames(CANDIDATE_FEATURES),
};

const buildMessageMatrix = createCachedMatrixBuilder(MESSAGE_FEATURES, MESSAGE_POOL_FEATURES);
const buildCandidateMatrix = createCachedMatrixBuilder(CANDIDATE_FEATURES, CANDIDATE_POOL_FEATURES);

export function extractFeatures(pool: CandidatePool): FeatureMatrices {
  return {
    draft: buildFeatureMatrix(DRAFT_FEATURES, [pool], pool),
    messages: buildMessageMatrix(pool.messages, pool),
    candidates: buildCandidateMatrix(
      pool.candidates.map((correspondent) => getProfile(pool.analysis, correspondent)),
      pool,
    ),
    links: pool.links,
    addresses: pool.candidates.map(({ address }) => address),
  };
}

type MatrixName = keyof typeof FEATURE_NAMES;

const COLUMN_GROUPS = mapValues(FEATURE_NAMES, (names) => names.map((name) => name.slice(0, name.indexOf("."))));

/** Returns a copy of `features` with all columns of `groups` set to 0. */
export function maskFeatureGroups(features: FeatureMatrices, groups: readonly FeatureGroup[]): FeatureMatrices {
  const maskMatrix = (matrixName: MatrixName): Float32Array => {
    const values = features[matrixName].slice();
    const columns = COLUMN_GROUPS[matrixName];
    for (let column = 0; column < columns.length; column++) {
      if (!groups.includes(columns[column] as FeatureGroup)) continue;
      for (let offset = column; offset < values.length; offset += columns.length) values[offset] = 0;
    }
    return values;
  };
  return {
    ...features,
    draft: maskMatrix("draft"),
    messages: maskMatrix("messages"),
    candidates: maskMatrix("candidates"),
  };
}

/** Returns `features` restricted to the rows in `candidateIndexes`, with `links` renumbered. */
export function selectCandidateFeatures(
  features: FeatureMatrices,
  candidateIndexes: readonly number[],
): FeatureMatrices {
  const width = CANDIDATE_FEATURES.length;
  const candidates = new Float32Array(candidateIndexes.length * width);
  for (const [row, candidateIndex] of candidateIndexes.entries())
    candidates.set(features.candidates.subarray(candidateIndex * width, (candidateIndex + 1) * width), row * width);
  const links: number[] = [];
  for (let offset = 0; offset < features.links.length; offset += 3) {
    const row = candidateIndexes.indexOf(features.links[offset + 1]!);
    if (row >= 0) links.push(features.links[offset]!, row, features.links[offset + 2]!);
  }
  const { addresses } = features;
  return { ...features, candidates, links, addresses: addresses && candidateIndexes.map((index) => addresses[index]!) };
}
