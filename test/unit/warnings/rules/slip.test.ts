import { describe, expect, test } from "vitest";
import { SHIPPED_MODELS } from "../../../../src/engine/models.ts";
import {
  BUDGET,
  CHOIR,
  createTeamWorld,
  HOME,
  LEASE,
  ME,
  ODILE,
  REED,
  REYES,
  TOM,
  toContact,
  World,
} from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("slip");
const DRAFT = { ...LEASE, to: REED };
const REED_ADDRESS = "dana.reed@choir.example";
const [HINT_SCORE, STOP_SCORE] = [2, 5];
const world = createTeamWorld();

/** Returns run options with a classifier that gives every recipient `score`. */
function withScore(score) {
  const { warnings } = SHIPPED_MODELS;
  const weights = { ...warnings.weights, out: warnings.weights.out.map(() => 0), outBias: [score] };
  const thresholds = { hintThreshold: HINT_SCORE, stopThreshold: STOP_SCORE };
  return { models: { ...SHIPPED_MODELS, warnings: { ...warnings, ...thresholds, weights } } };
}

/** Returns the addresses that the classifier is applied to, in order. */
const getCheckedAddresses = (history, draft) =>
  runRule(history, draft, withScore(HINT_SCORE)).map(({ about }) => about);

describe("with the shipped classifier", () => {
  test("stops the wrong namesake, and offers the one whose topic it is", () => {
    expect(runRule(world, DRAFT)).toMatchObject([
      {
        about: REED_ADDRESS,
        stops: true,
        message: "warningSlip",
        facts: [{ person: toContact(REYES) }, { person: toContact(REED) }],
        remedies: [{ kind: "replace", address: REED_ADDRESS, with: toContact(REYES) }, { kind: "remove" }],
      },
    ]);
  });

  test.each([
    ["the usual recipient", { ...LEASE, to: REYES }],
    ["a new recipient", { subject: "Lease contract", to: "clerk@court.example" }],
    ["an incomplete group", { ...BUDGET, to: TOM }],
    ["the user", { ...LEASE, to: ME }],
    ["a prefilled recipient", { ...DRAFT, prefilled: [REED_ADDRESS] }],
    ["a member of an address-book list", { ...LEASE, addressed: [REED_ADDRESS] }],
    ["a short note without a topic", { to: REYES, body: "Dana, can you stop by this afternoon?" }],
  ])("ignores %s", (_, draft) => expect(runRule(world, draft)).toEqual([]));

  test("does not count the From address against a recipient", () => {
    const friend = "Dana Frost <dana.frost@post.example>";
    const message = { subject: "Sailing weekend", body: "Hi Dana,\nthe dinghy is ready.", to: friend };
    expect(runRule(createTeamWorld().send({ ...message, from: HOME, times: 9, every: 6 }), message)).toEqual([]);
  });

  test("a waiver covers that recipient with that subject", () => {
    expect(isSuppressed(world, DRAFT, { ...DRAFT, subject: "Re: LEASE contract" })).toBe(true);
    expect(isSuppressed(world, DRAFT, { ...DRAFT, subject: "Lease" })).toBe(false);
  });
});

describe("the classifier's score", () => {
  const WEAK_DRAFT = { to: REED, body: "lease contract" };

  test.each([
    [1.99, [], "none"],
    [2, [], "hint"],
    [4.99, [], "hint"],
    [5, [], "stop"],
    [1.29, [REED_ADDRESS], "none"],
    [1.31, [REED_ADDRESS], "hint"],
  ])("%d, with warnings shown for %j: %s", (score, shown, expected) => {
    expect(getSeverity(world, WEAK_DRAFT, { ...withScore(score), shown })).toBe(expected);
  });

  test.each([
    ["lease contract clause", "none"],
    ["lease contract clause nine", "stop"],
    ["lease contract clause nine review soprano scores choir", "none"],
  ])("is overridden by 4 words of a namesake's topic, in %j: %s", (body, expected) => {
    expect(getSeverity(world, { to: REED, body }, withScore(0))).toBe(expected);
  });

  test("is not overridden if the recipient is nearly as likely", () => {
    const history = createTeamWorld().send({ to: REED, body: "Thanks.", times: 60, every: 0.001, daysAgo: 0.001 });
    expect(getSeverity(history, { to: REED, body: "lease contract clause nine" }, withScore(0))).toBe("none");
  });

  test("on a short note that greets the recipient by a nickname is not used", () => {
    const to = "Robert Zed <zed@kiln.example>";
    const draft = { to, body: "Hi Bob,\nsee you soon." };
    expect(getSeverity(createTeamWorld().send({ to }), draft, withScore(STOP_SCORE))).toBe("none");
  });

  test("on a short note that greets a look-alike by a nickname gives a stop", () => {
    const history = createTeamWorld().send({ to: "Robert Reed <zed@kiln.example>" });
    expect(getSeverity(history, { to: REED, body: "Hi Bob,\nsee you soon." }, withScore(STOP_SCORE))).toBe("stop");
  });

  test("orders the warnings", () => {
    const draft = { ...LEASE, to: `${ODILE}, ${REED}` };
    expect(runRule(world, draft, withScore(STOP_SCORE)).map(({ about }) => about)).toEqual([
      REED_ADDRESS,
      "odile@quarry.example",
    ]);
  });

  test.each([
    [20, {}, "hint"],
    [21, {}, "stop"],
    [2, { cc: "new@kiln.example" }, "stop"],
  ])("on %i words without a topic, with %j: %s", (count, fields, expected) => {
    const body = Array.from({ length: count }, (_, index) => `word${String.fromCharCode(97 + index)}x`).join(" ");
    expect(getSeverity(world, { to: REED, body, ...fields }, withScore(STOP_SCORE))).toBe(expected);
  });

  test.each([
    ["Hi Dana,\nsee you soon.", "none"],
    ["Hi Danielle,\nsee you soon.", "stop"],
  ])("on the note %j, when a Danielle exists: %s", (body, expected) => {
    const history = createTeamWorld().send({ to: "Danielle Roux <danielle@kiln.example>", times: 3 });
    expect(getSeverity(history, { to: REED, body }, withScore(STOP_SCORE))).toBe(expected);
  });
});

