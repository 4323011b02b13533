// Corrected names and written addresses, from the options page to the delivered message.
import { Key } from "selenium-webdriver";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { Bar } from "../../src/harness/bar.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { buildMbox, getTimeDaysAgo } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { ME } from "../../src/harness/profile.ts";
import { readRowValues, setRankedAutocomplete } from "./support/autocomplete.ts";
import { closeComposeWindows, MESSAGES, POLL_OPTIONS } from "./support/compose-fixture.ts";

const FLAT = { to: "Flat to let <px7@homes.example>", subject: "Flat viewing", body: "When can I view the flat?" };
const TILE_RECIPIENTS = ["İlkay Demir <İlkay@tiles.example>", "Una McKay <Una.McKay@Tiles.example>"];
const TILES = { to: TILE_RECIPIENTS, subject: "Tile order", body: "The glazed tiles are late." };
const sent = [
  ...MESSAGES.sent,
  ...[FLAT, TILES].flatMap((message) =>
    Array.from({ length: 8 }, (_, index) => ({ ...message, from: ME.address, date: getTimeDaysAgo(2 + 3 * index) })),
  ),
];

let tb;
let page;
beforeAll(async () => {
  tb = await launchThunderbird({ folders: { Sent: buildMbox(sent) } });
  page = await OptionsPage.open(tb);
  await page.waitForIndexing({ sent: sent.length });
  await setRankedAutocomplete(tb, true);
});
afterEach(() => closeComposeWindows(tb));
afterAll(() => tb?.quit());

const pollRecipients = (window) => expect.poll(async () => (await window.getFields()).to, POLL_OPTIONS);

test("chips and rows enter an address as it was written", async () => {
  const window = await tb.compose();
  await window.write({ subject: TILES.subject, body: TILES.body });
  await window.typeAddress("to", "İlk");
  await expect.poll(() => readRowValues(window), POLL_OPTIONS).toContain(TILE_RECIPIENTS[0]);
  await window.type(Key.ENTER);
  await pollRecipients(window).toEqual(TILE_RECIPIENTS.slice(0, 1));
  // A chip rewrites the whole row, including the existing pill.
  await window.focus("body");
  await new Bar(window).accept("una.mckay@tiles.example");
  await pollRecipients(window).toEqual(TILE_RECIPIENTS);
});

test("a name is corrected by keyboard alone, enters one recipient, and is deleted with all data", async () => {
  const pollFocus = () =>
    expect.poll(() => page.run("return document.activeElement.name || document.activeElement.id"), POLL_OPTIONS);
  page = await OptionsPage.open(tb);
  await page.fill("#search", "px7");
  await expect.poll(() => page.getTexts("#people > li"), POLL_OPTIONS).toHaveLength(1);
  await page.press(Key.TAB);
  await pollFocus().toBe("rename");
  await page.press(Key.ENTER);
  await pollFocus().toBe("name-text");
  await page.press(Key.ESCAPE);
  await pollFocus().toBe("rename");
  await page.press(Key.ENTER);
  await pollFocus().toBe("name-text");
  await page.press('Voigt; "Edda"');
  for (const theme of process.env.SCREENSHOTS ? ["dark", "light"] : []) {
    await tb.setTheme(theme);
    await page.saveScreenshot(`${process.env.SCREENSHOTS}/name-editor-${theme}.png`, "#people-title");
  }
  await page.press(Key.ENTER);
  await page.waitForText("#people > li", /^Voigt; "Edda"/);
  await pollFocus().toBe("rename");

  const window = await tb.compose();
  await window.write({ body: "Hi Edda,\nwhen can I view the flat?" });
  await new Bar(window).waitForFirst("px7@homes.example");
  expect((await new Bar(window).getTexts(".best .person"))[0]).toContain("Edda");
  await window.typeAddress("to", "voig");
  await expect.poll(() => readRowValues(window), POLL_OPTIONS).toEqual(["Voigt, Edda <px7@homes.example>"]);
  await window.type(Key.ENTER);
  await window.write({ subject: "Flat" });
  expect((await window.send()).recipients).toEqual(["px7@homes.example"]);

  page = await OptionsPage.open(tb);
  await page.erase();
  expect(await page.run(`return messenger.storage.local.get("names")`)).toEqual({ names: {} });
});
