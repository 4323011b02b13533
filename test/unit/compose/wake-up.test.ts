import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { BlankAdviceWriter, RECOMPUTE_DEBOUNCE_MS } from "../../../src/background/compose/blank-advice.ts";
import { toDraft, toHeader } from "../../../src/background/compose/draft.ts";
import { KEEP_ALIVE_INTERVAL_MS, startKeepAlive } from "../../../src/background/compose/keep-alive.ts";
import { showSavedAdvice } from "../../../src/background/compose/window/first-advice.ts";
import { getHeaderKey } from "../../../src/background/compose/window/header-key.ts";
import { WindowStateStore } from "../../../src/background/compose/window/state-store.ts";
import { setListEntry } from "../../../src/store/preferences.ts";
import { savedAdvice } from "../../../src/store/saved-advice.ts";

const BLANK_DETAILS = { type: "new", from: "me@example.org", to: [], cc: [], bcc: [], subject: "" };
const EMPTY_BODY = { text: "" };
let state;

beforeEach(() => {
  vi.useFakeTimers();
  state = { tabIds: [1], details: BLANK_DETAILS, attachments: [], chips: ["odile"], showBar: true };
  const session = {};
  vi.stubGlobal("messenger", {
    tabs: { query: vi.fn(async () => state.tabIds.map((id) => ({ id }))) },
    compose: { getComposeDetails: vi.fn(async () => state.details), listAttachments: async () => state.attachments },
    scripting: { insertCSS: async () => {}, executeScript: vi.fn() },
    storage: {
      local: { get: async () => ({}), set: async () => {} },
      session: {
        get: async () => structuredClone(session),
        set: async (values) => void Object.assign(session, structuredClone(values)),
        remove: async (key) => void delete session[key],
      },
    },
  });
  vi.stubGlobal("navigator", { locks: { request: (_, task) => task() } });
});
afterEach(() => vi.useRealTimers());

function createWriter(getAdvisor = async () => ({ advise: () => ({ chips: state.chips }) })) {
  return new BlankAdviceWriter({ advisors: { getAdvisor }, getPreferences: async () => state });
}

function recordDraft(writer, { body = EMPTY_BODY, attachments = [], typed, initial = [], ...fields } = {}) {
  const details = { ...BLANK_DETAILS, ...fields };
  const draft = toDraft(toHeader(details, {}, attachments), { body, initial, dismissed: [], own: [], typed });
  return writer.recordDraft(draft, { headerKey: getHeaderKey(details), body });
}

const getSavedChips = async () => (await savedAdvice.get())?.advice.chips;

describe("the advice for a draft", () => {
  test.each([
    {},
    { typed: "" },
    { body: { text: "\n\n-- \nRobin Hale" } },
    { bcc: ["archive@example.org"], initial: ["archive@example.org"] },
  ])("is saved with %j", async (changes) => {
    await recordDraft(createWriter(), changes);
    expect(await getSavedChips()).toEqual(["odile"]);
  });

  test.each([
    { to: ["tom@example.org"] },
    { subject: "Permit" },
    { body: { text: "Hello" } },
    { body: { text: "> Hello" } },
    { attachments: ["plan.pdf"] },
    { typed: "o" },
    { type: "reply" },
  ])("is not saved with %j, and neither is the draft", async (changes) => {
    await recordDraft(createWriter(), changes);
    expect(await messenger.storage.session.get()).toEqual({});
  });
});

describe("saved advice", () => {
  test("is cleared by a change after a wake-up, and recomputed after RECOMPUTE_DEBOUNCE_MS", async () => {
    await recordDraft(createWriter());
    state.chips = ["tom"];
    createWriter().invalidateAdvice();
    await vi.advanceTimersByTimeAsync(RECOMPUTE_DEBOUNCE_MS - 1);
    expect(await getSavedChips()).toBeUndefined();
    await vi.advanceTimersByTimeAsync(1);
    expect(await getSavedChips()).toEqual(["tom"]);
  });

  test("is not recomputed while the bar is hidden", async () => {
    const writer = createWriter();
    await recordDraft(writer);
    state.showBar = false;
    writer.invalidateAdvice();
    await vi.runAllTimersAsync();
    expect(await getSavedChips()).toBeUndefined();
  });

  test("is not written by an advisor that was requested before a change", async () => {
    const writer = createWriter(async () => {
      writer.invalidateAdvice();
      return { advise: () => ({ chips: ["odile"] }) };
    });
    await recordDraft(writer);
    expect(await getSavedChips()).toBeUndefined();
  });

  test("is cleared by a preference update, without the background", async () => {
    await recordDraft(createWriter());
    await setListEntry("blocked", "odile@example.org", true);
    expect(await getSavedChips()).toBeUndefined();
  });
});

describe("the first stage", () => {
  beforeEach(async () => {
    await recordDraft(createWriter());
    state.tabIds = [1, 2];
  });

  test("passes the advice to a new window, and does not read an earlier one", async () => {
    await showSavedAdvice();
    expect(messenger.compose.getComposeDetails.mock.calls).toEqual([[2]]);
    expect(messenger.scripting.executeScript.mock.calls).toMatchObject([
      [{ target: { tabId: 2 }, args: [{ advice: { chips: ["odile"] }, body: EMPTY_BODY }] }],
    ]);
  });

  test("does not read a window that has a stored state", async () => {
    new WindowStateStore(2).update(() => ({ phase: { kind: "sending", sends: 1 } }));
    await vi.runAllTimersAsync();
    await showSavedAdvice();
    expect(messenger.compose.getComposeDetails).not.toHaveBeenCalled();
  });

  test("reads no window without saved advice", async () => {
    await savedAdvice.clear();
    await showSavedAdvice();
    expect(messenger.compose.getComposeDetails).not.toHaveBeenCalled();
  });

  test.each([
    [{ to: ["tom@example.org"] }, []],
    [{ cc: ["tom@example.org"] }, []],
    [{ bcc: ["tom@example.org"] }, []],
    [{ from: "me@home.example" }, []],
    [{ subject: "Permit" }, []],
    [{ type: "reply" }, []],
    [{ selectedEncryptionTechnology: { encryptBody: true } }, []],
    [{}, [{ name: "plan.pdf" }]],
  ])("skips a window with details %j and attachments %j", async (changes, attachments) => {
    Object.assign(state, { details: { ...BLANK_DETAILS, ...changes }, attachments });
    await showSavedAdvice();
    expect(messenger.scripting.executeScript).not.toHaveBeenCalled();
  });
});

test("the keep-alive makes API calls only while a compose window is open", async () => {
  const countCalls = async () => {
    messenger.tabs.query.mockClear();
    await vi.advanceTimersByTimeAsync(3 * KEEP_ALIVE_INTERVAL_MS);
    return messenger.tabs.query.mock.calls.length;
  };
  const onWindowOpened = startKeepAlive();
  expect(await countCalls()).toBe(3);
  state.tabIds = [];
  expect([await countCalls(), await countCalls()]).toEqual([1, 0]);
  state.tabIds = [2];
  onWindowOpened();
  onWindowOpened();
  expect(await countCalls()).toBe(3);
});
