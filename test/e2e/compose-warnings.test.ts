// Each mistake of the demo, reproduced in Thunderbird and fixed with one click.
import { afterAll, afterEach, beforeAll, expect, test } from "vitest";
import { createDemoProfileOptions, generateDemoMessages } from "../../src/demo/mailbox.ts";
import { MISTAKES } from "../../src/demo/mistakes.ts";
import * as people from "../../src/demo/people.ts";
import { Bar, FIND_BAR } from "../../src/harness/bar.ts";
import { launchThunderbird } from "../../src/harness/launch.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { closeComposeWindows, POLL_OPTIONS } from "./support/compose-fixture.ts";

let tb;
const setPreferences = (values) => tb.addon.runInBackground((items) => messenger.storage.local.set(items), values);
const getPreferences = () => tb.addon.runInBackground(() => messenger.storage.local.get());

beforeAll(async () => {
  tb = await launchThunderbird(createDemoProfileOptions());
  await (await OptionsPage.open(tb)).waitForIndexing({ sent: generateDemoMessages().sent.length });
  await setPreferences({ alwaysAsk: ["chambers.example"], keepApart: [["diocese.example", "haulage.example"]] });
});
afterEach(async () => {
  await closeComposeWindows(tb);
  await setPreferences({ waivers: [], mutedWarnings: [] });
});
afterAll(() => tb?.quit());

async function openDraft({ to, text, replyTo, forward, draft }) {
  const [type, original] =
    (replyTo && ["ReplyAll", replyTo]) ?? (forward && ["ForwardInline", forward]) ?? (draft && ["Draft", draft]) ?? [];
  const message = original && { folder: draft ? "Drafts" : "Inbox", subject: original.subject };
  const window = await tb.compose(type && { type, message });
  await window.write({ to, subject: type ? "" : "Note", body: text });
  return { window, bar: new Bar(window) };
}

const readDraftState = async (window) => ({
  ...(await window.getFields()),
  ...(await window.run(`return {
    from: document.getElementById("msgIdentity").value,
    files: [...window.gAttachmentBucket.itemChildren].map((item) => item.attachment.name),
  }`)),
});

const EXPECTED_AFTER_REMEDY = {
  slip: { to: [people.DANA_REYES] },
  greeting: { to: [people.PRIYA] },
  outsider: { to: [people.PRIYA, people.MARCUS, people.INES] },
  identity: {
    from: expect.stringContaining(people.HOME.address),
    to: [people.JONAS],
    body: expect.stringContaining("climbing"),
  },
  typo: { to: [people.ODILE] },
  bounced: { to: expect.not.arrayContaining([people.VICTOR]) },
  domain: { to: [people.DANA_REYES] },
  blindCopy: { to: [people.HELEN], cc: [] },
  private: { to: ["Ilse Brandt <ilse@carvers.example>"], cc: [] },
  noReply: { to: [] },
  leak: { to: [] },
  attachment: { files: [], to: [people.AMARA] },
  crowd: { to: [], bcc: MISTAKES.crowd.draft.to },
  alwaysAsk: { to: [] },
  keepApart: { to: [people.FELIX] },
  secret: { to: [] },
  keptFrom: { to: [people.HELEN] },
  exposedBcc: { to: [people.OWEN], bcc: [people.CORA] },
  moved: { to: [people.SAM] },
  namesake: { to: [people.DANA_REYES, people.GRACE_TAN] },
};

test("a recipient announced in the body gets a chip, and stops the send if they are still missing", async () => {
  const { window, bar } = await openDraft(MISTAKES.missing);
  await bar.waitForChip("helen@stoneworks.example");
  await window.click("button-send");
  await bar.click(".warning.stop .primary");
  await expect.poll(() => window.getFields(), POLL_OPTIONS).toMatchObject({ to: [people.TOM], cc: [people.HELEN] });
});

