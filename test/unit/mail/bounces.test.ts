import { expect, test } from "vitest";
import { buildMultipart, readSample } from "./samples.ts";

const DAEMON = { From: "MAILER-DAEMON@example.net" };

async function getBouncedAddresses(...recipients) {
  const status = ["Reporting-MTA: dns; example.net", ...recipients].join("\n\n");
  const [headers, body] = buildMultipart("report", [
    ["text/plain", "Sorry."],
    ["message/delivery-status", status],
  ]);
  return (await readSample({ ...DAEMON, ...headers }, body)).bounced;
}

const buildRecipientFields = (action, status, diagnostic, address = "Jo@example.org") =>
  `Final-Recipient: rfc822; ${address}\nAction: ${action}\nStatus: ${status}\nDiagnostic-Code: smtp; ${diagnostic}`;

test.each([
  ["failed", "5.1.1", "550 no", true],
  ["failed", "5.0.0", "550 User\n unknown", true],
  ["failed", "5.4.4", "Host or domain name not found", true],
  ["failed", "5.1.1", "550 <spam-policy@example.org> see https://example.net/policy", true],
  ["delayed", "4.4.1", "Host not found", false],
  ["failed", "4.4.7", "Host not found, gave up", false],
  ["failed", "5.2.2", "Mailbox full", false],
  ["failed", "5.3.4", "Message too big", false],
  ["failed", "5.7.1", "550 mailbox unavailable", false],
  ["failed", "5.1.8", "Domain of sender does not exist", false],
  ["failed", "5.0.0", "550 Sender address rejected: Domain not found", false],
  ["delivered", "2.0.0", "250 ok", false],
  ["error", "5.1.1", "550 no", true],
  ["error", "4.1.1", "450 no", false],
  ["delayed", "5.1.1", "550 no", false],
])(
  "action %s, status %s and diagnostic %j mark the address as invalid: %s",
  async (action, status, diagnostic, isInvalid) => {
    expect(await getBouncedAddresses(buildRecipientFields(action, status, diagnostic))).toEqual(
      isInvalid ? ["jo@example.org"] : [],
    );
  },
);

test("classifies each recipient of a report independently", async () => {
  const fullMailboxFields = buildRecipientFields("failed", "5.2.2", "Over quota", "al@example.org");
  expect(await getBouncedAddresses(fullMailboxFields, buildRecipientFields("failed", "5.1.1", "no"))).toEqual([
    "jo@example.org",
  ]);
});

test.each([
  ["These failed:\n\n  jo@example.org\n    Unrouteable address\n  al@example.org\n    mailbox is full", true],
  ["I have given up.\n\n<jo@example.org>:\nSorry, no mailbox here by that name. (#5.1.1)", true],
  ["Your message wasn't delivered to jo@example.org because the address couldn't be found.", true],
  [
    "Delivery has failed to these recipients:\n\nJo Doe (jo@example.org)\nThe email address you entered couldn't be found.",
    true,
  ],
  ["Delivery is delayed.\n\n  jo@example.org\n    host not found", false],
  ["<jo@example.org>:\nRefused.\n\n--- Below this line is a copy of the message.\n\nThat user does not exist.", false],
])("the notice %j marks the address as invalid: %s", async (text, isInvalid) => {
  expect((await readSample(DAEMON, text)).bounced).toEqual(isInvalid ? ["jo@example.org"] : []);
});

test("ignores bounce wording from a non-daemon sender", async () => {
  expect((await readSample({}, "<jo@example.org>:\nUser unknown")).bounced).toEqual([]);
});

