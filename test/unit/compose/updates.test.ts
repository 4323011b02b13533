import { delay } from "es-toolkit";
import { expect, test, vi } from "vitest";
import { deferUpdates } from "../../../src/background/compose/updates.ts";

test("an update waits until the last compose window has closed", async () => {
  const listeners = {};
  const createEvent = (name) => ({ addListener: (listener) => (listeners[name] = listener) });
  const session = {};
  const tabs = [{ id: 1 }, { id: 2 }, { id: 3 }];
  const reload = vi.fn();
  vi.stubGlobal("messenger", {
    runtime: { onUpdateAvailable: createEvent("update"), reload },
    windows: { onRemoved: createEvent("closed") },
    tabs: { query: async () => tabs },
    storage: { session: { get: async () => session, set: async (values) => Object.assign(session, values) } },
  });
  deferUpdates();
  const countReloadsAfter = async (name) => {
    if (name === "closed") tabs.pop();
    listeners[name]();
    await delay(0);
    return reload.mock.calls.length;
  };
  const counts = [];
  for (const name of ["closed", "update", "closed", "closed"]) counts.push(await countReloadsAfter(name));
  expect(counts).toEqual([0, 0, 0, 1]);
});
