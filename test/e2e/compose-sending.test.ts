import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "selenium-webdriver";
import { describe, expect, test } from "vitest";
import { READING_MS } from "../../src/engine/warnings/send-gate.ts";
import { Bar, chord } from "../../src/harness/bar.ts";
import { ComposeWindow } from "../../src/harness/compose-window.ts";
import { localFolderUri, ME } from "../../src/harness/profile.ts";
import { until } from "../../src/harness/until.ts";
import { comparable } from "./support/comparable.ts";
import {
  INVOICE,
  JO,
  KAYAK,
  LANTERN,
  MALLORY,
  ODILE,
  PATIENTLY,
  PRIYA,
  QUARRY,
  REED,
  REYES,
  ROSTER,
  setDetails,
  TOM,
  useThunderbird,
} from "./support/writing.ts";

const shared = useThunderbird({
  identities: [ME, { address: "robin@home.example", prefs: { htmlSigText: "Robin at home" } }],
});
const { write, writeAbout } = shared;

const SEND_FORMAT = "window.gMsgCompose.compFields.deliveryFormat = Ci.nsIMsgCompSendFormat[args[0]]";
const BODIES = `return document.getElementById("messageEditor").contentDocument.querySelectorAll("body").length`;
const textOf = ({ subject, body }) => ({ subject, body });
const folderText = (name) =>
  shared.tb.run(
    "return IOUtils.readUTF8(window.MailServices.folderLookup.getFolderForURL(args[0]).filePath.path)",
    localFolderUri(name),
  );

/** A draft whose bar is in the document, if only as the More button. */
async function draftShowingBar(text, options) {
  const draft = await write(text, options);
  await draft.bar.box(".suggestions, .warning");
  return draft;
}

const kayakDraft = (options) => draftShowingBar({ to: [JO.header], ...textOf(KAYAK) }, options);

function expectClean({ raw }) {
  expect(raw).toMatch(/kayak paddles|roster shifts/);
  expect(raw.match(/<body/g) ?? []).toHaveLength(raw.includes("text/html") ? 1 : 0);
  expect(raw).not.toMatch(/<span|<style|<div|addressee|Ctrl\+|More/i);
}

async function stopped(text, options) {
  const draft = await draftShowingBar(text, options);
  const before = shared.tb.smtp.delivered.length;
  await draft.window.command("cmd_sendNow");
  const warning = await draft.bar.waitForText(".warning.stop .text");
  expect(shared.tb.smtp.delivered).toHaveLength(before);
  return { ...draft, warning };
}

async function pressRepeatedly(window, times, pause) {
  const actions = window.thunderbird.driver.actions().keyDown(Key.CONTROL);
  for (let press = 0; press < times; press++) actions.sendKeys(Key.RETURN).pause(pause);
  await actions.keyUp(Key.CONTROL).perform();
}

