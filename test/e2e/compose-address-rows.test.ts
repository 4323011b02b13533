// Handling of typed text when a chip is accepted, and the shortcuts that accept one.
import { setTimeout as sleep } from "node:timers/promises";
import { Key } from "selenium-webdriver";
import { beforeAll, describe, expect, test } from "vitest";
import { fillAddressBook } from "../../src/harness/address-book.ts";
import { getShortcutKeys } from "../../src/harness/bar.ts";
import { ME } from "../../src/harness/profile.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import {
  CREW,
  getFocusedControl,
  INVOICE,
  JO,
  KAYAK,
  ODILE,
  POLL_OPTIONS,
  REED,
  REYES,
  ROSTER,
  TELESCOPE,
  TOM,
  useThunderbird,
} from "./support/compose-fixture.ts";

const AUTO_BCC_IDENTITY = { address: "robin@home.example", prefs: { doBcc: true, doBccList: "robin@home.example" } };
const fixture = useThunderbird({ identities: [ME, AUTO_BCC_IDENTITY] });
const { write, writeAbout } = fixture;
const BESIDE_LIST = ".suggestions:not([data-place=row])";
const pollFields = (window) => expect.poll(() => window.getFields(), POLL_OPTIONS);
const getTypedText = (window) =>
  window.run(`return [...document.querySelectorAll(".address-row-input")].map((row) => row.value).join("")`);

beforeAll(async () => {
  const people = [REED, REYES, TOM].map(({ name, address }) => ({ name, address }));
  await fillAddressBook(fixture.tb, { people, lists: [{ name: "Joggers", members: [TOM.address] }] });
});

async function pasteText(window, text) {
  await window.run(
    `Cc["@mozilla.org/widget/clipboardhelper;1"].getService(Ci.nsIClipboardHelper).copyString(args[0])`,
    text,
  );
  await window.press(Key.CONTROL, "v");
}

describe("an accepted chip replaces the query and Thunderbird's inline completion", () => {
  test.each([
    ["an empty To", []],
    ["To with a pill", [ODILE.pill]],
  ])("in %s, and the caret moves to the text", async (_, to) => {
    const { window, bar } = await write({ to, subject: INVOICE.subject, body: INVOICE.body });
    await window.typeAddress("to", "dana");
    // Pick the Dana that is not Thunderbird's inline completion.
    const dana = (await getTypedText(window)).includes(REED.address) ? REYES : REED;
    await bar.accept(dana.address);
    expect([await getTypedText(window), await getFocusedControl(window)]).toEqual(["", "messageEditor"]);
    await window.focus("body");
    const fields = await window.getFields();
    expect([...fields.to, ...fields.cc]).toEqual([...to, dana.pill]);
  });

  test("in a Bcc row that the user has opened, where the person goes", async () => {
    const { window, bar } = await writeAbout(INVOICE);
    await window.typeAddress("bcc", "dana");
    await bar.accept(REYES.address);
    expect(await window.getFields()).toMatchObject({ to: [], cc: [], bcc: [REYES.pill] });
  });

  test("in To, when the person goes to Cc", async () => {
    const { window, bar } = await writeAbout(INVOICE);
    await window.typeAddress("to", "dan");
    await bar.waitForBox(BESIDE_LIST);
    await bar.hover(".add", REYES.address);
    await bar.click(".card button", "Cc");
    await pollFields(window).toMatchObject({ to: [], cc: [REYES.pill] });
    expect(await getTypedText(window)).toBe("");
    expect((await window.send()).recipients).toEqual([REYES.address]);
  });

  test("when the inline completion is a mailing list", async () => {
    const { window, bar } = await writeAbout(KAYAK);
    await window.typeAddress("to", "jo");
    expect(await getTypedText(window)).toMatch(/joggers/i);
    await bar.accept(JO.address);
    expect([(await window.getFields()).to, await getTypedText(window)]).toEqual([[JO.pill], ""]);
  });
});

