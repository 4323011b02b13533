import { delay } from "es-toolkit";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { coalesce } from "../../../src/coalesce.ts";
import {
  CheckScheduler,
  endsAtWordBoundary,
  MAX_CHECK_DELAY_MS,
  MAX_PAUSE_MS,
  MIN_CHECK_INTERVAL_MS,
  MIN_PAUSE_MS,
} from "../../../src/compose/check-scheduler.ts";
import { FlickerFilter } from "../../../src/compose/flicker-filter.ts";
import { getPollInterval } from "../../../src/compose/header-poll.ts";
import { REACTION_TIME_MS, RenderHistory } from "../../../src/compose/view/chips/render-history.ts";

describe("a shortcut", () => {
  const history = new RenderHistory();
  history.recordItems(["tom"], 0);
  history.recordItems(["ana", "bo"], 1000);
  history.recordItems(["odile", "bo"], 1050);

  test("pressed during a chip change resolves to the previously visible item", () => {
    expect(history.getVisibleItem(0, 1100)).toBe("tom");
  });
  test("resolves to the new item after REACTION_TIME_MS", () => {
    expect(history.getVisibleItem(0, 1050 + REACTION_TIME_MS)).toBe("odile");
  });
  test("for a previously empty index resolves to the current item", () => {
    expect([history.getVisibleItem(1, 1100), history.getVisibleItem(2, 1100)]).toEqual(["bo", undefined]);
  });
});

test("coalesce merges calls during a run into one further run", async () => {
  let resolve;
  const promise = new Promise((done) => (resolve = done));
  const task = vi.fn(() => promise);
  const run = coalesce(task);
  for (let callCount = 0; callCount < 5; callCount++) run();
  await vi.waitFor(() => expect(task).toHaveBeenCalledTimes(1));
  resolve();
  await delay(20);
  expect(task).toHaveBeenCalledTimes(2);
});

describe("the text is checked", () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  /** Types one character every `intervalMs`, and returns the text at each check. */
  function typeText(text, intervalMs = 100) {
    const checked = [];
    let typed = "";
    const scheduler = new CheckScheduler(() => checked.push(typed));
    for (const character of text) {
      typed += character;
      scheduler.recordEdit(endsAtWordBoundary({ inputType: "insertText", data: character }));
      vi.advanceTimersByTime(intervalMs);
    }
    return checked;
  }

  test("after a word, at most once in MIN_CHECK_INTERVAL_MS", () => {
    const gap = MIN_CHECK_INTERVAL_MS / 100;
    expect(typeText(`a ${"b".repeat(gap - 3)} c`)).toHaveLength(1);
    expect(typeText(`a ${"b".repeat(gap - 1)} c`)).toEqual(["a ", "a bbbb "]);
  });

  test("at the end of MIN_CHECK_INTERVAL_MS, if the last word ended within it", () => {
    const checked = typeText("a b.");
    vi.advanceTimersByTime(MIN_CHECK_INTERVAL_MS - 301);
    expect(checked).toEqual(["a "]);
    vi.advanceTimersByTime(1);
    expect(checked).toEqual(["a ", "a b."]);
  });

  test.each([
    [50, MIN_PAUSE_MS],
    [150, 450],
    [400, MAX_PAUSE_MS],
  ])("in the middle of a word typed at one key per %i ms, after a pause of %i ms", (intervalMs, pauseMs) => {
    const checked = typeText("abc", intervalMs);
    vi.advanceTimersByTime(pauseMs - intervalMs - 1);
    expect(checked).toEqual([]);
    vi.advanceTimersByTime(1);
    expect(checked).toEqual(["abc"]);
  });

  test("during typing that has no word boundaries", () => {
    expect(typeText("字".repeat(MAX_CHECK_DELAY_MS / 100 + 2))).toHaveLength(1);
  });
});

test.each([
  ["insertText", "a", false],
  ["insertText", "ab", false],
  ["insertCompositionText", "ni hao", false],
  ["deleteContentBackward", null, false],
  ["insertText", ".", true],
  ["insertText", "Hi Odile", true],
  ["insertCompositionText", "你好。", true],
  ["insertParagraph", null, true],
  ["insertFromPaste", null, true],
  ["insertReplacementText", null, true],
  ["deleteByCut", null, true],
  ["historyUndo", null, true],
])("endsAtWordBoundary for %s with data %j is %s", (inputType, data, expected) => {
  expect(endsAtWordBoundary({ inputType, data })).toBe(expected);
});

describe("while the user types", () => {
  beforeEach(() => vi.useFakeTimers());
  afterEach(() => vi.useRealTimers());

  const createAdvice = (chips) => ({
    chips: Object.entries(chips).map(([address, probability]) => ({ address, probability })),
    group: [],
  });
  function getRenderedChips(before, after) {
    const shown = [];
    const filter = new FlickerFilter(({ chips }) => shown.push(chips.map(({ address }) => address).join()));
    filter.submitAdvice(createAdvice(before), false);
    filter.submitAdvice(createAdvice(after), true);
    return shown;
  }

  test("a high-probability chip is added and removed immediately", () => {
    expect(getRenderedChips({ ana: 0.1 }, { odile: 0.6, ana: 0.1 })).toEqual(["ana", "odile,ana"]);
    expect(getRenderedChips({ odile: 0.6 }, { ana: 0.1 })).toEqual(["odile", "ana"]);
  });

  test("low-probability chips change only after typing stops", () => {
    const shown = getRenderedChips({ odile: 0.6, ana: 0.1 }, { odile: 0.6, bo: 0.1 });
    expect(shown).toEqual(["odile,ana"]);
    vi.runAllTimers();
    expect(shown).toEqual(["odile,ana", "odile,bo"]);
  });
});

test("polling is disabled during typing in the body and for large drafts", () => {
  const small = { inEditor: false, bodyLength: 2000, pills: 3, idleMs: 0 };
  expect(getPollInterval(small)).toBeLessThan(600);
  for (const other of [{ inEditor: true, idleMs: 500 }, { bodyLength: 1e6 }, { pills: 500 }]) {
    expect(getPollInterval({ ...small, ...other })).toBe(Number.POSITIVE_INFINITY);
  }
});