describe("the send check", () => {
  test("stops an autocomplete slip in plain words, and Replace mends it", async () => {
    const { window, bar, warning } = await stopped({ to: [REED.pill], ...textOf(INVOICE) });
    expect(warning).toContain("You usually write about this to Dana Reyes, not Dana Reed.");
    await bar.click(".warning.stop button", "Replace");
    await expect.poll(() => window.fields(), PATIENTLY).toMatchObject({ to: [REYES.pill] });
    await expect.poll(() => bar.texts(".warning"), PATIENTLY).toEqual([]);
    expect((await window.send()).recipients).toEqual([REYES.address]);
  });

  test("stops a bounced address, and Remove, by keyboard, takes only that one off", async () => {
    await shared.setPreferences({ bounces: { [TOM.address]: Date.now() } });
    const { window, bar, warning } = await stopped({ to: [ODILE.pill], cc: [TOM.pill], ...textOf(QUARRY) });
    expect(warning).toContain(`Mail to ${TOM.address} came back as undeliverable`);
    await window.press(...chord("bar"));
    await expect.poll(() => bar.texts(".warning :focus"), PATIENTLY).toEqual(["Remove"]);
    await window.type(Key.RETURN);
    await expect.poll(() => window.fields(), PATIENTLY).toMatchObject({ to: [ODILE.pill], cc: [] });
  });

  test("stops a typo once, also with the bar hidden, and Send again sends", async () => {
    await shared.setPreferences({ showBar: false });
    const { window, bar } = await write({ to: ["ana@crwe.example"], ...textOf(ROSTER) });
    await window.command("cmd_sendNow");
    expect(await bar.waitForText(".warning.stop")).toContain("looks like a misspelling of");
    await sleep(READING_MS);
    const delivery = await window.send();
    expect(delivery.recipients).toEqual(["ana@crwe.example"]);
    expectClean(delivery);
  });

  test.each([
    ["a double click", "chen@crwe.example", (window) => window.click("button-send", 2)],
    ["a doubled Ctrl+Enter", "ines@crwe.example", (window) => pressRepeatedly(window, 2, 200)],
    ["Ctrl+Enter held down", "bruno@crwe.example", (window) => pressRepeatedly(window, 25, 80)],
  ])("%s does not skip the warning", async (_, typo, send) => {
    const before = shared.tb.smtp.delivered.length;
    const { window, bar } = await draftShowingBar({ to: [typo], ...textOf(ROSTER) });
    await send(window);
    await sleep(READING_MS);
    expect(await bar.waitForText(".warning.stop")).toContain(typo);
    expect(shared.tb.smtp.delivered).toHaveLength(before);
    expect((await window.send()).recipients).toEqual([typo]);
  });

  test("Send anyway sends", async () => {
    const { window, bar } = await stopped({ to: ["bruno@creww.example"], ...textOf(ROSTER) });
    await bar.click(".warning.stop button", "Send anyway");
    await window.closed();
    expect(shared.tb.smtp.delivered.at(-1).recipients).toEqual(["bruno@creww.example"]);
    expectClean(shared.tb.smtp.delivered.at(-1));
  });

  test("gives only a hint about those whom Thunderbird put on a reply", async () => {
    // Typed into a new message, a bounced address would stop it.
    await shared.setPreferences({ bounces: { [PRIYA.address]: Date.now() } });
    const { window, bar } = await write({ body: "Thanks" }, { type: "Reply", message: { folder: "Inbox" } });
    await bar.box(".warning.hint");
    await sleep(READING_MS);
    expect((await window.send()).recipients).toEqual([PRIYA.address]);
  });

  test("can be switched off", async () => {
    await shared.setPreferences({ sendCheck: false });
    const { window } = await draftShowingBar({ to: ["chen@crew.exmple"], ...textOf(ROSTER) });
    expectClean(await window.send());
  });
});