test.each([
  ["5.1.10", "550 5.1.10 RESOLVER.ADR.RecipientNotFound; Recipient not found by SMTP address lookup", true],
  ["5.4.1", "550 5.4.1 Recipient address rejected: Access denied. [edge.example.net]", true],
  ["5.4.1", "550 5.4.1 Relay Access Denied", false],
  ["5.1.1", "550-5.1.1 The email account that you tried to reach does\n 550-5.1.1 not exist.", true],
  ["5.2.1", "550 5.2.1 The email account that you tried to reach is inactive.", true],
  ["5.2.1", "550 5.2.1 The user you are trying to contact is receiving mail at a rate that is too high", false],
  ["4.0.0", "DNS Error: DNS type 'mx' lookup of example.org responded with code NXDOMAIN", true],
  ["5.0.0", "550 #5.1.0 Address rejected.", true],
  ["5.7.1", "550 5.7.1 No such user!", true],
  ["5.0.0", "550 Empfänger unbekannt", true],
  ["5.1.1", "550 5.1.1 This host has sent to too many people today", false],
  ["5.0.0", "5.1.0 - Unknown address error 550-'Access denied'", false],
])("status %s with diagnostic %j marks the address as invalid: %s", async (status, diagnostic, isInvalid) => {
  expect(await getBouncedAddresses(buildRecipientFields("failed", status, diagnostic))).toEqual(
    isInvalid ? ["jo@example.org"] : [],
  );
});

test("splits recipient fields that have no blank line between them", async () => {
  const fullMailboxFields = buildRecipientFields("failed", "5.2.2", "Over quota", "al@example.org");
  expect(await getBouncedAddresses(`${fullMailboxFields}\n${buildRecipientFields("failed", "5.1.1", "no")}`)).toEqual([
    "jo@example.org",
  ]);
});

test("falls back to the notice if the status is inconclusive", async () => {
  const status = ["jo@example.org", "al@example.org"].map((address) =>
    buildRecipientFields("failed", "5.0.0", "", address),
  );
  const [headers, body] = buildMultipart("report", [
    ["text/plain", "jo@example.org: 550 No such user\nal@example.org: 552 Mailbox full"],
    ["message/delivery-status", status.join("\n\n")],
  ]);
  expect((await readSample({ ...DAEMON, ...headers }, body)).bounced).toEqual(["jo@example.org"]);
});

test.each([
  ['"jo@example.org":\nThe server said\n550 5.1.1 User unknown', true],
  ["User not listed in the directory\njo@example.org\n\nFor help, contact desk@example.net", true],
  ["jo@example.org\n  error after MAIL FROM:<sam@example.com>:\n  553 example.com does not exist", false],
  ["jo@example.org\n<<< 554 Listed in a DNSBL\n550 5.1.1 jo@example.org... User unknown", false],
  ["jo@example.org\n<<< 550 Goodbye\n550 5.1.1 jo@example.org... User unknown", true],
  ["<jo@example.org>:\nMy name was rejected.\n501 Invalid host name", false],
  ["  Subject: Spam policy\n\njo@example.org\nUnknown recipient", true],
  ["  Subject: Unknown user in the log\n\njo@example.org\nRefused", false],
  ["The group jo@example.org may not exist, or you may not post to it.", false],
])("the notice layout %j marks the address as invalid: %s", async (text, isInvalid) => {
  expect((await readSample(DAEMON, text)).bounced).toEqual(isInvalid ? ["jo@example.org"] : []);
});

test.each([
  ["Ihre Nachricht wurde nicht zugestellt.\n\njo@example.org\nDer Empfänger ist unbekannt.", true],
  ["L'adresse jo@example.org n'existe pas. Vérifiez si elle est bien écrite.", true],
  ["jo@example.org 宛のメールは届きませんでした。このアドレスは存在しません。", true],
  ["Адрес jo@example.org не существует.", true],
  ["jo@example.org: nicht zugestellt. Mögliche Gründe:\n1. Die Adresse existiert nicht.\n2. Ein Fehler.", false],
  ["jo@example.org: la dirección no existe o el buzón está lleno.", false],
  ["jo@example.org: Die Domain des Absenders existiert nicht.", false],
  ["jo@example.org のアドレスが存在しません、という可能性があります。", false],
])("without a status code, the notice %j marks the address as invalid: %s", async (text, isInvalid) => {
  expect((await readSample(DAEMON, text)).bounced).toEqual(isInvalid ? ["jo@example.org"] : []);
});

test.each([
  ["team@example.org", "jo@example.net", "jo@example.net"],
  ["jo@example.org", "jo@mail.example.org", "jo@example.org"],
])(
  "with Original-Recipient %s and Final-Recipient %s, the invalid address is %s",
  async (original, final, expected) => {
    const fields = `Original-Recipient: rfc822;${original}\n${buildRecipientFields("failed", "5.1.1", "550 no", final)}`;
    expect(await getBouncedAddresses(fields)).toEqual([expected]);
  },
);

