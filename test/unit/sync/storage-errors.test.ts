import { IDBDatabase } from "fake-indexeddb";
import { openDB } from "idb";
import { afterEach, beforeEach, describe, expect, test, vi } from "vitest";
import { Checkpoint } from "../../../src/background/sync/crawl/checkpoint.ts";
import { FORMAT_VERSION } from "../../../src/store/format.ts";
import { createSentMessages } from "../../support/mailboxes.ts";
import {
  advanceClock,
  FakeThunderbird,
  getFolderId,
  getIndexedKeys,
  getSortedIds,
  startAndWaitUntilIdle,
} from "./fake-thunderbird.ts";

const MINUTE_MS = 60_000;
const messages = createSentMessages(3);
const ALL_KEYS = [...getSortedIds(messages), "unfiled"];
const FORGOTTEN = { "person1@works.example": Date.now() };

beforeEach(() => {
  vi.spyOn(console, "warn").mockImplementation(() => {});
  vi.setSystemTime(Date.now());
});
afterEach(() => {
  vi.useRealTimers();
  vi.restoreAllMocks();
});

async function startWithUnfiledMail() {
  const thunderbird = await startAndWaitUntilIdle({ Sent: messages });
  thunderbird.send({ to: ["odile@works.example"], subject: "Quarry" }, { headerMessageId: "unfiled" });
  await thunderbird.waitUntilIdle();
  return thunderbird;
}

/** Makes opening a database throw `errorName`: only `databaseName`, if that is given. Returns the spy. */
function failOpen({ database }, errorName, databaseName) {
  const open = database.open.bind(database);
  return vi.spyOn(database, "open").mockImplementation((name, version) => {
    if (!databaseName || name === databaseName) throw new DOMException("Injected", errorName);
    return open(name, version);
  });
}

const failBlobRead = (errorName) =>
  vi.spyOn(Blob.prototype, "arrayBuffer").mockRejectedValue(new DOMException("Injected", errorName));

function failLocalRead(thunderbird, key) {
  return vi
    .spyOn(thunderbird, "shouldRejectCall")
    .mockImplementation((path, keys) => path === "storage.local.get" && keys.includes(key));
}

function fireRetryAlarm(thunderbird: FakeThunderbird) {
  vi.setSystemTime(thunderbird.alarms.get("indexing-resting").scheduledTime);
  thunderbird.fireAlarm();
  return thunderbird.waitUntilIdle();
}

describe("a transient load error", () => {
  test.each([
    ["UnknownError on open", (thunderbird) => failOpen(thunderbird, "UnknownError", "addressee")],
    ["AbortError on open", (thunderbird) => failOpen(thunderbird, "AbortError")],
    ["QuotaExceededError on open", (thunderbird) => failOpen(thunderbird, "QuotaExceededError")],
    ["NotReadableError from a Blob", () => failBlobRead("NotReadableError")],
    ["a failed read of the flags", (thunderbird) => failLocalRead(thunderbird, "indexErased")],
    ["a failed read of the preferences", (thunderbird) => failLocalRead(thunderbird, "forgotten")],
  ])("%s keeps the data and the mail sent meanwhile, and an alarm retries the load", async (_, injectError) => {
    const thunderbird = await startWithUnfiledMail();
    const spy = injectError(thunderbird);
    const { service } = thunderbird.start();
    expect([await service.isAvailable(), (await service.getIndex()).size]).toEqual([false, 0]);
    thunderbird.send({ to: ["ana@works.example"], subject: "Slate" }, { headerMessageId: "during-outage" });
    // The status cannot be read without the preferences.
    await thunderbird.waitUntilIdle().catch(() => {});
    spy.mockRestore();

    const listener = vi.fn();
    service.onChange(listener);
    expect(await fireRetryAlarm(thunderbird)).not.toHaveProperty("problem");
    expect(listener).toHaveBeenCalled();
    expect(await service.isAvailable()).toBe(true);
    expect(await getIndexedKeys(thunderbird.start())).toEqual([...ALL_KEYS, "during-outage"].sort());
  });

  test.each([
    ["an index request", ({ service }: FakeThunderbird) => service.getIndex()],
    ["an availability check", ({ service }: FakeThunderbird) => service.isAvailable()],
  ])("%s retries at most every 5 s, and missed mail is indexed", async (_, callService) => {
    const thunderbird = await startWithUnfiledMail();
    const spy = failOpen(thunderbird, "QuotaExceededError");
    expect((await thunderbird.start().waitUntilIdle()).problem).toMatch(/disk is full/);
    thunderbird.add("Sent", createSentMessages(1, { prefix: "missed" })[0]);
    await thunderbird.waitUntilIdle();
    advanceClock(4999);
    await callService(thunderbird);
    expect(spy).toHaveBeenCalledTimes(1);
    advanceClock(1);
    await callService(thunderbird);
    expect(spy).toHaveBeenCalledTimes(2);
    spy.mockRestore();
    advanceClock(5000);
    await callService(thunderbird);
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 5 });
  });

  test("mail that is sent meanwhile is indexed after a suspension", async () => {
    const thunderbird = await startWithUnfiledMail();
    const spy = failOpen(thunderbird, "AbortError");
    thunderbird.start().send({ to: ["ana@works.example"] }, { headerMessageId: "during-outage" });
    await thunderbird.waitUntilIdle();
    spy.mockRestore();
    await thunderbird.start({ suspended: true }).service.getIndex();
    expect(await getIndexedKeys(thunderbird)).toContain("during-outage");
  });

  test("a retry that never completes does not block index requests", async () => {
    const thunderbird = await startWithUnfiledMail();
    const spy = failOpen(thunderbird, "AbortError");
    await thunderbird.start().waitUntilIdle();
    spy.mockImplementation(() => new IDBOpenDBRequest());
    advanceClock(5000);
    expect((await thunderbird.service.getIndex()).size).toBe(0);
    expect(await thunderbird.service.isAvailable()).toBe(false);
  });

  test("re-indexing retries the load and does not delete the database", async () => {
    const thunderbird = await startWithUnfiledMail();
    const spy = failOpen(thunderbird, "UnknownError");
    await thunderbird.start().service.reindex();
    spy.mockRestore();
    await thunderbird.service.reindex();
    expect(await getIndexedKeys(thunderbird)).toEqual(ALL_KEYS);
  });

  test("erasing deletes the unreadable database, and makes the service available", async () => {
    const thunderbird = await startWithUnfiledMail();
    failOpen(thunderbird, "AbortError");
    await thunderbird.start().service.erase();
    expect([await thunderbird.service.isAvailable(), await thunderbird.database.databases()]).toEqual([true, []]);
  });

  test("idle verification still runs after the retry", async () => {
    const thunderbird = await startWithUnfiledMail();
    const spy = failOpen(thunderbird, "AbortError");
    advanceClock(1000);
    thunderbird.start().emit("idle.onStateChanged", "idle");
    await thunderbird.waitUntilIdle();
    spy.mockRestore();
    await fireRetryAlarm(thunderbird);
    thunderbird.queries = [];
    thunderbird.emit("idle.onStateChanged", "idle");
    await thunderbird.waitUntilIdle();
    expect(thunderbird.queries).toHaveLength(1);
  });
});

