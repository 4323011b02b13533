import { delay } from "es-toolkit";
import { Key } from "selenium-webdriver";
import { afterAll, beforeAll, describe, expect, test } from "vitest";
import { createDemoProfileOptions } from "../../src/demo/mailbox.ts";
import { ODILE, TOM } from "../../src/demo/people.ts";
import { RANKED_AUTOCOMPLETE_PREFS, seedRankedAutocomplete } from "../../src/demo/ranked-autocomplete.ts";
import { fillAddressBook } from "../../src/harness/address-book.ts";
import { ComposeWindow } from "../../src/harness/compose-window.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";

/** The pause between letters that the instructions ask for. */
const LETTER_INTERVAL_MS = 1000;

let thunderbird;

const runInPage = (script, ...args) => thunderbird.addon.runInPage("welcome.html", script, ...args);
const getText = (selector) => runInPage("return document.querySelector(args[0])?.innerText", selector);
const pollText = (selector) => expect.poll(() => getText(selector), { timeout: 60_000 });
const clickControl = (selector) => runInPage("document.querySelector(args[0]).click()", selector);
const getTabUrls = () =>
  thunderbird.run(
    `return document.getElementById("tabmail").tabInfo.map((tab) => tab.browser?.currentURI?.spec ?? "")`,
  );
const setLocalCompletion = (isEnabled) =>
  thunderbird.run(`Services.prefs.setBoolPref("mail.enable_autocomplete", args[0])`, isEnabled);

/** Starts the check, and types the letters that the compose window asks for. */
async function typeCheckLetters() {
  const handles = await thunderbird.driver.getAllWindowHandles();
  await clickControl("#check");
  const window = await ComposeWindow.waitForNew(thunderbird, handles);
  expect((await window.getFields()).body).toMatch(/\sd\s+a\s+n\s/);
  await window.focus("to");
  for (const letter of "dan") {
    await window.type(letter);
    await delay(LETTER_INTERVAL_MS);
  }
  return window;
}

describe("after installation", () => {
  beforeAll(async () => {
    thunderbird = await launchThunderbird();
  });
  afterAll(() => thunderbird?.quit());

  test("the page opens, and shows three features with their keys", async () => {
    await pollText("#setup-state").toMatch(/^Ranked autocomplete is off\./);
    await pollText(".features").toMatch(
      /should go to.*Ctrl\+Shift\+F1.*Enter takes.*Tab.*wrong send.*Ctrl\+Shift\+F4/s,
    );
    expect(await getText("#revert")).toMatch(/If you remove or disable Addressee, tick that box again/);
  });

  test("without a card, the check opens no window", async () => {
    await clickControl("#check");
    await pollText("#check-outcome").toMatch(/nothing to check/);
    expect(await thunderbird.driver.getAllWindowHandles()).toHaveLength(1);
  });

  test("preference off, local completion on: Enter ends the check", async () => {
    await fillAddressBook(thunderbird, { people: [{ name: "Dana Reyes", address: "reyes@ledger.example" }] });
    const readCards = () => runInPage(`return (await messenger.storage.local.get("cards")).cards`);
    await waitUntil(async () => (await readCards())?.includes("reyes@"), "the card to be stored");
    const window = await typeCheckLetters();
    await window.type(Key.RETURN);
    await window.waitForClose();
    await pollText("#setup-state").toMatch(/is off, and Thunderbird’s box was ticked/);
  });

  test("preference on, local completion on: Done ends the check", async () => {
    await clickControl("#rankedAutocomplete");
    const window = await typeCheckLetters();
    await clickControl("#check-done");
    await window.waitForClose();
    await pollText("#check-outcome").toBe("Checked: the box is ticked.");
    await pollText("#setup-state").toMatch(/^Not yet/);
  });

  test("preference on, local completion off: the window closes after the third letter", async () => {
    await setLocalCompletion(false);
    await (await typeCheckLetters()).waitForClose();
    await pollText("#setup-state").toMatch(/^It works/);
  });

  test("closing the window is inconclusive, and keeps the stored result", async () => {
    const handles = await thunderbird.driver.getAllWindowHandles();
    await clickControl("#check");
    await (await ComposeWindow.waitForNew(thunderbird, handles)).close();
    await pollText("#check-outcome").toMatch(/could not tell/);
    expect(await getText("#setup-state")).toMatch(/^It works/);
  });

  test("preference off, local completion off: the page asks to tick the box", async () => {
    await clickControl("#rankedAutocomplete");
    await pollText("#setup-state").toMatch(/not being completed.*Tick the box again/);
  });

  test("the page and the options page link to each other, and the result persists", async () => {
    await clickControl("#open-options");
    await waitUntil(async () => (await getTabUrls()).some((url) => url.endsWith("options.html")), "the options page");
    await (await OptionsPage.open(thunderbird)).click("#open-welcome");
    await pollText("#setup-state").toMatch(/not being completed/);
  });
});

describe("in the profile of npm start", () => {
  beforeAll(async () => {
    const options = { ...createDemoProfileOptions(), prefs: RANKED_AUTOCOMPLETE_PREFS, install: false };
    thunderbird = await launchThunderbird(options);
    seedRankedAutocomplete(thunderbird.profile);
    await thunderbird.addon.install();
  });
  afterAll(() => thunderbird?.quit());

  test("ranked autocomplete is on, and one letter and Enter add a recipient", async () => {
    await pollText("#setup-state").toMatch(/^It works/);
    await (await OptionsPage.open(thunderbird)).waitForIndexing();
    const window = await thunderbird.compose();
    for (const letter of "ot") {
      await window.typeAddress("to", letter);
      await window.type(Key.RETURN);
    }
    expect((await window.getFields()).to).toEqual([ODILE, TOM]);
  });
});
