// Automatic replies on an IMAP server, from the download to the hint in the compose window.
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { Bar } from "../../src/harness/bar.ts";
import { getTimeDaysAgo } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { createAutomaticReply, createReceivedMessage, createSentMessages } from "../support/mailboxes.ts";
import { closeComposeWindows, POLL_OPTIONS } from "./support/compose-fixture.ts";
import { Dovecot } from "./support/dovecot.ts";
import { launchWithImapAccount, updateImapFolder } from "./support/imap-account.ts";
import { readLocalStorage } from "./support/indexing.ts";

const [IDA, LEON, RUTH] = [
  "Ida Brennan <ida@lime.example>",
  "Leon Fisk <leon@lime.example>",
  "Ruth Amsel <ruth@lime.example>",
];
const sent = createSentMessages(3).map((message, index) => ({ ...message, to: [IDA, LEON, RUTH][index] }));
const lastDay = new Date(getTimeDaysAgo(-9)).toLocaleDateString("en-US", { day: "numeric", month: "long" });
let server, thunderbird, page;

beforeAll(async () => {
  server = await Dovecot.start();
  await server.append("Sent", sent);
  await server.append("INBOX", [
    createAutomaticReply(sent[0], `I am on leave until ${lastDay}. Please write to ruth@lime.example.`),
    createAutomaticReply(sent[1], "Ich bin nicht mehr für die Kalkwerke tätig."),
  ]);
  thunderbird = await launchWithImapAccount(server);
  await updateImapFolder(thunderbird, "INBOX");
  await thunderbird.addon.install();
  page = await OptionsPage.open(thunderbird);
  await page.waitForIndexing({ sent: 3, received: 0 });
});
afterEach(() => closeComposeWindows(thunderbird));
afterAll(async () => {
  await thunderbird?.quit();
  await server?.close();
});

async function composeTo(recipient) {
  const window = await thunderbird.compose();
  await window.write({ to: [recipient], subject: "Lime putty", body: "Six more tubs, please." });
  return { window, bar: new Bar(window) };
}

test("an absence is a hint that adds the substitute on request, and does not hold Send", async () => {
  await thunderbird.addon.runInBackground("await messenger.storage.local.set({ stopOnHints: true })");
  const { window, bar } = await composeTo(IDA);
  expect(await bar.waitForText(".warning.hint")).toMatch(
    new RegExp(`Ida Brennan is away until ${lastDay}.* names Ruth Amsel`),
  );
  if (process.env.SCREENSHOTS) await window.saveScreenshot(`${process.env.SCREENSHOTS}/absence.png`);
  expect((await window.getFields()).to).toEqual([IDA]);
  await bar.click(".warning.hint .primary");
  await expect.poll(() => window.getFields(), POLL_OPTIONS).toMatchObject({ to: [IDA, RUTH] });
  expect((await window.send()).recipients).toEqual(["ida@lime.example", "ruth@lime.example"]);
});

test("a departure is a warning until the person writes again", async () => {
  const { bar } = await composeTo(LEON);
  expect(await bar.waitForText(".warning")).toContain("Leon Fisk has left");
  await server.append("INBOX", [createReceivedMessage("back@lime.example", LEON, { date: Date.now() })]);
  await updateImapFolder(thunderbird, "INBOX");
  await expect.poll(() => bar.getTexts(".warning"), POLL_OPTIONS).toEqual([]);
});

test("Delete all data removes the absences", async () => {
  const getAbsences = async () => (await readLocalStorage(thunderbird)).absences;
  expect(await getAbsences()).toHaveProperty(["ida@lime.example"]);
  await page.erase();
  await expect.poll(getAbsences, POLL_OPTIONS).toEqual({});
});