describe("what is sent", () => {
  const MODES = [
    { name: "HTML", format: "Both" },
    { name: "automatic format", format: "Auto" },
    { name: "plain text", plain: true },
  ];

  test.each(MODES)("is byte for byte what it is without the bar: $name", async ({ format, plain }) => {
    const send = async ({ window }) => {
      if (format) await window.run(SEND_FORMAT, format);
      return comparable(await window.send());
    };
    const withBar = await send(await kayakDraft({ plain }));
    await shared.setPreferences({ showBar: false });
    const without = await send(await write({ to: [JO.header], ...textOf(KAYAK) }, { plain }));
    expect(withBar).toEqual(without);
    expect(withBar.body.includes("text/html")).toBe(format === "Both");
  });

  test.each(["HTML", "plain text"])(
    "has no trace after autosave, save and reopen, and no build-up: %s",
    async (mode) => {
      let { window } = await kayakDraft({ plain: mode !== "HTML" });
      await window.run(`const saved = new Promise((done) => window.addEventListener("aftersave", done));
      window.GenericSendMessage(Ci.nsIMsgCompDeliverMode.AutoSaveAsDraft); await saved;`);
      await until(() => window.run("return !window.gSaveOperationInProgress"), "the autosave");
      const elements = `return document.getElementById("messageEditor").contentDocument.querySelectorAll("body, body *").length`;
      const counts = [];
      for (let round = 0; round < 2; round++) {
        await window.save();
        await window.close();
        ({ window } = await draftShowingBar({}, { type: "Draft", message: { folder: "Drafts" } }));
        counts.push(await window.run(elements));
      }
      expect(counts[1]).toBe(counts[0]);
      expect(await folderText("Drafts")).not.toMatch(/<span|<style|Ctrl\+/);
      if (mode === "HTML") await window.run(SEND_FORMAT, "Both");
      expectClean(await window.send());
    },
  );

  test("has no trace from a template, nor after Edit as New", async () => {
    const first = await kayakDraft();
    await first.window.save("Template");
    await first.window.close();
    for (const type of ["Template", "EditAsNew"]) {
      const { window } = await draftShowingBar({}, { type, message: { folder: "Templates" } });
      await window.run(SEND_FORMAT, "Both");
      expectClean(await window.send());
    }
  });

  test("has no trace with Send Later, which Send anyway respects", async () => {
    const { delivered } = shared.tb.smtp;
    const before = delivered.length;
    const { window, bar } = await draftShowingBar({ to: ["ines@crrew.example"], ...textOf(ROSTER) });
    await window.run(SEND_FORMAT, "Both");
    await window.command("cmd_sendLater");
    await bar.click(".warning.stop button", "Send anyway");
    await window.closed();
    expect(delivered).toHaveLength(before);
    await shared.tb.run("window.SendUnsentMessages()");
    expectClean(await until(() => delivered[before], "the queued mail"));
  });

  test("a name and a subject with markup, a line break and an override stay text and add one recipient", async () => {
    const { window, bar } = await write({ subject: "Candles", body: LANTERN.body });
    await bar.waitForFirst(MALLORY.address);
    expect((await bar.chips())[0].name).toMatch(/^<b>Mallory<\/b> ?Bcc: spy@evil.example, x$/);
    await bar.hover(".add", MALLORY.address);
    expect(await bar.waitForText(".card")).not.toContain("\u202e");
    expect(await bar.texts("b, i")).toEqual([]);
    await bar.click(".add", MALLORY.address);
    await expect.poll(async () => (await window.fields()).to, PATIENTLY).toHaveLength(1);
    const { raw, recipients } = await window.send();
    expect(recipients).toEqual([MALLORY.address]);
    expect(raw).not.toMatch(/^Bcc:/im);
  });
});

