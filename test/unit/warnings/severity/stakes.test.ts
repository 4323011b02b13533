import { expect, test } from "vitest";
import { buildDraft, INES, NOW, TOM, World } from "../fixtures.ts";

const getStakes = (body) =>
  new World().advisor.createCheckContext(buildDraft({ to: `${TOM}, ${INES}`, body }), NOW).getStakes();

test("lists a secret, a mark and an aside in that order", () => {
  const stakes = getStakes("Between you and me, this is confidential. The password is Heron42x.");
  expect(stakes.map(({ kind }) => kind)).toEqual(["password", "mark", "aside"]);
});

test("an aside has the adjacent name as its addressee", () => {
  expect(getStakes("The plan is ready.\n\nInes, between you and me, I doubt it.")).toMatchObject([
    { kind: "aside", addressee: { address: "ines@work.example" }, isExclusive: true },
  ]);
});

test.each(["See you at noon.", "We have 40 crates between you and me."])("%j has no stake", (body) => {
  expect(getStakes(body)).toEqual([]);
});
