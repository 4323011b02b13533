import iconv from "iconv-lite";
import { describe, expect, test } from "vitest";
import {
  MAX_HEADER_BYTES,
  MAX_MIME_DEPTH,
  MAX_MIME_PARTS,
  MAX_RAW_BYTES,
  MAX_RECIPIENTS,
} from "../../../src/mail/limits.ts";
import { readMail } from "../../../src/mail/read.ts";
import { buildMessage, buildMultipart, encodeBase64, readSample } from "./samples.ts";

const BASE64 = "\nContent-Transfer-Encoding: base64";
const buildTypeHeader = (type) => ({ "Content-Type": type });

test("parses the contacts, date and content of a message", async () => {
  const headers = {
    Cc: "al@example.org",
    Bcc: "bo@example.org",
    "In-Reply-To": "<0@example.org> (Jo)",
    Received: "by x",
  };
  expect(await readSample(headers)).toMatchObject({
    key: "1@example.org",
    date: Date.UTC(2026, 2, 3, 10, 15),
    from: { name: "Sam Lee", address: "sam@example.org" },
    to: [{ name: "Odile Roy", address: "odile@example.org" }],
    cc: [{ address: "al@example.org" }],
    bcc: [{ address: "bo@example.org" }],
    inReplyTo: "0@example.org",
    content: { subject: "Quarry permit", kind: "reply", own: "Hi Odile" },
    encrypted: false,
    bulk: false,
    delivered: true,
  });
  expect(await readSample({ Date: "soon" })).toMatchObject({ date: 0, delivered: false });
});

describe("equivalent encodings of a message", () => {
  const TEXT = "Hé Odile, the permit came.\n\nJo wrote:\n> Any news?\n\n-- \nSam";
  const HTML =
    "<p>H&eacute; Odile, the\npermit came.</p>Jo wrote:<blockquote type=cite>Any news?</blockquote>-- <br>Sam";

  test.each([
    ["HTML only", buildMessage(buildTypeHeader("text/html"), HTML)],
    [
      "with an empty text part",
      buildMessage(
        ...buildMultipart("alternative", [
          ["text/plain", ""],
          ["text/html", HTML],
        ]),
      ),
    ],
    [
      "Latin-1 in base64",
      buildMessage(
        buildTypeHeader(`text/plain; charset=iso-8859-1${BASE64}`),
        encodeBase64(iconv.encode(TEXT, "latin1")),
      ),
    ],
    ["flowed", buildMessage(buildTypeHeader("text/plain; format=flowed"), TEXT.replace("the ", "the \n"))],
    ["CRLF", buildMessage({}, TEXT).replaceAll("\n", "\r\n")],
    [
      "signed",
      buildMessage(
        ...buildMultipart("signed", [
          ["text/plain", TEXT],
          ["application/pgp-signature", "abc"],
        ]),
      ),
    ],
    [
      "after an image",
      buildMessage(
        ...buildMultipart("mixed", [
          [`image/png${BASE64}`, encodeBase64(Buffer.alloc(99_000))],
          ["text/plain", TEXT],
        ]),
      ),
    ],
    [
      "before a large attachment",
      buildMessage(
        ...buildMultipart("mixed", [
          ["text/plain", TEXT],
          [`image/png${BASE64}`, encodeBase64(Buffer.alloc(2e6))],
        ]),
      ),
    ],
  ])("%s", async (_, raw) => {
    expect({ ...(await readMail(Buffer.from(raw))), body: "" }).toEqual({ ...(await readSample({}, TEXT)), body: "" });
  });
});

test("detects a signature that is marked only in the HTML part", async () => {
  const parts = [
    ["text/plain", "see this\nSam"],
    ["text/html", 'see this<pre class="moz-signature">Sam</pre>'],
  ];
  expect((await readSample(...buildMultipart("alternative", parts))).content).toMatchObject({
    own: "see this",
    signature: "Sam",
  });
});

test("without a Message-ID, the key is equal for copies and differs for other messages", async () => {
  const getKey = async (headers, body) => (await readSample({ "Message-ID": undefined, ...headers }, body)).key;
  expect(await getKey({ "X-Mozilla-Status": "0001", Received: "by x", Bcc: "bo@example.org" })).toBe(await getKey({}));
  expect(await getKey({}, "Other words")).not.toBe(await getKey({}));
});

test("classifies an attached message as quoted text", async () => {
  const attached = buildMessage({ From: '"Doe, Jo" <jo@example.org>', To: "al@example.org" }, "The map is ready.");
  const parts = [
    ["text/plain", "See this"],
    ["message/rfc822\nContent-Disposition: attachment", attached],
  ];
  expect((await readSample(...buildMultipart("mixed", parts))).content).toMatchObject({
    kind: "forward",
    own: "See this",
    quoted: "The map is ready.",
    quotedFrom: [{ name: "Jo Doe", address: "jo@example.org" }],
    quotedTo: [{ address: "al@example.org" }],
  });
});