// An absence remains after its first remedy. See absences.test.ts.
const HINT_KINDS = Object.keys(MISTAKES).filter((kind) => kind !== "missing" && kind !== "absence");

test.for(HINT_KINDS)("%s shows a hint while composing, and its first remedy fixes it", async (kind) => {
  const { window, bar } = await openDraft(MISTAKES[kind]);
  await bar.waitForBox(".warning.hint .primary");
  if (process.env.SCREENSHOTS) await window.saveScreenshot(`${process.env.SCREENSHOTS}/${kind}.png`);
  await bar.click(".warning.hint .primary");
  await expect.poll(() => readDraftState(window), POLL_OPTIONS).toMatchObject(EXPECTED_AFTER_REMEDY[kind]);
  await bar.leave();
  await expect.poll(() => bar.getTexts(".warning"), POLL_OPTIONS).toEqual([]);
});

test("a hint moves no text, marks the wrong letters, and is announced", async () => {
  const { window, bar } = await openDraft({ text: "The survey is done" });
  const getBodyTop = () => window.run(`${FIND_BAR} return editor.contentDocument.body.getBoundingClientRect().top`);
  await bar.waitForBox(".suggestions");
  const before = await getBodyTop();
  await window.write({ to: MISTAKES.typo.to });
  await bar.waitForBox(".warning.hint");
  expect(await getBodyTop()).toBe(before);
  expect((await bar.getTexts(".warning mark")).join("")).toMatch(/^[an]+$/);
  await expect
    .poll(() => bar.getTexts("[role=status]"), POLL_OPTIONS)
    .toEqual([expect.stringContaining(MISTAKES.typo.to[0])]);
});

test("a stop is positioned near Send, covers no text, and is announced as an alert", async () => {
  const { window, bar } = await openDraft(MISTAKES.greeting);
  await window.click("button-send");
  const { y, height } = await bar.waitForBox(".warning.stop");
  const text = await window.run(`${FIND_BAR}
    return editor.getBoundingClientRect().y + editor.contentDocument.body.getBoundingClientRect().top`);
  expect([y < 250, y + height <= text + 1]).toEqual([true, true]);
  await expect
    .poll(() => bar.getTexts("[role=alert]"), POLL_OPTIONS)
    .toEqual([expect.stringContaining("Not sent yet.")]);
});

test.for(["secret", "domain"])("a %s stop on a reply to a fraud cannot be switched off from the bar", async (kind) => {
  const { window, bar } = await openDraft(MISTAKES[kind]);
  await window.click("button-send");
  await bar.waitForBox(".warning.stop");
  if (process.env.SCREENSHOTS) await window.saveScreenshot(`${process.env.SCREENSHOTS}/${kind}-stop.png`);
  expect(await bar.getTexts(".warning .off")).toEqual([]);
});

test("This is fine is remembered for the next mail, and sends nothing", async () => {
  const sent = tb.smtp.delivered.length;
  const first = await openDraft(MISTAKES.crowd);
  await first.bar.click(".warning button", "This is fine");
  await expect.poll(async () => (await getPreferences()).waivers, POLL_OPTIONS).toHaveLength(1);
  await first.window.close();
  const { bar } = await openDraft(MISTAKES.crowd);
  await bar.waitForBox(".suggestions");
  expect([await bar.getTexts(".warning"), tb.smtp.delivered.length]).toEqual([[], sent]);
});

test("a warning kind is muted from its warning, until that is undone", async () => {
  const { bar } = await openDraft(MISTAKES.bounced);
  await bar.click(".warning .more");
  await bar.click(".warning .off");
  await expect.poll(async () => (await getPreferences()).mutedWarnings, POLL_OPTIONS).toEqual(["bounced"]);
  await expect.poll(() => bar.getTexts(".warning"), POLL_OPTIONS).toEqual([]);
  await bar.click(".notice button", "Undo");
  await bar.leave();
  await bar.waitForBox(".warning");
});
