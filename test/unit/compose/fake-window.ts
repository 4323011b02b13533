// A minimal fake of the Thunderbird APIs for one compose window. Every call has simulated latency.
import { delay } from "es-toolkit";
import { vi } from "vitest";

export const REED = { name: "", address: "reed@example.org" };
export const EDITOR = { body: { text: "Hello" }, dismissed: [] };

/** Reloads the background modules. Passing `session` simulates waking from suspension. */
export async function startBackground({
  lists = [],
  script = {},
  advisor = {},
  current,
  session = {},
  latency = () => 1,
} = {}) {
  const listeners = {};
  const createEvent = (name) => ({ addListener: (listener) => (listeners[name] = listener) });
  const details = { from: "me@example.org", to: [REED.address], cc: [], bcc: [], subject: "Hi", type: "new" };
  const fixture = {
    details,
    session,
    scriptCalls: [],
    observedSends: [],
    isSending: false,
    accessCountDuringSend: 0,
    listAttachments: () => [],
  };
  const scriptHandlers = {
    prepareSend: () => ({ editor: EDITOR }),
    holdSend: () => true,
    detachBar() {},
    onSendAborted() {},
    ...script,
  };
  const runWithLatency = async (getResult) => (await delay(latency())) ?? getResult();
  const accessWindow = (action) => {
    if (fixture.isSending) fixture.accessCountDuringSend++;
    const result = action();
    return runWithLatency(() => result);
  };
  vi.stubGlobal("messenger", {
    i18n: { getMessage: (key) => key },
    addressBooks: {
      list: async () => [{ id: "personal" }],
      mailingLists: {
        list: async () => lists,
        listMembers: async () => [{ vCard: `BEGIN:VCARD\r\nVERSION:4.0\r\nEMAIL:${REED.address}\r\nEND:VCARD\r\n` }],
      },
    },
    compose: {
      onBeforeSend: createEvent("before"),
      onAfterSend: createEvent("after"),
      getComposeDetails: () => accessWindow(() => structuredClone(details)),
      setComposeDetails: (_, rows) => accessWindow(() => void Object.assign(details, rows)),
      listAttachments: () => runWithLatency(() => fixture.listAttachments()),
    },
    storage: {
      session: { get: () => runWithLatency(() => session), set: async (values) => void Object.assign(session, values) },
    },
    tabs: {
      sendMessage: (_, { method }) =>
        runWithLatency(() => fixture.scriptCalls.push(method) && scriptHandlers[method]()),
    },
  });
  vi.resetModules();
  const { registerSendListeners } = await import("../../../src/background/compose/sending.ts");
  const { getComposeWindow } = await import("../../../src/background/compose/window/windows.ts");
  const advisors = {
    getAdvisor: current ?? (async () => ({ check: () => [], ...advisor })),
    getKnowledge: async () => ({ own: [] }),
  };
  registerSendListeners(
    { advisors, getPreferences: async () => ({ sendCheck: true }), isIndexAvailable: async () => true },
    { onBeforeSend: (_, sent) => fixture.observedSends.push(sent), onAfterSend() {} },
  );

  return Object.assign(fixture, {
    window: getComposeWindow(1),
    async pressSend() {
      const { cancel } = await listeners.before({ id: 1 }, structuredClone(details));
      fixture.isSending = !cancel;
      return cancel;
    },
    failSend() {
      fixture.isSending = false;
      listeners.after({ id: 1 }, { mode: "sendNow", messages: [] });
    },
  });
}