describe("encryption", () => {
  const ARMOUR = "-----BEGIN PGP MESSAGE-----\n\nabc\n-----END PGP MESSAGE-----";
  const PGP = buildMultipart(
    "encrypted",
    [
      ["application/pgp-encrypted", "Version: 1"],
      ["application/octet-stream", ARMOUR],
    ],
    "in",
  );
  const SMIME = `application/pkcs7-mime${BASE64}`;
  const ENVELOPED = encodeBase64(Buffer.from("308006092a864886f70d010703a080", "hex"));
  const buildMixedMessage = (type, content) =>
    buildMultipart("mixed", [
      ["text/plain", "A footer"],
      [type, content],
    ]);

  /** Wraps `inner` in PKCS #7 signed data with two octet strings, as a streaming signer does. */
  function buildOpaqueSignedMessage(inner) {
    const chunks = [inner.slice(0, 9), inner.slice(9)].flatMap((text) => [
      4,
      0x82,
      0,
      text.length,
      ...Buffer.from(text),
    ]);
    const start = Buffer.from("308006092a864886f70d010702a08030800201013100308006092a864886f70d010701a0802480", "hex");
    return [buildTypeHeader(SMIME), encodeBase64([...start, ...chunks, 0, 0, 0, 0])];
  }

  test.each([
    ["PGP/MIME", PGP],
    ["inline PGP", [{}, `Read this:\n${ARMOUR}`]],
    ["inline PGP in HTML", [buildTypeHeader("text/html"), ARMOUR.replaceAll("\n", "<br>")]],
    ["S/MIME", [buildTypeHeader(SMIME), ENVELOPED]],
    ["PGP/MIME wrapped by a list", buildMixedMessage(PGP[0]["Content-Type"], PGP[1])],
    ["S/MIME wrapped by a list", buildMixedMessage(SMIME, ENVELOPED)],
    ["an attached encrypted message", buildMixedMessage("message/rfc822", buildMessage(...PGP))],
    ["S/MIME signed after encrypting", buildOpaqueSignedMessage(`Content-Type: ${SMIME}\n\n${ENVELOPED}`)],
  ])("returns addresses and no text for %s", async (_, parts) => {
    const mail = await readSample(...parts);
    expect(mail).toMatchObject({ encrypted: true, body: "", to: [{ address: "odile@example.org" }] });
    expect(mail.content).toMatchObject({ subject: "", own: "", quoted: "", signature: "" });
  });

  test("extracts the message from an opaque S/MIME signature", async () => {
    const mail = await readSample(...buildOpaqueSignedMessage("Content-Type: text/plain\n\nHi Odile"));
    expect(mail).toMatchObject({ encrypted: false, content: { subject: "Quarry permit", own: "Hi Odile" } });
  });
});

test.each([
  [{ "List-Unsubscribe": "<https://example.org>" }, true],
  [{ "List-Id": "<news.example.org>", "List-Post": "NO" }, true],
  [{ Precedence: "bulk" }, true],
  [{ "Auto-Submitted": "auto-replied" }, true],
  [{ "X-Spam-Status": "Yes, score=9" }, true],
  [{ From: "shop-no-reply@example.org" }, true],
  [{ "Auto-Submitted": "no", "X-Spam-Status": "No, tests=BAYES_00" }, false],
  [{ Precedence: "bulk", "List-Id": "<stone.example.org>", "List-Post": "<mailto:stone@example.org>" }, false],
])("%j is bulk: %s", async (headers, bulk) => {
  expect((await readSample(headers)).bulk).toBe(bulk);
});

describe("limits", () => {
  function buildNestedMultipart(depth) {
    const [headers, body] = depth ? buildNestedMultipart(depth - 1) : [buildTypeHeader("text/plain"), "x"];
    return buildMultipart("mixed", [[headers["Content-Type"], body]], `b${depth}x`);
  }

  test.each([
    ["not-mail", ""],
    ["not-mail", "\0\u0001 a picture"],
    ["headers-too-large", buildMessage({ References: "x".repeat(MAX_HEADER_BYTES) })],
    ["too-deep", buildMessage(...buildNestedMultipart(MAX_MIME_DEPTH + 1))],
    ["too-many-parts", buildMessage(...buildMultipart("mixed", Array(MAX_MIME_PARTS + 1).fill(["text/plain", "x"])))],
  ])("rejects with the error code %s", async (code, raw) => {
    await expect(readMail(Buffer.from(raw))).rejects.toMatchObject({ name: "UnreadableMail", code });
  });

  test("truncates excess recipients or text, and sets `cut`", async () => {
    const manyRecipients = await readSample({
      Cc: Array.from({ length: 3000 }, (_, n) => `p${n}@example.org`).join(",\n "),
    });
    expect([manyRecipients.cut, manyRecipients.to.length + manyRecipients.cc.length]).toEqual([
      "recipients",
      MAX_RECIPIENTS,
    ]);
    const longText = await readSample({}, "some words\n".repeat(MAX_RAW_BYTES / 10));
    expect([longText.cut, longText.content.own.slice(0, 10)]).toEqual(["size", "some words"]);
  });
});

