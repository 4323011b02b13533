import fs from "node:fs";
import path from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import fc from "fast-check";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { Bar } from "../../src/harness/bar.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { buildMbox } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import { FORMAT_VERSION } from "../../src/store/format.ts";
import { createReceivedMessage, createSentMessages } from "../support/mailboxes.ts";
import { readLocalStorage, readStoredMail, withIndexedDb } from "./support/indexing.ts";

const PREFERENCES = { blocked: ["person1@works.example"], forgotten: { "person2@works.example": Date.now() } };

async function sendMailTo(thunderbird, address) {
  const window = await thunderbird.compose();
  await window.write({ to: [address], subject: "Slate", body: "It came." });
  expect((await window.send()).recipients).toEqual([address]);
}

describe("when Thunderbird is killed", () => {
  const messages = createSentMessages(1500, { hours: 14 });
  const indexedCount = messages.filter(({ to }) => !to.includes("person2@")).length;
  const killPoints = fc.sample(fc.integer({ min: 0, max: 99 }), { seed: 2014, numRuns: 5, unbiased: true });
  let thunderbird, page;

  async function killAndStart() {
    await thunderbird.kill();
    await thunderbird.start();
    page = await OptionsPage.open(thunderbird);
  }
  /** Waits until the run's progress reaches `percent`, or `hasEnded` returns true. */
  const waitForProgress = (percent, hasEnded) =>
    waitUntil(async () => {
      const status = await page.getStatus();
      return status.progress?.total
        ? status.progress.done >= (status.progress.total * percent) / 100
        : hasEnded(status);
    }, `${percent}% of the run`);

  /** Compares the index with one that is rebuilt from an empty database in a single run. */
  async function expectFreshIndex(sent) {
    await page.waitForIndexing({ sent, received: 20, skippedCount: 0 });
    const recovered = await readStoredMail(thunderbird);
    expect(await readLocalStorage(thunderbird)).toMatchObject(PREFERENCES);
    await withIndexedDb(thunderbird, `await waitForRequest(indexedDB.deleteDatabase("addressee"))`);
    await thunderbird.addon.suspend();
    await waitUntil(async () => (await page.getStatus()).problem, "the loss to be noticed");
    await page.waitForIndexing({ sent, received: 20 });
    expect(recovered).toEqual(await readStoredMail(thunderbird));
  }

  beforeAll(async () => {
    const inbox = Array.from({ length: 20 }, (_, i) =>
      createReceivedMessage(`in${i}@works.example`, `from${i}@works.example`),
    );
    thunderbird = await launchThunderbird({
      install: false,
      folders: { Sent: buildMbox(messages), Inbox: buildMbox(inbox) },
    });
    await thunderbird.addon.install();
    await thunderbird.addon.runInBackground("await messenger.storage.local.set(args[0])", PREFERENCES);
    // Thunderbird persists a newly installed add-on only after a delay.
    await thunderbird.restart();
    page = await OptionsPage.open(thunderbird);
  });
  afterAll(() => thunderbird?.quit());

  test("during indexing, re-indexing and sending, the index converges to that of a single run", async () => {
    for (const killPoint of killPoints.slice(0, 2)) {
      await waitForProgress(killPoint, ({ sent }) => sent === indexedCount);
      await killAndStart();
    }
    await page.waitForIndexing({ sent: indexedCount });

    await page.reindex();
    await waitForProgress(killPoints[2], ({ progress }) => !progress);
    await killAndStart();
    expect((await page.getStatus()).sent, "the old index serves").toBe(indexedCount);
    await page.waitForIndexing({ sent: indexedCount });

    for (const killPoint of killPoints.slice(3)) {
      await sendMailTo(thunderbird, `killed${killPoint}@works.example`);
      await sleep(killPoint * 5);
      await killAndStart();
    }
    await expectFreshIndex(indexedCount + 2);
  }, 400_000);
});

