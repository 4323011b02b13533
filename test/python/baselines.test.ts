import { expect, onTestFinished, test } from "vitest";
import { computeAveragePrecision, computeMeanScore } from "../../src/evaluation/metrics.ts";
import { replayMailbox } from "../../src/evaluation/replay.ts";
import { RANKERS } from "../../src/lab/rankers.ts";
import { ANN, assignDailyDates, createMailbox, createTopicMessages, ME } from "../unit/evaluation/fixtures.ts";

const RANKER_NAMES = [
  "linagora-svm",
  "linagora-svm-book",
  "linagora-word2vec-logistic",
  "linagora-word2vec-tree",
  "five-signals",
];

async function replayWithRanker(name, messages) {
  const ranker = RANKERS[name]([ME]);
  onTestFinished(() => ranker.close());
  return replayMailbox(await createMailbox(assignDailyDates(messages)), ranker, { tasks: ["compose"] });
}

test.each(RANKER_NAMES)("%s learns the recipients of each topic", { timeout: 120_000 }, async (name) => {
  expect(
    computeMeanScore(await replayWithRanker(name, createTopicMessages(60)), computeAveragePrecision),
  ).toBeGreaterThan(0.9);
});

test.each(RANKER_NAMES)(
  "%s handles a single recipient and empty text, and does not leak future messages",
  { timeout: 120_000 },
  async (name) => {
    const answers = await replayWithRanker(name, [...Array(20).fill({ to: ANN }), { to: "new@example.org" }]);
    expect(answers.map(({ ranking }) => ranking)).toEqual([[ANN]]);
  },
);
