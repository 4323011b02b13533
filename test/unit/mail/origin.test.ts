import { expect, test } from "vitest";
import { admitMail } from "../../../src/engine/admit.ts";
import { readMail } from "../../../src/mail/read.ts";

const DATE = "; Tue, 3 Mar 2026 10:15:00 +0000";
const buildReceivedHeader = (text) => `Received: ${text}${DATE}`;
const INBOUND = buildReceivedHeader(
  "from out.evil.example (out.evil.example [203.0.113.5]) by mx.example.org with ESMTPS id 1",
);
const SUBMITTED = buildReceivedHeader(
  "from [192.168.1.9] (dsl.example [198.51.100.7])\r\n\tby smtp.example.org with ESMTPSA id 2",
);
const LOCAL_DELIVERY = buildReceivedHeader("from mail.example.org by store.example.org with LMTP id 3");
const EXCHANGE = buildReceivedHeader(
  "from a.example (2001:db8::1) by b.example (2001:db8::2) with Microsoft SMTP Server id 15.20",
);

async function isAdmitted(headers, inSent = false) {
  const raw = [...headers, "From: robin@example.org", "To: jo@works.example", "", "Hello"].join("\r\n");
  return admitMail(await readMail(Buffer.from(raw)), { inSent, own: ["robin@example.org"], now: 0 }) !== undefined;
}

test.each([
  ["no server", []],
  ["a login", ["Return-Path: <robin@example.org>", SUBMITTED]],
  ["a login, and delivery of a copy", ["Delivered-To: robin+sent@example.org", LOCAL_DELIVERY, SUBMITTED]],
  [
    "a login in a comment",
    [buildReceivedHeader("from pc (x.example [198.51.100.7]) (Authenticated sender: robin) by m with ESMTP")],
  ],
  ["webmail", [buildReceivedHeader("by 2001:db8::5 with HTTP")]],
  ["Exchange", [buildReceivedHeader("from a.example ([fe80::1]) by a.example ([fe80::1%4]) with mapi id 15.20")]],
  ["a login at Exchange", [EXCHANGE, "X-MS-Exchange-Organization-AuthAs: Internal"]],
  ["an office relay", [buildReceivedHeader("from desk (desk.example.org [10.1.2.3]) by relay.example.org with ESMTP")]],
  [
    "a local filter",
    [buildReceivedHeader("from localhost (localhost [IPv6:::1]) by mail.example.org with ESMTP"), SUBMITTED],
  ],
  ["a local program", ["Received: (qmail 123 invoked by uid 500)"]],
])("admits own mail outside Sent that was routed through %s", async (_, headers) => {
  expect(await isAdmitted(headers)).toBe(true);
});

test.each([
  ["it came from another network", [LOCAL_DELIVERY, INBOUND]],
  ["a forged authenticated hop precedes the external hop", [INBOUND, SUBMITTED]],
  [
    "the HELO name is a private IP address",
    [buildReceivedHeader("from [10.0.0.1] (evil.example [203.0.113.5]) by mx with ESMTP")],
  ],
  [
    "the HELO name imitates an authentication comment",
    [buildReceivedHeader("from (authenticated) (x [203.0.113.5]) by mx with ESMTP")],
  ],
  ["AuthAs is set without an Exchange hop", [INBOUND, "X-MS-Exchange-Organization-AuthAs: Internal"]],
  ["AuthAs is Anonymous", [EXCHANGE, "X-MS-Exchange-Organization-AuthAs: Anonymous"]],
  ["DMARC failed", ["Authentication-Results: mx.example.org; dmarc=fail", SUBMITTED]],
  [
    "the hop omits the client but SPF was checked",
    [buildReceivedHeader("by mx.example.org"), "Received-SPF: softfail"],
  ],
  ["the hop has no client IP address", [buildReceivedHeader("from mx.example by mail.example")]],
])("rejects mail from the user's address outside Sent if %s", async (_, headers) => {
  expect([await isAdmitted(headers), await isAdmitted(headers, true)]).toEqual([false, true]);
});

test.each([
  "X-Mozilla-Draft-Info: internal/draft; vcard=0",
  "X-Unsent: 1",
  "X-Uniform-Type-Identifier: com.apple.mail-draft",
  "X-Gmail-Labels: Archived,Drafts",
  "X-Draft-Info: type=reply; uid=4",
])("rejects a draft with the header %s", async (header) => {
  expect(await isAdmitted([header])).toBe(false);
});
