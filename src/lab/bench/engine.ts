// Benchmarks the shipped ranker against MiniSearch and FlexSearch, on the same messages and drafts.
import { writeFile } from "node:fs/promises";
import { cpus } from "node:os";
import { parseArgs } from "node:util";
import { setFlagsFromString } from "node:v8";
import { runInNewContext } from "node:vm";
import { mapValues } from "es-toolkit";
import { mean, median, quantile } from "simple-statistics";
import { loadMailbox } from "../mailbox.ts";
import { formatTable } from "../table.ts";
import { parsePositiveInteger, runCommand, UsageError } from "../usage.ts";
import {
  type Contender,
  createAddresseeContender,
  createWorkload,
  measureDurationMs,
  type Workload,
} from "./contenders.ts";
import { createFlexSearchContender, createMiniSearchContender, createQueryBuilder } from "./search-libraries.ts";

interface Metrics {
  /** Times are in ms, and `memory` is in MB. */
  query: number;
  queryP95: number;
  build: number;
  memory: number;
  /** Number of drafts with at least one result. */
  answered: number;
}

const ROUND_COUNT = 3;
const COMPARED_METRICS = ["query", "build", "memory"] as const;

setFlagsFromString("--expose-gc");
const collectGarbage: () => void = runInNewContext("gc");

async function measureRetainedMegabytes(): Promise<number> {
  // Array buffers are freed one event loop turn after the garbage collection that finds them unreachable.
  for (let round = 0; round < 3; round++) {
    collectGarbage();
    await new Promise((resolve) => setTimeout(resolve, 20));
  }
  const { heapUsed, arrayBuffers } = process.memoryUsage();
  return (heapUsed + arrayBuffers) / 1e6;
}

function measureMedianDurationMs(task: () => unknown): number {
  return median(
    Array.from({ length: ROUND_COUNT }, () => {
      collectGarbage();
      return measureDurationMs(task);
    }),
  );
}

async function measureContender<SearchIndex>(
  contender: Contender<SearchIndex>,
  { drafts }: Workload,
): Promise<Metrics> {
  const build = measureMedianDurationMs(contender.buildIndex);
  const memoryBefore = await measureRetainedMegabytes();
  const searchIndex = contender.buildIndex();
  const rounds = Array.from({ length: ROUND_COUNT }, () =>
    drafts.map((draft) => measureDurationMs(() => contender.runQuery(searchIndex, draft))),
  );
  const times = drafts.map((_, index) => median(rounds.map((round) => round[index]!)));
  const memory = (await measureRetainedMegabytes()) - memoryBefore;
  // This use also keeps `searchIndex` reachable during the memory measurement.
  const answered = drafts.filter((draft) => contender.runQuery(searchIndex, draft).length > 0).length;
  return { query: mean(times), queryP95: quantile(times, 0.95), build, memory, answered };
}

/** Prints the table for `workload`, and returns its figures. */
async function compareContenders(workload: Workload): Promise<{ queryRatio: number; report: object }> {
  console.log(`${workload.messages.length} messages, ${workload.drafts.length} drafts`);
  const buildQuery = createQueryBuilder(workload);
  const addresseeMetrics = await measureContender(createAddresseeContender(workload), workload);
  const peers = {
    miniSearch: await measureContender(createMiniSearchContender(workload, buildQuery), workload),
    flexSearch: await measureContender(createFlexSearchContender(workload, buildQuery), workload),
  };
  const formatRow = (label: string, name: keyof Metrics): string[] => [
    label,
    addresseeMetrics[name].toFixed(1),
    ...Object.values(peers).flatMap((peer) => [
      peer[name].toFixed(1),
      (peer[name] / addresseeMetrics[name]).toFixed(1),
    ]),
  ];
  console.log(
    formatTable([
      ["", "Addressee", "MiniSearch", "Times better", "FlexSearch", "Times better"],
      formatRow("Query, mean ms", "query"),
      formatRow("Query, p95 ms", "queryP95"),
      formatRow("Build, ms", "build"),
      formatRow("Memory, MB", "memory"),
    ]),
  );
  const report = {
    messages: workload.messages.length,
    drafts: workload.drafts.length,
    machine: { processor: cpus()[0]?.model, node: process.version },
    addressee: addresseeMetrics,
    ...peers,
    timesBetterThan: mapValues(peers, (peer) =>
      Object.fromEntries(COMPARED_METRICS.map((name) => [name, peer[name] / addresseeMetrics[name]])),
    ),
  };
  return { queryRatio: peers.miniSearch.query / addresseeMetrics.query, report };
}

await runCommand(async () => {
  const options = { json: { type: "string" }, cuts: { type: "string", default: "100" } } as const;
  const { values, positionals } = parseArgs({ options, allowPositionals: true });
  if (positionals.length === 0)
    throw new UsageError("Usage: npm run bench -- <mailbox>... [--cuts 60,80,100] [--json FILE]");
  const cutPercents = values.cuts.split(",").map((cut) => parsePositiveInteger("--cuts", cut));
  if (cutPercents.some((cutPercent) => cutPercent > 100))
    throw new UsageError(`--cuts takes percentages up to 100, not "${values.cuts}".`);
  const ratios: number[] = [];
  const reports: object[] = [];
  for (const mailboxPath of positionals) {
    const mailbox = await loadMailbox(mailboxPath);
    for (const cutPercent of cutPercents) {
      console.log(`\n${mailbox.name}, cut at ${cutPercent}%`);
      const { queryRatio, report } = await compareContenders(createWorkload(mailbox, cutPercent));
      ratios.push(queryRatio);
      reports.push({ mailbox: mailbox.name, cutPercent, ...report });
    }
  }
  const [minRatio, medianRatio, maxRatio] = quantile(ratios, [0, 0.5, 1]).map((ratio) => ratio.toFixed(1));
  console.log(`\nQuery ratio to MiniSearch: ${minRatio} to ${maxRatio}, median ${medianRatio}`);
  if (values.json) await writeFile(values.json, `${JSON.stringify(reports, null, 2)}\n`);
});
