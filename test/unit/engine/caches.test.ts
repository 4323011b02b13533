// A long-lived advisor must answer as a new one does, whatever it has cached.
import fc from "fast-check";
import { describe, expect, test, vi } from "vitest";
import { Advisor } from "../../../src/engine/advisor.ts";
import { CANDIDATE_FEATURES } from "../../../src/engine/features/candidate.ts";
import { extractFeatures } from "../../../src/engine/features/extract.ts";
import { MESSAGE_FEATURES } from "../../../src/engine/features/message.ts";
import { getProfile } from "../../../src/engine/features/profile.ts";
import { buildFeatureMatrix } from "../../../src/engine/features/table.ts";
import { createMatrix } from "../../../src/engine/math/layers.ts";
import { ProductCache } from "../../../src/engine/math/product-cache.ts";
import { buildCandidatePool } from "../../../src/engine/retrieval/candidates.ts";
import { createIndexCache } from "../../../src/engine/retrieval/index-cache.ts";
import { foldText } from "../../../src/engine/text/tokenizer.ts";
import { PhraseSet } from "../../../src/engine/warnings/phrases.ts";
import { examineRecipients } from "../../../src/engine/warnings/slip/examination.ts";
import {
  BUDGET,
  CHOIR,
  createDraft,
  createOfficeWorld,
  INES,
  LEASE,
  NOW,
  ODILE,
  PERMIT,
  parseAddress,
  REED,
  REYES,
  TOM,
} from "./world.ts";

const DAHL = "Dana Dahl <dana.dahl@law.example>";

describe("createIndexCache", () => {
  test("keeps a value until the key, the index version or the directory changes", () => {
    const world = createOfficeWorld();
    const getCached = createIndexCache(4);
    const compute = vi.fn(() => ({}));
    const scope = { index: world.index, directory: world.directory };
    expect(getCached(scope, "a", compute)).toBe(getCached(scope, "a", compute));
    expect(compute).toHaveBeenCalledTimes(1);
    getCached(scope, "b", compute);
    expect(compute).toHaveBeenCalledTimes(2);
    getCached({ ...scope, directory: world.directory }, "a", compute);
    expect(compute).toHaveBeenCalledTimes(3);
    world.send({ ...LEASE, to: DAHL });
    getCached(scope, "a", compute);
    expect(compute).toHaveBeenCalledTimes(4);
  });
});

test("ProductCache reuses a product only for equal inputs of the included rows", () => {
  const cache = new ProductCache(
    createMatrix([1, 2, 10, 20], 2, (index) => index === 1),
    2,
  );
  const product = cache.getProduct(Float32Array.of(5, 1), 0, "key");
  expect([...product]).toEqual([10, 20]);
  expect(cache.getProduct(Float32Array.of(0, 0, 7, 1), 1, "key")).toBe(product);
  expect([...cache.getProduct(Float32Array.of(5, 2), 0, "key")]).toEqual([20, 40]);
});

test("feature rows that are shared between pools equal those computed for each pool", () => {
  const analysis = createOfficeWorld().analyse(LEASE);
  const cases = [[[]], [[TOM]], [[REYES, INES]], [[], "od"], [[], "in"], [[ODILE], "da"], [[]]];
  for (const [addressed, typed] of cases) {
    const pool = buildCandidatePool(analysis, addressed.map(parseAddress), { typed });
    const profiles = pool.candidates.map((candidate) => getProfile(analysis, candidate));
    const { messages, candidates } = extractFeatures(pool);
    expect(messages).toEqual(buildFeatureMatrix(MESSAGE_FEATURES, pool.messages, pool));
    expect(candidates).toEqual(buildFeatureMatrix(CANDIDATE_FEATURES, profiles, pool));
  }
});

test("a name lookup reflects a change of the index", () => {
  const world = createOfficeWorld();
  const { directory } = world;
  const countMatches = () =>
    [directory.findByWord("dana"), directory.findByGreetingName("dana", false)].map((matches) => new Set(matches).size);
  expect(countMatches()).toEqual([2, 2]);
  world.send({ ...LEASE, to: DAHL });
  directory.refresh();
  expect(countMatches()).toEqual([3, 3]);
});

test("advice, warnings and slip features do not depend on earlier drafts or index versions", () => {
  const topic = fc.constantFrom(LEASE, CHOIR, PERMIT, BUDGET);
  const people = fc.subarray([REED, REYES, DAHL, TOM, ODILE], { minLength: 1, maxLength: 2 });
  const step = fc.record({ topic, people, action: fc.constantFrom("edit", "edit", "send", "receive") });
  const property = fc.property(fc.array(step, { minLength: 4, maxLength: 8 }), (steps) => {
    const world = createOfficeWorld();
    const advisor = world.advisor;
    for (const { topic, people, action } of steps) {
      if (action === "send") world.send({ ...topic, to: people.join(", "), times: 2 });
      if (action === "receive") world.receive({ ...topic, from: people[0] });
      const draft = createDraft({ ...topic, addressed: people });
      const getAnswers = (source) => [
        source.advise(draft, NOW),
        source.check(draft, NOW),
        examineRecipients(source.createCheckContext(draft, NOW)).map(({ features }) => features),
      ];
      expect(getAnswers(advisor)).toEqual(getAnswers(new Advisor(world.index, world.knowledge)));
    }
  });
  fc.assert(property, { seed: 1, numRuns: 20 });
});

test("phrase sets search the text that they are given, after another was normalised", () => {
  const phrases = new PhraseSet(["top secret"]);
  expect(["Top-Secret!", "top hat", "Top-Secret!"].map((text) => phrases.isFoundIn(text))).toEqual([true, false, true]);
});

test("the fast path of foldText agrees with full folding for every BMP character", () => {
  const characters = Array.from({ length: 0x10000 }, (_, code) => String.fromCharCode(code));
  // A no-break space forces the full path, and folds to a space.
  expect(characters.filter((character) => `${foldText(character)} ` !== foldText(`${character}\u00a0`))).toEqual([]);
});
