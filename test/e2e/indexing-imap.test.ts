import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import { createBounceMessage, createReceivedMessage, createSentMessages, hasWord } from "../support/mailboxes.ts";
import { Dovecot } from "./support/dovecot.ts";
import { launchWithImapAccount, ROOT, updateImapFolder } from "./support/imap-account.ts";
import { readLocalStorage, readStoredMail, recordReadCalls, runInFolder } from "./support/indexing.ts";

const sent = createSentMessages(40);
const archived = createSentMessages(3, { prefix: "archived", endedDaysAgo: 400 });
const received = [
  createReceivedMessage("known@works.example", "Person 3 <person3@works.example>"),
  createReceivedMessage("offer@shop.example", "Jane <jane@shop.example>", {
    headers: { "List-Id": "<offers.shop.example>" },
  }),
];
const bounce = createBounceMessage("person16@works.example");

// These tests share one account and depend on their order. Offline storage of bodies is disabled.
describe("an IMAP account", () => {
  let server, thunderbird, page, getReadCalls;
  const runInImapFolder = (name, body) => runInFolder(thunderbird, `${ROOT}/${name}`, [], body);
  const checkForNewMail = (name) => updateImapFolder(thunderbird, name);
  const setOffline = (offline) => thunderbird.run("Services.io.offline = args[0]", offline);
  const waitForSkippedCause = (cause) =>
    waitUntil(
      async () => (await page.waitForIndexing()).skipped.some((skipped) => cause.test(skipped.cause)),
      `${cause} to be shown`,
    );
  /** Fires the next-run alarm immediately. */
  const fireNextRunAlarm = () => page.run(`await messenger.alarms.create("indexing-resting", { when: Date.now() })`);

  beforeAll(async () => {
    server = await Dovecot.start();
    await server.create("All Mail");
    await server.append("Sent", sent);
    await server.append("INBOX", [...received, bounce]);
    await server.append("All Mail", [...archived, ...sent, ...received]);
    thunderbird = await launchWithImapAccount(server);
    await waitUntil(() => runInImapFolder("All Mail", "return Boolean(folder)"), "All Mail to be found");
    await runInImapFolder("All Mail", "folder.setFlag(Ci.nsMsgFolderFlags.Archive)");
    await checkForNewMail("INBOX");
    expect(await runInImapFolder("Sent", "return [...folder.messages].length")).toBe(0);
    getReadCalls = await recordReadCalls(thunderbird);
    await thunderbird.addon.install();
    page = await OptionsPage.open(thunderbird);
  });
  afterAll(async () => {
    await thunderbird?.quit();
    await server?.close();
  });

  test("indexes a never-opened Sent folder, and deduplicates its copies in All Mail", async () => {
    await page.waitForIndexing({ sent: 43, received: 1, skippedCount: 0 });
    expect(Object.keys(await readStoredMail(thunderbird)).sort()).toEqual(
      [...sent, ...archived, received[0]].map(({ id }) => id).sort(),
    );
  });

  test("downloads no received mail except a recent delivery report", async () => {
    const others = (await getReadCalls()).bodies.filter((id) => !id.endsWith("@example.org"));
    expect([...new Set(others)]).toEqual([bounce.id]);
    expect(Object.keys((await readLocalStorage(thunderbird)).bounces)).toEqual(["person16@works.example"]);
  });

  test("indexes the body of opened received mail, unless it is encrypted", async () => {
    const armour = "-----BEGIN PGP MESSAGE-----\n\nhQEMA8v1\n-----END PGP MESSAGE-----";
    const secret = createReceivedMessage("secret@works.example", received[0].from, { subject: "Kiln", body: armour });
    await server.append("INBOX", [secret]);
    await checkForNewMail("INBOX");
    await page.waitForIndexing({ received: 2 });
    const hasText = async ({ id }) => hasWord((await readStoredMail(thunderbird))[id], "kiln");
    expect(await hasText(received[0])).toBe(false);

    await thunderbird.addon.suspend();
    for (const { id } of [secret, received[0]]) {
      await runInFolder(thunderbird, `${ROOT}/INBOX`, [id], "window.MailUtils.displayMessageInFolderTab(headers[0])");
      await waitUntil(async () => (await getReadCalls()).bodies.includes(id), `${id} to be read`);
    }
    await waitUntil(() => hasText(received[0]), "its text to be saved");
    expect(await hasText(secret)).toBe(false);
    await page.waitForIndexing({ received: 2, skippedCount: 0 });
  });

  test("syncs additions and deletions by another client, and matches a bounce that precedes its mail", async () => {
    const [fromPhone] = createSentMessages(1, { prefix: "phone" });
    const report = createBounceMessage("person0@works.example");
    const getBouncedAddresses = async () => Object.keys((await readLocalStorage(thunderbird)).bounces);
    await server.append("INBOX", [report]);
    await checkForNewMail("INBOX");
    await waitUntil(async () => (await getReadCalls()).bodies.includes(report.id), "the report to be read");
    await page.waitForIndexing();
    expect(await getBouncedAddresses()).not.toContain("person0@works.example");

    await server.append("Sent", [fromPhone]);
    await server.expunge("All Mail", 1);
    await server.expunge("Sent", 1);
    await checkForNewMail("Sent");
    await checkForNewMail("All Mail");
    await waitUntil(async () => fromPhone.id in (await readStoredMail(thunderbird)), "the added mail");
    await page.waitForIndexing({ sent: 43 });
    const stored = await readStoredMail(thunderbird);
    expect(archived[0].id in stored).toBe(false);
    expect(sent[0].id in stored, "a mail that All Mail still holds").toBe(true);
    await expect.poll(getBouncedAddresses).toContain("person0@works.example");
  });

  test("deduplicates a sent mail and its server copy", async () => {
    const window = await thunderbird.compose({ identity: "id2" });
    await window.write({ to: ["odile@works.example"], subject: "Quarry permit", body: "Here it is." });
    await window.send();
    await checkForNewMail("Sent");
    await waitUntil(
      async () => (await page.waitForIndexing()).folders.some(({ messages }) => messages === 41),
      "the copy",
    );
    expect(await page.waitForIndexing()).toMatchObject({ sent: 44 });
  });

  test("postpones fetches while offline, keeps the old index if a re-index fails, and resumes online", async () => {
    await server.append("Sent", createSentMessages(20, { prefix: "offline" }));
    // The headers are downloaded while the folder is disabled, so that no body is read before going offline.
    await page.toggleFolder("account3://Sent");
    await page.waitForIndexing({ sent: 42 });
    await checkForNewMail("Sent");
    await setOffline(true);
    await page.toggleFolder("account3://Sent");
    await waitForSkippedCause(/cannot be reached/);

    const before = await readStoredMail(thunderbird);
    await page.reindex();
    await page.waitForText("#problem", /Re-indexing stopped/);
    await page.waitForIndexing();
    expect(await readStoredMail(thunderbird)).toEqual(before);

    // Postpone the next-run alarm, so that only the offline alarm wakes the background. That one is fired early.
    await page.run(`await messenger.alarms.create("indexing-resting", { delayInMinutes: 60 })`);
    await thunderbird.addon.suspend();
    await setOffline(false);
    expect(await page.run(`return (await messenger.alarms.get("indexing-offline")).periodInMinutes`)).toBe(1);
    await page.run(`await messenger.alarms.create("indexing-offline", { when: Date.now() })`);
    await page.waitForIndexing({ sent: 64, skippedCount: 0 });
  });

  test("keeps the mail of a renamed folder without rereading it", async () => {
    const before = await readStoredMail(thunderbird);
    const readCount = (await getReadCalls()).bodies.length;
    await runInImapFolder("All Mail", `folder.rename("Everything", null)`);
    await waitUntil(
      async () => (await page.waitForIndexing()).folders.some(({ path }) => path === "/Everything"),
      "the new name",
    );
    await checkForNewMail("Everything");
    await page.waitForIndexing({ sent: 64 });
    expect(await readStoredMail(thunderbird)).toEqual(before);
    expect((await getReadCalls()).bodies).toHaveLength(readCount);
  });

  test("resumes after the server is killed during a run", async () => {
    await server.append("Sent", createSentMessages(300, { prefix: "many", hours: 1 }));
    // Block reads after the 50th body until the server has been killed.
    await thunderbird.run(`
      const { MsgHdrProcessor } = ChromeUtils.importESModule("resource:///modules/ExtensionMessages.sys.mjs");
      const { getOriginalMessage } = MsgHdrProcessor.prototype;
      const gate = (window.gate = { passed: 0, ...Promise.withResolvers() });
      MsgHdrProcessor.prototype.getOriginalMessage = async function () {
        if (++gate.passed > 50) await gate.promise;
        return getOriginalMessage.call(this);
      };`);
    await checkForNewMail("Sent");
    await waitUntil(() => thunderbird.run("return window.gate.passed > 50"), "the run to be under way");
    await server.kill();
    await thunderbird.run("window.gate.resolve()");
    await waitForSkippedCause(/cannot be reached/);
    expect((await page.getStatus()).sent).toBeLessThan(364);

    await server.start();
    await fireNextRunAlarm();
    await waitUntil(async () => (await page.getStatus()).sent >= 356, "the rest of the folder");
    // Until a restart, Thunderbird may fail to return a message that it was fetching when the server was killed.
    await thunderbird.restart();
    page = await OptionsPage.open(thunderbird);
    await page.waitForIndexing({ sent: 364, skippedCount: 0 });
  });

  test("removes the mail of a deleted account", async () => {
    await thunderbird.run(`const { accounts } = window.MailServices;
      accounts.removeAccount(accounts.getAccount("account3"), true)`);
    await page.waitForIndexing({ sent: 0, received: 0, skippedCount: 0 });
    expect(await readStoredMail(thunderbird)).toEqual({});
  });
});
