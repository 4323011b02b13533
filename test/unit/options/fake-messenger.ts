import fs from "node:fs";
import { vi } from "vitest";

const readMessages = (page) => JSON.parse(fs.readFileSync(`src/${page}/locales/en.json`, "utf8"));
const messages = Object.assign({}, ...["options", "options/warnings", "engine/warnings", "welcome"].map(readMessages));

const NO_POLICY_ERROR = new Error("Managed storage manifest not found");

function createEvents(...names) {
  const createEvent = (listeners) => ({
    addListener: (listener) => listeners.push(listener),
    fire: (...values) => listeners.map((listener) => listener(...values)),
  });
  return Object.fromEntries(names.map((name) => [name, createEvent([])]));
}

function createStorageArea(data) {
  return {
    get: async () => structuredClone(data),
    remove: async (key) => void delete data[key],
    set: async (values) => void Object.assign(data, structuredClone(values)),
  };
}

/**
 * `books` maps an address book id to its vCards; the id `remote` is a remote book. `local` and `managed` back the
 * storage areas of those names. If `managed` is an error, reading rejects with it.
 */
export function installFakeMessenger({ books = {}, identities = [], local = {}, managed = NO_POLICY_ERROR } = {}) {
  const changeEvents = ["onCreated", "onUpdated", "onDeleted"];
  const listContacts = async (parentId) => books[parentId].map((vCard, id) => ({ id: String(id), parentId, vCard }));
  const getManaged = async () => (managed instanceof Error ? Promise.reject(managed) : managed);
  const messenger = {
    i18n: {
      getMessage: (key, values) => messages[key].message.replace(/\$(\d)/g, (_, position) => values[position - 1]),
    },
    runtime: createEvents("onStartup", "onInstalled"),
    accounts: createEvents("onDeleted"),
    identities: { ...createEvents(...changeEvents), list: vi.fn(async () => identities.map((email) => ({ email }))) },
    storage: {
      ...createEvents("onChanged"),
      local: createStorageArea(local),
      session: createStorageArea({}),
      managed: { get: vi.fn(getManaged) },
    },
    addressBooks: {
      ...createEvents(...changeEvents),
      list: vi.fn(async () => Object.keys(books).map((id) => ({ id, name: id, remote: id === "remote" }))),
      contacts: { ...createEvents(...changeEvents), list: vi.fn(listContacts), query: async () => [] },
    },
  };
  vi.stubGlobal("messenger", messenger);
  return messenger;
}

export const createVCard = (...lines) => ["BEGIN:VCARD", "VERSION:4.0", ...lines, "END:VCARD", ""].join("\r\n");
