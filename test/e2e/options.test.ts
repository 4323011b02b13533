import fs from "node:fs";
import path from "node:path";
import { Key } from "selenium-webdriver";
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from "vitest";
import { Bar } from "../../src/harness/bar.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { buildMbox } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import { ARCHIVED, BULK_MESSAGES, RECEIVED, SENT, UNREADABLE } from "./options-mail.ts";

const ODILE = "odile@quarry.example";
const QUARRY = "Hi Odile, the quarry permit";
const FULL_COUNTS = { sent: 61, received: 2, people: 8 };

let thunderbird;
let page;

const pollTexts = (selector) => expect.poll(() => page.getTexts(selector), { timeout: 60_000 });
const readStorage = (keys) => page.run("return messenger.storage.local.get(args[0])", keys);
const getTabUrls = () =>
  thunderbird.run(
    `return document.getElementById("tabmail").tabInfo.map((tab) => tab.browser?.currentURI?.spec ?? "")`,
  );
const waitForWelcomePage = () =>
  waitUntil(async () => (await getTabUrls()).some((url) => url.includes("welcome.html")), "the first-run page to open");
const getListedAddresses = () =>
  page.run(`return [...document.querySelectorAll("#people > li")].map((row) => row.dataset.address)`);
const pollListedAddresses = () => expect.poll(getListedAddresses, { timeout: 60_000 });

async function openDraft(body) {
  const window = await thunderbird.compose();
  onTestFinished(() => window.close());
  await window.write({ body });
  return new Bar(window);
}

async function addContact(name, address) {
  const id = await page.run(
    "return messenger.addressBooks.contacts.create((await messenger.addressBooks.list())[0].id, args[0])",
    `BEGIN:VCARD\r\nVERSION:4.0\r\nFN:${name}\r\nEMAIL:${address}\r\nEND:VCARD\r\n`,
  );
  await waitUntil(async () => (await readStorage("cards")).cards?.includes(address), "the card to be stored");
  return id;
}

const waitForChipRemoval = (bar, address) =>
  waitUntil(async () => !(await bar.getAddresses()).includes(address), `the chip for ${address} to go`);

