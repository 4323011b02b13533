// A fake of the Thunderbird APIs that indexing uses. Each add-on start gets its own API object, which hangs after
// `kill`.
import "fake-indexeddb/auto";
import "../../support/file-reader.ts";
import { AsyncLocalStorage } from "node:async_hooks";
import fs from "node:fs";
import { setImmediate as tick } from "node:timers/promises";
import { IDBFactory } from "fake-indexeddb";
import { vi } from "vitest";
import type { MailIndexService } from "../../../src/background/sync/index-service.ts";
import { type Sync, startSync } from "../../../src/background/sync/start.ts";
import { buildRawMessage } from "../../../src/harness/mbox.ts";
import { getSegmentContents } from "../../support/mailboxes.ts";

vi.mock("es-toolkit", async (importOriginal) => ({
  ...(await importOriginal()),
  delay: () => new Promise(setImmediate),
}));
vi.mock("../../../src/background/sync/ingest/parser-pool.ts", async () => ({
  parseInWorker: (await import("../../../src/background/sync/ingest/parse.ts")).parseMessages,
}));

const MESSAGES = JSON.parse(fs.readFileSync("src/background/sync/locales/en.json", "utf8"));
const SPECIAL_USES = {
  Inbox: "inbox",
  Sent: "sent",
  Archives: "archives",
  Trash: "trash",
  Junk: "junk",
  Drafts: "drafts",
};

const runContext = new AsyncLocalStorage();
for (const name of ["messenger", "indexedDB", "navigator", "addEventListener"])
  Object.defineProperty(globalThis, name, { configurable: true, get: () => runContext.getStore()?.[name] });

export const getFolderId = (name) => `account1://${name}`;

export class FakeThunderbird {
  folders = new Map();
  local = {};
  session = {};
  alarms = new Map();
  database = new IDBFactory();
  /** The Message-IDs passed to `getRaw`, and the queries received. */
  bodies = [];
  queries = [];
  shown = [];
  unopened = new Set();
  onLine = true;
  shouldFailFetch = () => false;
  /** Gets the path and the arguments of each API call. The call rejects if it returns true. */
  shouldRejectCall = () => false;
  declare service: MailIndexService & Pick<Sync, "findMessage">;
  private lists = new Map();
  private number = 0;

  constructor(folders, { type = "local" } = {}) {
    this.type = type;
    for (const [name, fixtures] of Object.entries(folders))
      this.folders.set(
        name,
        fixtures.map((fixture) => this.createEntry(fixture)),
      );
  }

  private createEntry(fixture) {
    return { number: ++this.number, fixture, junk: fixture.junk ?? false };
  }

  private createHeader(name, { number, fixture, junk }) {
    const toArray = (people = []) => [people].flat();
    return {
      id: number,
      folder: { id: getFolderId(name), accountId: "account1" },
      headerMessageId: fixture.listedId ?? fixture.id,
      author: fixture.from,
      recipients: toArray(fixture.to),
      ccList: toArray(fixture.cc),
      bccList: toArray(fixture.bcc),
      subject: fixture.subject,
      date: new Date(fixture.date),
      size: fixture.size ?? 1000,
      junk,
    };
  }

  private findEntry(number) {
    for (const [name, messages] of this.folders) {
      const message = messages.find((entry) => entry.number === number);
      if (message) return { name, message };
    }
    throw new Error(`Message not found: ${number}.`);
  }

  private readPage(id) {
    const { rest: remaining, size } = this.lists.get(id);
    return { messages: remaining.splice(0, size), id: remaining.length > 0 ? id : null };
  }

