// The demo's mailbox, plus edge cases for actions: an automatic Bcc, signatures, a list, a directory and strangers.
import { afterAll, afterEach, beforeAll } from "vitest";
import { generateDemoMessages } from "../../../src/demo/mailbox.ts";
import * as people from "../../../src/demo/people.ts";
import { fillAddressBook } from "../../../src/harness/address-book.ts";
import { Bar } from "../../../src/harness/bar.ts";
import { launchThunderbird } from "../../../src/harness/launch.ts";
import { buildMbox, getTimeDaysAgo } from "../../../src/harness/mbox.ts";
import { OptionsPage } from "../../../src/harness/options-page.ts";
import { waitUntil } from "../../../src/harness/wait-until.ts";
import { parseContacts } from "../../../src/mail/address.ts";
import { closeComposeWindows } from "./compose-fixture.ts";
import { startDirectory } from "./directory.ts";

const toContact = (text) => parseContacts(text)[0];

export const ARCHIVE = "archive@stoneworks.example";
export const LIST = { name: "Committee", members: [people.FELIX, people.GRACE].map((text) => toContact(text).address) };
export const COLLEAGUE = { name: "Quentin Hale", address: "quentin@stoneworks.example" };
/** Wrote once, and has no card. */
export const STRANGER = { name: "Quentin Moss", address: "qmoss@offers.example" };
export const ZELDA = { name: "Zelda <other@else.example>, Zelda", address: "zelda@hyrule.example" };
/** Always in Bcc. */
export const AUDITOR = { name: "Wanda Price", address: "wanda@audit.example" };
export const ALWAYS_ASK = ["chambers.example", "ledger.example"];

const CARDS = [people.DANA_REED, people.DANA_REYES, people.FELIX, people.GRACE, people.TOM].map(toContact);
const WORK_PREFS = { doBcc: true, doBccList: ARCHIVE, htmlSigText: "Robin Vale\nStoneworks", reply_on_top: 1 };

function createMailbox() {
  const { sent, received, drafts } = generateDemoMessages();
  const from = people.WORK.address;
  const auditor = `${AUDITOR.name} <${AUDITOR.address}>`;
  for (const days of [12, 22, 32, 42]) {
    const zelda = `"${ZELDA.name}" <${ZELDA.address}>`;
    sent.push({ from, to: zelda, subject: "Ocarina", body: "The ocarina is tuned.", date: getTimeDaysAgo(days) });
    sent.push({
      from,
      to: people.CAMILLE,
      bcc: auditor,
      subject: "Fees",
      body: "Your fees.",
      date: getTimeDaysAgo(days + 1),
    });
  }
  sent.push({ from, to: auditor, subject: "Audit", body: "Hi Wanda, the audit is done.", date: getTimeDaysAgo(90) });
  const stranger = `${STRANGER.name} <${STRANGER.address}>`;
  received.push({
    from: stranger,
    to: from,
    subject: "Chisels",
    body: "Do you need chisels?",
    date: getTimeDaysAgo(3),
  });
  return { sent, received, drafts };
}

/** One Thunderbird and one directory for a test file. `XPI` names another build of the add-on. */
export function useOfficeFixture() {
  const office = {
    setPreferences: (values) =>
      office.tb.addon.runInBackground((stored) => messenger.storage.local.set(stored), values),
    /** Opens the window of one of the demo's mistakes, or a new message, and writes its text. */
    async openDraft({ to, text, replyTo, forward, draft } = {}, options = {}) {
      const original = replyTo ?? forward ?? draft;
      const type = replyTo ? "ReplyAll" : forward ? "ForwardInline" : "Draft";
      const message = original && { folder: draft ? "Drafts" : "Inbox", subject: original.subject };
      const window = await office.tb.compose({ ...options, ...(original && { type, message }) });
      const bar = new Bar(window);
      await bar.waitForBox(".bar");
      await window.write({ to, subject: original ? "" : "Note", body: text });
      return { window, bar };
    },
  };
  beforeAll(async () => {
    const { sent, received, drafts } = createMailbox();
    office.directory = await startDirectory([COLLEAGUE, { name: "Daniel Frost", address: "frost@stoneworks.example" }]);
    office.tb = await launchThunderbird({
      identities: [
        { ...people.WORK, prefs: WORK_PREFS },
        { ...people.HOME, prefs: { htmlSigText: "Robin at home" } },
      ],
      folders: { Sent: buildMbox(sent), Inbox: buildMbox(received), Drafts: buildMbox(drafts) },
      prefs: { "mail.collect_email_address_outgoing": false },
      install: false,
    });
    await fillAddressBook(office.tb, { people: CARDS, lists: [LIST] });
    await office.tb.addon.install(process.env.XPI);
    const page = await OptionsPage.open(office.tb);
    await page.waitForIndexing({ sent: sent.length });
    await waitUntil(async () => (await page.getStatus()).received > 0, "the received mail to be indexed");
    await office.setPreferences({ alwaysAsk: ALWAYS_ASK });
    // A refused mail is not learned, so the tests do not depend on their order.
    office.tb.smtp.refusing = true;
  });
  afterEach(async () => {
    await closeComposeWindows(office.tb);
    await office.directory.disconnect(office.tb);
  });
  afterAll(() => Promise.all([office.tb?.quit(), office.directory?.close()]));
  return office;
}
