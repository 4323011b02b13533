import { delay } from "es-toolkit";
import fc from "fast-check";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { MIN_EDIT_COUNT } from "../../../src/background/compose/window/phase.ts";
import { EDITOR, REED, startBackground } from "./fake-window.ts";

const warningAdvisor = { check: () => [{ kind: "slip", about: REED.address, stops: true }] };
const LIST = { id: "list", name: "Crew" };
const hangForever = () => new Promise(() => {});
const throwError = () => {
  throw new Error("broken");
};
const addOdile = (window) =>
  window.runTransaction(async ({ read, setDetails }) =>
    setDetails({ to: [...(await read()).rows.to, "odile@example.org"] }),
  );

async function awaitWithTimers(promise) {
  const [result] = await Promise.all([promise, vi.advanceTimersByTimeAsync(5000)]);
  return result;
}

async function simulateSend(options) {
  const fixture = await startBackground({ advisor: warningAdvisor, ...options });
  return { cancel: await awaitWithTimers(fixture.pressSend()), scriptCalls: fixture.scriptCalls };
}

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(console, "warn").mockImplementation(() => {});
});
afterEach(() => vi.useRealTimers());

describe("the send check", () => {
  test("cancels the send once the warning is visible", async () => {
    expect(await simulateSend({})).toEqual({ cancel: true, scriptCalls: ["prepareSend", "holdSend"] });
  });

  test("allows a send without warnings, and skips the gate", async () => {
    expect(await simulateSend({ advisor: { check: () => [] } })).toEqual({
      cancel: false,
      scriptCalls: ["prepareSend"],
    });
  });

  test("runs for a new send although the previous send never reported completion", async () => {
    const check = vi.fn().mockReturnValueOnce([]).mockReturnValue(warningAdvisor.check());
    const fixture = await startBackground({ advisor: { check } });
    expect([await awaitWithTimers(fixture.pressSend()), await awaitWithTimers(fixture.pressSend())]).toEqual([
      false,
      true,
    ]);
    expect(await awaitWithTimers(fixture.window.read())).toBeDefined();
  });

  test.each([
    { recipient: LIST.name, mayHaveSpellingDialog: true, isHeld: false },
    { recipient: LIST.name, mayHaveSpellingDialog: false, isHeld: true },
    { recipient: REED.address, mayHaveSpellingDialog: true, isHeld: true },
  ])("holds a second send unless that would undo a list expansion: %j", async ({ recipient, isHeld, ...prepared }) => {
    const check = vi.fn().mockReturnValueOnce([]).mockReturnValue(warningAdvisor.check());
    const script = { prepareSend: () => ({ editor: EDITOR, ...prepared }) };
    const fixture = await startBackground({ advisor: { check }, lists: [LIST], script });
    fixture.details.to = [recipient];
    await awaitWithTimers(fixture.pressSend());
    expect(await awaitWithTimers(fixture.pressSend())).toBe(isHeld);
  });

  test("records an unchecked send", async () => {
    const fixture = await startBackground({ advisor: { check: throwError } });
    await awaitWithTimers(fixture.pressSend());
    expect(fixture.session["unchecked-send"]).toBe(true);
  });

  test.each([
    ["reuses the cached check result", "Hi", 0],
    ["checks again when the header has changed since", "Other subject", 1],
  ])("%s", async (_, subject, expectedCheckCount) => {
    const check = vi.fn(() => []);
    let checked;
    const fixture = await startBackground({
      advisor: { check },
      script: { prepareSend: () => ({ editor: EDITOR, checked }) },
    });
    fixture.window.dispatchEvent("seenIdle");
    checked = {
      revision: (await awaitWithTimers(fixture.window.read())).summary.revision,
      warnings: warningAdvisor.check(),
    };
    fixture.details.subject = subject;
    expect(await awaitWithTimers(fixture.pressSend())).toBe(expectedCheckCount === 0);
    expect(check).toHaveBeenCalledTimes(expectedCheckCount);
  });

  test("cancels a send while a warning is unread", async () => {
    expect(await simulateSend({ script: { prepareSend: () => "unread" } })).toEqual({
      cancel: true,
      scriptCalls: ["prepareSend"],
    });
  });

  test.each([
    ["the check throws", { advisor: { check: throwError } }],
    ["the index never loads", { current: hangForever }],
    ["the compose script is missing", { script: { prepareSend: throwError, detachBar: throwError } }],
    ["the compose script hangs", { script: { prepareSend: hangForever, detachBar: hangForever } }],
    ["the warning throws", { script: { holdSend: throwError } }],
    ["the warning hangs", { script: { holdSend: hangForever } }],
  ])("detaches the bar and allows the send when %s", async (_, fault) => {
    const { cancel, scriptCalls } = await simulateSend(fault);
    expect([cancel, scriptCalls.at(-1)]).toEqual([false, "detachBar"]);
  });

  test("allows the send if the warning cannot be shown", async () => {
    expect((await simulateSend({ script: { holdSend: () => false } })).cancel).toBe(false);
  });

  test("shows no warning that arrives after the timeout", async () => {
    const current = () => delay(3000).then(() => warningAdvisor);
    expect(await simulateSend({ current })).toEqual({ cancel: false, scriptCalls: ["prepareSend", "detachBar"] });
  });

  test("includes a recipient added just before Send", async () => {
    const check = vi.fn(() => []);
    const fixture = await startBackground({
      advisor: { check },
      script: { prepareSend: () => addOdile(fixture.window).then(() => ({ editor: EDITOR })) },
    });
    await awaitWithTimers(fixture.pressSend());
    expect(check.mock.calls[0][0].addressed).toEqual([REED.address, "odile@example.org"]);
    expect(fixture.observedSends[0].to).toEqual([REED.address, "odile@example.org"]);
  });
});

