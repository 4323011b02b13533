import { describe, expect, test } from "vitest";
import { decideSend, INITIAL_GATE } from "../../../src/engine/warnings/send-gate.ts";
import { readContent } from "../../../src/mail/content.ts";
import {
  createForward,
  createTeamWorld,
  getWarnings,
  INES,
  LEASE,
  NOW,
  ODILE,
  PAUL,
  PERMIT,
  parseAddress,
  REED,
  REYES,
  ROTA,
  summarizeWarnings,
  TOM,
} from "./fixtures.ts";

const getRemedyKinds = (warnings) => warnings.flatMap(({ remedies }) => remedies.map(({ kind }) => kind));

/** Returns true if Send is held for `later` after it has been held for `earlier`. */
function isHeldAgain(earlier, later) {
  return decideSend(decideSend(INITIAL_GATE, earlier, 0).gate, later, 10_000).isHeld;
}

describe("distinct stops", () => {
  const FILES = ["payroll ledger.xlsx", "tenancy schedule.pdf"];
  const createWorld = () =>
    createTeamWorld().send({
      ...LEASE,
      to: REYES,
      content: readContent({ ...LEASE, body: { text: LEASE.body }, attachments: FILES }),
      times: 4,
    });

  test("for two misdirected attachments are both shown, and each holds Send", () => {
    const world = createWorld();
    const checkFiles = (attachments) => getWarnings(world, { ...PERMIT, to: ODILE, attachments });
    expect(checkFiles(FILES).map(({ kind, stops }) => [kind, stops])).toEqual(FILES.map(() => ["attachment", true]));
    expect(isHeldAgain(checkFiles([FILES[0]]), checkFiles([FILES[1]]))).toBe(true);
    expect(isHeldAgain(checkFiles(FILES), checkFiles([FILES[1]]))).toBe(false);
  });

  test("for one address are both shown if their rules report different mistakes", () => {
    const world = createWorld();
    world.knowledge.alwaysAsk = ["quarry.example"];
    expect(summarizeWarnings(world, { ...PERMIT, to: ODILE, attachments: [FILES[0]] })).toEqual([
      `attachment! ${parseAddress(ODILE)}`,
      `alwaysAsk! ${parseAddress(ODILE)}`,
    ]);
  });

  test("for one wrong address are merged", () => {
    const world = createTeamWorld();
    world.knowledge.bounces = { "odle@quarry.example": NOW };
    expect(summarizeWarnings(world, { to: "odle@quarry.example" })).toEqual(["bounced! odle@quarry.example"]);
  });
});

describe("a waiver", () => {
  const INTERNAL = { from: TOM, ...LEASE };

  test("of a leak does not hide a slip", () => {
    const world = createTeamWorld();
    const forwarded = createForward(world, { ...INTERNAL, subject: `Confidential: ${LEASE.subject}` }, REED);
    const draft = { ...forwarded, body: `${LEASE.body}\n\n> See below.` };
    world.knowledge.waivers = [getWarnings(world, draft).find(({ kind }) => kind === "leak").waiver];
    expect(getWarnings(world, draft).map(({ kind }) => kind)).toEqual(["slip"]);
  });

  test("of a leak to one outsider does not cover a second one", () => {
    const world = createTeamWorld();
    const draft = createForward(world, { ...INTERNAL, subject: "Confidential: wages" }, "desk@gazette.example");
    const first = getWarnings(world, draft);
    world.knowledge.waivers = [first[0].waiver];
    expect(summarizeWarnings(world, draft)).toEqual([]);
    const second = getWarnings(world, { ...draft, cc: "news@herald.example" });
    expect([second.map(({ kind }) => kind), isHeldAgain(first, second)]).toEqual([["leak"], true]);
  });
});

test.each([false, true])("with stopOnHints %s, a low-risk finding stops accordingly", (stopOnHints) => {
  const world = createTeamWorld();
  world.knowledge.stopOnHints = stopOnHints;
  expect(getWarnings(world, { to: "o-d.ile@quarry.example" })).toMatchObject([
    { stops: stopOnHints, isAboutRecipient: true },
  ]);
});

test("a missing person is not a warning about a recipient", () => {
  expect(getWarnings(createTeamWorld(), { to: TOM, body: "Adding Ines. She knows." })).toMatchObject([
    { isAboutRecipient: false },
  ]);
});