describe("the replacement", () => {
  test.each([
    ["no look-alike", { ...LEASE, to: ODILE }],
    ["a look-alike who is no likelier", { to: REED, body: "see you soon" }],
  ])("is absent with %s", (_, draft) => {
    expect(runRule(world, draft, withScore(HINT_SCORE))).toMatchObject([
      { message: "warningUnusual", facts: [{ person: toContact(draft.to) }], remedies: [{ kind: "remove" }] },
    ]);
  });

  test.each([
    ["new@work.example", undefined],
    ["new@work.example, new@kiln.example", "dana.reyes@law.example"],
  ])("beside %s is %s, since no outsider is added to colleagues", (cc, expected) => {
    expect(runRule(world, { ...DRAFT, cc }, withScore(HINT_SCORE))[0].instead).toBe(expected);
  });

  test.each([
    ["the start of the address", "Zoran Oake <danube@kiln.example>", "danube@kiln.example"],
    ["the first name", "Dana Oake <oake@kiln.example>", "oake@kiln.example"],
    ["the surname", "Zoran Reed <zoran@kiln.example>", "zoran@kiln.example"],
    ["two letters only", "Dario Oake <dario@kiln.example>", undefined],
  ])("for a contact who shares %s", (_, to, expected) => {
    const body = "The glaze and the firing schedule for the stoneware.";
    const history = createTeamWorld().send({ to, body, times: 9 });
    expect(runRule(history, { to: REED, body }, withScore(HINT_SCORE))[0].instead).toBe(expected);
  });

  test("is reported as likelier if the draft has no word of their topic", () => {
    const history = createTeamWorld().send({ to: "Danielle Roux <danielle@kiln.example>", times: 3 });
    expect(runRule(history, { to: REED, body: "Hi Danielle,\nsee you soon." }, withScore(HINT_SCORE))).toMatchObject([
      { message: "warningSlipLikelier", instead: "danielle@kiln.example" },
    ]);
  });
});

describe("the checked recipients", () => {
  test.each([
    [19, []],
    [20, [REED_ADDRESS]],
  ])("after %i sent messages: %j", (times, expected) => {
    expect(getCheckedAddresses(new World().send({ to: REED, times }), { ...BUDGET, to: REED })).toEqual(expected);
  });

  test.each([
    [{ body: "lease" }, 0],
    [{ body: "lease contract" }, 1],
    [{ subject: "lease", body: "> contract" }, 1],
    [{ body: "Hi Odile,\nlease" }, 0],
    [{ body: "Odile,\nlease" }, 0],
    [{ body: "Hi all,\nlease" }, 1],
    [{ body: "Hi Odile,\nlease contract" }, 1],
    [{ attachments: ["scan.pdf"] }, 1],
  ])("need 2 words beside the greeting, draft %j: %i", (fields, count) => {
    expect(getCheckedAddresses(world, { to: REED, ...fields })).toHaveLength(count);
  });

  test("exclude someone who was never written to", () => {
    const from = "jo@kiln.example";
    expect(getCheckedAddresses(createTeamWorld().receive({ from }), { ...LEASE, to: from })).toEqual([]);
  });

  test.each([
    [2, [REED_ADDRESS]],
    [3, []],
  ])("whose latest %i messages had another recipient of the draft: %j", (times, expected) => {
    const history = createTeamWorld().send({ to: REED, cc: `${ODILE}, ${TOM}`, times, every: 0.1 });
    const draft = { ...CHOIR, to: REED, cc: ODILE, prefilled: ["odile@quarry.example"] };
    expect(getCheckedAddresses(history, draft)).toEqual(expected);
  });

  test("are the 4 with the fewest shared messages", () => {
    const singles = ["anna", "boris", "carys", "emil"].map((name) => `${name}@kiln.example`);
    const history = createTeamWorld().send({ to: `${REED}, ${ODILE}` });
    for (const to of singles) history.send({ to });
    expect(getCheckedAddresses(history, { ...BUDGET, to: [REED, ODILE, ...singles].join(", ") })).toEqual(singles);
  });

  test.each([
    ["Dana Reyes <dana@chambers.example>", 0.5, 0],
    ["Dana Reyes <dana@chambers.example>", 20, 1],
    ["Dana Roux <dana@chambers.example>", 0.5, 1],
  ])("exclude a person's new address: %s, first used %d days ago, gives %i", (to, daysAgo, count) => {
    const history = createTeamWorld().send({ ...LEASE, to, daysAgo });
    expect(getCheckedAddresses(history, { ...LEASE, to })).toHaveLength(count);
  });
});
