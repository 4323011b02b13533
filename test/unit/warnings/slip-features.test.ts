import { expect, test } from "vitest";
import { scaleLogarithmically } from "../../../src/engine/features/table.ts";
import { SLIP_FEATURE_NAMES } from "../../../src/engine/warnings/model.ts";
import { examineRecipients } from "../../../src/engine/warnings/slip/examination.ts";
import {
  buildDraft,
  createTeamWorld,
  INES,
  LEASE,
  ME,
  NOW,
  ODILE,
  PAUL,
  PERMIT,
  REED,
  REYES,
  TOM,
} from "./fixtures.ts";

const world = createTeamWorld();
const createQuote = (from, to) =>
  `See below.\n\n-----Original Message-----\nFrom: ${from}\nSent: Monday, May 4, 2026 9:00 AM\nTo: ${to}\nSubject: Plans\n\nAny news?`;

/** Returns the features of the draft's first checked recipient, by name with and without the group. */
function getFeatures(draft, history = world) {
  const [{ features }] = examineRecipients(history.advisor.createCheckContext(buildDraft(draft), NOW));
  return Object.fromEntries(
    SLIP_FEATURE_NAMES.flatMap((name, index) => [name, name.split(".")[1]].map((key) => [key, features[index]])),
  );
}

test("the wrong and the right namesake have mirrored scores", () => {
  const [wrong, right] = [REED, REYES].map((to) => getFeatures({ to, body: "lease contract" }));
  expect(wrong.suspect).toBeGreaterThan(0);
  expect(wrong.suspect).toBeLessThan(right.suspect);
  expect(right.suspect).toBeLessThan(1);
  for (const name of ["bestOther", "lookAlikes", "sameStart", "otherPeople"]) {
    expect(wrong[name]).toBeCloseTo(right.suspect);
    expect(right[name]).toBeCloseTo(wrong.suspect, 1);
  }
  expect(wrong.lead).toBeCloseTo(2 * (right.suspect - wrong.suspect));
  expect(wrong).toMatchObject({ below: wrong.sameStart, listedFirst: 1, sameName: 0, lag: 0, ownTopic: 0 });
  expect(right).toMatchObject({ below: 0, listedFirst: 0, lead: 0, rivalTopic: 0, ownTopic: wrong.rivalTopic });
  expect(wrong.rivalTopic).toBeCloseTo(scaleLogarithmically(2, 20));
  expect(wrong.count).toBeCloseTo(scaleLogarithmically(16, 100));
  expect(wrong.rivalCount).toBeCloseTo(scaleLogarithmically(12, 100));
  expect(wrong.lately).toBeGreaterThan(right.lately);
});

test("`lag` is twice the gap between the best candidate and the look-alikes", () => {
  const { lag, bestOther, sameStart } = getFeatures({ to: REED, body: "budget forecast ledger" });
  expect(lag).toBeGreaterThan(0);
  expect(lag).toBeCloseTo(2 * (bestOther - sameStart));
});

test("a recipient without look-alikes has no rival scores", () => {
  expect(getFeatures({ ...LEASE, to: ODILE })).toMatchObject({ lookAlikes: 0, sameStart: 0, rivalCount: 0, lead: 0 });
});

test("a look-alike whose address starts with other letters is not in `sameStart`", () => {
  const history = createTeamWorld().send({ to: "Odile Roux <odr@kiln.example>", times: 20 });
  const { lookAlikes, ...features } = getFeatures({ to: ODILE, body: "see you soon" }, history);
  expect(lookAlikes).toBeGreaterThan(0);
  expect(features).toMatchObject({ sameStart: 0, listedFirst: 1 });
});

test.each([
  [16, 1],
  [17, 0],
])("beside a look-alike with %i messages against 16, `listedFirst` is %i", (times, listedFirst) => {
  const history = createTeamWorld().send({ to: "Danielle Roux <danielle@kiln.example>", times });
  expect(getFeatures({ ...LEASE, to: REED }, history)).toMatchObject({ listedFirst });
});

