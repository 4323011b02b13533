import { FIRST_ROW_PREFIX_LENGTHS } from "../../evaluation/keystrokes.ts";
import {
  computeAveragePrecision,
  computeReciprocalRank,
  createFirstRowMetric,
  createHitAtK,
  getKeystrokeCount,
  type Metric,
  scoreNonEmpty,
  scoreReplacementOffered,
  scoreWarned,
} from "../../evaluation/metrics.ts";
import type { Answer } from "../../evaluation/replay.ts";
import { RANKING_TASKS, TASKS, type Task, TRUST_TASKS } from "../../evaluation/tasks.ts";
import { type Difference, type Estimate, estimateMean, runPairedTTest } from "../statistics.ts";
import { getDistinctKeys } from "../table.ts";

interface Measure {
  name: string;
  metric: Metric;
  /** Filter: true selects only non-replies, false only replies, undefined all messages. */
  fresh?: boolean;
}

const MRR: Measure = { name: "MRR", metric: computeReciprocalRank };
const RANKING: Measure[] = [
  { name: "MAP@10", metric: computeAveragePrecision },
  MRR,
  { name: "hit@1", metric: createHitAtK(1) },
  { name: "hit@3", metric: createHitAtK(3) },
];
const MISTAKE: Measure[] = [
  { name: "warned", metric: scoreWarned },
  { name: "stopped", metric: createHitAtK(Infinity) },
];
const RESEND: Measure[] = [{ name: "replacement offered", metric: scoreReplacementOffered }];
const FIRST_ROW: Measure[] = FIRST_ROW_PREFIX_LENGTHS.map((prefixLength) => ({
  name: `first row right after ${prefixLength} ${prefixLength === 1 ? "letter" : "letters"}`,
  metric: createFirstRowMetric(prefixLength),
}));

/** The measures of each task. The first is used for the paired t-test between rankers. */
export const MEASURES: Record<Task, Measure[]> = {
  compose: RANKING,
  early: RANKING,
  complete: RANKING,
  forgotten: [{ name: "among the chips", metric: createHitAtK(3) }],
  settled: [
    { name: "any chip", metric: scoreNonEmpty },
    { name: "any chip, fresh mail", metric: scoreNonEmpty, fresh: true },
  ],
  stray: [{ name: "caught", metric: createHitAtK(1) }, ...MISTAKE],
  unchanged: [
    { name: "stopped", metric: scoreNonEmpty },
    { name: "stopped, fresh mail", metric: scoreNonEmpty, fresh: true },
    { name: "stopped, replies", metric: scoreNonEmpty, fresh: false },
    { name: "warned, fresh mail", metric: scoreWarned, fresh: true },
    { name: "warned, replies", metric: scoreWarned, fresh: false },
  ],
  greeted: MISTAKE,
  outsider: MISTAKE,
  domain: MISTAKE,
  identity: MISTAKE,
  resend: RESEND,
  resendKnown: RESEND,
  keys: [{ name: "presses for a recipient, empty draft", metric: getKeystrokeCount }, ...FIRST_ROW],
  keysTextFirst: [{ name: "presses for a recipient, text first", metric: getKeystrokeCount }, ...FIRST_ROW],
  mention1: [MRR],
  mention2: [MRR],
  mention3: [MRR],
  field: [{ name: "To or Cc right", metric: createHitAtK(1) }],
};

export interface Figure extends Estimate {
  ranker: string;
  task: Task;
  measure: string;
}

export interface Comparison extends Difference {
  ranker: string;
  against: string;
  task: Task;
  measure: string;
}

/** The output schema of `--json`. */
export interface Summary {
  overall: Figure[];
  mailboxes: Record<string, Figure[]>;
  comparisons: Comparison[];
}

export function summariseAnswers(answers: Map<string, Answer[]>): Summary {
  const computeFilteredFigures = (predicate: (answer: Answer) => boolean): Figure[] =>
    [...answers].flatMap(([ranker, rankerAnswers]) => computeFigures(ranker, rankerAnswers.filter(predicate)));
  const names = getDistinctKeys([...answers.values()].flat(), ({ mailbox }) => mailbox);
  return {
    overall: computeFilteredFigures(() => true),
    mailboxes: Object.fromEntries(
      names.map((name) => [name, computeFilteredFigures(({ mailbox }) => mailbox === name)]),
    ),
    comparisons: compareRankers(answers),
  };
}

const RUN_TASKS: Task[] = [...RANKING_TASKS, ...TRUST_TASKS];

export function formatRunFile(answers: Answer[]): string {
  return answers
    .filter(({ task }) => RUN_TASKS.includes(task))
    .map(({ mailbox, task, id, ranking }) => `${JSON.stringify({ mailbox, task, id: `<${id}>`, ranking })}\n`)
    .join("");
}

function computeFigures(ranker: string, answers: Answer[]): Figure[] {
  return TASKS.flatMap((task) =>
    MEASURES[task].flatMap((measure) => {
      const values = computeScores(answers, task, measure);
      return values.length > 0 ? [{ ranker, task, measure: measure.name, ...estimateMean(values) }] : [];
    }),
  );
}

function compareRankers(answers: Map<string, Answer[]>): Comparison[] {
  const [first, ...others] = answers;
  const [ranker, firstAnswers] = first!;
  return others.flatMap(([against, otherAnswers]) =>
    TASKS.flatMap((task) => {
      const measure = MEASURES[task][0]!;
      const [a, b] = [computeScores(firstAnswers, task, measure), computeScores(otherAnswers, task, measure)];
      return a.length > 0 && b.length > 0
        ? [{ ranker, against, task, measure: measure.name, ...runPairedTTest(a, b) }]
        : [];
    }),
  );
}

function computeScores(answers: Answer[], task: Task, { metric, fresh }: Measure): number[] {
  return answers.filter((answer) => answer.task === task && answer.fresh === (fresh ?? answer.fresh)).map(metric);
}
