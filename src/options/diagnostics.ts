// The report for bug trackers. Error messages, folder names and imported lists can contain personal data, so every
// value is a version, a number, a boolean or a member of a fixed list.
import { countBy, intersection, mapValues, pick } from "es-toolkit";
import { WARNING_KINDS } from "../engine/warnings/kinds.ts";
import { FAULT_CODES, type IndexStatus } from "../messages/index-status.ts";
import { ANALYSIS_VERSION } from "../store/analysis-version.ts";
import type { LocalCompletion } from "../store/local-completion.ts";
import type { ManagedPolicy } from "../store/managed-policy.ts";
import type { Preferences } from "../store/preferences.ts";

const UNAVAILABLE = "unavailable";

/** An optional field is undefined if reading it failed. */
export interface DiagnosticsInput {
  versions: Record<"addon" | "thunderbird" | "platform" | "language", string>;
  status?: IndexStatus;
  preferences?: Preferences;
  localCompletion?: LocalCompletion;
  policy: ManagedPolicy;
}

function summarizeIndex(status: IndexStatus) {
  const { folders, progress, faultCounts } = status;
  return {
    ...pick(status, ["sent", "received", "people", "skippedCount", "erased"]),
    accounts: new Set(folders.map(({ accountId }) => accountId)).size,
    usedFolders: countBy(
      folders.filter(({ used }) => used),
      ({ role }) => role,
    ),
    progress: progress && pick(progress, ["done", "total", "reindexing"]),
    faults: pick(faultCounts, FAULT_CODES),
  };
}

function filterWarningKinds(kinds: string[]): string[] {
  return intersection(Object.keys(WARNING_KINDS), kinds);
}

/** Keeps the value of a switch, and replaces any other preference with its entry count. */
function summarizePreferences(preferences: Preferences) {
  return {
    ...mapValues(preferences, (value) => (typeof value === "boolean" ? value : Object.keys(value).length)),
    mutedWarnings: filterWarningKinds(preferences.mutedWarnings),
  };
}

function summarizePolicy({ lockedWarnings, errors, ...lists }: ManagedPolicy) {
  return {
    ...mapValues(lists, ({ length }) => length),
    lockedWarnings: filterWarningKinds(lockedWarnings),
    errors: countBy(errors, ({ code }) => code),
  };
}

export function formatDiagnostics({
  versions,
  status,
  preferences,
  localCompletion,
  policy,
}: DiagnosticsInput): string {
  const report = {
    versions: { ...versions, analysis: ANALYSIS_VERSION },
    index: status ? summarizeIndex(status) : UNAVAILABLE,
    preferences: preferences ? summarizePreferences(preferences) : UNAVAILABLE,
    localCompletion: localCompletion ?? UNAVAILABLE,
    policy: summarizePolicy(policy),
  };
  return JSON.stringify(report, null, 2);
}
