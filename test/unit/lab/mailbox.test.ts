import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { expect, test } from "vitest";
import { buildMbox, buildRawMessage } from "../../../src/harness/mbox.ts";
import { loadMailbox } from "../../../src/lab/mailbox.ts";
import { UsageError } from "../../../src/lab/usage.ts";
import { ANN, assignDailyDates, BOB, ME } from "../evaluation/fixtures.ts";
import { createTempDirectory } from "./cli-helpers.ts";

const [FIRST, SECOND, RECEIVED] = assignDailyDates([
  { to: ANN, body: "Grüße\nFrom here on" },
  { from: "ME@Example.org", to: BOB },
  { from: ANN, to: ME },
]);
const SENT = buildMbox([FIRST, SECOND]);
const DELETED = { ...FIRST, id: "deleted", headers: { "X-Mozilla-Status": "0009" } };

test.each([
  ["mbox files", { "Sent.mbox": SENT, "Inbox.mbox": buildMbox([RECEIVED]) }],
  ["gzipped mbox files", { "Sent.mbox.gz": gzipSync(SENT), "Inbox.mbox.gz": gzipSync(buildMbox([RECEIVED])) }],
  [
    "a Thunderbird folder with CRLF and a deleted message",
    {
      Sent: (buildMbox([DELETED]) + SENT).replaceAll("\n", "\r\n"),
      "Sent.msf": "// mork",
      INBOX: buildMbox([RECEIVED]),
    },
  ],
  [
    "a CMU directory with a duplicate message",
    {
      "_sent_mail/1.": buildRawMessage(FIRST),
      "sent/1.": buildRawMessage({ ...FIRST, id: "copy" }),
      "sent_items/2.": buildRawMessage(SECOND),
      "inbox/old/1.": buildRawMessage(RECEIVED),
    },
  ],
])("loads %s", async (_, files) => {
  const { own, messages } = await loadMailbox(createTempDirectory(files));
  expect(own).toEqual([ME]);
  expect(messages.map(({ mail, inSent }) => `${mail.key} ${inSent}`).sort()).toEqual([
    "m0 true",
    "m1 true",
    "m2 false",
  ]);
  expect(messages.find(({ mail }) => mail.key === "m0").mail.content.own).toBe("Grüße\nFrom here on");
});

test("an unreadable message is counted, and an empty Inbox is not an error", async () => {
  const mailbox = await loadMailbox(
    createTempDirectory({ Sent: buildMbox([FIRST, "no headers here", SECOND]), Inbox: "" }),
  );
  expect([mailbox.messages.length, mailbox.unreadable]).toEqual([2, 1]);
});

test.each([
  ["a nonexistent path", {}, "nowhere", "does not exist"],
  ["a file", { "notes.txt": "x" }, "notes.txt", "is a file, not a mailbox"],
  ["a directory without Sent", { Inbox: SENT }, "", "has no sent mail"],
  ["a Sent file that is not an mbox", { Sent: "shopping list" }, "", "is not an mbox file"],
  ["an empty Sent", { Sent: "" }, "", "holds no sent message"],
  ["a .gz file that is not gzipped", { "Sent.mbox.gz": SENT }, "", "cannot be read"],
  ["a truncated gzip file", { "Sent.mbox.gz": gzipSync(SENT).subarray(0, -30) }, "", "cannot be read"],
])("%s is rejected with a UsageError", async (_, files, name, expectedMessage) => {
  const loading = loadMailbox(join(createTempDirectory(files), name));
  await expect(loading).rejects.toThrow(UsageError);
  await expect(loading).rejects.toThrow(expectedMessage);
});
