import { afterEach, describe, expect, test, vi } from "vitest";
import { getAttachmentWordTerm } from "../../../src/engine/index/attachments.ts";
import { lookUpTerm } from "../../../src/engine/index/query.ts";
import { buildRawMessage, getTimeDaysAgo } from "../../../src/harness/mbox.ts";
import {
  createBounceMessage,
  createReceivedMessage,
  createSentMessages,
  hasWord,
  ROBIN,
} from "../../support/mailboxes.ts";
import { FakeThunderbird, getIndexedKeys, startAndWaitUntilIdle } from "./fake-thunderbird.ts";

afterEach(() => vi.useRealTimers());

describe("message admission", () => {
  const [sent] = createSentMessages(1);

  test("excludes drafts, junk, trash and mail with a forged own sender", async () => {
    const createOwnMessage = (id) => ({ ...sent, id });
    const thunderbird = await startAndWaitUntilIdle({
      Drafts: [createOwnMessage("draft")],
      Trash: [createOwnMessage("trash")],
      Junk: [createOwnMessage("junk")],
      Projects: [createOwnMessage("filed"), createReceivedMessage("forged", ROBIN, { to: "thief@x.example" })],
      Inbox: [createReceivedMessage("marked", "a@x.example", { junk: true })],
    });
    expect(await getIndexedKeys(thunderbird)).toEqual(["filed"]);
  });

  test("excludes an archived draft, detected by its headers or by a copy in Drafts", async () => {
    const marked = { ...sent, id: "marked", headers: { "X-Mozilla-Draft-Info": "internal/draft; vcard=0" } };
    const unmarked = { ...sent, id: "bare" };
    const serverCopy = { ...sent, id: "copy", headers: { Received: "from pc by smtp.example.org with ESMTPSA" } };
    const thunderbird = await startAndWaitUntilIdle(
      { Drafts: [unmarked], Archives: [marked, unmarked, serverCopy] },
      { type: "imap" },
    );
    expect(await getIndexedKeys(thunderbird)).toEqual(["copy"]);
  });

  test("indexes a message without a Message-ID once, until its last copy is deleted", async () => {
    const createCopy = (listedId) => ({ ...sent, listedId, headers: { "Message-ID": "" } });
    const thunderbird = await startAndWaitUntilIdle({ Sent: [createCopy("md5:1")], Archives: [createCopy("md5:2")] });
    thunderbird.delete("Sent", 0);
    expect(await thunderbird.start().waitUntilIdle()).toMatchObject({ sent: 1 });
    thunderbird.delete("Archives", 0);
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 0 });
  });

  test("indexes 8-bit text and attachment names at large offsets", async () => {
    const padded = { ...sent, body: "Müller", headers: { "X-Padding": "padding\n ".repeat(3000).trim() } };
    const raw = buildRawMessage({
      ...padded,
      attachment: { name: "first.bin", bytes: new Uint8Array(600_000) },
    }).replace(/--=_part--/, '--=_part\nContent-Disposition: attachment; filename="granite.pdf"\n\nx\n$&');
    const thunderbird = await startAndWaitUntilIdle({ Sent: [{ ...sent, raw }] });
    expect(hasWord((await thunderbird.getIndexContents())[sent.id], "muller")).toBe(true);
    expect(lookUpTerm(await thunderbird.service.getIndex(), getAttachmentWordTerm("granite")).frequency).toBe(1);
  });

  test("indexes the addresses of an oversized message without fetching it", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: [{ ...sent, size: 30e6 }] });
    expect(await thunderbird.waitUntilIdle()).toMatchObject({
      people: 1,
      skipped: [{ cause: expect.stringMatching(/very large/) }],
    });
    expect(thunderbird.bodies).toEqual([]);
  });

  test("indexes remote received mail with a known participant from its listing, without the subject", async () => {
    const Inbox = [
      createReceivedMessage("contact", "person0@works.example"),
      createReceivedMessage("colleague", "new@example.org"),
      createReceivedMessage("introduced", "new@else.example", { cc: "person0@works.example" }),
      createReceivedMessage("offer", "jane@shop.example"),
    ];
    const thunderbird = await startAndWaitUntilIdle({ Inbox, Sent: [sent] }, { type: "imap" });
    expect(await getIndexedKeys(thunderbird)).toEqual(["colleague", "contact", "introduced", sent.id]);
    expect(hasWord((await thunderbird.getIndexContents()).contact, "about")).toBe(false);
    expect(thunderbird.bodies).toEqual([sent.id]);
  });

  test("indexes the body of opened remote mail, and keeps it after a re-index", async () => {
    const Inbox = [
      createReceivedMessage("contact", "person0@works.example"),
      createReceivedMessage("stranger", "new@else.example"),
      createReceivedMessage("offer", "person0@works.example", {
        headers: { "List-Unsubscribe": "<mailto:x@works.example>" },
      }),
      createReceivedMessage("unopened", "person0@works.example"),
    ];
    const thunderbird = await startAndWaitUntilIdle({ Inbox, Sent: [sent] }, { type: "imap" });
    thunderbird.bodies = [];
    for (const indexes of [[0], [1], [2], [3, 0], [0]]) thunderbird.displayMessages("Inbox", ...indexes);
    const getKeysWithText = async () =>
      Object.entries(await thunderbird.getIndexContents()).flatMap(([key, mail]) => (hasWord(mail, "kiln") ? key : []));
    expect((await getKeysWithText()).sort()).toEqual(["contact", "stranger"]);
    expect(thunderbird.bodies).toEqual(["contact", "stranger", "offer"]);
    expect(await getIndexedKeys(thunderbird)).not.toContain("offer");
    await thunderbird.service.reindex();
    expect((await getKeysWithText()).sort()).toEqual(["contact", "stranger"]);
    thunderbird.delete("Inbox", 0);
    expect(await getKeysWithText()).toEqual(["stranger"]);
  });

  test("rescans received mail when the related sent mail is indexed later", async () => {
    const Inbox = [createReceivedMessage("contact", "person0@works.example")];
    const thunderbird = await startAndWaitUntilIdle({ Inbox, Sent: [] }, { type: "imap" });
    expect((await thunderbird.waitUntilIdle()).skipped).toMatchObject([{ folder: "Mail/Sent" }]);
    for (const message of createSentMessages(20)) thunderbird.add("Sent", message);
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 20, received: 1, skippedCount: 0 });
  });

  test("does not treat an unloaded folder as empty", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: [sent] }, { type: "imap" });
    thunderbird.unopened.add("Sent");
    thunderbird.fireAlarm();
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 1, skippedCount: 1 });
    expect(await thunderbird.start().waitUntilIdle()).toMatchObject({ sent: 1, skippedCount: 0 });
    expect(thunderbird.shown).toEqual(["Sent", "Sent"]);
  });

  test("records a bounce only if it follows a mail to that address", async () => {
    const old = { ...sent, id: "old", to: "old@works.example", date: getTimeDaysAgo(30) };
    const date = Math.floor(Date.now() / 1000) * 1000;
    const Inbox = ["person0@works.example", "old@works.example", "never@works.example"].map((to) =>
      createBounceMessage(to, date),
    );
    const thunderbird = await startAndWaitUntilIdle({ Inbox, Sent: [old, sent] });
    thunderbird.delete("Inbox", 0);
    await thunderbird.waitUntilIdle();
    expect(thunderbird.local.bounces).toEqual({ "person0@works.example": date });
  });

  test("records a bounce that arrives before the Sent copy, also across a restart", async () => {
    const date = Math.floor(Date.now() / 1000) * 1000;
    const thunderbird = await startAndWaitUntilIdle({ Sent: createSentMessages(30), Inbox: [] }, { type: "imap" });
    thunderbird.add("Inbox", createBounceMessage("new@works.example", date), { isNew: true });
    await thunderbird.waitUntilIdle();
    thunderbird.delete("Inbox", 0);
    await thunderbird.waitUntilIdle();
    expect(thunderbird.local.bounces).toBeUndefined();
    await thunderbird.start().waitUntilIdle();
    thunderbird.add("Sent", { ...sent, id: "phone", to: "new@works.example" });
    await thunderbird.waitUntilIdle();
    expect(thunderbird.local.bounces).toEqual({ "new@works.example": date });
    expect((await thunderbird.service.getSyncedIndex()).reports).toEqual([]);
  });

  test.each([
    ["its person is forgotten", () => ({ forgotten: { "new@works.example": Date.now() } })],
    ["learnFromReceived is disabled", () => ({ learnFromReceived: false })],
  ])("discards a pending bounce report when %s", async (_, createPreferences) => {
    const thunderbird = await startAndWaitUntilIdle({
      Sent: [sent],
      Inbox: [createBounceMessage("new@works.example")],
    });
    const getPendingReports = async () => (await thunderbird.service.getSyncedIndex()).reports;
    expect(await getPendingReports()).toHaveLength(1);
    thunderbird.setPreferences(createPreferences());
    await thunderbird.waitUntilIdle();
    await thunderbird.service.reindex();
    await thunderbird.waitUntilIdle();
    expect(await getPendingReports()).toEqual([]);
  });

  test("keeps only the latest 200 pending bounce reports", async () => {
    const Inbox = Array.from({ length: 230 }, (_, n) =>
      createBounceMessage(`forged${n}@x.example`, getTimeDaysAgo(1 + n / 100)),
    );
    const { reports } = await (await startAndWaitUntilIdle({ Sent: [sent], Inbox })).service.getSyncedIndex();
    expect(reports.map(({ address }) => address)).toEqual(
      Array.from({ length: 200 }, (_, n) => `forged${n}@x.example`),
    );
  });

  test("indexes remote mail that arrives before any sent mail is indexed", async () => {
    const thunderbird = new FakeThunderbird({ Sent: createSentMessages(30), Inbox: [] }, { type: "imap" }).start();
    thunderbird.add("Inbox", createReceivedMessage("early", "person3@works.example"), { isNew: true });
    expect(await thunderbird.waitUntilIdle()).toMatchObject({ sent: 30, received: 1 });
  });
});

