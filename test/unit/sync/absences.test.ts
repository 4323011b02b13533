import { afterEach, describe, expect, test, vi } from "vitest";
import { MAX_ABSENCES, mergeAbsences } from "../../../src/engine/absences.ts";
import { UNDATED_ABSENCE_MS } from "../../../src/engine/contacts/absence-status.ts";
import { MailIndex } from "../../../src/engine/index/mail-index.ts";
import { DAY, MINUTE } from "../../../src/engine/time.ts";
import { createAutomaticReply, createReceivedMessage, createSentMessages } from "../../support/mailboxes.ts";
import { advanceClock, getIndexedKeys, startAndWaitUntilIdle } from "./fake-thunderbird.ts";

afterEach(() => vi.useRealTimers());

const [sent] = createSentMessages(1);
const ADDRESS = "person0@works.example";
const substitute = "rafa@works.example";
const DEPARTURE = `I no longer work here. Please write to ${substitute}.`;
const departure = createAutomaticReply(sent, DEPARTURE);
const startWithReply = (reply, original = sent, options = {}) =>
  startAndWaitUntilIdle({ Sent: [original], Inbox: [reply] }, options);

async function changePreferences(thunderbird, values) {
  thunderbird.setPreferences(values);
  await thunderbird.waitUntilIdle();
}

test("stores dates and addresses only, indexes no mail, and outlives the reply", async () => {
  const thunderbird = await startWithReply(departure);
  expect(await getIndexedKeys(thunderbird)).toEqual([sent.id]);
  thunderbird.delete("Inbox", 0);
  await thunderbird.waitUntilIdle();
  expect(thunderbird.local.absences).toEqual({ [ADDRESS]: { date: departure.date, hasLeft: true, substitute } });
});

test("ignores a reply until the user's mail to its sender is indexed", async () => {
  const thunderbird = await startAndWaitUntilIdle({ Sent: [], Inbox: [departure] });
  expect(thunderbird.local.absences).toBeUndefined();
  thunderbird.add("Sent", sent);
  await thunderbird.waitUntilIdle();
  expect(Object.keys(thunderbird.local.absences)).toEqual([ADDRESS]);
});

test.each([
  [7, "kim@elsewhere.example", true],
  [8, "kim@elsewhere.example", false],
  [8, substitute, true],
])("%i days after the user's mail, the substitute %s counts: %s", async (days, address, isExpected) => {
  const reply = createAutomaticReply(sent, DEPARTURE.replace(substitute, address));
  const { local } = await startWithReply(reply, { ...sent, date: reply.date - days * DAY });
  expect(local.absences[ADDRESS].substitute).toBe(isExpected ? address : undefined);
});

describe("removal", () => {
  test("by a later mail from the person", async () => {
    const thunderbird = await startWithReply(departure);
    thunderbird.add("Inbox", createReceivedMessage("later", sent.to, { date: Date.now() }), { isNew: true });
    await thunderbird.waitUntilIdle();
    expect(thunderbird.local.absences).toEqual({});
  });

  test("by Forget, for the substitute and for the sender, also after a re-index", async () => {
    const thunderbird = await startWithReply(departure);
    await changePreferences(thunderbird, { forgotten: { [substitute]: Date.now() } });
    expect(thunderbird.local.absences).toEqual({ [ADDRESS]: { date: departure.date, hasLeft: true } });
    await changePreferences(thunderbird, { forgotten: { [ADDRESS]: Date.now() } });
    await thunderbird.service.reindex();
    await thunderbird.waitUntilIdle();
    expect(thunderbird.local.absences).toEqual({});
  });

  test("by switching off received mail", async () => {
    const thunderbird = await startWithReply(departure);
    await changePreferences(thunderbird, { learnFromReceived: false });
    expect(thunderbird.local.absences).toEqual({});
  });

  test("by expiry", async () => {
    const thunderbird = await startWithReply(createAutomaticReply(sent, "I am on leave."));
    expect(Object.keys(thunderbird.local.absences)).toEqual([ADDRESS]);
    advanceClock(UNDATED_ABSENCE_MS);
    await thunderbird.start().waitUntilIdle();
    expect(thunderbird.local.absences).toEqual({});
  });

  test("of the oldest entry beyond the limit", () => {
    const reports = Array.from({ length: MAX_ABSENCES + 1 }, (_, index) => ({
      address: `p${index}@works.example`,
      date: 1 + index,
      absence: { hasLeft: true },
    }));
    const absences = mergeAbsences({}, reports, { index: new MailIndex(), now: Date.now() });
    expect(Object.keys(absences).sort()).toEqual(
      reports
        .slice(1)
        .map(({ address }) => address)
        .sort(),
    );
  });
});

describe("on IMAP", () => {
  test.each([
    ["Automatic reply: Permit", 60 * MINUTE, true],
    ["Auto: Permit", 60 * MINUTE, true],
    ["Re: Permit", 2 * MINUTE, true],
    ["Re: Permit", 3 * MINUTE, false],
  ])("%s after %i ms is downloaded: %s", async (subject, delay, isExpected) => {
    const { bodies } = await startWithReply({ ...departure, subject, date: sent.date + delay }, sent, { type: "imap" });
    expect(bodies.includes(departure.id)).toBe(isExpected);
  });

  test.each([
    [13, true],
    [15, false],
  ])("a reply of %i days ago is downloaded: %s, and is never indexed", async (endedDaysAgo, isExpected) => {
    const [original] = createSentMessages(1, { endedDaysAgo });
    const reply = createAutomaticReply(original, DEPARTURE);
    const thunderbird = await startWithReply(reply, original, { type: "imap" });
    expect(thunderbird.bodies.includes(reply.id)).toBe(isExpected);
    expect(await getIndexedKeys(thunderbird)).toEqual([original.id]);
  });
});
