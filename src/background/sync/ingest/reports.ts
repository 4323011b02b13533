// Records delivery reports and automatic replies in the preferences, because users delete these messages.
import { compact, isEqual, pickBy } from "es-toolkit";
import { confirmReport, mergeReports } from "../../../engine/reports.ts";
import { type Preferences, readPreferences, updatePreferences } from "../../../store/preferences.ts";
import type { SyncedIndex } from "../folders/synced-index.ts";

/** Forged reports are never confirmed, so only this many of the latest are kept. */
const MAX_UNCONFIRMED_REPORTS = 200;

/**
 * Records the reports that match indexed mail, and removes obsolete absences. The other reports stay pending, as a
 * report may precede its mail.
 */
export async function recordReports(synced: SyncedIndex): Promise<void> {
  const { index, reports } = synced;
  const confirmedReports = reports.map((report) => confirmReport(report, index));
  const confirmed = new Set(reports.filter((_, reportIndex) => confirmedReports[reportIndex]));

  function getChanges(preferences: Preferences): Partial<Preferences> {
    const { forgotten, learnFromReceived } = preferences;
    const merged = mergeReports(preferences, compact(confirmedReports), { index, forgotten, now: Date.now() });
    // Without received mail, no later message could end an absence.
    const updated = learnFromReceived ? merged : { ...merged, absences: {} };
    return pickBy(updated, (value, key) => !isEqual(value, preferences[key]));
  }

  if (Object.keys(getChanges(await readPreferences())).length > 0) await updatePreferences(getChanges);
  const pending = synced.reports.filter((report) => !confirmed.has(report));
  synced.reports = pending.sort((a, b) => b.date - a.date).slice(0, MAX_UNCONFIRMED_REPORTS);
}
