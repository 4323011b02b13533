// `--baseline`: measures the current build and a baseline from outside, in turns.
import fs from "node:fs";
import path from "node:path";
import { median } from "simple-statistics";
import { launchThunderbird, type Thunderbird } from "../../../harness/launch.ts";
import type { Prefs } from "../../../harness/prefs.ts";
import { findThunderbird } from "../../../harness/programs.ts";
import { XPI } from "../../../harness/xpi.ts";
import { formatTable } from "../../table.ts";
import { UsageError } from "../../usage.ts";
import {
  hashFiles,
  hashStoreSources,
  indexProfile,
  installAndIndex,
  launchCachedProfile,
  loadCachedMailbox,
} from "./cache.ts";
import { PROBES, type ProbeContext } from "./comparison-probes.ts";

export interface ComparisonOptions {
  baselineXpi: string;
  cacheDirectory: string;
  measures: string[];
  /** Starts of Thunderbird per build. */
  roundCount: number;
  /** Samples per measure and round. */
  sampleCount: number;
  prefs: Prefs;
}

/** Samples by measure. */
type Samples = Record<string, number[]>;
export type Comparison = Record<"baseline" | "current" | "noAddon", Samples>;

export const MEASURES = [...Object.keys(PROBES), "indexing"];

function addSamples(samples: Samples, measure: string, values: number[]): void {
  samples[measure] = [...(samples[measure] ?? []), ...values];
}

/** A failed probe is reported and sets the exit code, and the others still run. */
async function runProbes(
  thunderbird: Thunderbird,
  measures: string[],
  context: ProbeContext,
  samples: Samples,
): Promise<void> {
  for (const [measure, { collectSamples }] of Object.entries(PROBES)) {
    if (!measures.includes(measure)) continue;
    try {
      addSamples(samples, measure, await collectSamples(thunderbird, context));
    } catch (error) {
      console.error(`Measure "${measure}" failed: ${error}`);
      process.exitCode = 1;
    }
  }
}

export async function compareBuilds(messageCount: number, options: ComparisonOptions): Promise<Comparison> {
  const { baselineXpi, cacheDirectory, measures, roundCount, sampleCount } = options;
  const unknownMeasure = measures.find((measure) => !MEASURES.includes(measure));
  if (unknownMeasure !== undefined)
    throw new UsageError(`--measures takes some of ${MEASURES.join(",")}, not "${unknownMeasure}".`);
  const builds = [
    { name: "baseline", xpi: path.resolve(baselineXpi), cacheKey: hashFiles([baselineXpi]) },
    { name: "current", xpi: XPI, cacheKey: hashStoreSources() },
  ] as const;
  const mailboxDirectory = path.resolve(cacheDirectory, `mailbox-${messageCount}`);
  const mailbox = await loadCachedMailbox(messageCount, mailboxDirectory);
  const comparison: Comparison = { baseline: {}, current: {}, noAddon: {} };
  for (let round = 0; round < roundCount; round++) {
    for (const { name, xpi, cacheKey } of round % 2 === 0 ? builds : builds.toReversed()) {
      console.error(`${messageCount} messages, round ${round + 1}: ${name}`);
      // Thunderbird refuses a profile that a newer version has used.
      const profileDirectory = path.join(mailboxDirectory, `profile-${cacheKey}-${hashFiles([findThunderbird()])}`);
      const hasWelcomePage = fs.readFileSync(xpi).includes("welcome.html");
      const { prefs } = options;
      if (measures.includes("indexing") || !fs.existsSync(profileDirectory))
        addSamples(comparison[name], "indexing", [await indexProfile(xpi, mailbox, prefs, profileDirectory)]);
      const thunderbird = await launchCachedProfile(profileDirectory, prefs);
      try {
        await installAndIndex(thunderbird, xpi, mailbox);
        await runProbes(thunderbird, measures, { mailbox, sampleCount, hasWelcomePage }, comparison[name]);
      } finally {
        await thunderbird.quit();
      }
    }
    if (measures.includes("key")) {
      const thunderbird = await launchThunderbird({ install: false, prefs: options.prefs });
      await runProbes(thunderbird, ["key"], { mailbox, sampleCount, hasWelcomePage: false }, comparison.noAddon);
      await thunderbird.quit();
    }
  }
  return comparison;
}

export function formatComparison({ baseline, current, noAddon }: Comparison): string {
  const rows = MEASURES.filter((measure) => current[measure] ?? baseline[measure]).map((measure) => {
    const medians = [noAddon, baseline, current].map(({ [measure]: values }) =>
      values?.length ? median(values) : undefined,
    );
    const [, baselineMedian, currentMedian] = medians;
    return [
      PROBES[measure]?.label ?? "Indexing (ms)",
      ...medians.map((value) => value?.toFixed(1) ?? "-"),
      baselineMedian && currentMedian ? (currentMedian / baselineMedian).toFixed(2) : "-",
    ];
  });
  return formatTable([["Median", "No add-on", "Baseline", "Current", "Current / baseline"], ...rows]);
}
