// The warnings section of the options page, with the demo mailbox.
import fs from "node:fs";
import path from "node:path";
import { afterAll, beforeAll, expect, onTestFinished, test } from "vitest";
import { createDemoProfileOptions, generateDemoMessages } from "../../src/demo/mailbox.ts";
import { MARCUS, NOOR, WORK } from "../../src/demo/people.ts";
import { Bar } from "../../src/harness/bar.ts";
import { writeCollectedAddresses } from "../../src/harness/collected-addresses.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { buildMbox, getTimeDaysAgo } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";

const POLL_OPTIONS = { timeout: 60_000 };
const BONUS = "Hi Priya, your bonus is agreed.";
const MISTAKE = {
  from: WORK.address,
  to: "ines@stonewroks.example",
  subject: "<b>Pay</b> rise",
  body: "Agreed.",
  date: getTimeDaysAgo(0.5),
};

let thunderbird;
let page;

beforeAll(async () => {
  const profile = createDemoProfileOptions();
  const { sent } = generateDemoMessages();
  thunderbird = await launchThunderbird({
    ...profile,
    folders: { ...profile.folders, Sent: buildMbox([...sent, MISTAKE]) },
  });
  page = await OptionsPage.open(thunderbird);
  await page.waitForIndexing({ sent: sent.length + 1 });
});
afterAll(() => thunderbird?.quit());

async function openDraft(to, body) {
  const window = await thunderbird.compose();
  onTestFinished(() => window.close());
  await window.write({ to: [to], body });
  return new Bar(window);
}

const pollWarnings = (bar) => expect.poll(async () => (await bar.getTexts(".warning .text")).join(" "), POLL_OPTIONS);

test("a kind can be disabled and re-enabled, also for an open draft", async () => {
  const bar = await openDraft(MARCUS, BONUS);
  await pollWarnings(bar).toContain("Your text greets Priya, but it goes to Marcus Bell.");
  await page.click('#kinds [value="greeting"]:checked');
  await pollWarnings(bar).not.toContain("greets");
  await page.click('#kinds [value="greeting"]:not(:checked)');
  await pollWarnings(bar).toContain("greets");
});

test("a suppression is listed, and can be removed", async () => {
  const bar = await openDraft(MARCUS, BONUS);
  await bar.click(".warning button", "This is fine");
  await pollWarnings(bar).toBe("");
  await page.waitForText("#waivers li", /marcus@stoneworks.example\s+Greetings to someone else/);
  await page.click("#waivers button");
  await pollWarnings(bar).toContain("greets");
  await page.waitForText("#waivers-count", /Nothing yet/);
});

test("a domain on the always-ask list triggers a warning, until it is removed", async () => {
  await page.fill("#ask-text", "not an address");
  await page.click("#ask");
  await page.waitForText("#ask-outcome", /Enter one address/);
  await page.fill("#ask-text", "@Chambers.example");
  await page.click("#ask");
  const bar = await openDraft(NOOR, "");
  await pollWarnings(bar).toContain("chambers.example is on your always-ask list");
  await page.click("#always-ask button");
  await pollWarnings(bar).toBe("");
});

test("the test on the user's mail lists the real mistake, and opens it", async () => {
  await page.click("#trial");
  const count = await page.waitForText("#warned-count", /./);
  expect(count).toMatch(/^Of \d+ sent messages.* 1 would have been stopped/);
  const [first] = await page.getTexts("#warned li");
  expect(first).toMatch(
    /^<b>Pay<\/b> rise.*ines@stonewroks.example looks like a misspelling of ines@stoneworks.example.*Stopped/s,
  );
  await page.click("#warned button");
  const getTabTitle = () => thunderbird.run(`return document.getElementById("tabmail").currentTabInfo.title`);
  await expect.poll(getTabTitle, POLL_OPTIONS).toContain(MISTAKE.subject);
});

test("Thunderbird reads the demo's collected addresses", async () => {
  await thunderbird.stop();
  for (const file of fs.readdirSync(thunderbird.profile))
    if (file.startsWith("history.sqlite")) fs.rmSync(path.join(thunderbird.profile, file));
  await writeCollectedAddresses(thunderbird.profile, generateDemoMessages().sent);
  await thunderbird.start();
  const cards = await thunderbird.run(
    `return window.MailServices.ab.getDirectory("jsaddrbook://history.sqlite").childCards.map((card) => card.displayName + " <" + card.primaryEmail + ">")`,
  );
  expect(cards).toEqual(expect.arrayContaining([MARCUS, NOOR]));
});
