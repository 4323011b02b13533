import { expect, test } from "vitest";
import { RANKERS } from "../../../src/lab/rankers.ts";
import { ANN, BOB, CY, createTextDraft, ME, trainRanker } from "../evaluation/fixtures.ts";

// Four mails of nine words in all: rock 4, permit 2, song 3.
//
//          with me                      all their mail                 from me   received   received with me
//   Ann    rock 3, permit 2      (5)    rock 4, permit 2, song 1 (7)   2         3          1
//   Bob    rock 1, permit 1,            the same                 (4)   1         1          0
//          song 2                (4)
//   Cy     rock 1, song 1        (2)    the same                 (2)   0         0          0
//
// I received two mails: one from Bob and one from Cy.
const MESSAGES = [
  { to: ANN, body: "rock rock permit" },
  { to: [ANN, BOB], body: "rock permit" },
  { from: BOB, to: ME, body: "song song" },
  { from: CY, to: [ME, ANN], body: "rock song" },
];
const DRAFT = createTextDraft("song rock rock unheard");

const interpolate = (pair, recipient, collection) => 0.6 * pair + 0.2 * recipient + 0.2 * collection;
const TEXT_LIKELIHOODS = {
  [ANN]: interpolate(0, 1 / 7, 3 / 9) * interpolate(3 / 5, 4 / 7, 4 / 9) ** 2,
  [BOB]: interpolate(2 / 4, 2 / 4, 3 / 9) * interpolate(1 / 4, 1 / 4, 4 / 9) ** 2,
  [CY]: interpolate(1 / 2, 1 / 2, 3 / 9) * interpolate(1 / 2, 1 / 2, 4 / 9) ** 2,
};

async function expectScores(name, expected, messages = MESSAGES, draft = DRAFT) {
  const scores = (await trainRanker(RANKERS[name]([ME]), messages)).computeScores(draft);
  expect([...scores.keys()].sort()).toEqual(Object.keys(expected).sort());
  for (const [address, score] of scores) expect(Math.exp(score)).toBeCloseTo(expected[address], 6);
}

test("the final model multiplies equations 3 and 4 and the received prior", async () => {
  await expectScores("graus", {
    [ANN]: TEXT_LIKELIHOODS[ANN] * (2 / 3) * (3 / 4),
    [BOB]: TEXT_LIKELIHOODS[BOB] * (1 / 1) * (1 / 4),
  });
});

test("the content-only and graph-only variants each use one factor", async () => {
  await expectScores("graus-content", TEXT_LIKELIHOODS);
  await expectScores("graus-graph", { [ANN]: (2 / 3) * (3 / 4), [BOB]: 1 / 4 });
});

test("the sweep changes the smoothing", async () => {
  const getSongLikelihood = (pair, recipient) => 0.2 * pair + 0.6 * recipient + 0.2 * (3 / 9);
  const expected = {
    [ANN]: getSongLikelihood(0, 1 / 7),
    [BOB]: getSongLikelihood(1 / 2, 1 / 2),
    [CY]: getSongLikelihood(1 / 2, 1 / 2),
  };
  await expectScores("graus-content-0.2-0.6", expected, MESSAGES, createTextDraft("song"));
});

test("co-occurrence follows equation 5", async () => {
  await expectScores("graus-graph-co", { [ANN]: (1 / (3 + 2)) * (3 / 4) });
});

test("PageRank uses edge weights", async () => {
  // Ann and Bob have no outgoing edges, so all vertices share a base rank b, and they add 2/3 and 1/3 of 0.85 b.
  const base = 1 / 3.85;
  const expected = { [ANN]: base * (1 + (0.85 * 2) / 3), [BOB]: base * (1 + 0.85 / 3) };
  await expectScores("graus-graph-pagerank", expected, [{ to: ANN }, { to: ANN }, { to: BOB }]);
});

test("with decay, a message that is 60 days older has half the weight", async () => {
  const messages = [
    { to: ANN, body: "rock", date: Date.UTC(2020, 0, 1) },
    { to: BOB, body: "song", date: Date.UTC(2020, 2, 1) },
  ];
  const expected = { [ANN]: interpolate(1, 1, 1 / 3) * (1 / 3), [BOB]: interpolate(0, 0, 1 / 3) * (2 / 3) };
  await expectScores("graus-decay", expected, messages, createTextDraft("rock"));
});