describe("on a small mailbox", () => {
  beforeAll(async () => {
    const folders = {
      Sent: buildMbox([UNREADABLE, ...SENT]),
      Archives: buildMbox(ARCHIVED),
      Inbox: buildMbox(RECEIVED),
    };
    thunderbird = await launchThunderbird({ folders });
    await waitForWelcomePage();
    page = await OptionsPage.open(thunderbird);
    await page.waitForIndexing(FULL_COUNTS);
  });
  afterAll(() => thunderbird?.quit());

  test("shows the counts", async () => {
    await pollTexts(".counts dd").toEqual(["61", "2", "8"]);
    await page.waitForText("#state", /^Up to date/);
    await page.waitForText("footer", /model-made/);
  });

  test("every control has an accessible name", async () => {
    const unlabeledControls = await page.run(`return [...document.querySelectorAll("main :is(button, input, summary)")]
      .filter((element) => !element.hidden && !(element.ariaLabel || element.labels?.[0]?.textContent || element.textContent))
      .map((element) => element.outerHTML)`);
    expect(unlabeledControls).toEqual([]);
  });

  test("lists skipped messages with the reason, as plain text", async () => {
    await page.waitForText("#skipped-title", /: 1$/);
    await page.click("#skipped-title");
    await page.waitForText("#skipped-list li", /^<b>Nesting<\/b> dolls Local Folders\/Sent.*\n.*nested too deeply/);
  });

  test("a folder can be disabled and re-enabled", async () => {
    const archive = (await page.getStatus()).folders.find(({ role }) => role === "archive");
    await page.waitForText(".folder", /Archives\s+Archive · Messages: 1/);
    await page.toggleFolder(archive.id);
    await pollTexts(".counts dd").toEqual(["60", "2", "7"]);
    await page.toggleFolder(archive.id);
    await page.waitForIndexing(FULL_COUNTS);
  });

  test("learning from received mail can be disabled and re-enabled", async () => {
    await page.toggle("learnFromReceived");
    await pollTexts(".counts dd").toEqual(["61", "0", "7"]);
    await page.toggle("learnFromReceived");
    await page.waitForIndexing(FULL_COUNTS);
  });

  test("the switches apply to an open draft, and reflect external storage changes", async () => {
    const bar = await openDraft(QUARRY);
    await bar.waitForFirst(ODILE);
    const disabledPreferences = { showBar: false, sendCheck: false, mentions: false };
    for (const key of Object.keys(disabledPreferences)) await page.toggle(key);
    await waitUntil(async () => (await bar.getChips()).length === 0, "the bar to hide");
    await expect
      .poll(() => readStorage(Object.keys(disabledPreferences)), { timeout: 60_000 })
      .toEqual(disabledPreferences);
    await thunderbird.addon.runInBackground(
      "await messenger.storage.local.remove(args[0])",
      Object.keys(disabledPreferences),
    );
    await pollTexts(".switch:has(:checked)").toHaveLength(4);
  });

  test("the ranked autocomplete switch shows what to do with Thunderbird's checkbox", async () => {
    await page.waitForText("#ranked-instruction", /Local Address Books must be ticked/);
    await page.toggle("rankedAutocomplete");
    await page.waitForText("#ranked-instruction", /untick .*Local Address Books.*remove Addressee/);
    await page.toggle("rankedAutocomplete");
    await page.waitForText("#ranked-instruction", /tick it again\.$/);
  });

  test("charts the first-row hit rates beside Thunderbird's order", async () => {
    await page.click("#trial");
    await page.waitForText("#trial-outcome", /^Of 4\d recipients.*after two letters/);
    const hitRates = (await page.getTexts("#trial-chart data")).map(parseFloat);
    expect(hitRates).toHaveLength(4);
    // The six recipients have different initials.
    expect(Math.min(...hitRates)).toBeGreaterThan(80);
  });

  test("searches people by name and by readable address", async () => {
    await page.fill("#search", "MARCH odi");
    await pollListedAddresses().toEqual([ODILE]);
    await page.waitForText("#people li", /Sent: 10 · Received: 1/);
    await page.fill("#search", "bücher.example");
    await pollTexts("#people li bdi").toEqual(["Søren Bücher", "soren@bücher.example"]);
    await page.fill("#search", "zzz");
    await page.waitForText("#people-count", /Nobody matches/);
    await page.fill("#search", "");
  });

  test("a contact never written to is suggested, until the card is deleted", async () => {
    const id = await addContact("Yusuf Demir", "yusuf@kiln.example");
    await thunderbird.addon.suspend();
    const bar = await openDraft("Hi Yusuf, a question.");
    expect(await bar.waitForChip("yusuf@kiln.example")).toMatchObject({ name: "Yusuf Demir", neverWritten: true });
    await page.run("await messenger.addressBooks.contacts.delete(args[0])", id);
    await waitForChipRemoval(bar, "yusuf@kiln.example");
  });

  test("a blocked person stays blocked through re-indexing, until unblocked", async () => {
    await page.click(`[data-address="${ODILE}"] [name="block"]`);
    await pollTexts("#blocked span").toEqual([ODILE]);
    await page.run(`await messenger.runtime.sendMessage({ channel: "options", method: "reindex", values: [] })`);
    await page.waitForIndexing(FULL_COUNTS);
    const bar = await openDraft(`${QUARRY} and the invoices`);
    await bar.waitForChip("tom@ledger.example");
    expect(await bar.getAddresses()).not.toContain(ODILE);
    await page.click(`#blocked button[value="${ODILE}"]`);
    await bar.waitForChip(ODILE);
  });

  test("a whole domain can be blocked, and invalid input is rejected", async () => {
    const bar = await openDraft(QUARRY);
    await bar.waitForFirst(ODILE);
    await page.block("the quarry");
    await page.waitForText("#block-outcome", /^Enter one address/);
    await page.block("@Quarry.example");
    await pollTexts("#blocked span").toEqual(["Everyone @quarry.example"]);
    await pollTexts("#people .tag").toEqual(["Domain blocked"]);
    await waitForChipRemoval(bar, ODILE);
  });

  test("a forgotten contact is removed from the index, and re-indexing does not restore it", async () => {
    await page.forget("dana@choir.example");
    await pollListedAddresses().toEqual([]);
    await page.run(`await messenger.runtime.sendMessage({ channel: "options", method: "reindex", values: [] })`);
    await page.waitForIndexing({ sent: 51, people: 7 });
    await page.fill("#search", "");
  });

  test("shows the shortcuts as they are set, and opens the page that changes them", async () => {
    await pollTexts("#shortcuts kbd").toContain("Ctrl+Shift+F1");
    await page.run(`await messenger.commands.update({ name: "add-1", shortcut: "Alt+7" })`);
    await pollTexts("#shortcuts kbd").toContain("Alt+7");
    await page.click("#change-shortcuts");
    await waitUntil(async () => (await getTabUrls()).includes("about:addons"), "the Add-ons Manager");
    const field = `return document.getElementById("tabmail").currentTabInfo.browser.contentDocument
      .querySelector('.shortcut-input[name="add-1"]')?.value`;
    expect(await waitUntil(() => thunderbird.run(field), "the shortcut's field")).toBe("Alt+7");
    await page.waitForText("h1", /Addressee/);
  });

  test("an invalid file is rejected with the reason, and changes nothing", async () => {
    const keys = ["showBar", "sendCheck", "mentions", "learnFromReceived", "blocked"];
    const before = await readStorage(keys);
    const file = path.join(thunderbird.profile, "bad.json");
    const settings = { showBar: false, sendCheck: false, mentions: false, learnFromReceived: false };
    fs.writeFileSync(file, JSON.stringify({ format: "addressee-settings", version: 1, settings, blocked: ["jo"] }));
    await page.importFrom(file);
    await page.waitForText("#data-outcome", /^Nothing was imported.*blocked\.0/);
    expect(await readStorage(keys)).toEqual(before);
  });

  test("deleting all data asks first, and Escape keeps it", async () => {
    await page.click("#erase");
    await page.waitForText("#confirm-title", /^Delete all/);
    await page.press(Key.ESCAPE);
    await pollTexts("#confirm").toEqual([]);
    expect((await page.getStatus()).sent).toBe(51);
  });

  test("deleting all data removes every address, and importing an export restores the preferences", async () => {
    await page.block("typo@gmial.example");
    await addContact("Zoe Kell", "zoe@kiln.example");
    const keys = ["blocked", "blockedDomains", "forgotten"];
    const preferences = await readStorage(keys);
    const file = path.join(thunderbird.profile, "exported.json");
    await page.exportTo(file);

    await page.toggle("rankedAutocomplete");
    await page.erase();
    // Resetting it would leave a user who has unticked Thunderbird's checkbox without autocomplete.
    expect(await readStorage("rankedAutocomplete")).toEqual({ rankedAutocomplete: true });
    await pollTexts(".counts dd").toEqual(["0", "0", "0"]);
    await page.waitForText("#state", /^All data is deleted/);
    expect(JSON.stringify(await readStorage(null))).not.toContain(".example");

    await page.importFrom(file);
    await page.waitForText("#data-outcome", /^Settings imported/);
    expect(await readStorage(keys)).toEqual(preferences);
    expect(await readStorage("rankedAutocomplete")).toEqual({ rankedAutocomplete: true });
    expect(fs.readFileSync(file, "utf8")).not.toContain("rankedAutocomplete");
    await page.reindex();
    await page.waitForIndexing({ sent: 51, people: 7, erased: false });
  });

  test("a restart opens no further first-run page", async () => {
    await thunderbird.restart();
    page = await OptionsPage.open(thunderbird);
    await page.waitForIndexing({ sent: 51 });
    expect((await getTabUrls()).filter((url) => url.includes("welcome.html")).length).toBeLessThanOrEqual(1);
    expect((await getTabUrls()).filter((url) => url.includes("options.html"))).toHaveLength(1);
  });

  test("shows a store error until it is resolved", async () => {
    await page.run(`await new Promise((resolve) => {
      indexedDB.open("addressee", 99).onsuccess = ({ target }) => resolve(target.result.close());
    })`);
    await thunderbird.addon.suspend();
    await page.toggle("mentions");
    await page.waitForText("#problem", /newer version/);
    await page.reindex();
    await pollTexts("#problem, #count-sent").toEqual(["", "51"]);
  });
});

