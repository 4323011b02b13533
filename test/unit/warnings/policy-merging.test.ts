import { expect, test } from "vitest";
import { applyPolicy } from "../../../src/engine/warnings/policy.ts";
import { buildDraft, HOME, INES, ME, NOW, ODILE, PAUL, TOM, toContact, World } from "./fixtures.ts";

const [tom, ines, odile] = [TOM, INES, ODILE].map(toContact);
const REMOVE = { kind: "remove", addresses: [tom.address] };
const REPLACE = { kind: "replace", address: tom.address, with: odile };
const SWITCH = { kind: "switchIdentity", from: HOME };

/** `label` is a rule id, followed by "!" for a stop. */
const createReport = (label, fields = {}) => ({
  kind: label.replace("!", ""),
  stops: label.endsWith("!"),
  about: tom.address,
  message: "",
  facts: [],
  remedies: [],
  ...fields,
});

function runPolicy(reports, { to = TOM, ...knowledge } = {}) {
  const world = new World();
  Object.assign(world.knowledge, knowledge);
  return applyPolicy(reports, world.advisor.createCheckContext(buildDraft({ to }), NOW));
}

const getLabels = (reports, options = {}) =>
  runPolicy(reports, options)
    .map(({ kind, stops }) => kind + (stops ? "!" : ""))
    .join(" ");

test.each([
  ...["domain", "bounced", "typo", "noReply", "greeting", "outsider"].map((kind) => [`${kind} slip!`, `${kind}!`]),
  ["greeting! slip", "greeting!"],
  ["greeting slip", "greeting"],
  ["leak slip!", "slip!"],
  ["leak! slip!", "leak! slip!"],
  ["leak crowd", "leak"],
  ["domain! typo!", "domain!"],
  ["domain! leak!", "domain! leak!"],
  ["private! noReply!", "private! noReply!"],
])("reports %j about one address give %j", (labels, expected) => {
  expect(getLabels(labels.split(" ").map((label) => createReport(label)))).toBe(expected);
});

test("reports about different addresses are kept, with the stops first", () => {
  expect(getLabels([createReport("greeting"), createReport("slip!", { about: ines.address })])).toBe("slip! greeting");
});

test.each([
  ["outsider", [REPLACE, REMOVE], [REPLACE, REMOVE]],
  ["outsider", [REMOVE], []],
  ["greeting", [REPLACE, REMOVE], []],
])("the remedies of %s merged with a slip that has %j", (kind, remedies, expected) => {
  expect(runPolicy([createReport(kind), createReport("slip", { remedies })])[0].remedies).toEqual(expected);
});

test.each([
  ["identity!", "slip", [REPLACE], TOM, "slip! missing"],
  ["identity", "slip!", [REPLACE], TOM, "slip! missing"],
  ["identity", "slip", [REPLACE], TOM, "slip missing"],
  ["identity!", "slip", [REMOVE], TOM, "identity! slip missing"],
  ["identity!", "slip", [REPLACE], `${TOM}, ${PAUL}`, "identity! slip missing"],
])("%s and %s with remedies %j, to %s, give %j", (identity, slip, remedies, to, expected) => {
  const reports = [
    createReport(identity, { about: ME, remedies: [SWITCH] }),
    createReport(slip, { remedies }),
    createReport("missing", { about: ines.address }),
  ];
  expect(getLabels(reports, { to })).toBe(expected);
});

test.each([
  ["greeting", tom.address, "alwaysAsk!"],
  ["outsider", tom.address, "alwaysAsk!"],
  ["typo", tom.address, "slip! alwaysAsk!"],
  ["greeting", ines.address, "slip! alwaysAsk!"],
])("a waived %s about %s leaves %j about Tom", (kind, about, expected) => {
  const reports = [createReport(kind, { about }), createReport("slip!"), createReport("alwaysAsk!")];
  expect(getLabels(reports, { waivers: [`${kind} ${about}`] })).toBe(expected);
});

test("a locked slip is marked as locked, and is not dropped with a waived greeting", () => {
  const reports = [createReport("greeting"), createReport("slip!"), createReport("alwaysAsk!")];
  const warnings = runPolicy(reports, { waivers: [`greeting ${tom.address}`], lockedWarnings: ["slip"] });
  expect(warnings.map(({ kind, isLocked }) => [kind, isLocked])).toEqual([
    ["slip", true],
    ["alwaysAsk", undefined],
  ]);
});

test("a waiver depends on the set of instances only if there are several", () => {
  const getWaiver = (...instances) => runPolicy([createReport("leak", { instances })])[0].waiver;
  expect(getWaiver("a")).toBe(`leak ${tom.address}`);
  expect(getWaiver("a", "b")).toMatch(/^leak \S+ #\w+$/);
  expect(getWaiver("a", "b")).toBe(getWaiver("b", "a"));
  expect(getWaiver("a", "b")).not.toBe(getWaiver("a", "c"));
});

test("`instead` is the first proposed address, and `isAboutRecipient` needs one matching recipient", () => {
  const reports = [
    createReport("slip", { remedies: [REMOVE, REPLACE] }),
    createReport("identity", { about: ME, remedies: [SWITCH] }),
  ];
  expect(runPolicy(reports, { to: `${TOM}, ${PAUL}` })).toMatchObject([
    { instead: odile.address, isAboutRecipient: true, keys: [`slip ${tom.address}`] },
    { instead: HOME, isAboutRecipient: false },
  ]);
});
