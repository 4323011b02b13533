import fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
  decideSend,
  hasHeldSend,
  INITIAL_GATE,
  MIN_READING_TIME_MS,
  recordAction,
  recordSendAnyway,
  recordVisible,
  SEND_DEBOUNCE_MS,
} from "../../../src/engine/warnings/send-gate.ts";

const createStop = (...keys) => ({ keys, stops: true, isAboutRecipient: true });
const createHint = (...keys) => ({ keys, stops: false, isAboutRecipient: true });
const [STOP, HINT] = [createStop("typo a"), createHint("slip b")];
const LATER = 10_000;

/** Takes pairs of warnings and time, and returns whether each Send is held. */
function pressSend(gate, ...presses) {
  return presses.map(([warnings, now]) => {
    const decision = decideSend(gate, warnings, now);
    gate = decision.gate;
    return decision.isHeld;
  });
}

describe("a stop", () => {
  test("holds Send once, however long it has been on screen", () => {
    expect(pressSend(recordVisible(INITIAL_GATE, [STOP], 0), [[STOP], LATER], [[STOP], 2 * LATER])).toEqual([
      true,
      false,
    ]);
  });

  test.each([
    ["another warning", [STOP, createStop("leak a")]],
    ["another instance of the same warning", [createStop("typo a", "typo c")]],
  ])("holds Send again for %s", (_, warnings) => {
    expect(pressSend(INITIAL_GATE, [[STOP], 0], [warnings, LATER], [warnings, 2 * LATER])).toEqual([true, true, false]);
  });

  test("holds Send again if it was held as a hint, but not the reverse", () => {
    const [hint, stop] = [[createHint("slip b")], [createStop("slip b")]];
    expect(pressSend(INITIAL_GATE, [hint, 0], [stop, LATER])).toEqual([true, true]);
    expect(pressSend(INITIAL_GATE, [stop, 0], [[...hint, STOP], LATER], [stop, 2 * LATER])).toEqual([
      true,
      true,
      false,
    ]);
  });
});

describe("a hint", () => {
  test.each([true, false])("holds Send with hints hidden only if it is locked: %s", (isLocked) => {
    expect(decideSend(INITIAL_GATE, [{ ...HINT, isLocked }], 0, true).isHeld).toBe(isLocked);
  });

  test.each([
    [MIN_READING_TIME_MS - 1, true],
    [MIN_READING_TIME_MS, false],
  ])("that has been on screen for %i ms holds Send: %s", (durationMs, isHeld) => {
    const visible = recordVisible(recordVisible(INITIAL_GATE, [HINT], 500), [HINT], 600);
    expect(decideSend(visible, [HINT], 500 + durationMs).isHeld).toBe(isHeld);
    expect(decideSend(recordVisible(visible, [], 500 + durationMs), [HINT], LATER).isHeld).toBe(isHeld);
  });

  test("that was never shown holds Send once", () => {
    expect(pressSend(INITIAL_GATE, [[HINT], 0], [[HINT], LATER])).toEqual([true, false]);
  });

  test("holds Send if one of its instances is new", () => {
    const gate = recordVisible(INITIAL_GATE, [HINT], 0);
    expect(decideSend(gate, [createHint("slip b", "slip c")], LATER).isHeld).toBe(true);
  });

  test("does not hold Send if it is not about a recipient, or if hints are hidden", () => {
    expect(decideSend(INITIAL_GATE, [{ ...HINT, isAboutRecipient: false }], 0).isHeld).toBe(false);
    expect([[HINT], [STOP]].map((warnings) => decideSend(INITIAL_GATE, warnings, 0, true).isHeld)).toEqual([
      false,
      true,
    ]);
  });
});

describe("a repeated Send", () => {
  const { gate: held } = decideSend(INITIAL_GATE, [STOP], 0);

  test.each([
    [MIN_READING_TIME_MS - 1, true],
    [MIN_READING_TIME_MS, false],
  ])("after %i ms is held: %s", (now, isHeld) => {
    expect(decideSend(held, [STOP], now).isHeld).toBe(isHeld);
  });

  test.each([
    [SEND_DEBOUNCE_MS - 1, true],
    [SEND_DEBOUNCE_MS, false],
  ])("%i ms after a press that came too early is held: %s", (gapMs, isHeld) => {
    expect(pressSend(held, [[STOP], 1000], [[STOP], 1000 + gapMs])).toEqual([true, isHeld]);
  });

  test("does not shorten the reading time", () => {
    expect(pressSend(held, [[STOP], 100], [[STOP], MIN_READING_TIME_MS - 1])).toEqual([true, true]);
  });

  test("goes at once when the warning is gone, or after an action", () => {
    expect([decideSend(held, [], 1).isHeld, decideSend(recordAction(held), [STOP], 1).isHeld]).toEqual([false, false]);
    expect([hasHeldSend(held, [HINT]), hasHeldSend(held, [HINT, createStop("x", "typo a")])]).toEqual([false, true]);
  });

  test.each([
    [MIN_READING_TIME_MS - 1, true],
    [MIN_READING_TIME_MS, false],
  ])("by Send anyway, %i ms after a further stop appeared, is held: %s", (durationMs, isHeld) => {
    const warnings = [STOP, createStop("leak c")];
    const gate = recordSendAnyway(recordVisible(held, warnings, LATER), warnings, LATER + durationMs);
    expect(decideSend(gate, warnings, LATER + durationMs).isHeld).toBe(isHeld);
  });
});

test("Send anyway does not cover a stop with an unread instance", () => {
  const warnings = [createStop("typo a", "typo c")];
  const gate = recordSendAnyway(recordVisible(INITIAL_GATE, [STOP], 0), warnings, LATER);
  expect(decideSend(gate, warnings, LATER).isHeld).toBe(true);
});

test("no send passes with a stop that has not held an earlier one, and a second Send in time always passes", () => {
  const warnings = fc
    .uniqueArray(fc.constantFrom(..."abcd"))
    .chain((keys) => fc.tuple(...keys.map((key) => fc.constantFrom(createStop(key), createHint(key)))));
  const step = fc.tuple(fc.constantFrom("show", "act", "send"), warnings, fc.nat(2 * MIN_READING_TIME_MS));
  const property = fc.property(fc.array(step, { maxLength: 20 }), (steps) => {
    let [gate, now] = [INITIAL_GATE, 0];
    const shownStops = new Set();
    for (const [action, current, elapsedMs] of steps) {
      now += elapsedMs;
      if (action === "show") gate = recordVisible(gate, current, now);
      if (action === "act") gate = recordAction(gate);
      if (action !== "send") continue;
      const decision = decideSend(gate, current, now);
      gate = decision.gate;
      const stopKeys = current.flatMap(({ stops, keys }) => (stops ? keys : []));
      if (decision.isHeld) for (const key of stopKeys) shownStops.add(key);
      expect(stopKeys.filter((key) => !shownStops.has(key))).toEqual([]);
      expect(decideSend(gate, current, now + MIN_READING_TIME_MS).isHeld).toBe(false);
    }
  });
  fc.assert(property, { seed: 1, numRuns: 300 });
});
