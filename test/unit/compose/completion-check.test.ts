import { afterEach, beforeEach, expect, test, vi } from "vitest";
import {
  finishCompletionCheck,
  interceptSearch,
  runCompletionCheck,
} from "../../../src/background/compose/address-rows/completion-check.ts";
import { installFakeMessenger } from "../options/fake-messenger.ts";

const TAB_ID = 7;
const DANA = { name: "Dana Reyes", nickname: "", addresses: ["reyes@ledger.example"] };

let details;
let local;
let messenger;

beforeEach(() => {
  vi.useFakeTimers();
  local = {};
  messenger = Object.assign(installFakeMessenger({ local }), {
    tabs: { remove: vi.fn() },
    compose: {
      async beginNew(initialDetails) {
        details = { ...initialDetails, to: [] };
        return { id: TAB_ID };
      },
      getComposeDetails: async () => details ?? Promise.reject(new Error("Invalid tab ID")),
    },
  });
});
afterEach(() => vi.useRealTimers());

const createPillAction = (pill) => () => details.to.push(pill);

/** Reports each of `texts` after `intervalMs`, calls `endCheck`, and returns the result. */
async function simulateCheck(texts, endCheck = finishCompletionCheck, intervalMs = 1000, cards = [DANA]) {
  const result = runCompletionCheck(cards);
  for (const text of texts) {
    await vi.advanceTimersByTimeAsync(intervalMs);
    await interceptSearch(TAB_ID, text);
  }
  await vi.advanceTimersByTimeAsync(0);
  endCheck();
  await vi.runAllTimersAsync();
  return result;
}

test.each([
  ["every letter is reported", ["d", "da", "dan"], "off"],
  ["the letters are in upper case", ["D", "Da", "Dan"], "off"],
  ["a fourth letter follows", ["d", "da", "dan", "dana"], "off"],
  ["only the first letter is reported", ["d"], "on"],
  ["Backspace causes one extension", ["d", "da"], "on"],
  ["nothing is reported", [], "inconclusive"],
  ["the whole prefix is the only report", ["dan"], "inconclusive"],
  ["the text matches no card", ["x", "xy", "xyz"], "inconclusive"],
])("if %s, Done after %j gives %s", async (_, texts, expected) => {
  expect(await simulateCheck(texts, finishCompletionCheck, 400)).toBe(expected);
  expect(local.localCompletion).toBe(expected === "inconclusive" ? undefined : expected);
  expect(messenger.tabs.remove).toHaveBeenCalledWith(TAB_ID);
});

test("reports less than 400 ms apart prove nothing", async () => {
  expect(await simulateCheck(["d", "da", "dan"], finishCompletionCheck, 399)).toBe("inconclusive");
});

test.each([
  ["Dana Reyes <reyes@ledger.example>", "on"],
  ["dan", "inconclusive"],
])("the pill %s gives %s", async (pill, expected) => {
  expect(await simulateCheck(["dan"], createPillAction(pill))).toBe(expected);
});

test("a window in which the user has written stays open after the timeout", async () => {
  const editBody = () => Object.assign(details, { plainTextBody: "Dear Dana" });
  expect(await simulateCheck(["d"], editBody)).toBe("inconclusive");
  expect(messenger.tabs.remove).not.toHaveBeenCalled();
});

test("only searches in the window of a running check are intercepted", async () => {
  const result = runCompletionCheck([DANA]);
  await vi.advanceTimersByTimeAsync(0);
  expect(await Promise.all([TAB_ID, 8, undefined].map((id) => interceptSearch(id, "d")))).toEqual([true, false, false]);
  details = undefined;
  await vi.runAllTimersAsync();
  expect(await result).toBe("inconclusive");
  expect(await interceptSearch(TAB_ID, "d")).toBe(false);
});

test("the prefix comes from an address if no name starts with three ASCII letters", async () => {
  const cards = [{ name: "田中 由紀", nickname: "", addresses: ["tanaka@teien.example"] }];
  expect(await simulateCheck(["t", "ta", "tan"], finishCompletionCheck, 1000, cards)).toBe("off");
  expect(await runCompletionCheck([])).toBe("no-card");
});
