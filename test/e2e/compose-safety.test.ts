// One test for each known way in which an action could expose a recipient, damage a draft or skip a warning.
import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "selenium-webdriver";
import { describe, expect, onTestFinished, test } from "vitest";
import { MISTAKES } from "../../src/demo/mistakes.ts";
import * as people from "../../src/demo/people.ts";
import { MIN_READING_TIME_MS } from "../../src/engine/warnings/send-gate.ts";
import { Bar, FIND_BAR } from "../../src/harness/bar.ts";
import { ComposeWindow } from "../../src/harness/compose-window.ts";
import { POLL_OPTIONS, setDetails } from "./support/compose-fixture.ts";
import { attemptSend, parseAddresses, readDraftState, typeAndReadRows } from "./support/draft-state.ts";
import { ARCHIVE, AUDITOR, COLLEAGUE, LIST, STRANGER, useOfficeFixture, ZELDA } from "./support/office-fixture.ts";
import { saveScreenshot } from "./support/screenshot.ts";
import { pressSendKeys } from "./support/send-player.ts";

const office = useOfficeFixture();
const { openDraft } = office;
const [ODILE, FELIX] = parseAddresses([people.ODILE, people.FELIX]);
const pollState = (window) => expect.poll(() => readDraftState(window), POLL_OPTIONS);

async function waitForTypedChip({ window, bar }, row, query, address) {
  await window.typeAddress(row, query);
  await expect.poll(() => bar.getChips(), POLL_OPTIONS).toContainEqual(expect.objectContaining({ address, field: "" }));
}

async function submitQuery(window, row, query) {
  await window.typeAddress(row, query);
  await window.type(Key.RETURN);
}

describe("a chip for a query in Bcc shows no field, and goes to Bcc", () => {
  async function expectChipInBcc(draft, query = "odi", address = ODILE) {
    await waitForTypedChip(draft, "bcc", query, address);
    await saveScreenshot(draft.window, "typed-chip");
    await draft.bar.accept(address);
    const { to, cc, bcc } = await draft.window.getFields();
    expect([to, cc, parseAddresses(bcc).at(-1)]).toEqual([[], [], address]);
  }

  test("with an automatic Bcc, and again after that chip", async () => {
    const draft = await openDraft();
    await expectChipInBcc(draft);
    await expectChipInBcc(draft, "fel", FELIX);
  });

  test("in a reopened draft", async () => {
    const first = await openDraft();
    await first.window.save();
    await first.window.close();
    const window = await office.tb.compose({ type: "Draft", message: { folder: "Drafts" } });
    await expectChipInBcc({ window, bar: new Bar(window) });
  });

  test("in an empty row", async () => {
    const draft = await openDraft();
    await setDetails(office.tb, { bcc: [] });
    await expectChipInBcc(draft);
  });

  test("for someone who is in no autocomplete row", async () => {
    await expectChipInBcc(await openDraft(), "qmos", STRANGER.address);
  });
});

test("a chip whose query was deleted prompts for the field", async () => {
  const draft = await openDraft();
  const { window, bar } = draft;
  await waitForTypedChip(draft, "bcc", "odi", ODILE);
  await window.press(Key.CONTROL, "a");
  await window.type(Key.DELETE);
  await bar.click(".add", ODILE);
  expect(await bar.waitForText(".notice")).toContain("to which field?");
  await saveScreenshot(window, "ask-field");
  expect(await window.getFields()).toMatchObject({ to: [], cc: [], bcc: [ARCHIVE] });
  await bar.click(".notice button", "Bcc");
  await pollState(window).toMatchObject({ to: [], cc: [], bcc: [ARCHIVE, people.ODILE] });
});

test.each([
  ["a member of a list in Bcc", "fel", []],
  ["someone who is usually in Bcc", "wan", [AUDITOR.address]],
])("a mention of %s leaves To and Cc unchanged", async (_, query, added) => {
  const { window, bar } = await openDraft({ to: [people.TOM] });
  await submitQuery(window, "bcc", LIST.name);
  await window.write({ body: `Thanks @${query}` });
  await expect.poll(async () => (await bar.getChips("[role=option]"))[0]?.field, POLL_OPTIONS).toBe("Bcc");
  await window.type(Key.TAB);
  const { delivery } = await attemptSend(window, bar).then((result) =>
    result.delivery ? result : sleep(MIN_READING_TIME_MS).then(() => attemptSend(window, bar, { isRepeated: true })),
  );
  expect(delivery.raw).not.toMatch(/hartley|wanda@/);
  expect(delivery.recipients.sort()).toEqual(
    [...parseAddresses([people.TOM]), ARCHIVE, ...LIST.members, ...added].sort(),
  );
});

