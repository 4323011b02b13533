import fc from "fast-check";
import { expect, test } from "vitest";
import { selectBestAccepted } from "../../../src/engine/contacts/lookup/select-best.ts";
import { compareByAddress } from "../../../src/engine/index/graph.ts";
import { selectTopK } from "../../../src/engine/math/top-k.ts";

const person = fc.record({ address: fc.emailAddress(), score: fc.nat(4), isAccepted: fc.boolean() });
const people = fc.uniqueArray(person, { selector: ({ address }) => address, maxLength: 30 });
const getScore = (candidate) => candidate.score;

test("returns the top accepted candidates, and calls `accepts` for none with a lower rank", () => {
  const property = fc.property(people, fc.integer({ min: 1, max: 5 }), (candidates, limit) => {
    const tested = [];
    const selected = selectBestAccepted(candidates, {
      limit,
      score: getScore,
      accepts: (candidate) => tested.push(candidate) && candidate.isAccepted,
    });
    const accepted = candidates.filter(({ isAccepted }) => isAccepted);
    expect(selected).toEqual(selectTopK(accepted, limit, getScore, compareByAddress));
    const sorted = selectTopK(candidates, candidates.length, getScore, compareByAddress);
    expect(tested).toEqual(selected.length < limit ? sorted : sorted.slice(0, sorted.indexOf(selected.at(-1)) + 1));
  });
  fc.assert(property, { seed: 1, numRuns: 100 });
});