describe("sending", () => {
  const details = { to: ["Odile <odile@works.example>"], subject: "Quarry", plainTextBody: "The permit." };

  test("an unfiled mail survives restarts and re-indexing, and is replaced by its Sent copy", async () => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: [] });
    thunderbird.send(details, { headerMessageId: "direct" });
    await thunderbird.waitUntilIdle();
    await thunderbird.start().service.reindex();
    expect(hasWord((await thunderbird.getIndexContents()).direct, "permit")).toBe(true);
    thunderbird.add("Sent", { ...createSentMessages(1)[0], id: "direct", subject: "The copy" });
    expect(hasWord((await thunderbird.getIndexContents()).direct, "copy")).toBe(true);
    thunderbird.delete("Sent", 0);
    expect(await getIndexedKeys(thunderbird)).toEqual([]);
  });

  test.each([
    ["deleted", (thunderbird) => thunderbird.delete("Sent", 0), []],
    ["moved to Trash", (thunderbird) => thunderbird.move("Sent", 0, "Trash"), ["direct"]],
  ])(
    "a mail whose copy is %s before it is read is not indexed after a re-index",
    async (_, removeCopy, beforeReindexing) => {
      const thunderbird = await startAndWaitUntilIdle({ Sent: [], Trash: [] });
      thunderbird.send(details, { headerMessageId: "direct" });
      await thunderbird.waitUntilIdle();
      thunderbird.add("Sent", { ...createSentMessages(1)[0], id: "direct" });
      removeCopy(thunderbird);
      expect(await getIndexedKeys(thunderbird)).toEqual(beforeReindexing);
      await thunderbird.service.reindex();
      expect(await getIndexedKeys(thunderbird)).toEqual([]);
    },
  );

  test.each([
    ["OpenPGP", { selectedEncryptionTechnology: { name: "OpenPGP", encryptBody: true } }],
    ["S/MIME", { selectedEncryptionTechnology: { name: "S/MIME", encryptBody: true } }],
    ["pasted armour", { plainTextBody: "permit\n-----BEGIN PGP MESSAGE-----\n\nabc\n-----END PGP MESSAGE-----" }],
  ])("mail encrypted with %s is indexed like an empty mail", async (_, encryption) => {
    const thunderbird = await startAndWaitUntilIdle({ Sent: [] });
    thunderbird.send({ ...details, ...encryption }, { headerMessageId: "secret" });
    await thunderbird.waitUntilIdle();
    const other = await startAndWaitUntilIdle({ Sent: [] });
    other.send({ to: details.to }, { headerMessageId: "secret" });
    const { date: _date, ...empty } = (await other.getIndexContents()).secret;
    expect((await thunderbird.getIndexContents()).secret).toMatchObject(empty);
  });

  test.each([[{}], [{ mode: "sendLater" }], [{ error: "failed" }]])(
    "an unsent mail (%o) is not indexed",
    async (info) => {
      const thunderbird = await startAndWaitUntilIdle({ Sent: [] });
      thunderbird.send(details, info);
      expect(await getIndexedKeys(thunderbird)).toEqual([]);
      expect(JSON.stringify(thunderbird.session)).not.toMatch(/permit/);
    },
  );
});