describe("storage faults", () => {
  const MESSAGE_COUNT = 600;
  let thunderbird, page;
  let sent = MESSAGE_COUNT;
  const restartThunderbird = async (onStopped) => {
    await thunderbird.stop();
    onStopped?.();
    await thunderbird.start();
    page = await OptionsPage.open(thunderbird);
  };
  const getDatabasePath = () => {
    const storage = path.join(thunderbird.profile, "storage", "default");
    const origin = fs.readdirSync(storage).find((name) => name.startsWith("moz-extension") && !name.includes("^"));
    const directory = path.join(storage, origin, "idb");
    return path.join(
      directory,
      fs.readdirSync(directory).find((name) => name.endsWith(".sqlite")),
    );
  };
  const expectRebuilt = async () => {
    await page.waitForText("#problem", /damaged or had been removed/);
    await page.waitForIndexing({ sent });
    expect(Object.keys(await readStoredMail(thunderbird))).toHaveLength(sent);
    expect(await readLocalStorage(thunderbird)).toMatchObject({ blocked: PREFERENCES.blocked });
  };

  /** File damage is accepted only after ten failed loads, a minute apart. This skips the eight in the middle. */
  const skipLoadRetries = async () => {
    await page.waitForText("#problem", /storage is not working/);
    expect((await readLocalStorage(thunderbird)).indexSaved).toBe(true);
    const { indexLoadFailures } = await page.run(`return messenger.storage.session.get("indexLoadFailures")`);
    expect(indexLoadFailures.count, "the control database works").toBe(1);
    await page.run("await messenger.storage.session.set({ indexLoadFailures: { count: 9, lastTime: 0 } })");
    await waitUntil(async () => /damaged/.test((await page.getStatus()).problem), "the next retry of the load");
  };

  beforeAll(async () => {
    const createFillerText = (i) =>
      Array.from({ length: 300 }, (_, word) => `w${(i * 300 + word).toString(36)}q`).join(" ");
    const messages = createSentMessages(MESSAGE_COUNT).map((message, i) => ({
      ...message,
      body: `${message.body}\n${createFillerText(i)}`,
    }));
    // Exceeding this quota, in kB, causes the same QuotaExceededError as a full disk.
    const prefs = { "dom.quotaManager.temporaryStorage.fixedLimit": 600 };
    thunderbird = await launchThunderbird({ folders: { Sent: buildMbox(messages) }, prefs });
    page = await OptionsPage.open(thunderbird);
  });
  afterAll(() => thunderbird?.quit());

  test("a full disk is reported, suggestions and sending work, and indexing completes once space is free", async () => {
    await page.waitForText("#problem", /disk is full/);
    const window = await thunderbird.compose();
    await window.write({ subject: "Quarry", body: "Hello" });
    await waitUntil(async () => (await new Bar(window).getAddresses()).length > 0, "a chip");
    await window.close();
    await sendMailTo(thunderbird, "full@works.example");
    sent++;

    await thunderbird.run(`Services.prefs.clearUserPref("dom.quotaManager.temporaryStorage.fixedLimit")`);
    await restartThunderbird();
    expect(await page.waitForIndexing({ sent })).not.toHaveProperty("problem");
    await page.block(PREFERENCES.blocked[0]);
  });

  test("a database file with damaged pages is rebuilt", async () => {
    await restartThunderbird(() => {
      const bytes = fs.readFileSync(getDatabasePath());
      fs.writeFileSync(getDatabasePath(), bytes.fill(0x5a, 4096 * 2));
    });
    await skipLoadRetries();
    await expectRebuilt();
  });

  test("a database with a missing segment row is rebuilt", async () => {
    await page.reindex();
    await waitUntil(async () => !(await page.waitForIndexing()).problem, "the notice to go");
    await withIndexedDb(
      thunderbird,
      `const database = await waitForRequest(indexedDB.open("addressee"));
      const segments = database.transaction("segments", "readwrite").objectStore("segments");
      segments.delete((await waitForRequest(segments.getAllKeys()))[0]);
      await waitForRequest(segments.transaction);
      database.close();`,
    );
    await thunderbird.addon.suspend();
    await page.getStatus();
    await expectRebuilt();
  });

  test("a database with a missing Blob file is rebuilt", async () => {
    await restartThunderbird(() => {
      const directory = getDatabasePath().replace(/sqlite$/, "files");
      fs.rmSync(
        path.join(
          directory,
          fs.readdirSync(directory).find((name) => /^\d+$/.test(name)),
        ),
      );
    });
    await skipLoadRetries();
    await expectRebuilt();
  });

  test("an evicted database is rebuilt", async () => {
    await restartThunderbird(() => fs.rmSync(path.dirname(path.dirname(getDatabasePath())), { recursive: true }));
    await expectRebuilt();
  });

  test("a database of a newer version is not modified until a re-index, and sending works", async () => {
    const getDatabaseVersions = () => page.run("return (await indexedDB.databases()).map(({ version }) => version)");
    await withIndexedDb(thunderbird, `(await waitForRequest(indexedDB.open("addressee", 99))).close()`);
    await thunderbird.addon.suspend();
    await sendMailTo(thunderbird, "newer@works.example");
    page = await OptionsPage.open(thunderbird);
    expect((await page.waitForIndexing({ sent: 0 })).problem).toMatch(/newer version/);
    expect(await getDatabaseVersions()).toEqual([99]);

    await page.reindex();
    expect(await page.waitForIndexing({ sent: sent + 1 })).not.toHaveProperty("problem");
    expect(await getDatabaseVersions()).toEqual([FORMAT_VERSION]);
  });
});
