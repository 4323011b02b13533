// Message types, accounts and Thunderbird settings other than the usual ones.
import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "selenium-webdriver";
import { beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { fillAddressBook } from "../../src/harness/address-book.ts";
import { getShortcutKeys } from "../../src/harness/bar.ts";
import { buildMbox } from "../../src/harness/mbox.ts";
import { ME } from "../../src/harness/profile.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import { readRowValues, setRankedAutocomplete } from "./support/autocomplete.ts";
import {
  CREW,
  JO,
  MESSAGES,
  ODILE,
  POLL_OPTIONS,
  PRIYA,
  REED,
  ROSTER,
  TELESCOPE,
  TOM,
  useThunderbird,
} from "./support/compose-fixture.ts";
import { readDraftState } from "./support/draft-state.ts";
import { findStoredMail, flushSentMail, withIndexedDb } from "./support/indexing.ts";
import { saveScreenshot } from "./support/screenshot.ts";
import { answerSpellingDialog, pressSendKeys, waitForWindowState } from "./support/send-player.ts";

const ALIAS = "orders@example.org";
const NO_COPY = { identity: "id2" };
const LIST = { name: "Joggers", members: [TOM.address] };
const RECEIVED = [
  { from: PRIYA.header, to: ME.address, subject: TELESCOPE.subject, body: `Hi Odile,\n\n${TELESCOPE.body}` },
  { from: PRIYA.header, to: ALIAS, subject: "Order", body: "Is my order ready?" },
];

const fixture = useThunderbird({
  identities: [
    { ...ME, prefs: { htmlSigText: "Robin at work", reply_on_top: 1 } },
    { ...ME, prefs: { fcc: false } },
  ],
  folders: { Sent: buildMbox(MESSAGES.sent), Inbox: buildMbox([...MESSAGES.received, ...RECEIVED]) },
});
const { write } = fixture;

beforeAll(() => fillAddressBook(fixture.tb, { people: [TOM], lists: [LIST] }));

/** Sets one of Thunderbird's preferences for the current test. */
async function setPref(name, value) {
  await fixture.tb.run(
    `Services.prefs[typeof args[1] === "string" ? "setStringPref" : "setBoolPref"](...args)`,
    name,
    value,
  );
  onTestFinished(() => fixture.tb.run("Services.prefs.clearUserPref(args[0])", name));
}

describe("a redirect", () => {
  const openOriginal = (type, text) =>
    write(text, { ...NO_COPY, type, message: { folder: "Inbox", subject: TELESCOPE.subject } });

  test("gets no chip from its text, unlike the same mail edited as new", async () => {
    const { bar } = await openOriginal("Redirect");
    await bar.waitForBox(".suggestions");
    expect(await bar.getAddresses()).not.toContain(TELESCOPE.to[0].address);
    await (await openOriginal("EditAsNew")).bar.waitForChip(TELESCOPE.to[0].address);
  });

  test("is not stopped for its greeting", async () => {
    const { window, bar } = await openOriginal("Redirect", { to: [JO.header] });
    await bar.waitForBox(".suggestions");
    await saveScreenshot(window, "redirect");
    expect((await window.send()).recipients).toEqual([JO.address]);
  });

  test("is not learned at sending", async () => {
    await (await openOriginal("Redirect", { to: ["desk@archive.example"] })).window.send();
    await flushSentMail(fixture.tb, NO_COPY);
    expect(await findStoredMail(fixture.tb, "desk@archive.example")).toEqual([]);
  });

  test.each([
    ["a misspelt domain", "ana@crwe.example", {}, "misspelling"],
    ["a typo", "dana.reyse@ledger.example", {}, "misspelling"],
    ["a bounced address", ODILE.address, { bounces: { [ODILE.address]: Date.now() } }, "undeliverable"],
    ["an always-ask entry", REED.address, { alwaysAsk: [REED.address] }, "always-ask"],
  ])("is checked for %s", async (_, address, preferences, expectedText) => {
    await fixture.setPreferences({ alwaysAsk: [], ...preferences });
    const { bar } = await openOriginal("Redirect", { to: [address] });
    expect(await bar.waitForText(".warning .text")).toContain(expectedText);
  });
});

test("a reply to an alias can be switched to it, with Undo, and keeps its text and signature", async () => {
  const { window, bar } = await write(
    { body: "Yes" },
    { type: "Reply", message: { folder: "Inbox", subject: "Order" } },
  );
  expect(await bar.waitForText(".warning.hint")).toContain(`was sent to ${ALIAS}`);
  await saveScreenshot(window, "alias-hint");
  const before = await readDraftState(window);
  const switched = { ...before, from: `${ME.name} <${ALIAS}>` };
  expect(before.body).toContain("Robin at work");
  for (const [button, expected] of [
    ["Switch From", switched],
    ["Undo", before],
    ["Switch From", switched],
  ]) {
    await bar.click("button", button);
    await expect.poll(() => readDraftState(window), POLL_OPTIONS).toEqual(expected);
  }
  await expect.poll(() => bar.getTexts(".warning"), POLL_OPTIONS).toEqual([]);
  await saveScreenshot(window, "alias-switched");
  expect((await window.send()).raw).toContain(`From: ${switched.from}`);
});

test.each([
  [560, "with"],
  [860, "with"],
  [860, "without"],
])(
  "in a right-to-left window of %i px, %s a signature, the popup does not overlap the chips",
  async (width, signature) => {
    await setPref("intl.l10n.pseudo", "bidi");
    const { window, bar } = await write({}, signature === "with" ? {} : NO_COPY);
    await window.resize(width, 800);
    await window.typeAddress("to", "d");
    const chips = await bar.waitForBox(".suggestions:not([data-place=row]) .best");
    const popup = await window.run("return document.activeElement.popup.getBoundingClientRect().toJSON()");
    await saveScreenshot(window, `right-to-left-${width}-${signature}`);
    expect(popup.width).toBeGreaterThan(0);
    expect(chips.x).toBeGreaterThanOrEqual(0);
    expect(chips.x + chips.width <= popup.left || chips.y >= popup.bottom).toBe(true);
  },
);

test("a group row shows all of its members within the window", async () => {
  await setRankedAutocomplete(fixture.tb, true);
  onTestFinished(() => setRankedAutocomplete(fixture.tb, false));
  const { window } = await fixture.writeAbout(ROSTER);
  await window.typeAddress("to", "ana");
  expect((await readRowValues(window))[1].match(/@/g)).toHaveLength(CREW.length);
  const measurePopup = `const { popup } = document.activeElement;
    return {
      isInside: popup.getBoundingClientRect().right <= window.innerWidth,
      isTruncated: [...popup.querySelectorAll(".ac-title-text")].some((node) => node.scrollWidth > node.clientWidth + 1),
    };`;
  await saveScreenshot(window, "group-row");
  expect(await window.run(measurePopup)).toEqual({ isInside: true, isTruncated: false });
  await window.type(Key.ARROW_DOWN, Key.ARROW_DOWN, Key.RETURN);
  expect((await window.getFields()).to.sort()).toEqual(CREW.map(({ address }) => address));
});

test("Ctrl+Shift+F2 on a focused pill takes the second chip, and only F2 alone edits the pill", async () => {
  const { window, bar } = await write({ bcc: [CREW[0].pill], subject: ROSTER.subject, body: ROSTER.body });
  const getFocusedTag = () => window.run("return document.activeElement.localName");
  await window.focus("bcc");
  await window.type(Key.ARROW_LEFT);
  await bar.waitForChip(CREW[1].address);
  await sleep(1000);
  const [, second] = await bar.getAddresses();
  await window.press(...getShortcutKeys(2));
  await expect.poll(async () => JSON.stringify(await window.getFields()), POLL_OPTIONS).toContain(second);
  expect(await getFocusedTag()).toBe("mail-address-pill");
  await window.type(Key.F2);
  expect(await getFocusedTag()).toBe("input");
});

test("a second Send with a new warning leaves a list expanded for the send in the spelling dialog", async () => {
  await setPref("mail.SpellCheckBeforeSend", true);
  const { delivered } = fixture.tb.smtp;
  const deliveredCount = delivered.length;
  const { window } = await write({ to: [`${LIST.name} <${LIST.name}>`], subject: "Run", body: "Mispeled" }, NO_COPY);
  await pressSendKeys(window);
  await waitForWindowState(fixture.tb, "asking");
  await fixture.setPreferences({ bounces: { [TOM.address]: Date.now() } });
  await sleep(1500);
  await window.runCommand("cmd_sendNow");
  await sleep(3000);
  await answerSpellingDialog(fixture.tb, "Send");
  expect((await waitUntil(() => delivered[deliveredCount], "the mail")).recipients).toEqual([TOM.address]);
});

test("a mail without a copy that is sent while the index is unavailable is learned afterwards", async () => {
  const { tb } = fixture;
  // A database of a newer version makes the index unavailable.
  await withIndexedDb(
    tb,
    `await waitForRequest(indexedDB.deleteDatabase("addressee"));
    (await waitForRequest(indexedDB.open("addressee", 99))).close();`,
  );
  await tb.addon.suspend();
  const { window, bar } = await write({ to: ["ines@port.example"], subject: "Ferry" }, NO_COPY);
  await bar.waitForText(".notice.fault");
  await window.send();
  const readSession = () => tb.addon.runInBackground("return messenger.storage.session.get()");
  await expect.poll(readSession, POLL_OPTIONS).toHaveProperty("outgoing-deferred");
  await withIndexedDb(tb, `await waitForRequest(indexedDB.deleteDatabase("addressee"))`);
  await tb.addon.suspend();
  await write();
  await expect.poll(() => findStoredMail(tb, "ines@port.example"), POLL_OPTIONS).toHaveLength(1);
});
