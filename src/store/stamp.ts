// Each indexed message has a stamp, which encodes its Source and the analysis version that produced its row.

import { ANALYSIS_VERSION } from "./analysis-version.ts";

export const Source = {
  /** The full message, from a folder or the compose window. */
  file: 0,
  /** Only the addresses and the date from the folder listing. */
  listing: 1,
  /** Remote received mail that was fetched because the user opened it. */
  opened: 2,
} as const;
export type Source = (typeof Source)[keyof typeof Source];

const SOURCE_RADIX = 4;
/** Format 1 did not record an analysis version. */
export const UNKNOWN_ANALYSIS_VERSION = 0;

/** Returns an integer in [1, 2 ** 30). */
export function getAnalysisVersion(): number {
  return ANALYSIS_VERSION;
}

export function encodeStamp(source: Source, analysis = getAnalysisVersion()): number {
  return analysis * SOURCE_RADIX + source;
}

export function getStampSource(stamp: number): Source {
  return (stamp % SOURCE_RADIX) as Source;
}

/** Whether reading a message from `source` would give a more complete or more current row than one with `stamp`. */
export function isUpgrade(source: Source, stamp: number): boolean {
  const isStale = Math.floor(stamp / SOURCE_RADIX) !== getAnalysisVersion();
  const hasNoText = getStampSource(stamp) === Source.listing;
  return source === Source.listing ? hasNoText && isStale : hasNoText || isStale;
}