test("the index loads while storage.session fails", async () => {
  const thunderbird = await startWithUnfiledMail();
  thunderbird.shouldRejectCall = (path, key) => path.startsWith("storage.session") && /^index/.test(key);
  expect(await getIndexedKeys(thunderbird.start())).toEqual(ALL_KEYS);
});

describe("corruption", () => {
  const REBUILT = { sent: 3, problem: expect.stringMatching(/damaged/) };

  test.each([
    ["missing", (spy) => spy.mockRejectedValueOnce(new DOMException("Injected", "NotFoundError"))],
    ["truncated", (spy) => spy.mockResolvedValueOnce(new ArrayBuffer(8))],
  ])("a %s Blob causes a rebuild", async (_, injectError) => {
    const thunderbird = await startWithUnfiledMail();
    injectError(vi.spyOn(Blob.prototype, "arrayBuffer"));
    expect(await thunderbird.start().waitUntilIdle()).toMatchObject(REBUILT);
  });

  test.each([1, 2, FORMAT_VERSION])("a foreign schema of version %i causes a rebuild", async (version) => {
    const thunderbird = new FakeThunderbird({ Sent: messages });
    thunderbird.local.indexSaved = true;
    (await thunderbird.withDatabase(() => openDB("addressee", version))).close();
    expect(await thunderbird.start().waitUntilIdle()).toMatchObject(REBUILT);
  });

  async function failLoads(thunderbird, count, intervalMs, ...failure) {
    const spy = failOpen(thunderbird, ...failure);
    for (let attempt = 0; attempt < count; attempt++) {
      advanceClock(intervalMs);
      await thunderbird.start({ suspended: true }).service.isAvailable();
    }
    spy.mockRestore();
    return getIndexedKeys(thunderbird.start({ suspended: true }));
  }

  test("10 UnknownErrors, a minute apart, with a working control database cause a rebuild", async () => {
    const keys = await failLoads(await startWithUnfiledMail(), 10, MINUTE_MS, "UnknownError", "addressee");
    expect(keys).toEqual(getSortedIds(messages));
  });

  test.each([
    ["9 UnknownErrors", 9, MINUTE_MS, "UnknownError", "addressee"],
    ["10 UnknownErrors less than a minute apart", 10, MINUTE_MS - 1, "UnknownError", "addressee"],
    ["UnknownErrors that affect the control database too", 12, MINUTE_MS, "UnknownError", undefined],
    ["errors of another type", 12, MINUTE_MS, "AbortError", "addressee"],
  ])("%s keep the data, and a successful load resets the count", async (_, ...failures) => {
    const thunderbird = await startWithUnfiledMail();
    expect(await failLoads(thunderbird, ...failures)).toEqual(ALL_KEYS);
    expect(await failLoads(thunderbird, ...failures)).toEqual(ALL_KEYS);
    expect(await thunderbird.database.databases()).toEqual([{ name: "addressee", version: FORMAT_VERSION }]);
  });
});