describe("when things go wrong", () => {
  test("the bar returns after one of Thunderbird's own prompts cancels the send", async () => {
    const { window, bar } = await draftShowingBar({ to: [JO.header], body: KAYAK.body });
    await window.command("cmd_sendNow");
    expect(await shared.tb.answerDialog("cancel")).toMatch(/subject/);
    await bar.box(".suggestions");
    await window.write({ subject: KAYAK.subject });
    expectClean(await window.send());
  });

  test("the bar returns after the server refuses the mail", async () => {
    const { window, bar } = await kayakDraft();
    shared.tb.smtp.refusing = true;
    await window.command("cmd_sendNow");
    await shared.tb.answerDialog();
    shared.tb.smtp.refusing = false;
    await bar.box(".suggestions");
    expectClean(await window.send());
  });

  test.each([
    ["throws", "ana@rew.example", `throw new Error("broken")`],
    ["hangs", "bruno@cew.example", "return new Promise(() => {})"],
  ])("the mail goes, clean and with Thunderbird's prompts, when our code %s", async (_, typo, fault) => {
    const { window } = await draftShowingBar({ to: [typo], body: ROSTER.body });
    await window.run(SEND_FORMAT, "Both");
    // The changes make the background read its preferences again, and check the text again.
    await shared.tb.addon.inBackground(`browser.storage.local.get = () => { ${fault} };
      const changed = new Promise((done) => browser.storage.onChanged.addListener(done));
      await browser.storage.local.set({ blocked: ["nobody@example.org"] });
      await changed;`);
    await window.type(".");
    await window.command("cmd_sendNow");
    expect(await shared.tb.answerDialog("accept")).toMatch(/subject/);
    await window.closed();
    await shared.tb.addon.suspend();
    expect(shared.tb.smtp.delivered.at(-1).recipients).toEqual([typo]);
    expectClean(shared.tb.smtp.delivered.at(-1));
  });

  test("the mail is clean when another listener rewrites the body during Send", async () => {
    const { window } = await kayakDraft();
    await window.run(SEND_FORMAT, "Both");
    await shared.tb.addon.inBackground(`
      browser.compose.onBeforeSend.addListener(function rewrite(_, { body }) {
        browser.compose.onBeforeSend.removeListener(rewrite);
        return { details: { body: body.replace("slipway", "jetty") } };
      });
      await browser.tabs.query({});`);
    const delivery = await window.send();
    expect(delivery.raw).toContain("jetty");
    expectClean(delivery);
  });

  test("the mail is clean when the background is asleep at Send", async () => {
    const { window } = await kayakDraft();
    await window.run(SEND_FORMAT, "Both");
    await shared.tb.addon.suspend();
    expectClean(await window.send());
  });

  test("the bar returns and the text is intact when another add-on sets the body or the identity changes", async () => {
    const { window, bar } = await writeAbout(KAYAK);
    await setDetails(shared.tb, { body: `<p>${QUARRY.body}</p>`, subject: QUARRY.subject });
    await bar.waitForFirst(ODILE.address);
    expect((await window.fields()).body).toBe(QUARRY.body);
    await setDetails(shared.tb, { identityId: "id2" });
    await expect.poll(async () => (await window.fields()).body, PATIENTLY).toContain("Robin at home");
    await bar.box(".suggestions");
    expect((await window.fields()).body).toContain(QUARRY.body);
  });
});

describe("windows", () => {
  test("each of several has its own chips, also after the background slept", async () => {
    const first = await writeAbout(INVOICE);
    await shared.tb.addon.suspend();
    const second = await writeAbout(QUARRY);
    await second.bar.accept(ODILE.address);
    expect((await first.window.fields()).to).toEqual([]);
    expect((await first.bar.addresses())[0]).toBe(REYES.address);
  });

  test("an untouched window still counts as unchanged with the bar in it", async () => {
    const { window } = await draftShowingBar({});
    expect(await window.run("return window.gContentChanged || window.gMsgCompose.bodyModified")).toBe(false);
  });

  test("the bar goes when the add-on is disabled, and comes back once when it is enabled", async () => {
    const { window, bar } = await writeAbout(INVOICE);
    const turn = (action) =>
      shared.tb.run(
        `const { AddonManager } = ChromeUtils.importESModule("resource://gre/modules/AddonManager.sys.mjs");
        await (await AddonManager.getAddonByID(args[0]))[args[1]]();`,
        shared.tb.addon.id,
        action,
      );
    await turn("disable");
    await expect.poll(() => bar.texts(".bar"), PATIENTLY).toEqual([]);
    await turn("enable");
    // A window that is older than the add-on may be in the middle of a send, until the user types in it.
    await until(async () => {
      await window.type(" ");
      return (await bar.chips()).length > 0;
    }, "the bar");
    await bar.accept(REYES.address);
    expect(await window.run(BODIES)).toBeLessThanOrEqual(2);
  });

  test("a forward is read, and gets chips", async () => {
    const { bar } = await write({}, { type: "ForwardInline", message: { folder: "Sent", subject: QUARRY.subject } });
    await bar.waitForChip(ODILE.address);
  });

  test("chips appear once when Thunderbird starts straight into a compose window", async () => {
    await shared.tb.restart([`mailto:?subject=${encodeURIComponent(INVOICE.subject)}&body=ledger%20balance`]);
    const window = await ComposeWindow.next(shared.tb, [shared.tb.session.mainWindow]);
    await new Bar(window).waitForFirst(REYES.address);
    expect(await window.run(BODIES)).toBe(2);
  });
});
