// With mailnews.sendInBackground, which Thunderbird reads at startup, onAfterSend never fires.
import { until } from "selenium-webdriver";
import { expect, test } from "vitest";
import { buildMbox } from "../../src/harness/mbox.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { ME } from "../../src/harness/profile.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import { hasWord } from "../support/mailboxes.ts";
import { JO, KAYAK, MESSAGES, POLL_OPTIONS, useThunderbird } from "./support/compose-fixture.ts";
import { findStoredMail, flushSentMail, runInFolder } from "./support/indexing.ts";
import { pressSendKeys, waitForWindowState } from "./support/send-player.ts";

const NO_COPY = { identity: "id2" };
const fixture = useThunderbird({
  identities: [ME, { ...ME, prefs: { fcc: false } }],
  folders: { Sent: buildMbox(MESSAGES.sent), Inbox: buildMbox(MESSAGES.received), "Unsent Messages": "" },
  prefs: { "mailnews.sendInBackground": true },
});
const { write } = fixture;

async function sendInBackground(address, options) {
  const { window } = await write({ to: [address], subject: "Re: Ferry", body: "The harbour dues" }, options);
  await pressSendKeys(window);
  await waitForWindowState(fixture.tb, "closed");
  await waitUntil(() => fixture.tb.smtp.delivered.at(-1)?.recipients.includes(address), "the mail");
}

test.each([
  ["without a copy", "ines@port.example", NO_COPY],
  ["with a copy", "ugo@port.example", {}],
])("a mail %s is learned once", async (_, address, options) => {
  await sendInBackground(address, options);
  await expect.poll(() => findStoredMail(fixture.tb, address), POLL_OPTIONS).toHaveLength(1);
  await flushSentMail(fixture.tb, NO_COPY);
  expect((await findStoredMail(fixture.tb, address)).map((mail) => hasWord(mail, "harbour"))).toEqual([true]);
});

test("the bar returns on typing after a cancelled send", async () => {
  const { window, bar } = await write({ to: [JO.header], body: KAYAK.body });
  await pressSendKeys(window);
  await fixture.tb.answerDialog("cancel");
  await window.focus("body");
  await waitUntil(() => window.type(" ").then(async () => (await bar.getTexts(".bar")).length > 0), "the bar");
});

test("a refused mail that the user deletes from the Outbox is not learned", async () => {
  const { smtp } = fixture.tb;
  const { window } = await write({ to: ["nobody@port.example"], subject: "Ferry" }, NO_COPY);
  smtp.refusing = true;
  await pressSendKeys(window);
  await fixture.tb.session.select(fixture.tb.session.mainWindow);
  const { raw } = await waitUntil(() => smtp.refused[0], "the refusal");
  smtp.refusing = false;
  await (await fixture.tb.driver.wait(until.alertIsPresent())).accept();
  const id = /^Message-ID: <(.*)>/m.exec(raw)[1];
  const script =
    "folder.markMessagesRead(headers, true); folder.deleteMessages(headers, null, true, false, null, false)";
  await runInFolder(fixture.tb, "Unsent Messages", [id], script);
  await flushSentMail(fixture.tb, NO_COPY);
  expect(await findStoredMail(fixture.tb, "nobody@port.example")).toEqual([]);
});

test("a mail whose copy is in a disabled folder is not learned", async () => {
  await fixture.setPreferences({ unusedFolders: ["account1://Sent"] });
  await (await OptionsPage.open(fixture.tb)).waitForIndexing();
  await sendInBackground("vera@port.example");
  await flushSentMail(fixture.tb, NO_COPY);
  expect(await findStoredMail(fixture.tb, "vera@port.example")).toEqual([]);
});
