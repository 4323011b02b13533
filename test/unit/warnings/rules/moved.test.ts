import { expect, test } from "vitest";
import { addCard, addExchange, ODILE, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("moved");
const CURRENT = "Odile Marchand <odile@granite.example>";

function createWorld() {
  const world = addExchange(new World(), ODILE, { times: 6, every: 10, daysAgo: 400 });
  addExchange(world, CURRENT, { times: 6, every: 10 });
  return addCard(world, ODILE, { addresses: ["odile@quarry.example", "odile@granite.example"] });
}

test("offers the current address for a former one", () => {
  expect(runRule(createWorld(), { to: ODILE })).toMatchObject([
    { stops: false, remedies: expect.arrayContaining([expect.objectContaining({ kind: "replace" })]) },
  ]);
});

test.each([{ to: CURRENT }, { to: ODILE, cc: CURRENT }, { to: ODILE, prefilled: ["odile@quarry.example"] }])(
  "ignores %j",
  (draft) => expect(getSeverity(createWorld(), draft)).toBe("none"),
);
