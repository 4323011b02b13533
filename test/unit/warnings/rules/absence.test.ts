import { describe, expect, test } from "vitest";
import { UNDATED_ABSENCE_MS } from "../../../../src/engine/contacts/absence-status.ts";
import { decideSend, INITIAL_GATE } from "../../../../src/engine/warnings/send-gate.ts";
import { addBounce, buildDraft, DAY, NOW, ODILE, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity } = createRuleTester("absence");
const ADDRESS = "odile@quarry.example";
const SUBSTITUTE = "Rafa Stone <rafa@quarry.example>";
const substitute = toContact(SUBSTITUTE).address;
const AWAY = { date: NOW - DAY / 2, until: NOW + DAY };
const LEFT = { date: NOW - DAY / 2, hasLeft: true };
const PERMIT = { subject: "Quarry permit", body: "Hi Odile, the quarry permit is ready." };

function createWorld(absences, knowledge = {}) {
  const world = new World().send({ ...PERMIT, to: ODILE, times: 5 }).send({ to: SUBSTITUTE, times: 2 });
  world.knowledge = { ...world.knowledge, absences, ...knowledge };
  return world;
}

describe("away", () => {
  test("names the last day, and offers the substitute for the recipient's field", () => {
    const world = createWorld({ [ADDRESS]: { ...AWAY, substitute } });
    const person = toContact(SUBSTITUTE);
    expect(runRule(world, { to: TOM, cc: ODILE })).toMatchObject([
      {
        message: "warningAwayUntilSubstitute",
        facts: [{ person: toContact(ODILE) }, { date: AWAY.until - 1 }, { person }],
        remedies: [{ kind: "add", person, field: "cc" }],
      },
    ]);
    expect(runRule(world, { to: TOM, bcc: ODILE })[0].remedies).toMatchObject([{ field: "bcc" }]);
  });

  test.each([
    [{ until: NOW + 1 }, "hint"],
    [{ until: NOW }, "none"],
    [{ from: NOW }, "hint"],
    [{ from: NOW + 1 }, "none"],
    [{ until: undefined, date: NOW - UNDATED_ABSENCE_MS + 1 }, "hint"],
    [{ until: undefined, date: NOW - UNDATED_ABSENCE_MS }, "none"],
  ])("%o gives %s", (period, expected) => {
    expect(getSeverity(createWorld({ [ADDRESS]: { ...AWAY, ...period } }), { to: ODILE })).toBe(expected);
  });

  test.each([false, true])("never holds Send, with stopOnHints %s", (stopOnHints) => {
    const warnings = runRule(createWorld({ [ADDRESS]: AWAY }, { stopOnHints }), { to: ODILE });
    expect(warnings).toHaveLength(1);
    expect(decideSend(INITIAL_GATE, warnings, NOW).isHeld).toBe(false);
  });

  test("a waiver covers only that absence", () => {
    const waivers = [runRule(createWorld({ [ADDRESS]: AWAY }), { to: ODILE })[0].waiver];
    const getWaivedSeverity = (absence) => getSeverity(createWorld({ [ADDRESS]: absence }), { to: ODILE }, { waivers });
    const absences = [{ ...AWAY, date: NOW }, { ...AWAY, until: NOW + 9 * DAY }, LEFT];
    expect(absences.map(getWaivedSeverity)).toEqual(["none", "hint", "hint"]);
  });
});

describe("the substitute", () => {
  const absences = { [ADDRESS]: { ...AWAY, substitute } };

  test.each([
    ["on the draft", createWorld(absences), { cc: SUBSTITUTE }],
    ["in Bcc", createWorld(absences), { bcc: SUBSTITUTE }],
    ["blocked", createWorld(absences, { blocked: [substitute] }), {}],
    ["bounced", addBounce(createWorld(absences), SUBSTITUTE), {}],
    ["away too", createWorld({ ...absences, [substitute]: AWAY }), {}],
    ["the user", createWorld(absences, { own: [substitute] }), {}],
  ])("is not offered when %s", (_, world, draft) => {
    expect(runRule(world, { to: ODILE, ...draft })).toMatchObject([{ message: "warningAwayUntil", remedies: [] }]);
  });

  test("passes the remedy filter: an outsider is not offered for confidential text", () => {
    const world = createWorld({ [ADDRESS]: { ...AWAY, substitute: "kim@elsewhere.example" } });
    expect(runRule(world, { to: ODILE })[0].instead).toBe("kim@elsewhere.example");
    expect(runRule(world, { to: ODILE, subject: "Confidential: the offer" })[0].remedies).toEqual([]);
  });
});

describe("has left", () => {
  function isSuggested({ advisor }) {
    const { chips, more, group } = advisor.advise(buildDraft(PERMIT), NOW);
    const rows = advisor.getAutocompleteRows(buildDraft({ ...PERMIT, typed: "odi" }), NOW).flat();
    return [[...chips, ...more, ...group], rows].map((people) => people.some(({ address }) => address === ADDRESS));
  }

  test("is a warning that holds Send while it is unread", () => {
    const warnings = runRule(createWorld({ [ADDRESS]: { ...LEFT, substitute } }), { to: ODILE });
    expect(warnings).toMatchObject([
      { message: "warningLeftSubstitute", stops: false, remedies: [{ kind: "add" }, { kind: "remove" }] },
    ]);
    expect(decideSend(INITIAL_GATE, warnings, NOW).isHeld).toBe(true);
  });

  test("ends suggestions until the person writes, whatever the user sends", () => {
    expect(isSuggested(createWorld({ [ADDRESS]: AWAY }))).toEqual([true, true]);
    const world = createWorld({ [ADDRESS]: LEFT }).send({ to: ODILE, daysAgo: 0.2 });
    expect(isSuggested(world)).toEqual([false, false]);
    world.receive({ from: ODILE, daysAgo: 0.1 });
    expect(isSuggested(world)).toEqual([true, true]);
    expect(runRule(world, { to: ODILE })).toEqual([]);
  });

  test("ends other rules' remedies", () => {
    const getProposals = (absences) =>
      createWorld(absences)
        .advisor.check(buildDraft({ ...PERMIT, to: SUBSTITUTE }), NOW)
        .map(({ instead }) => instead);
    expect(getProposals({})).toContain(ADDRESS);
    expect(getProposals({ [ADDRESS]: LEFT })).not.toContain(ADDRESS);
  });
});
