// The files format-N.json are databases of releases 1.0, 2.0 and 2.1, with their source messages. Never regenerate
// them: a release that changes the stored format must still load them, and adds its own fixture.

import fs from "node:fs";
import { openDB } from "idb";
import { expect, onTestFinished, test, vi } from "vitest";
import * as analysisVersion from "../../../src/store/analysis-version.ts";
import { FORMAT_VERSION } from "../../../src/store/format.ts";
import { createSentMessages, fromJson, hasWord } from "../../support/mailboxes.ts";
import { FakeThunderbird, startAndWaitUntilIdle } from "./fake-thunderbird.ts";

const loadFixture = (format = 1) =>
  fromJson(fs.readFileSync(new URL(`format-${format}.json`, import.meta.url), "utf8"));

async function startWithFormat1({ folders, segments, ledgers, summary }, version = 1) {
  const thunderbird = new FakeThunderbird(folders);
  thunderbird.local.indexSaved = true;
  const upgrade = (database) => {
    const segmentStore = database.createObjectStore("segments", { keyPath: "id" });
    const ledgerStore = database.createObjectStore("ledgers", { keyPath: "folderId" });
    for (const segment of segments) segmentStore.put(segment);
    for (const ledger of ledgers) ledgerStore.put(ledger);
    database.createObjectStore("summary").put(summary, "summary");
  };
  (await thunderbird.withDatabase(() => openDB("addressee", version, { upgrade }))).close();
  return thunderbird.start();
}

test("a format 1 database loads completely, and serves before any message is reread", async () => {
  const thunderbird = await startWithFormat1(loadFixture());
  thunderbird.shouldFailFetch = () => true;
  expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 5, received: 1 });
  const stored = await thunderbird.start().getIndexContents();
  expect(await thunderbird.waitUntilIdle()).not.toHaveProperty("problem");
  expect(hasWord(stored["unfiled@example.org"], "ferry")).toBe(true);
  const countPostings = (segments) => segments.reduce((sum, { rows }) => sum + rows.length, 0);
  expect(Object.values(stored).flatMap(({ terms }) => terms)).toHaveLength(countPostings(loadFixture().segments));
  expect(await thunderbird.database.databases()).toEqual([{ name: "addressee", version: FORMAT_VERSION }]);
});

test("a migrated index is updated once to the current analysis version", async () => {
  const thunderbird = await startWithFormat1(loadFixture());
  const { "unfiled@example.org": unfiled, ...stored } = await thunderbird.getIndexContents();
  expect(unfiled).toBeDefined();
  expect(stored).toEqual(await (await startAndWaitUntilIdle(loadFixture().folders)).getIndexContents());
  thunderbird.bodies = thunderbird.queries = [];
  await thunderbird.start().waitUntilIdle();
  expect(thunderbird.bodies).toEqual([]);
  for (const _ of [1, 2, 3]) thunderbird.delete("Sent", 0);
  expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 2, received: 1 });
});

test.each([1, 2, 3, 4, 5, 6])("a migration that is interrupted at step %i loses no data", async (step) => {
  const thunderbird = await startWithFormat1(loadFixture());
  const { database } = thunderbird;
  await thunderbird.service.getIndex();
  let steps = 0;
  for (const name of ["open", "deleteDatabase"]) {
    const original = database[name].bind(database);
    database[name] = (...values) => {
      if (++steps === step) thunderbird.kill();
      return original(...values);
    };
  }
  await thunderbird.waitUntilIdle();
  await new Promise((resolve) => setTimeout(resolve, 50));
  expect(steps).toBe(step);
  expect(await thunderbird.start().waitUntilIdle()).toMatchObject({ sent: 5, received: 1 });
  expect(await database.databases()).toEqual([{ name: "addressee", version: FORMAT_VERSION }]);
});

async function startWithFixture(format, name) {
  const { mail, local, segments, folders, summary } = loadFixture(format);
  const blob = format === 2 ? "postings" : "columns";
  const thunderbird = new FakeThunderbird(mail);
  thunderbird.local = local;
  thunderbird.shouldFailFetch = () => true;
  const upgrade = (database) => {
    const segmentStore = database.createObjectStore("segments", { keyPath: "id" });
    const folderStore = database.createObjectStore("folders", { keyPath: "folderId" });
    for (const segment of segments) segmentStore.put({ ...segment, [blob]: new Blob([segment[blob]]) });
    for (const folder of folders) folderStore.put(folder);
    database.createObjectStore("summary").put(summary, "summary");
  };
  (await thunderbird.withDatabase(() => openDB(name, format, { upgrade }))).close();
  return thunderbird.start();
}

test.each([
  [2, "addressee"],
  [2, "addressee-migration"],
  [3, "addressee"],
  [3, "addressee-migration"],
])("a format %i database loads completely from %s", async (format, name) => {
  const thunderbird = await startWithFixture(format, name);
  const { contents } = loadFixture(format);
  const { "mistake@example.org": _, ...learned } = contents;
  expect(await thunderbird.getIndexContents()).toEqual(learned);
  expect(await thunderbird.database.databases()).toEqual([{ name: "addressee", version: FORMAT_VERSION }]);
  await thunderbird.start().service.setUnlearned("mistake@example.org", false);
  expect(await thunderbird.getIndexContents()).toEqual(contents);
});

test("a new analysis version rereads messages, and removes those that are no longer admitted", async () => {
  const [kept, dropped] = createSentMessages(2);
  const thunderbird = await startAndWaitUntilIdle({ Sent: [kept], Archives: [dropped] });
  // Simulate a new analysis version that extracts different content from the same messages.
  kept.body = "Granite";
  dropped.headers = { "X-Unsent": "1" };
  expect(Object.keys(await thunderbird.start().getIndexContents())).toHaveLength(2);
  const versionSpy = vi.spyOn(analysisVersion, "ANALYSIS_VERSION", "get").mockReturnValue(2);
  onTestFinished(() => versionSpy.mockRestore());
  const stored = await thunderbird.start().getIndexContents();
  expect([Object.keys(stored), hasWord(stored[kept.id], "granite")]).toEqual([[kept.id], true]);
});

test.each([
  ["a segment is missing", (data) => data.segments.pop()],
  ["a ledger is missing", (data) => data.ledgers.pop()],
  ["an array is truncated", (data) => Object.assign(data.segments[0], { rows: data.segments[0].rows.slice(1) })],
  ["the summary has the wrong type", (data) => Object.assign(data, { summary: "?" })],
])("when %s, the index is rebuilt and the status reports it", async (_, corruptData) => {
  const data = loadFixture();
  corruptData(data);
  const status = await (await startWithFormat1(data)).waitUntilIdle();
  expect(status).toMatchObject({ sent: 4, received: 1, problem: expect.stringMatching(/damaged/) });
});

test("a database with a later format version is not modified", async () => {
  const thunderbird = await startWithFormat1(loadFixture(), FORMAT_VERSION + 1);
  thunderbird.send({ to: ["ana@works.example"], subject: "Slate" }, { headerMessageId: "new" });
  expect(await thunderbird.waitUntilIdle()).toMatchObject({
    sent: 0,
    problem: expect.stringMatching(/newer version/),
    faultCounts: { newer: 1 },
  });
  const database = await thunderbird.withDatabase(() => openDB("addressee", FORMAT_VERSION + 1));
  expect(await database.count("segments")).toBe(loadFixture().segments.length);
  expect(thunderbird.bodies).toEqual([]);
});
