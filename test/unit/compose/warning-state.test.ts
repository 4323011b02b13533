import { expect, test } from "vitest";
import { selectBarContent } from "../../../src/compose/view/content.ts";
import { WarningState } from "../../../src/compose/warning-state.ts";

const createWarning = (kind, about, stops, remedies = []) => ({
  kind,
  about,
  stops,
  remedies,
  keys: [`${kind} ${about}`],
  isAboutRecipient: true,
});
const typo = createWarning("typo", "jo@rivre.example", true);
const alwaysAsk = createWarning("alwaysAsk", "jo@river.example", true);
const hint = createWarning("crowd", "ana@example.org", false);
const walt = { address: "walt@example.org" };
const missing = createWarning("missing", walt.address, true, [{ kind: "add", person: walt }]);

test("a stop for the address that a remedy has added holds Send", () => {
  const state = new WarningState();
  state.holdSend([typo], 0, false);
  state.resolve((warning) => warning === typo);
  expect([state.isStopped, state.holdSend([alwaysAsk], 100, false), state.warnings]).toEqual([
    false,
    true,
    [alwaysAsk],
  ]);
});

test("isStopped resets when its warning is cleared, and a remaining hint does not set it", () => {
  const state = new WarningState();
  state.holdSend([typo], 0, false);
  state.recordCheck("text", { revision: 2, warnings: [typo, hint] });
  expect(state.isStopped).toBe(true);
  state.recordCheck("text", { revision: 3, warnings: [hint] });
  expect([state.isStopped, state.warnings]).toEqual([false, [hint]]);
});

test("a check is cached only for its text, and until it is invalidated", () => {
  const state = new WarningState();
  const result = { revision: 1, warnings: [] };
  state.recordCheck("text", result);
  expect([state.getCachedCheck("text"), state.getCachedCheck("other")]).toEqual([result, undefined]);
  state.invalidateCheck();
  expect(state.getCachedCheck("text")).toBeUndefined();
});

test.each([
  ["suggestions", {}],
  ["hints", { warnings: [hint] }],
  ["suggestions", { warnings: [hint], letters: "jo" }],
  ["suggestions", { warnings: [missing], advice: { chips: [walt] } }],
  ["hints", { warnings: [missing] }],
  ["hidden", { warnings: [hint], advice: undefined }],
  ["stop", { warnings: [typo], isStopped: true, advice: undefined }],
])("the bar shows %s for %j", (kind, overrides) => {
  expect(
    selectBarContent({ advice: { chips: [] }, letters: "", warnings: [], isStopped: false, ...overrides }).kind,
  ).toBe(kind);
});
