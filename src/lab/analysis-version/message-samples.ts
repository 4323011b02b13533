// Builds the raw messages for the analysis digests. To cover more behaviour, add a group: editing a group resets its
// baseline, which hides any change of its output in the same commit.
import { mapValues, range } from "es-toolkit";
import { BOUNCE_BODIES, HTML_BODIES, TEXT_BODIES } from "./body-samples.ts";

type Headers = Record<string, string>;

export const OWN_ADDRESS = "robin@stoneworks.example";
const ROBIN = `Robin Vale <${OWN_ADDRESS}>`;
const ILSE = "Ilse Brandt <ilse@honey.example>";
const DAEMON = { From: "MAILER-DAEMON@mx.example" };
const LIST = { "List-Id": "Bees <bees.lists.example>", "List-Post": "<mailto:Bees@lists.example>" };
const SENT = { From: ROBIN, To: "Odile Marchand <odile@county.example>" };
const RECEIVED = { From: ILSE, To: ROBIN };

/** An empty value in `headers` omits that header. */
function createMessage(headers: Headers, body = "Hi Odile,\nthe quarry permit came."): string {
  const lines = Object.entries({
    "Message-ID": "<1@mail.example>",
    Date: "Tue, 3 Mar 2026 10:15:00 +0000",
    Subject: "Quarry permit",
    "Content-Type": "text/plain; charset=UTF-8",
    ...RECEIVED,
    ...headers,
  }).flatMap(([name, value]) => (value ? `${name}: ${value}` : []));
  return `${lines.join("\n")}\n\n${body}\n`;
}

function createMultipart(subtype: string, parts: [type: string, content: string][], headers: Headers = {}): string {
  const body = parts.map(([type, content]) => `--cut\nContent-Type: ${type}\n\n${content}\n`).join("");
  return createMessage({ ...headers, "Content-Type": `multipart/${subtype}; boundary=cut` }, `${body}--cut--`);
}

function createDeliveryReport(action: string, status: string, diagnostic: string): string {
  const fields = `Final-Recipient: rfc822; Jo@example.org\nAction: ${action}\nStatus: ${status}\nDiagnostic-Code: smtp; ${diagnostic}`;
  return createMultipart(
    "report",
    [
      ["text/plain", "Sorry."],
      ["message/delivery-status", `Reporting-MTA: dns; mx.example\n\n${fields}`],
    ],
    DAEMON,
  );
}

/** Returns one message for each of `values` in the header `name`. */
function varyHeader(name: string, values: string[], headers: Headers = {}): string[] {
  return values.map((value) => createMessage({ ...headers, [name]: value }));
}

/** Returns `count` words that differ in their first letters, so that any truncation changes the terms. */
function generateWords(count: number): string {
  return range(count)
    .map((index) => `${index.toString(36)}q${index % 12 === 11 ? "\n" : " "}`)
    .join("");
}

function generateAddresses(count: number): string {
  return range(count)
    .map((index) => `Guest ${index} <guest${index}@crowd.example>`)
    .join(",\n ");
}

