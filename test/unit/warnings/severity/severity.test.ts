import fc from "fast-check";
import { expect, test } from "vitest";
import type { Concern, Likelihood } from "../../../../src/engine/warnings/rule.ts";
import { assessFinding } from "../../../../src/engine/warnings/severity/severity.ts";
import { buildDraft, createOfficeWorld, createReply, NOW, ODILE, toContact } from "../fixtures.ts";

const ABOUT = "wren@mill.example";
const LIKELIHOODS: Likelihood[] = ["possible", "likely", "certain"];
const CONCERNS: Concern[] = ["address", "ownership", "person", "content", "sender", "fact"];
const SECRET = "The password is Heron42x.";
const world = createOfficeWorld();
const introduction = createReply(world, { from: ODILE, cc: ABOUT });
const { advisor } = world;

function getSeverity(likelihood, concern, draft) {
  const context = advisor.createCheckContext(buildDraft({ to: `Wren Oakes <${ABOUT}>`, ...draft }), NOW);
  const finding = { about: ABOUT, likelihood, message: "", facts: [], remedies: [], alternative: toContact(ODILE) };
  return assessFinding(finding, concern, context).severity;
}

function assertForFindings(bodies: string[], predicate) {
  const findings = [fc.constantFrom(...LIKELIHOODS), fc.constantFrom(...CONCERNS), fc.constantFrom(...bodies)] as const;
  fc.assert(fc.property(...findings, predicate), { seed: 1, numRuns: 40 });
}

test.each([
  ["address", "See you.", [0, 1, 2]],
  ["address", SECRET, [1, 2, 2]],
  ["fact", SECRET, [0, 1, 2]],
  ["address", "Hi Wren,\nsee you.", [0, 0, 0]],
  ["person", "Hi Wren,\nsee you.", [0, 0, 1]],
])("concern %s with the body %j has the severities %j", (concern, body, expected) => {
  expect(LIKELIHOODS.map((likelihood) => Math.max(0, getSeverity(likelihood, concern, { body })))).toEqual(expected);
});

test.each(LIKELIHOODS)("a %s finding names a card number that the recipient has not seen", (likelihood) => {
  const context = advisor.createCheckContext(buildDraft({ to: ABOUT, body: "Card 4111 1111 1111 1111" }), NOW);
  const finding = { about: ABOUT, likelihood, message: "", facts: [], remedies: [] };
  expect(assessFinding(finding, "person", context).stakeMessage).toBe("warningStakeCardNumber");
});

test("a stake never lowers a severity", () => {
  assertForFindings([SECRET, "This is confidential.", "Card 4111 1111 1111 1111"], (likelihood, concern, body) => {
    expect(getSeverity(likelihood, concern, { body })).toBeGreaterThanOrEqual(getSeverity(likelihood, concern, {}));
  });
});

test("support never raises a severity", () => {
  assertForFindings(["Hi Wren,\nsee you.", "I am writing to your new address."], (likelihood, concern, body) => {
    expect(getSeverity(likelihood, concern, { body })).toBeLessThanOrEqual(getSeverity(likelihood, concern, {}));
  });
});

test.each([
  ["See you.", 1],
  [SECRET, 2],
])("forgeable evidence with the body %j gives severity %i", (body, expected) => {
  expect(getSeverity("certain", "ownership", { body, answers: introduction.answers })).toBe(expected);
});
