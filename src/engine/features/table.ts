import type { CandidatePool } from "../retrieval/candidates.ts";

/** Feature groups by type of evidence. Suggestion reasons and the ablation study mask features by group. */
export const FEATURE_GROUPS = [
  "text",
  "greeting",
  "names",
  "quote",
  "company",
  "recency",
  "habit",
  "received",
  "paper",
  "typed",
] as const;
export type FeatureGroup = (typeof FEATURE_GROUPS)[number];

/** Returns a value from 0 (no evidence) to about 1. */
export type Feature<Subject> = (subject: Subject, pool: CandidatePool) => number | boolean;

export type FeatureTable<Subject> = Partial<Record<FeatureGroup | "context", Record<string, Feature<Subject>>>>;

export interface NamedFeature<Subject> {
  /** Qualified name: `<group>.<feature>`. */
  name: string;
  compute: Feature<Subject>;
}

/** The position of a subject's row in an earlier matrix. */
interface CachedRow {
  values: Float32Array;
  offset: number;
}

export function defineFeatures<Subject>(features: FeatureTable<Subject>): NamedFeature<Subject>[] {
  return Object.entries(features).flatMap(([group, members]) =>
    Object.entries(members).map(([name, compute]) => ({ name: `${group}.${name}`, compute })),
  );
}

export function getFeatureNames<Subject>(features: NamedFeature<Subject>[]): string[] {
  return features.map(({ name }) => name);
}

/** Returns a row-major matrix with one row per subject and one column per feature. */
export function buildFeatureMatrix<Subject>(
  features: NamedFeature<Subject>[],
  subjects: readonly Subject[],
  pool: CandidatePool,
): Float32Array {
  const values = new Float32Array(subjects.length * features.length);
  for (const [column, { compute }] of features.entries()) {
    for (let row = 0; row < subjects.length; row++)
      values[row * features.length + column] = +compute(subjects[row]!, pool);
  }
  return values;
}

/**
 * Returns a `buildFeatureMatrix` that computes a subject's row once per analysis, and for a further pool only the
 * features whose name matches `poolFeatures`. No other feature may read more of the pool than its `analysis`.
 */
export function createCachedMatrixBuilder<Subject>(
  features: NamedFeature<Subject>[],
  poolFeatures: RegExp,
): (subjects: readonly Subject[], pool: CandidatePool) => Float32Array {
  const width = features.length;
  const isPoolFeature = features.map(({ name }) => poolFeatures.test(name));
  const rowsByAnalysis = new WeakMap<CandidatePool["analysis"], Map<Subject, CachedRow>>();
  return (subjects, pool) => {
    const cachedRows = rowsByAnalysis.get(pool.analysis) ?? new Map<Subject, CachedRow>();
    rowsByAnalysis.set(pool.analysis, cachedRows);
    const values = new Float32Array(subjects.length * width);
    const [allRows, newRows]: [number[], number[]] = [[], []];
    for (let row = 0; row < subjects.length; row++) {
      const cached = cachedRows.get(subjects[row]!);
      allRows.push(row);
      if (cached) values.set(cached.values.subarray(cached.offset, cached.offset + width), row * width);
      else newRows.push(row);
    }
    for (let column = 0; column < width; column++) {
      const { compute } = features[column]!;
      const rows = isPoolFeature[column] ? allRows : newRows;
      for (let index = 0; index < rows.length; index++) {
        const row = rows[index]!;
        values[row * width + column] = +compute(subjects[row]!, pool);
      }
    }
    for (const row of newRows) cachedRows.set(subjects[row]!, { values, offset: row * width });
    return values;
  };
}

/**
 * Throws if `trainedOn` and `current` differ in feature names or order. Does not detect changes to a feature's
 * computation.
 */
export function assertSameFeatures(trainedOn: unknown, current: unknown): void {
  if (JSON.stringify(trainedOn) !== JSON.stringify(current)) {
    throw new Error("Feature name mismatch between the weights and the feature tables. Run `npm run train`.");
  }
}

/** Log-scales `count`: 0 maps to 0 and `referenceCount` to 1. Capped at 1.25, slightly above the training range. */
export function scaleLogarithmically(count: number, referenceCount: number): number {
  return count > 0 ? Math.min(1.25, Math.log1p(count) / Math.log1p(referenceCount)) : 0;
}

/** Returns 1 at `age` 0, decreasing logarithmically to 0 at `horizon`. */
export function getRecencyScore(age: number, horizon: number): number {
  return Math.max(0, 1 - scaleLogarithmically(age, horizon));
}

/** Returns 1 when `age` is a multiple of `period`, decreasing steeply to 0 on both sides. */
export function getPhaseSimilarity(age: number, period: number): number {
  const cosine = Math.max(0, Math.cos(2 * Math.PI * ((age / period) % 1)));
  const fourthPower = cosine * cosine * cosine * cosine;
  return fourthPower * fourthPower;
}