/** Raw messages by group name. The names are keys in baseline.json. */
export const MESSAGE_SAMPLES: Record<string, string[]> = {
  ...mapValues(TEXT_BODIES, (bodies) =>
    bodies.flatMap((body) => [createMessage(SENT, body), createMessage({ Subject: "Re: Quarry permit" }, body)]),
  ),
  html: HTML_BODIES.map((body) => createMessage({ "Content-Type": "text/html; charset=UTF-8" }, body)),
  subjects: varyHeader("Subject", [
    "",
    "Re: AW: Permit",
    "[stone] RE[2]: Permit",
    "[Fwd: Permit]",
    "WG: Permit",
    "TR : Permit",
    "ΠΡΘ: Permit",
    "返信：Permit",
    "VS: Permit",
    "[EXTERNAL] RE: [EXT] Permit",
    "Reminder: permit",
    "=?ISO-8859-1?Q?Gr=F6=DFe?= =?UTF-8?B?w6l0w6k=?=",
  ]),
  keys: [
    ...varyHeader("Message-ID", ["", "bare@mail.example", "(comment) <Upper@Mail.example>"]),
    createMessage({ "In-Reply-To": "<0@mail.example>" }),
  ],
  dates: [
    ...varyHeader("Date", [
      "3 Mar 26 10:15 -0330",
      "Tue Mar 3 10:15:00 CET 2026",
      "2026-03-03T10:15:00",
      "3 Mar 2026 1:15 PM JST",
      "3 Mar 2099 10:15 GMT",
      "never",
    ]),
    createMessage({ Date: "", Received: "by mx.example; Tue, 3 Mar 2026 11:00:00 +0100" }),
  ],
  recipients: [
    ...varyHeader(
      "To",
      [
        '"Doe, Jo" <Jo@Example.ORG>, jo@example.org',
        "'Jo Doe' <jo+tag@bücher.example>",
        "jo@example.org (Jo Doe)",
        '"jo@example.org" <jo@example.org>',
        "Crew: al@example.org, Bo <bo@example.org>;",
        "undisclosed-recipients:;",
        "=?UTF-8?Q?J=C3=B6rg?= \u202e<joerg@example.org>",
        "Jo Doe",
        ROBIN,
      ],
      SENT,
    ),
    createMessage({ ...SENT, Cc: `al@example.org, robin+copy@stoneworks.example`, Bcc: "bo@example.org" }),
    createMessage({
      To: "al@example.org",
      Bcc: "bo@example.org",
      "Delivered-To": OWN_ADDRESS,
      "X-Original-To": "roof@stoneworks.example",
    }),
  ],
  authors: [
    createMessage({ ...LIST, "Reply-To": "bees@lists.example", "Envelope-To": "bees@lists.example" }),
    createMessage({ ...LIST, "List-Post": "<mailto:reply+93ab@lists.example>" }),
    ...["Reply-To", "Cc", "X-Original-From", "Sender"].map((name) =>
      createMessage({ ...LIST, From: "Ilse Brandt via Bees <bees@lists.example>", [name]: ILSE }),
    ),
    ...varyHeader("From", ['"Ilse Brandt (via Files)" <noreply@files.example>', "Site <web@forms.example>"], {
      "Reply-To": ILSE,
      Subject: "From Ilse Brandt",
    }),
    ...varyHeader("Reply-To", ["Al Roe <al@example.org>", "al@example.org, bo@example.org"]),
    ...varyHeader("From", ["", '"Ilse Brandt - ilse at honey.example" <ilse_at_honey_example_qzk@relay.example>']),
  ],
  bulk: [
    ...varyHeader("From", [
      "noreply@shop.example",
      "ne-pas-repondre@shop.example",
      "news@noreply.shop.example",
      "postmaster@shop.example",
      "reply+k7f3@shop.example",
      "support@shop.example",
    ]),
    ...varyHeader("Auto-Submitted", ["auto-replied", "no"]),
    ...varyHeader("Precedence", ["bulk", "junk", "first-class"]),
    ...varyHeader("X-Spam-Status", ["Yes, score=9", "No, score=0"]),
    ...varyHeader("X-MS-Exchange-Organization-SCL", ["4", "5"]),
    createMessage({ "List-Unsubscribe": "<mailto:leave@shop.example>" }),
    createMessage({ "Return-Path": "<>" }),
  ],
  origins: [
    ...varyHeader(
      "Received",
      [
        "from out.example (out.example [203.0.113.5]) by mx.example with ESMTPS id 1",
        "from [192.168.1.9] (dsl.example [198.51.100.7]) by smtp.example with ESMTPSA id 2",
        "from desk (desk.example [10.1.2.3]) by relay.example with ESMTP",
        "by 2001:db8::5 with HTTP",
        "(qmail 123 invoked by uid 500)",
      ],
      SENT,
    ),
    createMessage({ ...SENT, "Authentication-Results": "mx.example; dmarc=fail" }),
    createMessage({ ...SENT, "X-Unsent": "1" }),
    createMessage({ ...SENT, "X-Mozilla-Draft-Info": "internal/draft; vcard=0" }),
    createMessage({ ...SENT, From: "robin@former.example" }),
  ],
  bounces: [
    ...BOUNCE_BODIES.map((body) => createMessage(DAEMON, body)),
    createDeliveryReport("failed", "5.1.1", "550 no"),
    createDeliveryReport("failed", "5.0.0", "550 User unknown"),
    createDeliveryReport("failed", "5.4.1", "550 Recipient address rejected: Access denied."),
    createDeliveryReport("failed", "5.2.2", "Mailbox full"),
    createDeliveryReport("failed", "5.1.8", "Domain of sender does not exist"),
    createDeliveryReport("delayed", "4.4.1", "Host not found"),
  ],
  mime: [
    createMessage(
      { "Content-Type": "text/plain; charset=ISO-8859-2", "Content-Transfer-Encoding": "quoted-printable" },
      "=BFwir i gra=\nnit",
    ),
    createMessage({ "Content-Transfer-Encoding": "base64" }, "R3LDtsOfZSBncmFuaXRl"),
    createMessage({ "Content-Type": "text/plain; format=flowed; delsp=yes" }, "gra \nnite\n> slate \n> roof"),
    createMessage({}).replaceAll("\n", "\r\n"),
    createMessage({ Subject: "Wrapped\nwithout indentation" }),
    createMultipart("alternative", [
      ["text/plain", "granite"],
      ["text/html", "<p>slate</p>"],
    ]),
    createMultipart("mixed", [
      ["text/plain", "See below"],
      ["message/rfc822", createMessage({ From: "jo@example.org" }, "granite")],
    ]),
    createMultipart("encrypted", [
      ["application/pgp-encrypted", "Version: 1"],
      ["application/octet-stream", "abc"],
    ]),
    createMessage({ "Content-Type": "application/pkcs7-mime; name=smime.p7m" }, "abc"),
    "Not a message",
  ],
  attachments: [
    "application/pdf; name=Payroll-Ledger_2026-03 (v2).PDF",
    "text/csv\nContent-Disposition: attachment; filename*=UTF-8''Gr%C3%B6%C3%9Fe.csv",
    "image/jpeg; name=IMG_0042.jpg",
    "image/png; name=logo.png\nContent-ID: <logo>",
    "application/pgp-signature; name=signature.asc",
  ].map((type) =>
    createMultipart(
      "mixed",
      [
        ["text/plain", "See these"],
        [type, "x"],
      ],
      SENT,
    ),
  ),
  limits: [
    createMessage({}, `${generateWords(3000)}\n\n${generateWords(3000).replace(/^/gm, "> z")}`),
    createMessage({}, `Hi Odile\n-- \n${generateWords(600)}`),
    createMessage({
      Subject: generateWords(300).replaceAll("\n", " "),
      From: `${"Ilse ".repeat(80)}<ilse@honey.example>`,
    }),
    createMessage({ ...SENT, To: generateAddresses(700), Cc: generateAddresses(700).replaceAll("crowd", "party") }),
    createMultipart(
      "mixed",
      range(80).map((index) => [`application/pdf; name=${index}plan.pdf`, "x".repeat(8000)]),
      SENT,
    ),
  ],
};