  private createApiFunctions() {
    const createStorageArea = (name) => ({
      get: (keys) =>
        Object.fromEntries(Object.entries(structuredClone(this[name])).filter(([key]) => [keys].flat().includes(key))),
      set: (values) => this.writeStorage(name, values),
      remove: (key) => delete this[name][key],
    });
    const getFolderName = (id) => id.slice(getFolderId("").length);
    const createFolder = (name) => ({
      id: getFolderId(name),
      path: `/${name}`,
      specialUse: SPECIAL_USES[name] ? [SPECIAL_USES[name]] : [],
    });
    const getVisibleMessages = (id) =>
      this.unopened.has(getFolderName(id)) ? [] : this.folders.get(getFolderName(id));
    const displayFolder = ({ displayedFolderId: id }) => {
      this.shown.push(getFolderName(id));
      this.unopened.delete(getFolderName(id));
    };
    return {
      storage: { local: createStorageArea("local"), session: createStorageArea("session") },
      alarms: {
        create: (name, { when }) => this.alarms.set(name, { scheduledTime: when }),
        get: (name) => this.alarms.get(name),
        clear: (name) => this.alarms.delete(name),
      },
      accounts: {
        get: () => ({ type: this.type }),
        list: () => [
          {
            id: "account1",
            name: "Mail",
            type: this.type,
            identities: [{ email: "Robin@example.org" }],
            rootFolder: { subFolders: [...this.folders.keys()].map(createFolder) },
          },
        ],
      },
      folders: {
        getFolderInfo: (id) => ({ totalMessageCount: getVisibleMessages(id).length }),
        query: ({ folderId, hasMessages }) =>
          getVisibleMessages(folderId).length === hasMessages.min ? [{ id: folderId }] : [],
      },
      messages: {
        query: ({ folderId, fromDate = -Infinity, toDate = Infinity, messagesPerPage }) => {
          const found = getVisibleMessages(folderId).filter(
            ({ fixture }) => fixture.date >= fromDate && fixture.date <= toDate,
          );
          const id = String(this.queries.push({ folder: getFolderName(folderId), found: found.length }));
          this.lists.set(id, {
            rest: found.map((entry) => this.createHeader(getFolderName(folderId), entry)),
            size: messagesPerPage,
          });
          return this.readPage(id);
        },
        continueList: (id) => this.readPage(id),
        abortList: (id) => this.lists.delete(id),
        get: (number) => this.createHeader(this.findEntry(number).name, this.findEntry(number).message),
        getRaw: (number) => {
          const { fixture } = this.findEntry(number).message;
          this.bodies.push(fixture.id);
          if (this.shouldFailFetch(fixture)) throw new Error("Error reading message");
          return Buffer.from(fixture.raw ?? buildRawMessage(fixture)).toString("latin1");
        },
      },
      windows: { getAll: () => [{}] },
      tabs: { query: () => [], remove: () => {} },
      mailTabs: {
        create: (properties) => {
          this.emit("tabs.onCreated", { id: 9, type: "mail" });
          displayFolder(properties);
        },
        update: (_, properties) => displayFolder(properties),
      },
    };
  }

  private writeStorage(area, values) {
    Object.assign(this[area], structuredClone(values));
    this.emit("storage.onChanged", values);
  }

  /** Event objects are created lazily. Any other call that is not faked throws. */
  private createApiProxy(run, functions, path = "") {
    return new Proxy(functions, {
      get: (_, name) => {
        const member = functions[name];
        if (name === "i18n") return { getMessage: (key, [first]) => MESSAGES[key].message.replace("$1", first) };
        if (/^on[A-Z]/.test(name)) {
          run.listeners[path + name] ??= new Set();
          const listeners = run.listeners[path + name];
          return {
            addListener: (listener) => listeners.add(listener),
            removeListener: (listener) => listeners.delete(listener),
          };
        }
        if (path && !member) throw new Error(`${path}${name} is not faked.`);
        if (typeof member !== "function") return this.createApiProxy(run, member ?? {}, `${path}${name}.`);
        return async (...args) => {
          await tick();
          if (run.callsLeft-- <= 0) await new Promise(() => {});
          if (this.shouldRejectCall(path + name, ...args)) throw new Error("An unexpected error occurred");
          return member(...args);
        };
      },
    });
  }

  /** Starts the add-on as after a restart, or a wake-up if `suspended`. It is killed after `calls` API calls. */
  start({ calls = Infinity, suspended = false } = {}) {
    this.kill();
    if (!suspended) [this.session, this.alarms] = [{}, new Map()];
    const run = { listeners: {}, callsLeft: calls, addEventListener() {} };
    run.messenger = this.createApiProxy(run, this.createApiFunctions());
    run.navigator = { onLine: this.onLine, locks: { request: (_, task) => task() } };
    Object.defineProperty(run, "indexedDB", { get: () => (run.callsLeft < 0 ? new IDBFactory() : this.database) });
    this.run = run;
    const {
      indexService,
      findMessage,
      onBeforeSend: beforeSend,
      onAfterSend: afterSend,
    } = runContext.run(run, startSync);
    const service = Object.assign(indexService, { findMessage });
    run.listeners["compose.onBeforeSend"] = [beforeSend];
    run.listeners["compose.onAfterSend"] = [afterSend];
    this.service = new Proxy(service, {
      get:
        (_, name) =>
        (...args) =>
          runContext.run(run, () => service[name](...args)),
    });
    return this;
  }

