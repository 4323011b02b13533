import { combinations, linearRegression } from "simple-statistics";
import { computeAveragePrecision } from "../../evaluation/metrics.ts";
import { isThreadStart } from "../../evaluation/timeline.ts";
import { computeKendallTau, estimateMean, runPairedTTest } from "../statistics.ts";
import { formatEstimate, formatPValue, formatTable, getDistinctKeys } from "../table.ts";
import { GROUPS } from "./points.ts";
import { SLOPES, TABLE_2, TABLE_3, TABLE_4, TAUS } from "./published.ts";
import type { RankedPoint } from "./rankings.ts";

const MAIN_RANKERS = [...Object.keys(TABLE_4), "default"];

const COMPARABILITY_NOTES = `- Comparable: the model, the protocol, and the order of the systems within a table.
- Not comparable: the absolute figures. The paper pooled 252,424 mails and drew 50 users from each group. A smaller
  pool shows less of each recipient's mail, and its groups are cut from its own users. Avocado is not used.
- The paper does not define its trend's time axis or the lists behind its tau, and seems to give both for Avocado:
  compare signs and order only.
- Replies are included, as in the paper. Thunderbird addresses those by itself, so these figures overstate how useful
  any ranker is. Without --models, default may also have been trained on these mailboxes.`;

export function formatReport(points: RankedPoint[], messageCount: number): string {
  const replyCount = points.filter(({ mail }) => !isThreadStart(mail)).length;
  const userCount = getDistinctKeys(points, ({ mail }) => mail.from.address).length;
  return [
    `${messageCount} mails, ${userCount} users, ${points.length} test mails, of which ${replyCount} are replies.`,
    "Figures are MAP@10 with the 95% confidence interval; the published ones are in brackets.",
    `## Table 2: sender likelihoods and priors, graph only\n\n${formatGroupTable(points, Object.keys(TABLE_2), TABLE_2)}`,
    `## Table 3: the sweep over λ and γ, content only\n\n${formatSweepTable(points)}`,
    `## Table 4: graph, content, both, and our default ranker\n\n${formatGroupTable(points, MAIN_RANKERS, TABLE_4)}`,
    `## Paired t-tests\n\n${formatTTestTable(points)}`,
    `## Trend over time\n\n${formatTrendTable(points)}`,
    `## Kendall's tau\n\n${formatCorrelationTable(points)}`,
    `## What is comparable\n\n${COMPARABILITY_NOTES}`,
  ].join("\n\n");
}

function getAveragePrecisions(points: RankedPoint[], ranker: string): number[] {
  return points.map(({ rankings, right }) => computeAveragePrecision({ ranking: rankings[ranker]!, right }));
}

function formatCell(values: number[], published?: number): string {
  const measured = values.length > 0 ? formatEstimate(estimateMean(values)) : "none";
  return published === undefined ? measured : `${measured} (${published.toFixed(3)})`;
}

function formatGroupTable(points: RankedPoint[], rankers: string[], published: Record<string, number[]>): string {
  const sets: [string, RankedPoint[]][] = [
    ...GROUPS.map((name): [string, RankedPoint[]] => [name, points.filter(({ group }) => group === name)]),
    ["ALL", points],
    ["ALL, without replies", points.filter(({ mail }) => isThreadStart(mail))],
  ];
  const rows = sets.map(([name, subset], row) => [
    name,
    String(subset.length),
    ...rankers.map((ranker) => formatCell(getAveragePrecisions(subset, ranker), published[ranker]?.[row])),
  ]);
  return formatTable([["Users", "Mails", ...rankers], ...rows]);
}

function formatSweepTable(points: RankedPoint[]): string {
  const steps = ["0.2", "0.4", "0.6"];
  const formatVariantCell = (name: string) =>
    name in TABLE_3 ? formatCell(getAveragePrecisions(points, name), TABLE_3[name]) : "";
  const rows = steps.map((lambda) => [
    lambda,
    ...steps.map((gamma) => formatVariantCell(`graus-content-${lambda}-${gamma}`)),
  ]);
  return formatTable([["λ ↓ γ →", ...steps], ...rows]);
}

function formatTTestTable(points: RankedPoint[]): string {
  const rows = MAIN_RANKERS.filter((ranker) => ranker !== "graus").map((ranker) => {
    const difference = runPairedTTest(getAveragePrecisions(points, ranker), getAveragePrecisions(points, "graus"));
    return [ranker, formatEstimate(difference), formatPValue(difference.p)];
  });
  return formatTable([["Ranker", "Minus graus", "p"], ...rows]);
}

function computeSlope(values: number[]): number {
  return linearRegression(values.map((value, index) => [index, value])).m;
}

function formatTrendTable(points: RankedPoint[]): string {
  const rows = MAIN_RANKERS.map((ranker) => {
    const values = getAveragePrecisions(points, ranker);
    const getThird = (part: number) => values.slice((values.length * part) / 3, (values.length * (part + 1)) / 3);
    const slopes = [computeSlope(values), SLOPES[ranker]].map((value) => value?.toExponential(2) ?? "");
    return [ranker, ...[0, 1, 2].map((part) => formatCell(getThird(part))), ...slopes];
  });
  return formatTable([["Ranker", "First third", "Second", "Last", "Slope per test mail", "Published"], ...rows]);
}

function formatCorrelationTable(points: RankedPoint[]): string {
  const rows = combinations(MAIN_RANKERS, 2).map((pair) => {
    const taus = points.flatMap(({ rankings }) => computeKendallTau(rankings[pair[0]!]!, rankings[pair[1]!]!) ?? []);
    const name = pair.join(", ");
    return [
      name,
      String(taus.length),
      formatCell(taus, TAUS[name]),
      taus.length > 1 ? computeSlope(taus).toExponential(2) : "",
    ];
  });
  return formatTable([["Rankers", "Mails", "Mean tau", "Slope per test mail"], ...rows]);
}