test.each([
  ["Tue, 3 Mar 2026 11:15:00 CET", "10:15"],
  ["3 Mar 2026 11:15 bst", "10:15"],
  ["Tue, 3 Mar 2026 12:15:00 +0200 CEST", "10:15"],
  ["Tue, 3 Mar 2026 15:45:00 +05:30 (IST)", "10:15"],
  ["Tue, 3 Mar 2026 05:15:00 EST", "10:15"],
  ["Tue, 3 Mar 2026 11:15:00 GMT+1", "10:15"],
  ["Tue Mar  3 19:15:00 JST 2026", "10:15"],
  ["2026-03-03T10:15:00.000Z", "10:15"],
  ["March 3, 2026 10:15:00 PM", "22:15"],
  ["Tue, 3 Mar 2026 10:15:00 XYZT", "10:15"],
])("parses the date %j as %s UTC", async (date, time) => {
  expect(new Date((await readSample({ Date: date })).date).toISOString()).toBe(`2026-03-03T${time}:00.000Z`);
});

test("falls back to the Received timestamp if the Date header is invalid", async () => {
  const mail = await readSample({ Date: "soon", Received: "by x; Tue, 3 Mar 2026 10:15:00 +0000" });
  expect(mail.date).toBe(Date.UTC(2026, 2, 3, 10, 15));
});

test.each(["\r", "\r\n", "\r\r\n"])("accepts the line ending %j", async (end) => {
  const text = "Hi Odile\n\nJo wrote:\n> Any news?\n-- \nSam";
  const expected = await readSample({}, text);
  expect(await readMail(Buffer.from(buildMessage({}, text).replaceAll("\n", end)))).toEqual(expected);
  expect((await readSample({}, text.replaceAll("\n", end))).content).toEqual(expected.content);
});

test.each(["text", "text/plain charset=utf-8", "plain; charset=utf-8"])(
  "parses a body with the invalid media type %j",
  async (type) => {
    expect((await readSample(buildTypeHeader(type), "Hé Odile")).content.own).toBe("Hé Odile");
  },
);

test("strips quotation marks that enclose an address", async () => {
  expect((await readSample({ To: 'Al <"al@example.org">' })).to).toEqual([{ name: "Al", address: "al@example.org" }]);
});

test("strips apostrophes that enclose an address", async () => {
  const { to } = await readSample({ To: "'Jo Doe' <'jo@example.org'>, 'al@example.org', o'hara@example.org" });
  expect(to.map(({ address }) => address)).toEqual(["jo@example.org", "al@example.org", "o'hara@example.org"]);
});

test.each([
  ["with text before it", [["text/plain", "Here is the wall."]], 100_000],
  ["that comes first", [], 2e6],
])("parses text after a large attachment %s", async (_, before, size) => {
  const image = [`image/png; name=wall.png${BASE64}`, encodeBase64(Buffer.alloc(size))];
  const mail = await readSample(
    ...buildMultipart("mixed", [...before, image, ["text/plain", "The crack is on the left."]]),
  );
  expect(mail.content.own.split("\n")).toEqual([...before.map(([, text]) => text), "The crack is on the left."]);
  expect([mail.content.attachments, mail.cut]).toEqual([["wall.png"], undefined]);
});

test.each(["\n", "\r\n"])("parses the headers after an unindented continuation line (%j)", async (end) => {
  const raw =
    "From: sam@example.org\nSubject: The quarry\npermit für Odile\nTo: a@example.org,\nb@example.org\nCc: c@example.org\n\nHi\n";
  const { content, to, cc } = await readMail(Buffer.from(raw.replaceAll("\n", end)));
  expect([content.subject, content.own, to.length, cc.length]).toEqual(["The quarry permit für Odile", "Hi", 2, 1]);
});

test("parses text after the headers as the body if the blank line is missing", async () => {
  const { content } = await readMail(Buffer.from("From: sam@example.org\nTo: a@example.org\nSee you there.\n"));
  expect(content.own).toBe("See you there.");
});

test("an upper-case address is canonical, and keeps its spelling", async () => {
  const { to } = await readMail(Buffer.from(buildMessage({ To: "Odile Roy <ODILE@EXAMPLE.ORG>" }, "Hello")));
  expect(to).toEqual([{ address: "odile@example.org", writtenAddress: "ODILE@EXAMPLE.ORG", name: "Odile Roy" }]);
});
