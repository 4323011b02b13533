// People, greetings and blind copies in a profile that has collected a card for every recipient, as real ones do.
import { Key } from "selenium-webdriver";
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { fillAddressBook } from "../../src/harness/address-book.ts";
import { Bar } from "../../src/harness/bar.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { buildMbox, getTimeDaysAgo } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { ME } from "../../src/harness/profile.ts";
import { parseContacts } from "../../src/mail/address.ts";
import { closeComposeWindows, MESSAGES, POLL_OPTIONS } from "./support/compose-fixture.ts";

const createMessageSeries = (count, minAgeDays, message) =>
  Array.from({ length: count }, (_, n) => ({ from: ME.address, date: getTimeDaysAgo(minAgeDays + 3 * n), ...message }));
const SURVEY = { subject: "Core samples", body: "Hi Sam,\n\nthe core samples are drilled." };
const QUOTE = { subject: "Price quote", body: "Hello,\n\nour price quote for the granite steps follows." };
const sent = [
  ...MESSAGES.sent,
  ...createMessageSeries(12, 40, { ...SURVEY, to: "Sam Lindqvist <sam@geotest.example>" }),
  ...createMessageSeries(4, 2, { ...SURVEY, to: "Sam Lindqvist <sam@bedrock.example>" }),
  ...createMessageSeries(3, 50, {
    to: "Katrin Wendt <kw@amt.example>",
    subject: "Antrag",
    body: "Sehr geehrte Frau Wendt,\n\nanbei.",
  }),
  ...createMessageSeries(6, 4, {
    ...QUOTE,
    to: "Uma Patel <uma@client.example>",
    bcc: "Lena Berg <lena@sales.example>",
  }),
];

let tb;
beforeAll(async () => {
  tb = await launchThunderbird({
    identities: [{ ...ME, prefs: { fcc: false } }],
    folders: { Sent: buildMbox(sent) },
    install: false,
  });
  const recipients = new Set(sent.flatMap(({ to, bcc = [] }) => [to, bcc].flat()));
  await fillAddressBook(tb, { people: [...recipients].flatMap(parseContacts), collected: true });
  await tb.addon.install();
  await (await OptionsPage.open(tb)).waitForIndexing({ sent: sent.length });
});
afterEach(() => closeComposeWindows(tb));
afterAll(() => tb?.quit());

async function openDraft(text) {
  const window = await tb.compose();
  await window.write(text);
  return { window, bar: new Bar(window) };
}

test("a contact whose address changed gets one chip, with the new address", async () => {
  const { bar } = await openDraft(SURVEY);
  await bar.waitForFirst("sam@bedrock.example");
  await bar.click(".more");
  await bar.waitForBox(".rest .person");
  expect(await bar.getAddresses(".person")).not.toContain("sam@geotest.example");
});

test("a greeting by surname finds the person, and a mention writes that name", async () => {
  const { window, bar } = await openDraft({ body: "Sehr geehrte Frau Wendt,\nvielen Dank" });
  await bar.waitForFirst("kw@amt.example");
  await window.type(" @kat");
  await bar.waitForText("[role=option]");
  await window.type(Key.TAB);
  await expect.poll(async () => (await window.getFields()).body, POLL_OPTIONS).toMatch(/vielen Dank Frau Wendt/);
});

test("someone who is always in Bcc on such mail is offered for Bcc, and goes there", async () => {
  const { window, bar } = await openDraft({ ...QUOTE, to: ["Uma Patel <uma@client.example>"] });
  await expect.poll(() => bar.getAddresses(), POLL_OPTIONS).toEqual(["lena@sales.example"]);
  expect(await bar.waitForChip("lena@sales.example")).toMatchObject({ field: "Bcc" });
  await bar.hover(".add", "lena@sales.example");
  expect(await bar.waitForText(".card")).not.toContain("Add to");
  if (process.env.SCREENSHOTS) await window.saveScreenshot(`${process.env.SCREENSHOTS}/bcc.png`);
  await bar.click(".add", "lena@sales.example");
  await expect
    .poll(() => window.getFields(), POLL_OPTIONS)
    .toMatchObject({ cc: [], bcc: ["Lena Berg <lena@sales.example>"] });
});

test("the options page counts a contact whose address changed once", async () => {
  const page = await OptionsPage.open(tb);
  const { people: addresses } = await page.getStatus();
  await expect.poll(() => page.getTexts("#count-people"), POLL_OPTIONS).toEqual([String(addresses - 1)]);
});

test("a domain prefix matches its contacts", async () => {
  const { window, bar } = await openDraft({});
  await window.typeAddress("to", "bedr");
  await bar.waitForFirst("sam@bedrock.example");
});

test("attachment names are indexed for mail without a Sent copy", async () => {
  for (const month of [1, 2, 3]) {
    const { window } = await openDraft({ to: ["kw@amt.example"], subject: "Anbei", body: "Anbei." });
    await window.attach(`Sprengprotokoll-${month}.pdf`, 100);
    await window.send();
  }
  await (await OptionsPage.open(tb)).waitForIndexing({ sent: sent.length + 3 });
  const { window, bar } = await openDraft({ to: ["uma@client.example"], subject: "File", body: "Here it is." });
  await window.attach("Sprengprotokoll-4.pdf", 100);
  expect(await bar.waitForText(".warning")).toContain("Sprengprotokoll-4.pdf");
});
