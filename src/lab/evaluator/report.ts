import { MISTAKE_TASKS, RANKING_TASKS, RESEND_TASKS, TASKS, type Task } from "../../evaluation/tasks.ts";
import { formatEstimate, formatPValue, formatTable, getDistinctKeys } from "../table.ts";
import { formatMistakesTable, formatResendsTable } from "./mistakes.ts";
import { type Comparison, type Figure, MEASURES, type Summary } from "./summary.ts";

/** Per-mailbox tables come first, so that the overall results remain visible in the terminal. */
export function formatReport({ overall, mailboxes, comparisons }: Summary): string {
  const tasks = TASKS.filter((task) => overall.some((entry) => entry.task === task));
  const rankers = getDistinctKeys(overall, ({ ranker }) => ranker);
  const rankingTasks = tasks.filter((task) => (RANKING_TASKS as readonly Task[]).includes(task));
  const otherTasks = tasks.filter((task) => ![...rankingTasks, ...MISTAKE_TASKS, ...RESEND_TASKS].includes(task));
  const mistakes = formatMistakesTable(overall);
  const resends = formatResendsTable(overall);
  const hasMultipleMailboxes = Object.keys(mailboxes).length > 1;
  return [
    ...(hasMultipleMailboxes
      ? rankingTasks.map((task) => `## ${task}, by mailbox\n\n${formatRankingByMailbox(mailboxes, task)}`)
      : []),
    hasMultipleMailboxes &&
      otherTasks.length > 0 &&
      `## ${rankers[0]}, by mailbox\n\n${formatOtherTasksByMailbox(mailboxes, otherTasks, rankers[0]!)}`,
    rankingTasks.length > 0 && `## Ranking\n\n${formatRankingTable(overall, rankingTasks)}`,
    otherTasks.length > 0 &&
      `## Chips, send check, keys, mentions and fields\n\n${formatOtherTasksTable(overall, otherTasks)}`,
    mistakes && `## Mistakes\n\n${mistakes}`,
    resends && `## Resends\n\n${resends}`,
    comparisons.length > 0 && `## Paired t-tests\n\n${formatComparisonTable(comparisons)}`,
    "± is the 95% confidence interval over queries. frequency is Thunderbird's own order, and always says To.",
  ]
    .filter(Boolean)
    .join("\n\n");
}

/** Returns one row per ranker with results for `task`: its name, the query count and the four measures. */
function formatRankingRows(figures: Figure[], task: Task): string[][] {
  const taskFigures = figures.filter((entry) => entry.task === task);
  return getDistinctKeys(taskFigures, ({ ranker }) => ranker).map((ranker) => {
    const matches = taskFigures.filter((entry) => entry.ranker === ranker);
    return [ranker, String(matches[0]!.queries), ...matches.map(formatEstimate)];
  });
}

const RANKING_HEADER = ["Ranker", "Queries", ...MEASURES.compose.map(({ name }) => name)];

function formatRankingTable(figures: Figure[], tasks: Task[]): string {
  const rows = tasks.flatMap((task) => formatRankingRows(figures, task).map((row) => [task, ...row]));
  return formatTable([["Task", ...RANKING_HEADER], ...rows]);
}

function formatRankingByMailbox(mailboxes: Summary["mailboxes"], task: Task): string {
  const rows = Object.entries(mailboxes).flatMap(([name, figures]) =>
    formatRankingRows(figures, task).map((row) => [name, ...row]),
  );
  return formatTable([["Mailbox", ...RANKING_HEADER], ...rows]);
}

function formatOtherTasksByMailbox(mailboxes: Summary["mailboxes"], tasks: Task[], ranker: string): string {
  const rows = Object.entries(mailboxes).map(([name, figures]) => [
    name,
    ...tasks.map(
      (task) => figures.find((entry) => entry.task === task && entry.ranker === ranker)?.mean.toFixed(3) ?? "",
    ),
  ]);
  return formatTable([["Mailbox", ...tasks], ...rows]);
}

function formatOtherTasksTable(figures: Figure[], tasks: Task[]): string {
  const shown = figures.filter(({ task }) => tasks.includes(task));
  const rankers = getDistinctKeys(shown, ({ ranker }) => ranker);
  const rows = tasks.flatMap((task) =>
    MEASURES[task].map(({ name }) => {
      const matches = shown.filter((entry) => entry.task === task && entry.measure === name);
      const cells = rankers.map((ranker) => formatEstimate(matches.find((entry) => entry.ranker === ranker)));
      return [task, name, String(matches[0]?.queries ?? 0), ...cells];
    }),
  );
  return formatTable([["Task", "Measure", "Queries", ...rankers], ...rows]);
}

function formatComparisonTable(comparisons: Comparison[]): string {
  const rows = comparisons.map((entry) => [
    entry.task,
    entry.measure,
    entry.against,
    formatEstimate(entry),
    formatPValue(entry.p),
  ]);
  return formatTable([["Task", "Measure", "Against", `${comparisons[0]!.ranker} minus it`, "p"], ...rows]);
}
