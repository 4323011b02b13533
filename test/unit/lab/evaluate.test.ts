import { readFileSync } from "node:fs";
import { join } from "node:path";
import { expect, test, vi } from "vitest";
import { SHIPPED_MODELS } from "../../../src/engine/models.ts";
import { buildMbox } from "../../../src/harness/mbox.ts";
import { runJob } from "../../../src/lab/evaluator/job.ts";
import { readOptions } from "../../../src/lab/evaluator/options.ts";
import { assignDailyDates, createTopicMessages } from "../evaluation/fixtures.ts";
import { createTempDirectory, runLabCommand } from "./cli-helpers.ts";

vi.setConfig({ testTimeout: 120_000 });

function createTwoMailboxes(extraFiles = {}) {
  const directory = createTempDirectory({
    "a/Sent": buildMbox(assignDailyDates(createTopicMessages(26))),
    "b/Sent": buildMbox(assignDailyDates(createTopicMessages(23))),
    ...extraFiles,
  });
  return (name) => join(directory, name);
}

test("evaluates mailboxes in worker processes, and its JSON output can be plotted", async () => {
  const getPath = createTwoMailboxes();
  const args = [getPath("a"), getPath("b"), "--jobs", "2", "--run", getPath("run"), "--json", getPath("json")];
  const { status, stdout } = await runLabCommand("evaluate.ts", args);
  expect(status).toBe(0);
  expect(stdout).toMatch(/\| b +\| frequency +\| 3 +\|/);

  const lines = readFileSync(getPath("run"), "utf8").trim().split("\n").map(JSON.parse);
  const counts = {};
  for (const { task } of lines) counts[task] = (counts[task] ?? 0) + 1;
  expect(counts).toEqual({ compose: 9, early: 9, complete: 3, forgotten: 3, settled: 9, stray: 3, unchanged: 9 });
  expect(lines).toContainEqual({ mailbox: "a", task: "compose", id: "<m20>", ranking: expect.any(Array) });

  const { overall, comparisons } = JSON.parse(readFileSync(getPath("json"), "utf8"));
  const findMapFigure = (name) =>
    overall.find((figure) => figure.ranker === name && figure.task === "compose" && figure.measure === "MAP@10");
  expect(findMapFigure("default").mean).toBeGreaterThan(findMapFigure("frequency").mean);
  expect(comparisons[0]).toMatchObject({ ranker: "default", against: "frequency", task: "compose", queries: 9 });
  expect(comparisons[0].mean).toBeCloseTo(findMapFigure("default").mean - findMapFigure("frequency").mean);

  const compared = await runLabCommand("compare.ts", [getPath("json"), "--svg", getPath("svg")]);
  expect(compared.stdout).toContain(`| default   | ${findMapFigure("default").mean.toFixed(3)}`);
  expect(readFileSync(getPath("svg"), "utf8").match(/class="bar"/g)).toHaveLength(6);
});

test("a usage error in a worker exits with status 1 and no stack trace", async () => {
  const getPath = createTwoMailboxes({ "b/Sent": "shopping list" });
  const { status, stderr } = await runLabCommand("evaluate.ts", [getPath("a"), getPath("b"), "--jobs", "2"]);
  expect(status).toBe(1);
  expect(stderr).toContain("is not an mbox file");
  expect(stderr).not.toContain("    at ");
});

test("a missing Python interpreter is reported with setup instructions", async () => {
  const getPath = createTwoMailboxes();
  const env = { ADDRESSEE_PYTHON: getPath("no-python") };
  const { status, stderr } = await runLabCommand("evaluate.ts", [getPath("a"), "--ranker", "linagora-svm"], env);
  expect([status, stderr]).toEqual([1, expect.stringContaining("environment.yml")]);
});

test("--models scores each mailbox with its own model", async () => {
  const { ranker } = SHIPPED_MODELS;
  const serializeModelsWithBias = (bias) =>
    JSON.stringify({ ...SHIPPED_MODELS, ranker: { ...ranker, weights: { ...ranker.weights, outBias: [bias, 0] } } });
  const getPath = createTwoMailboxes({
    "models/a.json": serializeModelsWithBias(99),
    "models/b.json": serializeModelsWithBias(-99),
  });
  const { jobs } = await readOptions([getPath("a"), getPath("b"), "--models", getPath("models"), "--tasks", "settled"]);
  const hasChips = async (job) => (await runJob(job, () => {}))[0].some(({ ranking }) => ranking.length > 0);
  expect([await hasChips(jobs[0]), await hasChips(jobs[1])]).toEqual([true, false]);
});

test.each([
  [() => ["--ranker", "magic"], 'There is no ranker "magic"'],
  [() => ["--tasks", "compose,guess"], 'There is no task "guess"'],
  [() => ["--jobs", "0"], "--jobs takes a whole number"],
  [(getPath) => [getPath("a")], "Two mailboxes are named a"],
  [(getPath) => ["--models", getPath("b")], "No usable model for a"],
  [(getPath) => ["--models", getPath("stale")], "No usable model for a"],
  [(getPath) => ["--run", getPath("nowhere/run")], "no such file or directory"],
])("invalid options are rejected before the replay: %#", async (getArgs, expectedMessage) => {
  const getPath = createTwoMailboxes({ "stale/a.json": "{}" });
  await expect(readOptions([getPath("a"), ...getArgs(getPath)])).rejects.toThrow(expectedMessage);
});
