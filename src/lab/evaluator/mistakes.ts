// Formats the tables of detection rates for injected and real mistakes, and of false positive rates.
import { mean } from "es-toolkit";
import type { Task } from "../../evaluation/tasks.ts";
import { formatTable } from "../table.ts";
import type { Figure } from "./summary.ts";

const KINDS: [string, Task][] = [
  ["lookalike", "stray"],
  ["greeted", "greeted"],
  ["outsider", "outsider"],
  ["domain", "domain"],
  ["identity", "identity"],
];
const RESEND_ROWS: Partial<Record<Task, string>> = { resend: "All", resendKnown: "Second address known" };
const FALSE_POSITIVE_ROWS = { "Fresh mail as sent": "fresh mail", "Replies as sent": "replies" };

function formatPercent(share: number | undefined, digits: number): string {
  return share === undefined ? "" : `${(100 * share).toFixed(digits)}%`;
}

/** Returns "" if the first ranker has no warning figures. The mean row requires all five KINDS. */
export function formatMistakesTable(figures: Figure[]): string {
  const findFigure = (task: Task, measure: string): Figure | undefined =>
    figures.find((entry) => entry.ranker === figures[0]!.ranker && entry.task === task && entry.measure === measure);
  const formatRow = (name: string, [warned, stopped]: (Figure | undefined)[], digits: number): string[][] =>
    warned
      ? [[name, String(warned.queries), formatPercent(warned.mean, digits), formatPercent(stopped?.mean, digits)]]
      : [];
  const kinds = KINDS.map(([, task]) => [findFigure(task, "warned"), findFigure(task, "stopped")]);
  const means = [0, 1].map((column) => formatPercent(mean(kinds.map((pair) => pair[column]?.mean ?? Number.NaN)), 1));
  const rows = [
    ...KINDS.flatMap(([name], index) => formatRow(name, kinds[index]!, 1)),
    ...(kinds.every(([warned]) => warned) ? [["Mean", "", ...means]] : []),
    ...Object.entries(FALSE_POSITIVE_ROWS).flatMap(([name, subset]) =>
      formatRow(name, [findFigure("unchanged", `warned, ${subset}`), findFigure("unchanged", `stopped, ${subset}`)], 2),
    ),
  ];
  return rows.length > 0 ? formatTable([["Mistake", "Queries", "Warned", "Stopped"], ...rows]) : "";
}

/** Returns "" if the first ranker has no figures for resends. */
export function formatResendsTable(figures: Figure[]): string {
  const rows = figures
    .filter(({ ranker, task }) => ranker === figures[0]!.ranker && task in RESEND_ROWS)
    .map(({ task, queries, mean: share }) => [
      RESEND_ROWS[task]!,
      String(queries),
      String(Math.round(share * queries)),
      formatPercent(share, 0),
    ]);
  return rows.length > 0 ? formatTable([["Resends", "Queries", "Replacement offered", "Share"], ...rows]) : "";
}
