import fs from "node:fs";
import path from "node:path";
import { unzipSync } from "fflate";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { HAS_ATTACHMENT } from "../../src/engine/index/segment.ts";
import { Bar } from "../../src/harness/bar.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { FORMAT_VERSION } from "../../src/store/format.ts";
import { hasWord } from "../support/mailboxes.ts";
import { createProfileOptions, PREFERENCES, SENT, SUBJECTS, UNFILED, ZIP } from "./fixtures/profile-1.ts";
import * as profile3 from "./fixtures/profile-3.ts";
import { blockMessageReads, readLocalStorage, readStorageFiles, readStoredMail } from "./support/indexing.ts";

const OLD_FILES = unzipSync(fs.readFileSync(ZIP));
const findSubjects = (files) =>
  Object.values(SUBJECTS).filter((subject) =>
    Object.values(files).some((bytes) => Buffer.from(bytes).includes(subject)),
  );

let thunderbird, page, resumeReading;

/** Installs the add-on on a profile with the storage `files`. Message reads are blocked until `resumeReading`. */
function useStorageFiles(files) {
  beforeAll(async () => {
    thunderbird = await launchThunderbird(createProfileOptions(SENT));
    await thunderbird.stop();
    for (const [name, bytes] of Object.entries(files)) {
      fs.mkdirSync(path.dirname(path.join(thunderbird.profile, name)), { recursive: true });
      fs.writeFileSync(path.join(thunderbird.profile, name), bytes);
    }
    await thunderbird.start();
    resumeReading = await blockMessageReads(thunderbird);
    await thunderbird.addon.install();
    page = await OptionsPage.open(thunderbird);
  });
  afterAll(() => thunderbird?.quit());
}

describe("a profile of release 1.0.0", () => {
  useStorageFiles(OLD_FILES);

  test("serves suggestions before any message has been reread", async () => {
    expect(await page.getStatus()).toMatchObject({ sent: 19, received: 1 });
    const window = await thunderbird.compose();
    await window.write({ body: "Hi Odile, the quarry permit" });
    await new Bar(window).waitForFirst("odile@quarry.example");
    await window.close();
  });

  test("keeps its preferences and unfiled mail, and rereads the other messages", async () => {
    await resumeReading();
    // The draft in the archive has been removed from the index.
    expect(await page.waitForIndexing({ sent: 18, received: 1, skippedCount: 0 })).not.toHaveProperty("problem");
    expect(await readLocalStorage(thunderbird)).toMatchObject(PREFERENCES);
    const stored = await readStoredMail(thunderbird);
    expect(stored[SENT.at(-1).id].traits & HAS_ATTACHMENT).toBe(HAS_ATTACHMENT);
    const unfiled = Object.values(stored).find(({ people }) => people.join().includes(UNFILED.to[0]));
    expect(hasWord(unfiled, "harbour")).toBe(true);
    expect(JSON.stringify(stored)).not.toMatch(/typo@|dana@|secret@/);
  });

  test("leaves no subject readable on disk, and opens after a restart", async () => {
    expect(findSubjects(OLD_FILES)).toEqual([SUBJECTS.kept, SUBJECTS.unfiled]);
    await thunderbird.stop();
    expect(findSubjects(readStorageFiles(thunderbird))).toEqual([]);
    await thunderbird.start();
    page = await OptionsPage.open(thunderbird);
    expect(await page.waitForIndexing({ sent: 18 })).not.toHaveProperty("problem");
    expect(await page.run("return indexedDB.databases()")).toEqual([{ name: "addressee", version: FORMAT_VERSION }]);
  });
});

describe("a profile of release 2.1.0", () => {
  const COUNTS = { sent: 17, received: 1 };
  useStorageFiles(unzipSync(fs.readFileSync(profile3.ZIP)));

  test("serves its index and applies its choices before any message has been reread", async () => {
    expect(await page.getStatus()).toMatchObject(COUNTS);
    const window = await thunderbird.compose();
    const bar = new Bar(window);
    await window.write({ body: "Hi Odile, the quarry permit" });
    // Odile has been joined with this address, which is the one in current use.
    await bar.waitForFirst(UNFILED.to[0]);
    await window.write({ to: ["clerk@court.example"] });
    expect(await bar.waitForText(".warning")).toContain("always-ask");
    await window.close();
  });

  test("keeps every message and every choice through the sync and a restart", async () => {
    const keys = Object.keys(await readStoredMail(thunderbird)).sort();
    await resumeReading();
    await page.waitForIndexing(COUNTS);
    await thunderbird.restart();
    page = await OptionsPage.open(thunderbird);
    expect(await page.waitForIndexing({ ...COUNTS, skippedCount: 0 })).not.toHaveProperty("problem");
    expect(await readLocalStorage(thunderbird)).toMatchObject(profile3.PREFERENCES);
    const stored = await readStoredMail(thunderbird);
    expect(Object.keys(stored).sort()).toEqual(keys);
    expect(keys).not.toContain(profile3.PREFERENCES.unlearned[0]);
    const unfiled = Object.values(stored).find(({ people }) => people.join().includes(UNFILED.to[0]));
    expect(hasWord(unfiled, "harbour")).toBe(true);
    expect(JSON.stringify(stored)).not.toMatch(/dana@|secret@/);
  });
});
