import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { buildSegment } from "../../src/engine/index/build.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { buildMbox, buildRawMessage, getTimeDaysAgo } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { getLocalFolderUri, ME } from "../../src/harness/profile.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import { createEmptyContent } from "../../src/mail/content.ts";
import {
  createBounceMessage,
  createReceivedMessage,
  createSentMessages,
  getSegmentContents,
  hasWord,
  ROBIN,
} from "../support/mailboxes.ts";
import { readLocalStorage, readStoredMail, recordReadCalls, runInFolder, setEnabled } from "./support/indexing.ts";

const sent = createSentMessages(30);
const withoutId = { ...sent[0], subject: "No identifier", headers: { "Message-ID": "" } };
const encrypted = {
  ...sent[1],
  id: "secret@example.org",
  subject: "Secret plans",
  body: "-----BEGIN PGP MESSAGE-----\n\nhQEMA8v1\n-----END PGP MESSAGE-----",
};
const unreadable = { ...sent[2], id: "huge@example.org", headers: { "X-Padding": "padding\n ".repeat(40_000) } };

describe("local folders", () => {
  let thunderbird, page, getReadCalls;
  const moveMessages = (from, ids, to) =>
    runInFolder(
      thunderbird,
      from,
      ids,
      `window.MailServices.copy.copyMessages(folder, headers, getFolder("${getLocalFolderUri(to)}"), true, null, null, false)`,
    );
  const waitForMessageCount = (path, count) =>
    waitUntil(
      async () =>
        (await page.waitForIndexing()).folders.some((folder) => folder.path === path && folder.messages === count),
      path,
    );
  const composeMail = async (options, to, subject) => {
    const window = await thunderbird.compose(options);
    await window.write({ to: [to], subject, body: "The ferry leaves." });
    return window;
  };
  const findMailTo = async (address) =>
    Object.values(await readStoredMail(thunderbird)).filter(({ people }) => people.join().includes(address));

  beforeAll(async () => {
    thunderbird = await launchThunderbird({
      install: false,
      unopened: ["Sent"],
      identities: [ME, { address: "robin@home.example", prefs: { fcc: false } }],
      folders: {
        Sent: buildMbox([...sent, withoutId, encrypted, unreadable]),
        Archives: "",
        "Archives/2020": buildMbox([
          sent[3],
          withoutId,
          ...createSentMessages(2, { prefix: "old", endedDaysAgo: 900 }),
        ]),
        Projects: "",
        Inbox: buildMbox([
          createReceivedMessage("hello@works.example", "Odile <odile@works.example>"),
          createReceivedMessage("news@shop.example", "offers@shop.example", {
            headers: { "List-Unsubscribe": "<mailto:x@shop.example>" },
          }),
          createReceivedMessage("forged@evil.example", ROBIN, { to: "thief@evil.example" }),
          createBounceMessage("person6@works.example"),
          createBounceMessage("never@works.example"),
        ]),
        Trash: buildMbox([{ from: ROBIN, to: "draft@works.example", subject: "Never sent" }]),
      },
    });
    getReadCalls = await recordReadCalls(thunderbird);
    await thunderbird.addon.install();
    // These tests send from an identity that the recipients' organisation has never had mail from.
    await thunderbird.addon.runInBackground("await messenger.storage.local.set({ sendCheck: false })");
    page = await OptionsPage.open(thunderbird);
  });
  afterAll(() => thunderbird?.quit());

  test("indexes a never-opened Sent folder, the archives and the Inbox, each message once", async () => {
    const status = await page.waitForIndexing({ sent: 34, received: 1, skippedCount: 1 });
    expect(status.skipped).toMatchObject([
      { subject: unreadable.subject, cause: "Its headers are too large to read." },
    ]);
    const stored = await readStoredMail(thunderbird);
    expect(stored["secret@example.org"]).toMatchObject({ people: [expect.anything(), expect.anything()] });
    expect(hasWord(stored["secret@example.org"], "secret")).toBe(false);
    expect(JSON.stringify(stored)).not.toMatch(/thief|offers@|draft@/);
    expect(Object.keys((await readLocalStorage(thunderbird)).bounces)).toEqual(["person6@works.example"]);
  });

  test("closes its temporary mail tab", async () => {
    const modes = await thunderbird.run(
      `return document.getElementById("tabmail").tabInfo.map((tab) => tab.mode.name)`,
    );
    expect(modes.filter((mode) => mode === "mail3PaneTab")).toHaveLength(1);
  });

  test("keeps moved mail without rereading it, and removes it after permanent deletion", async () => {
    const before = (await getReadCalls()).bodies.length;
    await moveMessages("Sent", [sent[10].id], "Projects");
    await waitForMessageCount("/Projects", 1);
    await moveMessages("Sent", [sent[11].id], "Trash");
    await waitForMessageCount("/Sent", 31);
    expect(await page.waitForIndexing()).toMatchObject({ sent: 34 });
    expect((await getReadCalls()).bodies).toHaveLength(before);

    await runInFolder(thunderbird, "Trash", [], "folder.emptyTrash(null)");
    await page.waitForIndexing({ sent: 33 });
    await runInFolder(
      thunderbird,
      "Projects",
      [sent[10].id],
      "folder.deleteMessages(headers, null, true, false, null, false)",
    );
    await page.waitForIndexing({ sent: 32 });
    const stored = await readStoredMail(thunderbird);
    expect([sent[10].id, sent[11].id].filter((id) => id in stored)).toEqual([]);
  });

  test("indexes mail that arrives during a suspension, and removes it when it is marked as junk", async () => {
    await thunderbird.addon.suspend();
    const raw = buildRawMessage(
      createReceivedMessage("new@works.example", "Tom <tom@works.example>", { date: getTimeDaysAgo(0) }),
    );
    await runInFolder(
      thunderbird,
      "Inbox",
      [],
      `folder.QueryInterface(Ci.nsIMsgLocalMailFolder).addMessage(${JSON.stringify(raw)})`,
    );
    await page.waitForIndexing({ received: 2 });
    await runInFolder(
      thunderbird,
      "Inbox",
      ["new@works.example"],
      `folder.setJunkScoreForMessages(headers, "100", "user", -1)`,
    );
    await page.waitForIndexing({ received: 1 });
    expect(await findMailTo("tom@works.example")).toEqual([]);
  });

  test("indexes sent mail once, also without a copy, but not if the server rejects it", async () => {
    await (await composeMail({}, "copy@works.example", "With a copy")).send();
    await (await composeMail({ identity: "id2", plain: true }, "nocopy@works.example", "Without a copy")).send();
    thunderbird.smtp.refusing = true;
    const refused = await composeMail({}, "refused@works.example", "Refused");
    await refused.runCommand("cmd_sendNow");
    await thunderbird.answerDialog();
    await waitUntil(() => refused.run("return !window.gWindowLocked"), "the window to unlock");
    await refused.close();
    thunderbird.smtp.refusing = false;
    await (await composeMail({ identity: "id2" }, "last@works.example", "After the refusal")).send();

    await page.waitForIndexing({ sent: 35 });
    await waitUntil(async () => (await findMailTo("last@")).length > 0, "the last mail to be saved");
    expect(await findMailTo(" copy@")).toHaveLength(1);
    expect(await findMailTo("nocopy@")).toHaveLength(1);
    expect(await findMailTo("refused@")).toEqual([]);
  });

  test("re-indexing produces the same index, and keeps unfiled mail", async () => {
    const before = await readStoredMail(thunderbird);
    const readCount = (await getReadCalls()).bodies.length;
    await page.reindex();
    await waitUntil(async () => (await getReadCalls()).bodies.length > readCount + 30, "the mail to be read again");
    await page.waitForIndexing({ sent: 35 });
    expect(await readStoredMail(thunderbird)).toEqual(before);
  });

  test("applies the learnFromReceived and unusedFolders preferences", async () => {
    await page.toggle("learnFromReceived");
    await page.waitForIndexing({ received: 0 });
    await page.toggleFolder("account1://Archives/2020");
    await page.waitForIndexing({ sent: 33 });
    await page.toggle("learnFromReceived");
    await page.toggleFolder("account1://Archives/2020");
    expect(await page.waitForIndexing({ sent: 35, received: 1 })).toMatchObject({ skippedCount: 1 });
  });

  test("a start without changes lists no folder and reads no message", async () => {
    await runInFolder(
      thunderbird,
      "Sent",
      [unreadable.id],
      "folder.deleteMessages(headers, null, true, false, null, false)",
    );
    await page.waitForIndexing({ skippedCount: 0 });
    // Enable the add-on only after the calls are being recorded.
    await setEnabled(thunderbird, false);
    await thunderbird.restart();
    getReadCalls = await recordReadCalls(thunderbird);
    await setEnabled(thunderbird, true);
    page = await OptionsPage.open(thunderbird);
    await waitUntil(
      () => page.run(`return Boolean(await messenger.alarms.get("indexing-resting"))`),
      "the folders to be checked",
    );
    await page.waitForIndexing({ sent: 35, received: 1 });
    const { bodies, listed } = await getReadCalls();
    // Thunderbird creates the empty Inbox of the second account at this start, so that folder is new.
    expect([...bodies, ...listed.filter((id) => id !== "account2://Inbox")]).toEqual([]);
  });

  test("indexes nothing after Delete all data, until a re-index", async () => {
    await page.erase();
    await (await composeMail({}, "later@works.example", "After erasing")).send();
    await thunderbird.restart();
    page = await OptionsPage.open(thunderbird);
    await page.waitForIndexing({ sent: 0, erased: true });
    expect(await page.run("return (await indexedDB.databases()).length")).toBe(0);
    await page.click("#reindex");
    expect(await page.waitForIndexing({ sent: 34, erased: false })).not.toHaveProperty("problem");
  });
});