describe("while the user addresses the mail", () => {
  const getAutocompleteValues = (window) =>
    window.run(`const { controller } = document.activeElement;
      return Array.from({ length: controller.matchCount }, (_, row) => controller.getValueAt(row))`);

  test("each keystroke filters the chips, which do not overlap the autocomplete popup", async () => {
    const { window, bar } = await write();
    await window.typeAddress("to", "d");
    await bar.waitForBox(BESIDE_LIST);
    await expect
      .poll(() => bar.getAddresses(), POLL_OPTIONS)
      .toEqual(expect.arrayContaining([REED.address, REYES.address]));
    const list = await window.run("return document.activeElement.popup.getBoundingClientRect().toJSON()");
    const chips = await bar.waitForBox(".best");
    expect(chips.x >= list.right || chips.y >= list.bottom).toBe(true);
    await window.type("ana rey");
    await expect.poll(() => bar.getAddresses(), POLL_OPTIONS).toEqual([REYES.address]);
  });

  test("co-recipients of the first recipient are suggested with an empty body and query", async () => {
    const { window, bar } = await write();
    await window.typeAddress("to", "lind");
    await window.type(Key.RETURN);
    await bar.accept(CREW[1].address);
    await window.focus("body");
    await window.focus("to");
    await bar.accept(CREW[2].address);
    expect(await getFocusedControl(window)).toBe("toAddrInput");
    await window.focus("subject");
    await window.type("Lunch");
    await window.focus("body");
    await expect.poll(() => bar.getAddresses(), POLL_OPTIONS).not.toContain(REED.address);
  });

  test("autocomplete lists a correspondent without a card, and leaves a complete address unchanged", async () => {
    const { window } = await write();
    await window.typeAddress("to", "hugo");
    expect(await getAutocompleteValues(window)).toEqual([TELESCOPE.to[0].pill]);
    await window.type(Key.RETURN);
    await window.typeAddress("to", "priya@county.exam");
    await window.type(Key.RETURN);
    await pollFields(window).toMatchObject({ to: [TELESCOPE.to[0].pill, "priya@county.exam"] });
  });
});

describe("a complete address is kept", () => {
  test("when it is pasted just after an edit of Subject, and the chip is accepted immediately", async () => {
    const { window, bar } = await writeAbout(KAYAK);
    await window.write({ bcc: [ME.address] });
    await bar.hover(".add", JO.address);
    await window.focus("subject");
    await window.type(Key.END, " soon");
    await window.focus("to");
    await pasteText(window, "pasted@example.net");
    await fixture.tb.driver.actions().press().release().perform();
    await pollFields(window).toMatchObject({ to: ["pasted@example.net", JO.pill] });
  });

  test.each([
    ["a new one", "a@new.example", "dana@new.example"],
    ["that of a card", "a.reed@choir.example", REED.pill],
  ])("when its prefix matched a card and it is %s", async (_, rest, pill) => {
    const { window, bar } = await writeAbout(KAYAK);
    await window.typeAddress("to", "dan");
    // Otherwise the chip from before the letters could be taken for the one that returns after the address.
    await bar.waitForChip(REED.address);
    await window.type(rest);
    await bar.accept(JO.address);
    await pollFields(window).toMatchObject({ to: [pill, JO.pill] });
  });

  test("when the background was suspended after it was typed", async () => {
    const { window, bar } = await writeAbout(KAYAK);
    await window.write({ bcc: [ME.address] });
    await window.typeAddress("to", "slow@example.net");
    await fixture.tb.addon.suspend();
    await bar.click(".add", JO.address);
    await pollFields(window).toMatchObject({ to: ["slow@example.net", JO.pill] });
  });
});

test("a comma still commits the inline completion", async () => {
  const { window } = await write();
  await window.typeAddress("to", "tom");
  await window.type(",");
  await pollFields(window).toMatchObject({ to: [TOM.pill] });
});

test("someone who is added just before Send gets the mail", async () => {
  const { window, bar } = await writeAbout(KAYAK);
  await window.write({ bcc: [ME.address] });
  await bar.hover(".add", JO.address);
  await window.focus("subject");
  await fixture.tb.driver.actions().press().release().perform();
  expect((await window.send()).recipients.sort()).toEqual([JO.address, ME.address]);
});