test.each([
  ["rfc822; jo@example.org (Jo Doe; sales)", "jo@example.org"],
  ["RFC822;\n <jo@example.org>", "jo@example.org"],
  ["utf-8; j\\x{F6}rg@example.org", "jörg@example.org"],
  ["utf-8;jörg@example.org", "jörg@example.org"],
])("parses the recipient field %j", async (value, expected) => {
  expect(await getBouncedAddresses(`Final-Recipient: ${value}\nAction: failed\nStatus: 5.1.1`)).toEqual([expected]);
});

test("reads an internationalised report", async () => {
  const [headers, body] = buildMultipart("report", [
    ["text/plain", "Sorry."],
    ["message/global-delivery-status", "Final-Recipient: utf-8; jörg@example.org\nAction: failed\nStatus: 5.1.1"],
  ]);
  expect((await readSample({ ...DAEMON, ...headers }, body)).bounced).toEqual(["jörg@example.org"]);
});

test.each([
  ["5.1.1", ["jo@example.org"]],
  ["4.1.1", []],
])("without Action, status %s gives %j", async (status, expected) => {
  expect(await getBouncedAddresses(`Final-Recipient: rfc822; jo@example.org\nStatus: ${status}`)).toEqual(expected);
});

test.each([
  ["5.2.1", "550 5.2.1 Mailbox disabled, please try again later", false],
  ["5.2.1", "550 5.2.1 Bitte versuchen Sie es morgen", false],
  ["5.2.1", "550 5.2.1 Mailbox disabled", true],
  ["5.2.1", "550 5.2.1 This account has been closed", true],
  ["5.1.1", "host antispam2.example.net[192.0.2.7] said: 550 5.1.1 Rejected", true],
  ["5.1.1", "host spamwall[192.0.2.7] said: 550 5.1.1 Rejected", true],
  ["5.0.0", "POLICY.EXAMPLE.NET says 550 User unknown", true],
  ["5.1.1", "550 5.1.1 Rejected by antispam", false],
  ["5.1.1", "550 5.1.1 User unknown. Read our spam policy.", true],
  ["5.1.1", "550 5.1.1 Sender address rejected: User unknown", false],
  ["5.0.0", "550 Mailbox <jo@example.org> unavailable", true],
  ["5.0.0", "550 User jo not found", true],
  ["5.4.4", "Unable to route", true],
  ["5.4.4", "MX lookup for example.org: SERVFAIL", false],
  ["5.4.4", "Truncated name server reply", false],
  ["5.0.0", "example.org: Host not found, try again", false],
  ["5.0.0", "example.org: Name or service not known", true],
  ["4.0.0", "example.org has a null MX", true],
  ["5.1.1 (bad destination mailbox address)", "552 Storage exceeded", false],
  ["5.1.1 (bad destination mailbox address)", "550 no", true],
  ["5.0.0", "550 Disabled account", true],
  ["5.0.0", "550 Deactivated user", true],
  ["5.0.0", "550 There is no mail box for jo", true],
])("status %s and reply %j mark the address as invalid: %s", async (status, diagnostic, isInvalid) => {
  expect(await getBouncedAddresses(buildRecipientFields("failed", status, diagnostic))).toEqual(
    isInvalid ? ["jo@example.org"] : [],
  );
});

test.each([
  ["<>", "550 5.1.1 User unknown", true],
  ["<MAILER-DAEMON@example.net>", "550 5.1.1 User unknown", true],
  ["<>", "This address no longer exists.", false],
  ["<gateway@example.net>", "550 5.1.1 User unknown", false],
])("with Return-Path %s, a gateway's text %j marks the address as invalid: %s", async (returnPath, text, isInvalid) => {
  const mail = await readSample({ From: "gateway@example.net", "Return-Path": returnPath }, `jo@example.org: ${text}`);
  expect(mail.bounced).toEqual(isInvalid ? ["jo@example.org"] : []);
});