describe("with one person at two addresses", () => {
  const HOME = "odile@home.example";
  const pollAddresses = () => pollTexts("#people .addresses bdi");

  beforeAll(async () => {
    const toHome = { ...SENT[0], to: `Mum <${HOME}>`, subject: "Sunday", body: "Lunch?", date: Date.now() };
    const prefs = { "mail.collect_email_address_outgoing": true };
    thunderbird = await launchThunderbird({ folders: { Sent: buildMbox([...SENT, toHome]) }, prefs });
    page = await OptionsPage.open(thunderbird);
    await page.waitForIndexing({ people: 7 });
  });
  afterAll(() => thunderbird?.quit());

  test("only the cards that Thunderbird collects are marked as collected", async () => {
    await addContact("Yusuf Demir", "yusuf@kiln.example");
    const window = await thunderbird.compose();
    await window.write({ to: ["walt@elsewhere.example"], subject: "Hello", body: "Hello" });
    await window.send();
    await waitUntil(async () => (await readStorage("cards")).cards.includes("walt@"), "the collected card");
    const { cards } = JSON.parse((await readStorage("cards")).cards);
    expect(cards.flatMap(([, { addresses, collected }]) => (collected ? addresses : []))).toEqual([
      "walt@elsewhere.example",
    ]);
  });

  test("they can be joined, and are then one row and one chip", async () => {
    await page.click(`[data-address="${ODILE}"] [name="join"]`);
    await page.waitForText("#joining-text", /same person as odile@quarry/);
    await page.press(Key.ESCAPE);
    await pollTexts("#joining").toEqual([]);
    await page.join(ODILE, HOME);
    await pollAddresses().toEqual([HOME, ODILE]);
    const bar = await openDraft(QUARRY);
    await bar.waitForFirst(HOME);
    expect(await bar.getAddresses()).not.toContain(ODILE);
  });

  test("blocking and unblocking cover both addresses", async () => {
    await page.click(`[data-address="${HOME}"] [name="block"]`);
    await pollTexts("#blocked span").toEqual([ODILE, HOME]);
    await pollTexts("#people .tag").toEqual(["Never suggested"]);
    await page.click(`#people > li:has([value="${HOME}"]) [name="block"]`);
    await pollTexts("#blocked span, #people .tag").toEqual([]);
  });

  test("they can be separated again, and forgetting covers all addresses", async () => {
    await page.click(`[name="split"][value="${ODILE}"]`);
    await pollAddresses().toEqual([]);
    await pollListedAddresses().toEqual([ODILE, HOME]);
    await page.join(ODILE, HOME);
    await pollAddresses().toEqual([HOME, ODILE]);
    await page.forget(HOME);
    await pollListedAddresses().toEqual([]);
    expect(Object.keys((await readStorage("forgotten")).forgotten)).toEqual([HOME, ODILE]);
  });
});