describe("a query and Enter", () => {
  test("give one recipient, whatever the display name holds", async () => {
    const { window } = await openDraft();
    await submitQuery(window, "to", "zel");
    expect((await window.getFields()).to).toEqual([ZELDA.address]);
  });

  test("give the directory's match, and autocomplete has no add-on row", async () => {
    await office.directory.connect(office.tb);
    const draft = await openDraft();
    expect((await typeAndReadRows(draft.window, "to", "quen")).map(({ isOurs }) => isOurs)).toEqual([false]);
    await draft.bar.waitForChip(STRANGER.address);
    await draft.window.type(Key.RETURN);
    expect(parseAddresses((await draft.window.getFields()).to)).toEqual([COLLEAGUE.address]);
  });

  test("give nobody who has only written to the user", async () => {
    const { window } = await openDraft();
    await submitQuery(window, "to", "quen");
    expect((await window.getFields()).to).toEqual(["quen"]);
  });
});

describe("remedies", () => {
  async function applyAndUndo({ window, bar }, name, expectApplied) {
    await bar.waitForBox(".warning .primary");
    const before = await readDraftState(window);
    await bar.click(".warning .primary");
    const notice = await bar.waitForText(".notice");
    await saveScreenshot(window, name);
    await expectApplied(await readDraftState(window), notice, before);
    await bar.click(".notice button", "Undo");
    await pollState(window).toEqual(before);
  }

  test("Sender only keeps Bcc and clears Newsgroups", async () => {
    const draft = await openDraft(MISTAKES.private);
    await setDetails(office.tb, { bcc: [ARCHIVE, people.HELEN], newsgroups: ["alt.stone"] });
    await applyAndUndo(draft, "sender-only", (state, notice) => {
      expect(state).toMatchObject({
        to: [MISTAKES.private.replyTo.from],
        bcc: [ARCHIVE, people.HELEN],
        newsgroups: [],
      });
      expect(notice).toContain("Removed alt.stone from Newsgroups.");
    });
  });

  test.each([
    ["HTML", false],
    ["plain text", true],
  ])("Switch From keeps a postscript below the signature, in %s", async (_, plain) => {
    const draft = await openDraft(MISTAKES.identity, { plain });
    await draft.window.press(Key.CONTROL, Key.END);
    await draft.window.type("\nPS: bring rope");
    await applyAndUndo(draft, "switch-from", ({ from, body }, notice) => {
      expect(from).toContain(people.HOME.address);
      expect(body).toMatch(/^Who is up for climbing\?\s+--\s+Robin at home\s+PS: bring rope\s*$/);
      expect(notice).toContain(`Removed ${ARCHIVE} from Bcc.`);
    });
  });

  test("Switch From keeps a signature that was edited, and says so", async () => {
    const draft = await openDraft(MISTAKES.identity);
    await draft.window.press(Key.CONTROL, Key.END);
    await draft.window.type(Key.HOME, "On leave from ");
    await applyAndUndo(draft, "edited-signature", ({ body }, notice) => {
      expect([body, notice]).toEqual([expect.stringContaining("On leave from"), expect.stringContaining("was edited")]);
    });
  });

  test("Undo of Remove the file sends the same bytes, also after a suspension", async () => {
    const { window, bar } = await openDraft(MISTAKES.attachment);
    await bar.click(".warning .primary");
    await pollState(window).toMatchObject({ files: [] });
    await office.tb.addon.suspend();
    await bar.click(".notice button", "Undo");
    const { name, bytes } = MISTAKES.attachment.draft.attachment;
    await pollState(window).toMatchObject({ files: [name] });
    expect((await attemptSend(window, bar)).heldText).toContain(name);
    await sleep(MIN_READING_TIME_MS);
    const { delivery } = await attemptSend(window, bar, { isRepeated: true });
    expect(delivery.raw).toContain(Buffer.from(bytes).toString("base64"));
  });
});

