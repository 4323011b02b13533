import { expect, test } from "vitest";
import { Advisor } from "../../../src/engine/advisor.ts";
import {
  MAX_RERANKED_MATCHES,
  ROW_FEATURE_NAMES,
  rerankMatches,
  selectRowCandidates,
} from "../../../src/engine/autocomplete/rerank.ts";
import { SHIPPED_MODELS } from "../../../src/engine/models.ts";
import { loadNetwork } from "../../../src/engine/ranker/model.ts";
import { rankPool } from "../../../src/engine/ranker/ranking.ts";
import { buildCandidatePool } from "../../../src/engine/retrieval/candidates.ts";
import { createDraft, INES, ME, NOW, ODILE, parseAddress, REED, REYES, TOM, World } from "./world.ts";

function rankMatches(world, typed, addressed = []) {
  const pool = buildCandidatePool(world.analyse({}), addressed.map(parseAddress), { typed });
  return rankPool(pool, loadNetwork(SHIPPED_MODELS.ranker));
}

function getFeatures(ranking, contact) {
  const { features } = selectRowCandidates(ranking).find(
    ({ match }) => match.correspondent.address === parseAddress(contact),
  );
  return Object.fromEntries(ROW_FEATURE_NAMES.map((name, index) => [name, features[index]]));
}

const createModel = (weights) => ({
  features: ROW_FEATURE_NAMES,
  weights: ROW_FEATURE_NAMES.map((name) => weights[name] ?? 0),
});
const getAddresses = ({ ranked }) => ranked.map(({ correspondent }) => correspondent.address);

test("the shipped weights match the feature table", () => {
  expect(SHIPPED_MODELS.rows.features).toEqual(ROW_FEATURE_NAMES);
  expect(SHIPPED_MODELS.rows.weights).toHaveLength(ROW_FEATURE_NAMES.length);
});

test("the name features compare the typed text with the display name of each message", () => {
  const world = new World()
    .send({ to: REYES, subject: "Lease", times: 3, daysAgo: 5 })
    .send({ to: '"Reyes, Dana" <dana.reyes@law.example>', subject: "Re: Lease" });
  expect(getFeatures(rankMatches(world, "da"), REYES)).toMatchObject({
    "typed.latestName": 0,
    "typed.latestEnteredName": 1,
    "typed.nameShare": 0.75,
  });
});

test("the company features use the header order of received messages", () => {
  const world = new World()
    .send({ to: REYES, subject: "Lease" })
    .send({ to: REED, subject: "Choir" })
    .receive({ from: ODILE, to: [TOM, REED, INES, REYES, ME].join(), subject: "Survey" });
  const ranking = rankMatches(world, "da", [TOM]);
  const [reed, reyes] = [getFeatures(ranking, REED), getFeatures(ranking, REYES)];
  expect(reed).toMatchObject({ "company.receivedProximity": 1, "company.receivedOverlap": 0.5 });
  expect(reed["company.receivedSuccessor"]).toBeGreaterThan(0);
  expect(reyes).toMatchObject({ "company.receivedProximity": expect.closeTo(1 / 3), "company.receivedSuccessor": 0 });
  expect(reed["company.sentProximity"]).toBe(0);
});

test("the model decides the first row, and zero weights keep the ranker's order", () => {
  const world = new World()
    .send({ to: ODILE, subject: "Permit", times: 20 })
    .send({ to: "Ada Olsen <ada@work.example>", subject: "Budget", daysAgo: 90 });
  const getFirstAddress = (weights) =>
    new Advisor(world.index, world.knowledge, { ...SHIPPED_MODELS, rows: createModel(weights) }).getAutocompleteRows(
      createDraft({ typed: "o" }),
      NOW,
    )[0][0].address;
  expect(getFirstAddress({})).toBe(parseAddress(ODILE));
  expect(getFirstAddress({ "typed.lastName": 50 })).toBe("ada@work.example");
});

test("matches after MAX_RERANKED_MATCHES, and loose matches, are not moved up", () => {
  const world = new World();
  for (const [index, letter] of [..."abcdefghijkl"].entries())
    world.send({ to: `Dana ${letter}ford <dana@${letter}ford.example>`, subject: "Plan", daysAgo: 1 + 10 * index });
  const ranking = rankMatches(world, "d");
  const model = createModel({ "recency.sameRole": -1000 });
  const [before, after] = [getAddresses(ranking), getAddresses(rerankMatches(ranking, model))];
  expect(after[0]).not.toBe(before[0]);
  expect(after.slice(MAX_RERANKED_MATCHES)).toEqual(before.slice(MAX_RERANKED_MATCHES));
  expect(after).toHaveLength(12);

  const ranked = ranking.ranked.map((match, index) => ({
    ...match,
    looseMatch: index > 0 ? { strength: 1 } : undefined,
  }));
  expect(getAddresses(rerankMatches({ ...ranking, ranked }, model))).toEqual(before);
});
