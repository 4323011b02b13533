import { readFile } from "node:fs/promises";
import { join } from "node:path";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { readMail, UnreadableMail } from "../mail/read.ts";
import { formatTable } from "./table.ts";
import { runCommand, UsageError } from "./usage.ts";

const USAGE = `Usage: npm run evaluate:bounces -- <folder> [--mistakes]

The folder holds delivery reports, and a labels.json such as {"report-1.eml": "dead", "report-2.eml": "alive"}.`;

const LABELS = ["dead", "alive"] as const;
const LabelsSchema = v.pipe(v.string(), v.parseJson(), v.record(v.string(), v.picklist(LABELS)));

async function reportsDeadAddress(path: string): Promise<boolean> {
  try {
    return (await readMail(await readFile(path))).bounced.length > 0;
  } catch (error) {
    throw error instanceof UnreadableMail ? new UsageError(`${path}: ${error.message}`) : error;
  }
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { mistakes: { type: "boolean" }, help: { type: "boolean" } },
  });
  if (values.help) return console.log(USAGE);
  const [directory] = positionals;
  if (!directory || positionals.length > 1) throw new UsageError(USAGE);
  const path = join(directory, "labels.json");
  const labels = v.safeParse(LabelsSchema, await readFile(path, "utf8"));
  if (!labels.success) throw new UsageError(`${path} must map each file name to "dead" or "alive".`);

  const counts = { dead: { reports: 0, calledDead: 0 }, alive: { reports: 0, calledDead: 0 } };
  for (const [name, label] of Object.entries(labels.output)) {
    const isPredictedDead = await reportsDeadAddress(join(directory, name));
    counts[label].reports++;
    counts[label].calledDead += Number(isPredictedDead);
    if (values.mistakes && isPredictedDead !== (label === "dead")) console.log(`${name} is labelled ${label}`);
  }
  const rows = LABELS.map((label) => {
    const { reports, calledDead } = counts[label];
    return [label, `${reports}`, `${calledDead}`, reports ? `${((100 * calledDead) / reports).toFixed(1)}%` : ""];
  });
  console.log(formatTable([["Label", "Reports", "Called dead", "Share"], ...rows]));
});
