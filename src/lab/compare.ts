import { readFile, writeFile } from "node:fs/promises";
import { parseArgs } from "node:util";
import * as v from "valibot";
import { RANKING_TASKS } from "../evaluation/tasks.ts";
import { type Row, renderPlot } from "./evaluator/plot.ts";
import { formatEstimate, formatTable, getDistinctKeys } from "./table.ts";
import { runCommand, UsageError } from "./usage.ts";

const USAGE = "Usage: npm run evaluate:compare -- <file written by --json>... [--svg FILE] [--ranker NAME]...";

const FigureSchema = v.object({
  ranker: v.string(),
  task: v.string(),
  measure: v.string(),
  queries: v.number(),
  mean: v.number(),
  margin: v.nullable(v.number()),
});
const SummarySchema = v.pipe(v.string(), v.parseJson(), v.object({ overall: v.array(FigureSchema) }));

async function readFigures(path: string): Promise<v.InferOutput<typeof FigureSchema>[]> {
  const summary = v.safeParse(SummarySchema, await readFile(path, "utf8"));
  if (!summary.success) throw new UsageError(`${path} was not written by the evaluator's --json.`);
  return summary.output.overall.filter(({ measure }) => measure === "MAP@10");
}

await runCommand(async () => {
  const { values, positionals: paths } = parseArgs({
    allowPositionals: true,
    options: { svg: { type: "string" }, ranker: { type: "string", multiple: true }, help: { type: "boolean" } },
  });
  if (values.help) return console.log(USAGE);
  const figures = (await Promise.all(paths.map(readFigures))).flat();
  if (figures.length === 0) throw new UsageError(`No MAP@10 figures to compare.\n\n${USAGE}`);
  const tasks = RANKING_TASKS.filter((task) => figures.some((entry) => entry.task === task));
  if (getDistinctKeys(figures, ({ task, queries }) => `${task} ${queries}`).length > tasks.length) {
    throw new UsageError("These files have different query counts, so they are not from the same mailboxes.");
  }

  const rows = (values.ranker ?? getDistinctKeys(figures, ({ ranker }) => ranker)).map((ranker): Row => {
    const rankerFigures = figures.filter((entry) => entry.ranker === ranker);
    if (rankerFigures.length === 0) throw new UsageError(`These files have no figures for "${ranker}".`);
    return { ranker, figures: tasks.map((task) => rankerFigures.findLast((entry) => entry.task === task)) };
  });
  rows.sort((a, b) => (b.figures[0]?.mean ?? 0) - (a.figures[0]?.mean ?? 0));
  console.log(
    formatTable([["Ranker", ...tasks], ...rows.map((row) => [row.ranker, ...row.figures.map(formatEstimate)])]),
  );
  if (values.svg) await writeFile(values.svg, renderPlot(tasks, rows));
});
