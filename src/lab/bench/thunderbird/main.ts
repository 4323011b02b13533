import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { parseArgs } from "node:util";
import { launchThunderbird } from "../../../harness/launch.ts";
import { buildMbox } from "../../../harness/mbox.ts";
import { ME } from "../../../harness/profile.ts";
import { findGeckodriver, findThunderbird } from "../../../harness/programs.ts";
import { createSeededRandom } from "../../random.ts";
import { formatTable } from "../../table.ts";
import { parsePositiveInteger, runCommand, UsageError } from "../../usage.ts";
import { compareBuilds, formatComparison, MEASURES } from "./compare.ts";
import { writeMailbox } from "./mailbox.ts";
import { measureAllStages } from "./measure.ts";
import { METRICS, type Metrics } from "./metrics.ts";
import { generateText } from "./random-data.ts";

interface Result {
  messages: number;
  thunderbird: number;
  jit: boolean;
  figures: Metrics;
  failures: string[];
}

const DEFAULT_SIZES = ["1000", "10000", "100000"];
const MIN_MESSAGE_COUNT = 1000;
const LONG_MESSAGE_CHARS = 1_000_000;
/** Debian's Thunderbird disables the JIT compiler, which makes any add-on several times slower. */
const JIT_PREF = "javascript.options.baselinejit";
const PREFS = {
  "privacy.reduceTimerPrecision": false,
  "mail.identity.default.reply_on_top": 1,
};

/** Returns an mbox with one 1 MB message. It is stored in Trash, where it can be replied to but is not indexed. */
function createLongMessage(): string {
  const random = createSeededRandom(1);
  let body = "";
  while (body.length < LONG_MESSAGE_CHARS) body += `${generateText(["log"], random)}\n\n`;
  return buildMbox([{ from: "logs@example.net", to: ME.address, subject: "The whole log", body }]);
}

interface RunOptions {
  jit: boolean;
  "no-reindex": boolean;
}

async function runBenchmark(messages: number, options: RunOptions): Promise<Result> {
  console.error(`${messages} messages: generating`);
  const tempDirectory = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-bench-"));
  try {
    const mailbox = writeMailbox(messages, tempDirectory);
    const folders = { Archives: "", ...mailbox.folders, Trash: createLongMessage() };
    const thunderbird = await launchThunderbird({
      install: false,
      folders,
      prefs: { ...PREFS, [JIT_PREF]: options.jit },
    });
    const jit = await thunderbird.run<boolean, [string]>("return Services.prefs.getBoolPref(args[0])", JIT_PREF);
    const measured = await measureAllStages(thunderbird, mailbox, !options["no-reindex"]).finally(() =>
      thunderbird.quit(),
    );
    return { messages, thunderbird: thunderbird.session.version, jit, ...measured };
  } finally {
    fs.rmSync(tempDirectory, { recursive: true });
  }
}

function formatReport(results: Result[]): string {
  const formatValue = (value?: number) =>
    value?.toLocaleString("en", { maximumFractionDigits: value < 10 ? 2 : 0 }) ?? "-";
  const measured = Object.entries(METRICS).filter(([key]) => results.some(({ figures }) => key in figures));
  const rows = measured.map(([key, [name, unit, target]]) => [
    `${name} (${unit})`,
    ...results.map(({ figures }) => formatValue(figures[key as keyof Metrics])),
    target,
  ]);
  return formatTable([["Messages", ...results.map(({ messages }) => formatValue(messages)), "Target"], ...rows]);
}

await runCommand(async () => {
  const flag = { type: "boolean", default: false } as const;
  const options = {
    json: { type: "string" },
    jit: flag,
    "no-reindex": flag,
    baseline: { type: "string" },
    "both-jit-modes": flag,
    cache: { type: "string", default: ".cache/bench" },
    measures: { type: "string", default: MEASURES.filter((measure) => measure !== "indexing").join() },
    rounds: { type: "string", default: "2" },
    samples: { type: "string", default: "5" },
  } as const;
  const { values, positionals } = parseArgs({ allowPositionals: true, options });
  const sizes = (positionals.length > 0 ? positionals : DEFAULT_SIZES).map((size) =>
    parsePositiveInteger("A size", size),
  );
  if (sizes.some((size) => size < MIN_MESSAGE_COUNT))
    throw new UsageError(`The smallest size is ${MIN_MESSAGE_COUNT} messages.`);
  const machine = { processor: os.cpus()[0]?.model, cores: os.availableParallelism(), platform: process.platform };
  const results: Result[] = [];
  const comparisons: object[] = [];
  const saveResults = () =>
    values.json &&
    fs.writeFileSync(
      values.json,
      `${JSON.stringify({ machine, results: values.baseline ? comparisons : results }, null, 2)}\n`,
    );
  // Fail early on a missing program or an unwritable --json path.
  for (const check of [findThunderbird, findGeckodriver, saveResults]) check();
  if (values.baseline) {
    for (const size of sizes) {
      for (const jit of values["both-jit-modes"] ? [true, false] : [values.jit]) {
        const comparison = await compareBuilds(size, {
          baselineXpi: values.baseline,
          cacheDirectory: values.cache,
          measures: values.measures.split(","),
          roundCount: parsePositiveInteger("--rounds", values.rounds),
          sampleCount: parsePositiveInteger("--samples", values.samples),
          prefs: { ...PREFS, [JIT_PREF]: jit },
        });
        console.log(`${size} messages, JIT ${jit ? "on" : "off"}\n\n${formatComparison(comparison)}\n`);
        comparisons.push({ messages: size, jit, ...comparison });
        saveResults();
      }
    }
    return;
  }
  for (const size of sizes) {
    results.push(await runBenchmark(size, values));
    saveResults();
  }
  const { thunderbird, jit } = results[0]!;
  console.log(
    `Thunderbird ${thunderbird}, JIT ${jit ? "on" : "off"}, ${machine.cores} cores of ${machine.processor}\n`,
  );
  console.log(formatReport(results));
  for (const failure of results.flatMap(({ failures }) => failures)) console.log(`Failed at ${failure}`);
});
