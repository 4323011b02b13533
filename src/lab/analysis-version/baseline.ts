// Compares the current digests with those that baseline.json records for ANALYSIS_VERSION.
import { isEqual } from "es-toolkit";
import type { Digests } from "./digests.ts";

export interface Baseline {
  version: number;
  digests: Digests;
}

const COMMAND = "`npm run analysis-version`";

/** Returns the groups whose output differs for the same input. A new or edited group has nothing to compare with. */
function findChangedGroups(baseline: Baseline, digests: Digests): string[] {
  return Object.entries(digests).flatMap(([group, { input, output }]) => {
    const recorded = baseline.digests[group];
    return recorded?.input === input && recorded.output !== output ? group : [];
  });
}

/** Returns the baseline for `digests`. Its version is incremented if an output has changed, or if `force` is true. */
export function updateBaseline(baseline: Baseline, digests: Digests, force = false): Baseline {
  const needsReindex = force || findChangedGroups(baseline, digests).length > 0;
  return { version: baseline.version + Number(needsReindex), digests };
}

/** Returns an error message with the remedy, or undefined if `version` and `digests` match `baseline`. */
export function describeMismatch(baseline: Baseline, { version, digests }: Baseline): string | undefined {
  if (version !== baseline.version) {
    return `ANALYSIS_VERSION is ${version}, but baseline.json has ${baseline.version}. Run ${COMMAND} instead of editing either.`;
  }
  const changedGroups = findChangedGroups(baseline, digests);
  if (changedGroups.length > 0) {
    return (
      `The stored output has changed for: ${changedGroups.join(", ")}. If that is intended, run ${COMMAND} to raise ` +
      "ANALYSIS_VERSION, which makes every user re-index all mail."
    );
  }
  if (isEqual(digests, baseline.digests)) return undefined;
  return `The samples have changed. Run ${COMMAND} to record them; ANALYSIS_VERSION keeps its value.`;
}
