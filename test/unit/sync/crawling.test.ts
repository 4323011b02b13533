import { afterEach, describe, expect, test, vi } from "vitest";
import { createReceivedMessage, createSentMessages } from "../../support/mailboxes.ts";
import {
  advanceClock,
  FakeThunderbird,
  getIndexedKeys,
  getSortedIds,
  startAndWaitUntilIdle,
} from "./fake-thunderbird.ts";

afterEach(() => vi.useRealTimers());

describe("a large folder", () => {
  const messages = createSentMessages(1500, { hours: 30 });

  test("is indexed newest first, before received mail, and is not reread at the next start", async () => {
    const thunderbird = await startAndWaitUntilIdle({
      Inbox: [createReceivedMessage("in@x.example", "tom@x.example")],
      Sent: messages,
    });
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 1500, received: 1 });
    expect(thunderbird.bodies[0]).toBe(messages.at(-1).id);
    expect(thunderbird.queries[0].found).toBeLessThan(30);
    expect(thunderbird.bodies.indexOf("in@x.example")).toBe(1500);

    const calls = thunderbird.bodies.length + thunderbird.queries.length;
    expect(await thunderbird.start().waitUntilIdle()).toMatchObject({ sent: 1500 });
    expect(thunderbird.bodies.length + thunderbird.queries.length).toBe(calls);
  });

  test("is indexed newest first if it has been inactive for years", async () => {
    const old = createSentMessages(1100, { hours: 30, endedDaysAgo: 7000 });
    const thunderbird = await startAndWaitUntilIdle({ Sent: old });
    expect(thunderbird.bodies[0]).toBe(old.at(-1).id);
    expect(await getIndexedKeys(thunderbird)).toEqual(getSortedIds(old));
  });

  test("needs no full listing for a recent message, and gets one for an old message after the cooldown", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: messages });
    thunderbird.queries = [];
    thunderbird.add("Sent", createSentMessages(1, { prefix: "phone" })[0]);
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 1501 });
    expect(thunderbird.queries.every(({ found }) => found < 30)).toBe(true);

    thunderbird.add("Sent", createSentMessages(1, { prefix: "imported", endedDaysAgo: 500 })[0]);
    await thunderbird.waitUntilIdle();
    vi.setSystemTime(thunderbird.alarms.get("indexing-resting").scheduledTime);
    thunderbird.fireAlarm();
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 1502 });
  });

  test("resumes its scan after a suspension", async () => {
    const thunderbird = new FakeThunderbird({ Sent: messages });
    // Advance the clock with each message, so that the index is saved during the run.
    thunderbird.shouldFailFetch = () => void advanceClock(20);
    await thunderbird.start({ calls: 900 }).waitUntilIdle();
    expect(thunderbird.bodies.length).toBeLessThan(1000);
    expect(await thunderbird.start({ suspended: true }).waitUntilIdle()).toMatchObject({ sent: 1500 });
    expect(thunderbird.bodies.length).toBeLessThan(2000);
  });
});

test("findMessage queries only the containing folder, also for a message without a Message-ID", async () => {
  const [first, second] = createSentMessages(2);
  const withoutMessageId = { ...second, listedId: "md5:1", headers: { "Message-ID": "" } };
  const thunderbird = await startAndWaitUntilIdle({
    Inbox: [createReceivedMessage("in", "tom@x.example")],
    Sent: [first, withoutMessageId],
  });
  const digest = (await getIndexedKeys(thunderbird)).find((key) => ![first.id, "in"].includes(key));
  thunderbird.queries = [];
  expect(await thunderbird.service.findMessage(first.id)).toMatchObject({ subject: first.subject });
  expect(await thunderbird.service.findMessage(digest)).toMatchObject({ headerMessageId: "md5:1" });
  expect(await thunderbird.service.findMessage("unknown")).toBeUndefined();
  expect(thunderbird.queries.map(({ folder }) => folder)).toEqual(["Sent", "Sent"]);
});

describe("an unreadable message", () => {
  test("is reported with its cause, does not abort the run, and is retried", async () => {
    const messages = createSentMessages(30);
    const thunderbird = new FakeThunderbird({
      Sent: [{ ...messages[0], raw: "no mail at all" }, ...messages.slice(1)],
    });
    thunderbird.shouldFailFetch = ({ date }) => date > messages[9].date;
    const { sent, skippedCount, skipped, faultCounts } = await thunderbird.start().waitUntilIdle();
    expect({ sent, skippedCount }).toEqual({ sent: 9, skippedCount: 21 });
    expect(faultCounts).toEqual({ "not-mail": 1, unavailable: 20 });
    expect(skipped[0]).toMatchObject({
      subject: messages[29].subject,
      cause: expect.stringMatching(/could not fetch/),
    });

    thunderbird.shouldFailFetch = () => false;
    vi.setSystemTime(thunderbird.alarms.get("indexing-resting").scheduledTime + 1000);
    thunderbird.fireAlarm();
    expect(await thunderbird.waitUntilIdle()).toMatchObject({
      sent: 29,
      skipped: [{ cause: "This is not a mail message." }],
    });
  });
});

describe("count-preserving changes made while the add-on was disabled", () => {
  const [added] = createSentMessages(1, { prefix: "added", endedDaysAgo: 100 });
  async function swapMessageWhileDisabled(count) {
    const thunderbird = await startAndWaitUntilIdle({ Sent: createSentMessages(count) });
    thunderbird.kill();
    thunderbird.delete("Sent", 0);
    thunderbird.add("Sent", added);
    advanceClock(1000);
    await thunderbird.start().waitUntilIdle();
    return thunderbird;
  }
  async function isSwapIndexed(thunderbird, ...states) {
    for (const state of states) thunderbird.emit("idle.onStateChanged", state);
    const keys = await getIndexedKeys(thunderbird);
    return keys.includes(added.id) && !keys.includes("sent0@example.org");
  }

  test("are detected when the user is idle, with one listing per session", async () => {
    const thunderbird = await swapMessageWhileDisabled(5);
    thunderbird.queries = [];
    expect(await isSwapIndexed(thunderbird, "idle", "active")).toBe(false);
    expect(await isSwapIndexed(thunderbird, "idle")).toBe(true);
    await isSwapIndexed(thunderbird.start({ suspended: true }), "active", "idle");
    expect(thunderbird.queries).toHaveLength(1);
  });

  test("are detected in a large folder after the cooldown, and user activity cancels the listing", async () => {
    const thunderbird = await swapMessageWhileDisabled(1500);
    expect(await isSwapIndexed(thunderbird, "idle")).toBe(false);
    advanceClock(3 * 3_600_000);
    thunderbird.queries = [];
    thunderbird.emit("idle.onStateChanged", "idle");
    while (thunderbird.queries.length === 0) await new Promise(setImmediate);
    expect(await isSwapIndexed(thunderbird, "active")).toBe(false);
    expect(await isSwapIndexed(thunderbird, "idle")).toBe(true);
  });
});

test("a suspended background retries failed fetches when Thunderbird is online again", async () => {
  const thunderbird = new FakeThunderbird({ Sent: createSentMessages(3) }, { type: "imap" });
  thunderbird.onLine = false;
  thunderbird.shouldFailFetch = () => !thunderbird.onLine;
  expect(await thunderbird.start().waitUntilIdle()).toMatchObject({ sent: 0 });
  expect(thunderbird.alarms.has("indexing-offline")).toBe(true);
  thunderbird.onLine = true;
  thunderbird.start({ suspended: true }).fireAlarm("indexing-offline");
  expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 3 });
});
