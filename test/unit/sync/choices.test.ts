import { openDB } from "idb";
import { afterEach, describe, expect, test, vi } from "vitest";
import { getTimeDaysAgo } from "../../../src/harness/mbox.ts";
import { FORMAT_VERSION } from "../../../src/store/format.ts";
import { createReceivedMessage, createSentMessages } from "../../support/mailboxes.ts";
import {
  advanceClock,
  FakeThunderbird,
  getFolderId,
  getIndexedKeys,
  getSortedIds,
  startAndWaitUntilIdle,
} from "./fake-thunderbird.ts";

afterEach(() => vi.useRealTimers());

describe("user preferences and commands", () => {
  const messages = createSentMessages(5);

  test("a forgotten address stays excluded after a re-index, until newer mail arrives", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: messages });
    thunderbird.setPreferences({ forgotten: { "person1@works.example": getTimeDaysAgo(0.5) } });
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 4 });
    await thunderbird.service.reindex();
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 4 });
    thunderbird.add("Sent", { ...messages[1], id: "new", date: Date.now() });
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 5 });
  });

  test("a forgotten address is removed from folder problems, also after a re-index", async () => {
    const thunderbird = await startAndWaitUntilIdle({
      Sent: messages.slice(0, 2).map((message) => ({ ...message, raw: "no mail" })),
    });
    thunderbird.setPreferences({ forgotten: { "person1@works.example": Date.now() } });
    for (const _ of ["forgetting", "re-indexing"]) {
      expect(await thunderbird.waitUntilIdle()).toMatchObject({ skippedCount: 1 });
      const stored = JSON.stringify((await thunderbird.service.getSyncedIndex()).toSnapshot().folders);
      expect(stored.match(/person\d/g)).toEqual(["person0"]);
      await thunderbird.service.reindex();
    }
  });

  test("a disabled folder stays disabled after a rename", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Private: messages });
    thunderbird.setPreferences({ unusedFolders: [getFolderId("Private")] });
    await thunderbird.waitUntilIdle();
    thunderbird.rename("Private", "Personal");
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 0, folders: [{ path: "/Personal", used: false }] });
  });

  test("the old index serves during a re-index, and is kept if the re-index is cancelled", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: createSentMessages(300) });
    const old = await thunderbird.service.getIndex();
    await thunderbird.service.reindex("account1");
    await vi.waitUntil(() => thunderbird.bodies.length > 300 && thunderbird.service.cancelReindex().then(() => true), {
      interval: 0,
      timeout: 20_000,
    });
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 300 });
    expect(await thunderbird.service.getIndex()).toBe(old);
    expect(thunderbird.local.reindexing).toBe(null);
  });

  test("a re-index resumes from its checkpoint after a restart", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: createSentMessages(1500, { hours: 30 }) });
    const expected = await thunderbird.getIndexContents();
    thunderbird.bodies = [];
    // Advance the clock with each message, so that a checkpoint is saved during the run.
    thunderbird.shouldFailFetch = () =>
      void (thunderbird.bodies.length === 1200 ? thunderbird.kill() : advanceClock(50));
    await thunderbird.service.reindex();
    await thunderbird.waitUntilIdle();
    expect(await thunderbird.start().getIndexContents()).toEqual(expected);
    expect(thunderbird.bodies.length).toSatisfy((count) => count >= 1500 && count < 2100);
    expect(await thunderbird.database.databases()).toEqual([{ name: "addressee", version: FORMAT_VERSION }]);
  });

  test("an unlearned message, even an unfiled one, stays excluded after a re-index until it is restored", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: messages });
    thunderbird.send({ to: ["odile@works.example"], subject: "Quarry" }, { headerMessageId: "direct" });
    const before = await thunderbird.getIndexContents();
    for (const key of ["direct", messages[0].id]) await thunderbird.service.setUnlearned(key, true);
    expect(await getIndexedKeys(thunderbird)).toEqual(getSortedIds(messages.slice(1)));
    await thunderbird.start().service.reindex();
    expect(await getIndexedKeys(thunderbird)).toEqual(getSortedIds(messages.slice(1)));
    for (const key of ["direct", messages[0].id]) await thunderbird.service.setUnlearned(key, false);
    expect(await thunderbird.getIndexContents()).toEqual(before);
  });

  test("erasing during a run deletes all databases", async () => {
    const thunderbird = new FakeThunderbird({ Sent: createSentMessages(300) });
    const erased = new Promise((resolve) => {
      thunderbird.shouldFailFetch = ({ id }) =>
        void (id === "sent100@example.org" && resolve(thunderbird.service.erase()));
    });
    thunderbird.start();
    await erased;
    thunderbird.setPreferences({ forgotten: {} });
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 0, erased: true });
    expect(await thunderbird.database.databases()).toEqual([]);
  });

  test.each([0, 1])("an interrupted erase completes at the next start (format version + %i)", async (versionOffset) => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: messages });
    thunderbird.kill();
    (await thunderbird.withDatabase(() => openDB("addressee", FORMAT_VERSION + versionOffset))).close();
    Object.assign(thunderbird.local, { indexErased: true, indexSaved: false });
    const status = await thunderbird.start().waitUntilIdle();
    expect([status.sent, status.erased, status.problem]).toEqual([0, true, undefined]);
    expect(await thunderbird.database.databases()).toEqual([]);
  });

  test("readRecentMail yields the indexed messages since the limit-th latest sent message", async () => {
    const Inbox = [1.5, 50].map((days) =>
      createReceivedMessage(`in${days}`, "tom@x.example", { date: getTimeDaysAgo(days) }),
    );
    const thunderbird = await startAndWaitUntilIdle({ Inbox, Sent: messages.slice(0, 4), Archives: messages.slice(3) });
    const found = [];
    await thunderbird.runInAddon(async () => {
      for await (const { mail, inSent } of thunderbird.service.readRecentMail(2, new AbortController().signal))
        found.push([mail.key, inSent]);
    });
    expect(found).toEqual([
      [messages[3].id, true],
      [messages[4].id, true],
      ["in1.5", false],
    ]);
  });
});