test.each([
  ["at once", 0, ""],
  ["after one more key", 30, "!"],
])("a list's members get a mail that is sent during an autosave, %s", async (_, delayMs, key) => {
  const { window } = await write({ subject: KAYAK.subject, body: "Hello" });
  await window.typeAddress("to", "Joggers");
  await window.type(Key.RETURN);
  await window.focus("body");
  for (let n = 0; n < 5; n++) await window.attach(`map-${n}.bin`, 400_000);
  const { delivered } = fixture.tb.smtp;
  const deliveredCount = delivered.length;
  await window.run(
    `window.setTimeout(() => {
      window.AutoSave();
      window.setTimeout(() => {
        if (args[1]) window.GetCurrentEditor().insertText(args[1]);
        window.SendMessage();
      }, args[0]);
    }, 20)`,
    delayMs,
    key,
  );
  expect((await waitUntil(() => delivered[deliveredCount], "the mail")).recipients).toEqual([TOM.address]);
});

test("an automatic Bcc to the user does not suppress chips for a low-signal draft", async () => {
  const { window, bar } = await write({ body: "Hello" }, { identity: "id2" });
  expect((await window.getFields()).bcc).toEqual([AUTO_BCC_IDENTITY.address]);
  await expect.poll(async () => (await bar.getChips()).length, POLL_OPTIONS).toBeGreaterThan(0);
});

describe("shortcuts", () => {
  test("Ctrl+Shift+F5 adds the group", async () => {
    const { window, bar } = await write({ subject: ROSTER.subject, body: ROSTER.body });
    await bar.waitForBox(".group .add", "Add all 4");
    await sleep(500);
    await window.press(Key.CONTROL, Key.SHIFT, Key.F5);
    await expect.poll(() => window.getFields(), POLL_OPTIONS).toMatchObject({ cc: [CREW[3].pill] });
  });

  test("an Alt code on the numeric keypad adds nobody", async () => {
    const { window } = await writeAbout(KAYAK);
    await sleep(500);
    await fixture.tb.driver
      .actions()
      .keyDown(Key.ALT)
      .sendKeys(Key.NUMPAD1, Key.NUMPAD3, Key.NUMPAD0)
      .keyUp(Key.ALT)
      .perform();
    await window.press(...getShortcutKeys("bar"));
    await expect.poll(() => getFocusedControl(window), POLL_OPTIONS).toBe("add");
    expect(await window.getFields()).toMatchObject({ to: [], cc: [] });
  });

  test("Alt+1 switches tabs in the main window", async () => {
    const { tb } = fixture;
    const getSelectedTabIndex = () => tb.run(`return document.getElementById("tabmail").tabContainer.selectedIndex`);
    expect(await getSelectedTabIndex()).toBeGreaterThan(0);
    await tb.run("window.focus()");
    await tb.driver.actions().keyDown(Key.ALT).sendKeys("1").keyUp(Key.ALT).perform();
    await expect.poll(getSelectedTabIndex, POLL_OPTIONS).toBe(0);
  });

  test("no Thunderbird window has a conflicting key binding", async () => {
    await write();
    await fixture.tb.run(`window.MailUtils.openMessageInNewWindow(
      window.MailServices.folderLookup.getFolderForURL("mailbox://nobody@Local%20Folders/Inbox").messages.getNext())`);
    const getKeysByWindow = () =>
      fixture.tb.run(`return [...Services.wm.getEnumerator(null)].map(({ document }) => [...document.querySelectorAll("key")]
        .filter((key) => /^VK_F[1-5]$/.test(key.getAttribute("keycode")) && /shift|any/.test(key.getAttribute("modifiers")))
        .filter((key) => /accel|control|any/.test(key.getAttribute("modifiers")))
        .map((key) => key.parentNode.id.startsWith("ext-keyset")))`);
    const onlyAddonKeys = [true, true, true, true, true];
    await expect.poll(getKeysByWindow, POLL_OPTIONS).toEqual([onlyAddonKeys, onlyAddonKeys, onlyAddonKeys]);
  });
});