describe("a remedy", () => {
  const GREETED = { to: REYES, subject: "Draft", body: "Hi Odile,\nwe propose a call next week." };

  test.each([
    ["the subject", { subject: "Draft - privileged" }],
    ["the own text", { body: `${GREETED.body}\n\nStreng vertraulich.` }],
    ["the quote", { body: `${GREETED.body}\n\n> Our limit is four million. Do not forward.` }],
    ["a file name", { attachments: ["offer_CONFIDENTIAL.pdf"] }],
  ])("takes no text to a new party if it is marked in %s", (_, mark) => {
    const warnings = getWarnings(createTeamWorld(), { ...GREETED, ...mark }).filter(({ kind }) => kind !== "leak");
    expect(warnings).toMatchObject([{ kind: "greeting", remedies: [] }]);
    expect(warnings[0].instead).toBeUndefined();
  });

  test("is offered for unmarked text, and a legal footer is no mark", () => {
    const footer = `This message is confidential and intended only for the addressee. ${"Tell us of any error. ".repeat(3)}`;
    const warnings = getWarnings(createTeamWorld(), { ...GREETED, body: `${GREETED.body}\n\n> Yes.\n>\n> ${footer}` });
    expect(getRemedyKinds(warnings)).toEqual(["replace", "add"]);
  });

  test.each([
    ["stays within a party", { to: TOM, body: "Hi Ines,\nall is well." }, INES],
    ["corrects an address", { to: "odile@qaurry.example" }, ODILE],
  ])("is offered for marked text if it %s", (_, draft, expected) => {
    expect(getWarnings(createTeamWorld(), { ...draft, subject: "Confidential" })[0].instead).toBe(
      parseAddress(expected),
    );
  });

  test.each([
    [false, ["moveToBcc"]],
    [true, []],
  ])("with isEncrypted %s is %j", (isEncrypted, expected) => {
    const to = [..."abcdefghijkl"].map((name) => `${name}@${name}-house.example`).join(", ");
    expect(getRemedyKinds(getWarnings(createTeamWorld(), { to, isEncrypted }))).toEqual(expected);
  });

  test("marks a person who shares their name with another address", () => {
    const draft = { to: TOM, body: "Hi Odile,\nthe quarry permit needs the blasting survey." };
    expect(getWarnings(createTeamWorld(), draft)[0].remedies[0].with.hasNamesake).toBeUndefined();
    const world = createTeamWorld().send({ to: "Odile Marchand <om@choir.example>", subject: "Choir", daysAgo: 40 });
    expect(getWarnings(world, draft)[0].remedies[0].with.hasNamesake).toBe(true);
  });
});

test("the members of a list in Bcc are not a visible crowd", () => {
  const members = [..."abcdefghijkl"].map((name) => `${name}@${name}-house.example`);
  const getKinds = (listMembers) =>
    getWarnings(createTeamWorld(), { addressed: members, listMembers }).map(({ kind }) => kind);
  expect([getKinds({ to: members }), getKinds({ bcc: members })]).toEqual([["crowd"], []]);
});

describe("a Bcc recipient whom the window opened with", () => {
  const ARCHIVE = "archive@crm.example";
  function checkForward(bccCount, alwaysAsk = []) {
    const world = createTeamWorld().send({
      ...ROTA,
      to: PAUL,
      bcc: ARCHIVE,
      times: bccCount,
      every: 0.001,
      daysAgo: 0.01,
    });
    world.knowledge.alwaysAsk = alwaysAsk;
    const draft = createForward(world, { from: TOM, subject: "Confidential: wages" }, INES);
    return summarizeWarnings(world, { ...draft, bcc: ARCHIVE, addressed: [parseAddress(INES)], initialBcc: [ARCHIVE] });
  }

  test("is checked unless four of the identity's last five mails had that Bcc", () => {
    expect([checkForward(3), checkForward(4)]).toEqual([[`leak! ${ARCHIVE}`], []]);
  });

  test("is always checked against the always-ask list", () => {
    expect(checkForward(4, ["crm.example"])).toEqual([`alwaysAsk! ${ARCHIVE}`]);
  });
});