describe("a compose window", () => {
  test("that predates the add-on's start is not read until it is seen idle", async () => {
    const { window } = await startBackground();
    expect(await awaitWithTimers(window.read())).toBeUndefined();
    window.dispatchEvent("seenIdle");
    expect((await awaitWithTimers(window.read())).header.subject).toBe("Hi");
  });

  test("lists its attachments again after a failure", async () => {
    const fixture = await startBackground();
    fixture.window.dispatchEvent("seenIdle");
    fixture.listAttachments = vi.fn(() => [{ name: "plan.pdf" }]).mockImplementationOnce(throwError);
    await expect(awaitWithTimers(fixture.window.read())).rejects.toThrow("broken");
    expect((await awaitWithTimers(fixture.window.read())).header.attachments).toEqual(["plan.pdf"]);
  });

  test.each([
    [{ selectedEncryptionTechnology: { encryptBody: true } }, 1],
    [{ selectedEncryptionTechnology: { signMessage: true } }, 1],
    [{ selectedEncryptionTechnology: { encryptBody: true }, to: [LIST.name] }, MIN_EDIT_COUNT],
    [{}, MIN_EDIT_COUNT],
  ])("whose send of %j has no reported end is read again after %i edits", async (details, editCount) => {
    const fixture = await startBackground({ lists: [LIST] });
    Object.assign(fixture.details, details);
    await awaitWithTimers(fixture.pressSend());
    for (let count = 0; count < editCount; count++) {
      expect(await awaitWithTimers(fixture.window.read())).toBeUndefined();
      fixture.window.dispatchEvent("editedAfterSend");
    }
    expect(await awaitWithTimers(fixture.window.read())).toBeDefined();
  });

  test("is not accessed when the background wakes during a send", async () => {
    const first = await startBackground();
    await awaitWithTimers(first.pressSend());
    const fixture = await startBackground({ session: first.session });
    fixture.window.dispatchEvent("seenIdle");
    expect(await awaitWithTimers(fixture.window.read())).toBeUndefined();
    fixture.failSend();
    expect(await awaitWithTimers(fixture.window.read())).toBeDefined();
  });

  test("with two concurrent sends is readable only after both have failed", async () => {
    const fixture = await startBackground();
    await awaitWithTimers(fixture.pressSend());
    fixture.isSending = false;
    await awaitWithTimers(fixture.pressSend());
    fixture.failSend();
    expect(await awaitWithTimers(fixture.window.read())).toBeUndefined();
    fixture.failSend();
    expect(await awaitWithTimers(fixture.window.read())).toBeDefined();
  });

  test("is never accessed during a send, for any call latencies", async () => {
    const step = fc.tuple(fc.constantFrom("read", "edit", "send", "fail"), fc.nat(40));
    const latencies = fc.array(fc.oneof(fc.nat(30), fc.nat(30), fc.nat(3000)), { minLength: 1 });
    let sendCount = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(step, { minLength: 5, maxLength: 25 }), latencies, async (steps, latenciesMs) => {
        let callCount = 0;
        const fixture = await startBackground({ latency: () => latenciesMs[callCount++ % latenciesMs.length] });
        fixture.window.dispatchEvent("seenIdle");
        let isLocked = false;
        for (const [action, delayMs] of steps) {
          if (action === "read") void fixture.window.read();
          if (action === "edit") addOdile(fixture.window).catch(() => {});
          if (action === "fail" && fixture.isSending) fixture.failSend();
          if (action === "send" && !isLocked && !fixture.isSending) {
            isLocked = true;
            sendCount++;
            void fixture.pressSend().then(() => (isLocked = false));
          }
          await vi.advanceTimersByTimeAsync(delayMs);
        }
        await vi.runAllTimersAsync();
        expect([fixture.accessCountDuringSend, isLocked]).toEqual([0, false]);
      }),
      { seed: 1, numRuns: 40 },
    );
    expect(sendCount).toBeGreaterThan(20);
  });
});