describe("the send gate", () => {
  test("checks the address that Replace has put on the draft", async () => {
    const { window, bar } = await openDraft({ text: "The books are done", to: ["dana.reyes@ledgr.example"] });
    await bar.click(".warning .primary");
    await pollState(window).toMatchObject({ to: [people.DANA_REYES] });
    expect((await attemptSend(window, bar)).heldText).toContain("always-ask list");
  });

  const HINTED = { to: ["o-dilemarchand@county.example"] };

  test("holds Send once for a hint that could not be read", async () => {
    const { window, bar } = await openDraft({ text: "The survey is done" });
    await window.typeAddress("to", HINTED.to[0]);
    expect((await attemptSend(window, bar)).heldText).toContain("misspelling");
    await sleep(MIN_READING_TIME_MS);
    expect((await attemptSend(window, bar, { isRepeated: true })).delivery.recipients).toContain(HINTED.to[0]);
  });

  test.each([
    ["does not hold Send for a displayed hint", false],
    ["holds it with Stop on every hint", true],
  ])("%s", async (_, stopOnHints) => {
    await office.setPreferences({ stopOnHints });
    const { window, bar } = await openDraft({ ...HINTED, text: "The survey is done" });
    await bar.waitForBox(".warning.hint");
    await sleep(MIN_READING_TIME_MS);
    const result = await attemptSend(window, bar);
    await office.setPreferences({ stopOnHints: false });
    expect(Object.keys(result)).toEqual([stopOnHints ? "heldText" : "delivery"]);
  });

  test("shows a hint while typing goes on without a pause", async () => {
    const { window } = await openDraft({ to: [people.MARCUS] });
    const actions = office.tb.driver.actions();
    for (const key of "Hi Priya, your bonus is agreed and will be paid soon") actions.sendKeys(key).pause(80);
    await actions.perform();
    expect(await window.run(`${FIND_BAR} return findVisible(".warning.hint").length`)).toBe(1);
  });

  test("checks a Bcc recipient whom the window opened with", async () => {
    const before = await office.tb.driver.getAllWindowHandles();
    const details = { to: [people.PRIYA], bcc: [people.NOOR], subject: "Note", body: "Hello" };
    await office.tb.addon.runInBackground((values) => void messenger.compose.beginNew(values), details);
    const window = await ComposeWindow.waitForNew(office.tb, before);
    const bar = new Bar(window);
    await bar.waitForBox(".bar");
    expect((await attemptSend(window, bar)).heldText).toContain("always-ask list");
  });

  describe("after an encrypted send that lacked a key", () => {
    const ENABLE_ENCRYPTION = `
      const { EnigmailKeyRing } = ChromeUtils.importESModule("chrome://openpgp/content/modules/keyRing.sys.mjs");
      const { RNP } = ChromeUtils.importESModule("chrome://openpgp/content/modules/RNP.sys.mjs");
      const { OpenPGPMasterpass } = ChromeUtils.importESModule("chrome://openpgp/content/modules/masterpass.sys.mjs");
      const keyId = await RNP.genKey(args[0], "ECC", 0, 0, await OpenPGPMasterpass.retrieveOpenPGPPassword());
      await RNP.saveKeyRings();
      EnigmailKeyRing.clearCache();
      window.MailServices.accounts.getIdentity("id2").setUnicharAttribute("openpgp_key_id", keyId);`;

    async function abandonEncryptedSend(...lists) {
      await office.tb.run(ENABLE_ENCRYPTION, `Robin <${people.HOME.address}>`);
      const draft = await openDraft({ to: [people.JONAS, ...lists], text: "Climbing?" }, { identity: "id2" });
      await draft.window.run(`window.onEncryptionChoice("enc")`);
      await pressSendKeys(draft.window);
      const isAssistantOpen = () => draft.window.run(`return document.getElementById("keyAssistant").open`);
      await expect.poll(isAssistantOpen, POLL_OPTIONS).toBe(true);
      await sleep(MIN_READING_TIME_MS);
      await draft.window.run(`document.getElementById("keyAssistant").close()`);
      return draft;
    }

    test("the next Send is checked, and its remedy works", async () => {
      const { window, bar } = await abandonEncryptedSend();
      await window.write({ cc: [people.NOOR] });
      expect((await attemptSend(window, bar)).heldText).toContain("always-ask list");
      await bar.click(".warning button[title='Remove noor@chambers.example']");
      await pollState(window).toMatchObject({ cc: [] });
    });

    test("continued typing restores the hints on mail to a list", async () => {
      await office.setPreferences({ mutedWarnings: ["identity"] });
      onTestFinished(() => office.setPreferences({ mutedWarnings: [] }));
      const { window, bar } = await abandonEncryptedSend(`${LIST.name} <${LIST.name}>`);
      await window.write({ cc: [people.NOOR] });
      const typeAndReadHints = () => window.type(" ").then(async () => (await bar.getTexts(".warning.hint")).join());
      await expect.poll(typeAndReadHints, POLL_OPTIONS).toContain("Noor");
    });

    test("typing restores the hints", async () => {
      const { window, bar } = await abandonEncryptedSend();
      await window.write({ cc: [people.NOOR], body: " Saturday" });
      expect(await bar.waitForText(".warning.hint")).toContain("Noor");
    });
  });

  test("shows that protection is off while the check fails, sends the mail, and reports it in the next window", async () => {
    const { window, bar } = await openDraft({ to: [people.NOOR] });
    await office.tb.addon.runInBackground(`browser.storage.local.get = () => Promise.reject(new Error("The disk is full."));
      const changed = new Promise((resolve) => browser.storage.onChanged.addListener(resolve));
      await browser.storage.local.set({ blocked: ["nobody@example.org"] });
      await changed;`);
    await window.type("Hello ");
    expect(await bar.waitForText(".notice.fault")).toContain("Protection is off");
    await saveScreenshot(window, "protection-off");
    expect((await attemptSend(window, bar)).delivery.recipients).toContain("noor@chambers.example");
    await office.tb.addon.suspend();
    expect(await (await openDraft()).bar.waitForText(".notice")).toContain("Protection was off");
  });
});