describe("with 10,000 people", () => {
  beforeAll(async () => {
    thunderbird = await launchThunderbird({ folders: { Sent: buildMbox(BULK_MESSAGES) } });
    await waitForWelcomePage();
    page = await OptionsPage.open(thunderbird);
    await page.waitForIndexing({ people: 10_000 });
  });
  afterAll(() => thunderbird?.quit());

  test("the list is paginated, and search covers all contacts", async () => {
    await page.waitForText("#people-count", /^Showing 50 of 10,000$/);
    await page.click("#more-people");
    await pollListedAddresses().toHaveLength(100);
    await page.fill("#search", "member9876@");
    await pollListedAddresses().toEqual(["member9876@club.example"]);
  });

  test("re-indexing an account shows progress, and can be cancelled", async () => {
    // The page itself presses Cancel as soon as it shows progress, which avoids a race with the test.
    const observed = await page.run(`
      const button = document.getElementById("reindex");
      const begun = new Promise((resolve) => new MutationObserver(resolve).observe(button, { childList: true }));
      document.querySelector(".account button").click();
      await begun;
      const seen = { button: button.textContent, bar: document.getElementById("progress").checkVisibility({ visibilityProperty: true }) };
      button.click();
      return seen;`);
    expect(observed).toEqual({ button: "Cancel re-indexing", bar: true });
    await page.waitForText("#state", /^Up to date/);
    await pollTexts(".counts dd").toEqual(["2,000", "0", "10,000"]);
  });

  test("the test on the user's mail can be cancelled", async () => {
    await page.run(`for (const _ of ["start", "cancel"]) document.getElementById("trial").click()`);
    await pollTexts("#trial, #trial-outcome, #trial-progress").toEqual(["Test on my mail", "The test was cancelled."]);
  });
});
