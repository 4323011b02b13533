// Updates baseline.json and ANALYSIS_VERSION together. --force increments the version for a change that no sample shows.
import fs from "node:fs";
import { parseArgs } from "node:util";
import { runCommand } from "../usage.ts";
import { type Baseline, updateBaseline } from "./baseline.ts";
import { computeDigests } from "./digests.ts";

const BASELINE_FILE = new URL("baseline.json", import.meta.url);
const VERSION_FILE = new URL("../../store/analysis-version.ts", import.meta.url);

await runCommand(async () => {
  const { values } = parseArgs({ options: { force: { type: "boolean" } } });
  const previous: Baseline = JSON.parse(fs.readFileSync(BASELINE_FILE, "utf8"));
  const baseline = updateBaseline(previous, await computeDigests(), values.force);
  fs.writeFileSync(BASELINE_FILE, `${JSON.stringify(baseline, null, 2)}\n`);
  fs.writeFileSync(VERSION_FILE, fs.readFileSync(VERSION_FILE, "utf8").replace(/= \d+;/, `= ${baseline.version};`));
  console.log(
    baseline.version === previous.version
      ? `ANALYSIS_VERSION stays ${baseline.version}: no recorded output has changed.`
      : `ANALYSIS_VERSION is now ${baseline.version}: every user will re-index all mail.`,
  );
});