describe("a failed save", () => {
  async function triggerSave(thunderbird: FakeThunderbird) {
    await thunderbird.service.setUnlearned("other", true);
    expect((await thunderbird.waitUntilIdle()).problem).toMatch(/not working/);
  }

  test("followed by a re-index keeps the stored index while writes fail", async () => {
    const thunderbird = await startWithUnfiledMail();
    const spy = failOpen(thunderbird, "UnknownError");
    await triggerSave(thunderbird);
    await thunderbird.service.reindex();
    await thunderbird.waitUntilIdle();
    spy.mockRestore();
    expect(await getIndexedKeys(thunderbird.start())).toEqual(ALL_KEYS);
  });

  test("followed by a re-index replaces a database file that rejects writes", async () => {
    const thunderbird = await startWithUnfiledMail();
    const deleteSpy = vi.spyOn(thunderbird.database, "deleteDatabase");
    const { transaction } = IDBDatabase.prototype;
    vi.spyOn(IDBDatabase.prototype, "transaction").mockImplementation(function (stores, mode) {
      const isOldFile = this.name === "addressee" && !deleteSpy.mock.calls.flat().includes("addressee");
      if (isOldFile && mode === "readwrite") throw new DOMException("Injected", "UnknownError");
      return transaction.call(this, stores, mode);
    });
    await triggerSave(thunderbird);
    await thunderbird.service.reindex();
    expect(await thunderbird.waitUntilIdle()).not.toHaveProperty("problem");
    expect(await getIndexedKeys(thunderbird.start())).toEqual(ALL_KEYS);
  });

  test.each([
    ["UnknownError", true],
    ["QuotaExceededError", false],
  ])("of the checkpoint with %s keeps the previous one: %s", async (errorName, isKept) => {
    const thunderbird = await startWithUnfiledMail();
    const synced = await thunderbird.service.getSyncedIndex();
    await thunderbird.runInAddon(async () => {
      const checkpoint = new Checkpoint();
      await checkpoint.saveIfDue(synced);
      const spy = failOpen(thunderbird, errorName);
      advanceClock(5000);
      synced.sending = !synced.sending;
      await checkpoint.saveIfDue(synced);
      spy.mockRestore();
      expect(Boolean(await checkpoint.load(synced))).toBe(isKept);
    });
  });
});

describe("a failed read of storage.local", () => {
  test("does not undo Delete all data", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: messages });
    await thunderbird.service.erase();
    const spy = failLocalRead(thunderbird, "indexErased");
    expect(await thunderbird.start().waitUntilIdle()).toMatchObject({ sent: 0 });
    spy.mockRestore();
    expect(await fireRetryAlarm(thunderbird)).toMatchObject({ sent: 0, erased: true });
    expect([await thunderbird.service.isAvailable(), await thunderbird.database.databases()]).toEqual([true, []]);
  });

  test("at the first load does not index forgotten people", async () => {
    const thunderbird = new FakeThunderbird({ Sent: messages });
    thunderbird.local.forgotten = FORGOTTEN;
    let readCount = 0;
    thunderbird.shouldRejectCall = (path, keys) =>
      path === "storage.local.get" && keys.includes("forgotten") && readCount++ === 0;
    await thunderbird.start().waitUntilIdle();
    expect(await fireRetryAlarm(thunderbird)).toMatchObject({ sent: 2 });
  });

  test.each([
    ["a person is forgotten", async (thunderbird) => thunderbird.setPreferences({ forgotten: FORGOTTEN })],
    [
      "erased data is re-indexed",
      async (thunderbird) => {
        await thunderbird.service.erase();
        thunderbird.local.forgotten = FORGOTTEN;
        await thunderbird.service.reindex();
      },
    ],
  ])("when %s is retried before the next run", async (_, performAction) => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: messages });
    const spy = failLocalRead(thunderbird, "forgotten");
    await performAction(thunderbird).catch(() => {});
    await vi.waitUntil(() => spy.mock.results.some(({ value }) => value));
    spy.mockRestore();
    await thunderbird.waitUntilIdle();
    expect(await fireRetryAlarm(thunderbird)).toMatchObject({ sent: 2 });
  });

  test("does not enable a disabled folder that is renamed", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Private: messages });
    thunderbird.setPreferences({ unusedFolders: [getFolderId("Private")] });
    await thunderbird.waitUntilIdle();
    vi.spyOn(thunderbird, "shouldRejectCall").mockReturnValueOnce(true);
    thunderbird.rename("Private", "Personal");
    await thunderbird.waitUntilIdle();
    expect(await fireRetryAlarm(thunderbird)).toMatchObject({ sent: 0, folders: [{ path: "/Personal", used: false }] });
  });
});
