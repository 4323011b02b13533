import { UsageError } from "../lab/usage.ts";

const VERSION_PATTERN = /^(0|[1-9]\d*)(\.(0|[1-9]\d*)){2}$/;

interface ChangelogSection {
  heading: string;
  body: string;
}

/** Returns the second-level sections of `changelog`, in file order. */
function parseChangelog(changelog: string): ChangelogSection[] {
  return changelog
    .split(/^## /m)
    .slice(1)
    .map((section) => {
      const [heading = "", ...lines] = section.split(/\r?\n/);
      return { heading: heading.trim(), body: lines.join("\n").trim() };
    });
}

/** Throws unless `version`, from manifest.json, is well-formed and equal to each of `versionsBySource`. */
export function assertVersion(version: string, versionsBySource: Record<string, string>): void {
  if (!VERSION_PATTERN.test(version))
    throw new UsageError(`Invalid version in manifest.json: expected major.minor.patch, got "${version}".`);
  const mismatches = Object.entries(versionsBySource)
    .filter(([, actual]) => actual !== version)
    .map(([source, actual]) => `Version mismatch: manifest.json has ${version}, but ${source} has ${actual}.`);
  if (mismatches.length > 0) throw new UsageError(mismatches.join("\n"));
}

/** Returns the first section of `changelog`. Throws unless it describes `version`, and that is the highest one. */
export function getReleaseNotes(changelog: string, version: string): string {
  const [latest, ...earlierSections] = parseChangelog(changelog);
  if (latest?.heading !== version)
    throw new UsageError(
      `The first section of CHANGELOG.md must be "## ${version}", but is "${latest?.heading ?? ""}".`,
    );
  if (!/^[^#\s]/m.test(latest.body)) throw new UsageError(`Section ${version} of CHANGELOG.md has no text.`);
  const conflict = earlierSections.find(
    ({ heading }) => VERSION_PATTERN.test(heading) && heading.localeCompare(version, "en", { numeric: true }) >= 0,
  );
  if (conflict)
    throw new UsageError(
      `Version ${version} must be higher than ${conflict.heading}, which CHANGELOG.md lists below it.`,
    );
  return latest.body;
}