test.each([
  ["Odile Marchand <odim@kiln.example>", true],
  ["Odile Roux <odile@kiln.example>", true],
  ["Odilo Roux <odilo@quarry.example>", true],
  ["Odilo Roux <odilo@kiln.example>", false],
])("the look-alike %s counts as the same person: %s", (to, expected) => {
  const history = createTeamWorld().send({ to, times: 9, every: 3 });
  const { sameName, otherPeople } = getFeatures({ to: ODILE, body: "see you soon" }, history);
  expect([sameName > 0, otherPeople > 0]).toEqual([expected, !expected]);
});

test.each([
  ["context.alone", {}, { cc: "new@kiln.example" }],
  ["others", { cc: "new@kiln.example" }, {}],
  ["othersDomain", { cc: "new@choir.example" }, { cc: "new@kiln.example" }],
  ["withOthers", { to: PAUL, cc: TOM, prefilled: ["tom@work.example"] }, { cc: "new@kiln.example" }],
  ["isReply", { subject: "Re: Plans" }, { subject: "Fwd: Plans" }],
  ["isForward", { subject: "Fwd: Plans" }, { subject: "Re: Plans" }],
  ["quoteLength", { body: "> lease contract" }, {}],
  ["ownLength", {}, { body: "> lease contract" }],
  ["greeted", { body: "Hi Reed,\nlease contract" }, { body: "Hi Odile,\nlease contract" }],
  ["openedSoBefore", LEASE, PERMIT],
  ["nearMiss", { body: "Hi Dario,\nlease contract" }, LEASE],
  ["nearMiss", { body: "Hi Dario,\nlease contract" }, { body: "Hi Dorit,\nlease contract" }],
  ["nearMiss", { body: "Hi Dario,\nlease contract" }, { body: "Dario has sent the lease contract to us today" }],
  ["lookAlikeGreeted", { body: "Reyes, lease contract" }, { body: "Hi Reed,\nlease contract" }],
  ["named", { body: "The lease contract is for Dana." }, {}],
  ["surnameInDraft", { body: "lease contract for Reed" }, { body: "lease contract for Dana" }],
  ["surnameInDraft", { body: "> lease contract for Reed" }, {}],
  ["quoted", { body: createQuote(TOM, REED) }, { body: createQuote(TOM, INES) }],
  ["quotesLookAlike", { body: createQuote(REYES, ME) }, { body: createQuote(REED, ME) }],
  ["quotesLookAlike", { body: createQuote(REYES, ME) }, { body: createQuote(TOM, ME) }],
  ["quotesLookAlike", { body: createQuote(REYES, ME) }, {}],
])("`%s` is positive only with its evidence (case %#)", (name, withEvidence, withoutEvidence) => {
  const history = name === "withOthers" ? createTeamWorld().send({ to: PAUL }) : world;
  const draft = { to: REED, body: "lease contract" };
  expect(getFeatures({ ...draft, ...withEvidence }, history)[name]).toBeGreaterThan(0);
  expect(getFeatures({ ...draft, ...withoutEvidence }, history)[name]).toBe(0);
});

test.each([
  [1, 0, 0],
  [1, 1, 0],
  [2, 0, 1],
  [2, 6, 1],
  [2, 7, 0],
  [40, 120, 1],
  [40, 121, 0],
])("a word on %i of their messages and %i others gives %i topic words", (times, otherCount, expected) => {
  const history = createTeamWorld()
    .send({ to: REED, body: "madrigal", times, every: 0.01 })
    .send({ to: ODILE, body: "madrigal", times: otherCount });
  expect(getFeatures({ to: REED, body: "madrigal tonight" }, history).ownTopic).toBeCloseTo(
    scaleLogarithmically(expected, 20),
  );
});

test("the greeting has no topic words", () => {
  const { ownTopic } = getFeatures({ to: REED, body: "Hi Dana,\nlease contract" });
  expect(ownTopic).toBe(0);
});