  kill() {
    if (this.run) this.run.callsLeft = -1;
  }

  withDatabase(task) {
    return runContext.run({ indexedDB: this.database }, task);
  }

  /** Runs `task` with the add-on's globals. */
  runInAddon(task) {
    return runContext.run(this.run, task);
  }

  emit(event, ...args) {
    for (const listener of this.run?.listeners[event] ?? []) runContext.run(this.run, listener, ...args);
  }

  /** Waits until the add-on is idle or killed. Returns its status if it is idle, otherwise undefined. */
  async waitUntilIdle() {
    for (let idleTicks = 0; idleTicks < 30; idleTicks = this.alarms.has("indexing-working") ? 0 : idleTicks + 1) {
      if (this.run.callsLeft < 0) return undefined;
      await tick();
    }
    if (this.run.callsLeft !== Infinity) return undefined;
    const status = await this.service.getStatus();
    return status.progress ? this.waitUntilIdle() : status;
  }

  async getIndexContents() {
    await this.waitUntilIdle();
    return getSegmentContents((await this.service.getIndex()).segments);
  }

  setPreferences(values) {
    this.writeStorage("local", values);
  }

  fireAlarm(name = "indexing-resting") {
    this.alarms.delete(name);
    this.emit("alarms.onAlarm", { name });
  }

  private emitCountChange(name) {
    this.emit(
      "folders.onFolderInfoChanged",
      { id: getFolderId(name) },
      { totalMessageCount: this.folders.get(name).length },
    );
  }

  private appendMessage(name, fixture) {
    const message = this.createEntry(fixture);
    this.folders.get(name).push(message);
    return { messages: [this.createHeader(name, message)] };
  }

  /** Unless `isNew`, only a count event fires, as for mail that was already read on another device. */
  add(name, fixture, { isNew = false } = {}) {
    const list = this.appendMessage(name, fixture);
    if (isNew) this.emit("messages.onNewMailReceived", { id: getFolderId(name) }, list);
    this.emitCountChange(name);
  }

  delete(name, index) {
    const [message] = this.folders.get(name).splice(index, 1);
    this.emit("messages.onDeleted", { messages: [this.createHeader(name, message)] });
    this.emitCountChange(name);
  }

  move(name, index, to) {
    const [message] = this.folders.get(name).splice(index, 1);
    this.emit(
      "messages.onMoved",
      { messages: [this.createHeader(name, message)] },
      this.appendMessage(to, message.fixture),
    );
    for (const each of [name, to]) this.emitCountChange(each);
  }

  displayMessages(name, ...indexes) {
    const messages = indexes.map((index) => this.createHeader(name, this.folders.get(name)[index]));
    this.emit("messageDisplay.onMessagesDisplayed", {}, { messages });
  }

  rename(name, to) {
    this.folders.set(to, this.folders.get(name)).delete(name);
    this.emit("folders.onRenamed", { id: getFolderId(name) }, { id: getFolderId(to) });
  }

  /** `info` is the argument of onAfterSend. */
  send(details, info) {
    this.emit("compose.onBeforeSend", 5, { from: "robin@example.org", isPlainText: true, ...details });
    this.emit("compose.onAfterSend", 5, { mode: "sendNow", messages: [], ...info });
  }
}

export async function startAndWaitUntilIdle(folders, options) {
  const thunderbird = new FakeThunderbird(folders, options).start();
  await thunderbird.waitUntilIdle();
  return thunderbird;
}

export const getIndexedKeys = async (thunderbird: FakeThunderbird) =>
  Object.keys(await thunderbird.getIndexContents()).sort();
export const getSortedIds = (fixtures) => fixtures.map(({ id }) => id).sort();
export const advanceClock = (ms) => vi.setSystemTime(Date.now() + ms);