describe("mail that is excluded from the index", () => {
  let thunderbird, page;
  const deletePermanently = "folder.deleteMessages(headers, null, true, false, null, false)";
  const serverCopy = { ...sent[5], headers: { Received: "from pc ([198.51.100.7]) by smtp.example.org with ESMTPSA" } };
  const getPeopleJson = async () =>
    JSON.stringify(Object.values(await readStoredMail(thunderbird)).map((mail) => mail.people));

  beforeAll(async () => {
    thunderbird = await launchThunderbird({
      folders: { Sent: buildMbox(sent.slice(0, 5)), Archives: buildMbox([serverCopy]) },
    });
    page = await OptionsPage.open(thunderbird);
    await page.waitForIndexing({ sent: 6 });
  });
  afterAll(() => thunderbird?.quit());

  test("a draft that Thunderbird saved, and that is moved to an archive", async () => {
    const window = await thunderbird.compose();
    await window.write({ to: ["typo@wroks.example"], subject: "Unfinished", body: "The ferry" });
    await window.runCommand("cmd_saveAsDraft");
    await waitUntil(
      () => window.run("return !window.gSaveOperationInProgress && window.gMsgCompose.compFields.draftId"),
      "the draft",
    );
    await window.close();
    const archive = `window.MailServices.copy.copyMessages(
      folder, [...folder.messages], getFolder("${getLocalFolderUri("Archives")}"), true, null, null, false)`;
    await runInFolder(thunderbird, "Drafts", [], archive);
    const getArchiveCount = async () =>
      (await page.waitForIndexing()).folders.find(({ role }) => role === "archive").messages;
    await waitUntil(async () => (await getArchiveCount()) === 2, "the draft to be looked at");
    expect(await getPeopleJson()).not.toContain("typo@");
  });

  test("a mail whose Sent copy is deleted before it can be read", async () => {
    const window = await thunderbird.compose();
    await window.write({ to: ["regret@works.example"], subject: "Regret", body: "The ferry" });
    await thunderbird.run(`
      const { MsgHdrProcessor: { prototype } } = ChromeUtils.importESModule("resource:///modules/ExtensionMessages.sys.mjs");
      const { getOriginalMessage } = prototype;
      const { promise, resolve } = Promise.withResolvers();
      prototype.getOriginalMessage = () => promise.then(() => Promise.reject(new Error("It is gone.")));
      window.resumeReading = () => resolve((prototype.getOriginalMessage = getOriginalMessage));`);
    const id = /^Message-ID: <(.*)>/im.exec((await window.send()).raw)[1];
    await waitUntil(async () => (await getPeopleJson()).includes("regret@"), "the mail to be learned");
    await runInFolder(thunderbird, "Sent", [id], `${deletePermanently}; window.resumeReading()`);
    await page.waitForIndexing({ sent: 6, skippedCount: 0 });
    expect(await getPeopleJson()).not.toContain("regret@");
  });

  test("a mail that was replaced while the add-on was disabled, after idle verification", async () => {
    await setEnabled(thunderbird, false);
    const add = `folder.QueryInterface(Ci.nsIMsgLocalMailFolder).addMessage(${JSON.stringify(buildRawMessage(sent[9]))})`;
    await runInFolder(thunderbird, "Sent", [sent[0].id], `${deletePermanently}; ${add}`);
    await setEnabled(thunderbird, true);
    // The minimum idle detection interval that Thunderbird accepts, in seconds.
    await thunderbird.addon.runInBackground("messenger.idle.setDetectionInterval(15)");
    await waitUntil(async () => !(sent[0].id in (await readStoredMail(thunderbird))), "the folder to be verified");
    expect(await readStoredMail(thunderbird)).toHaveProperty([sent[9].id]);
  });
});

