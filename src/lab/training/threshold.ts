/** Returns the lowest finite threshold that at most the fraction `rate` of `values` exceeds. */
export function computeThreshold(values: number[], rate: number): number {
  const descending = Float64Array.from(values).sort().reverse();
  return Math.ceil((descending.slice(Math.floor(values.length * rate)).find(Number.isFinite) ?? 0) * 1000) / 1000;
}