test("an OpenPGP mail is indexed with addresses but no text, at send time and from its copy", async () => {
  const home = { address: "robin@home.example", prefs: { fcc: false } };
  const thunderbird = await launchThunderbird({ identities: [ME, home] });
  onTestFinished(() => thunderbird.quit());
  await thunderbird.run(
    `const importModule = (name) => ChromeUtils.importESModule("chrome://openpgp/content/modules/" + name + ".sys.mjs");
    const [{ RNP }, { EnigmailKeyRing }] = [importModule("RNP"), importModule("keyRing")];
    await importModule("core").EnigmailCore.init();
    const passphrase = await importModule("masterpass").OpenPGPMasterpass.retrieveOpenPGPPassword();
    for (const address of args) {
      const id = await RNP.genKey("Key <" + address + ">", "ECC", 0, 30, passphrase);
      await RNP.saveKeyRings();
      EnigmailKeyRing.clearCache();
      await importModule("sqliteDb").PgpSqliteDb2.acceptAsPersonalKey(EnigmailKeyRing.getKeyById(id).fpr);
      const identity = window.MailServices.accounts.allIdentities.find(({ email }) => email === address);
      identity?.setUnicharAttribute("openpgp_key_id", id);
      identity?.setIntAttribute("encryptionpolicy", 2);
    }`,
    ME.address,
    home.address,
    "odile@works.example",
  );
  for (const identity of ["id1", "id2"]) {
    const window = await thunderbird.compose({ identity });
    await window.write({ to: ["odile@works.example"], subject: "Secret plans", body: "Dig at the old quarry." });
    expect((await window.send()).raw).toContain("BEGIN PGP MESSAGE");
  }
  await (await OptionsPage.open(thunderbird)).waitForIndexing({ sent: 2 });
  await waitUntil(async () => Object.keys(await readStoredMail(thunderbird)).length === 2, "both to be saved");

  const stored = await readStoredMail(thunderbird);
  for (const [key, { people, terms }] of Object.entries(stored)) {
    const record = {
      key,
      date: 0,
      sent: true,
      from: ME,
      to: [],
      cc: [],
      bcc: [],
      deliveredTo: [],
      content: createEmptyContent("new"),
    };
    const blank = getSegmentContents([buildSegment(1, [record])])[key];
    expect(terms).toEqual(blank.terms);
    expect(people[1]).toContain("odile@works.example");
  }
});
