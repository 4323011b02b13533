import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readContent } from "../../../src/mail/content.ts";
import { MAX_QUOTED_PEOPLE, MAX_TEXT_CHARS } from "../../../src/mail/limits.ts";
import { getBaseSubject } from "../../../src/mail/subject.ts";
import { readHtml, readPlainText } from "./samples.ts";

test.each([
  ["Re: AW: Permit", "reply"],
  ["[stone] RE[2]: Permit", "reply"],
  ["返信：Permit", "reply"],
  ["Fwd: Re: Permit", "forward"],
  ["[Fwd: Permit]", "forward"],
  ["WG: Permit", "forward"],
  ["TR : Permit", "forward"],
  ["RV: Permit", "forward"],
  ["転送: Permit", "forward"],
  ["Redir.: Permit", "forward"],
  ["VS: Permit", "new"],
  ["Permit", "new"],
])("the subject %j is of kind %s", (subject, kind) => {
  expect(readPlainText("", subject).kind).toBe(kind);
  expect(getBaseSubject(subject)).toBe("Permit");
});

test("In-Reply-To marks a reply, unless the subject has a forward prefix", () => {
  const getKind = (subject) => readContent({ subject, body: { text: "" }, isReply: true }).kind;
  expect([getKind("Permit"), getKind("Fwd: Permit")]).toEqual(["reply", "forward"]);
  expect(getBaseSubject("Reminder: permit")).toBe("Reminder: permit");
});

test("classifies inline and bottom-posted replies as own text", () => {
  expect(readPlainText("-- \nSam\n\nJo wrote:\n> Which map?\nThe old one.\n> When?\n\nby Friday")).toMatchObject({
    own: "The old one.\nby Friday",
    quoted: "Which map?\nWhen?",
    signature: "Sam",
  });
});

describe("signatures", () => {
  test.each([
    "Best regards,\nSam Lee\nAcme Stone",
    "Viele Grüße\nSam",
    "Cordialement,\nSam",
    "Un saludo,\nSam",
    "よろしくお願いいたします。\n山田",
    "Sam Lee\nvia mobile",
    "Sam Lee\nsam@example.org\n(555) 010-0199",
    "----------------\nLOGO\nSam Lee\nSurveyor\nt. 555-010-0199",
    "Sent from my Acme ROCK 4G",
    "Envoyé à partir de Outlook pour iOS",
    "____________\nstone mailing list\nstone@example.org",
  ])("detects the signature %j", (signature) => {
    expect(readPlainText(`The permit came.\n\n${signature}`)).toMatchObject({ own: "The permit came.", signature });
  });

  test.each(["Thanks,\nOdile", "Hi,\nOdile", "Odile,\nThanks!\nCould you also send the map?"])(
    "detects no signature in %j",
    (own) => {
      expect(readPlainText(own).own).toBe(own);
    },
  );

  test("classifies text after a leading device line as own text", () => {
    expect(readPlainText("Sent from my iPhone\nHi Odile").own).toBe("Hi Odile");
  });
});

describe("Thunderbird's drafts", () => {
  const SIGNATURE = '<div class="moz-signature"><div><img src="x"></div>Sam Lee<br>Acme</div>';
  const CITE = '<div class="moz-cite-prefix">On 3/3/26 10:15, Jo Doe wrote:<br></div>';
  const REPLY = {
    own: "Hi Odile",
    quoted: "one\ntwo",
    signature: "Sam Lee\nAcme",
    quotedFrom: [{ name: "Jo Doe", address: "" }],
  };

  test("parses top-posted and bottom-posted HTML replies", () => {
    const quote = `${CITE}<blockquote type="cite"><pre>one\ntwo</pre></blockquote>`;
    expect(readHtml(`<head><style>p{}</style></head><p>Hi&nbsp;<b>O</b>dile</p>${SIGNATURE}${quote}`)).toMatchObject(
      REPLY,
    );
    expect(readHtml(`${quote}<p>Hi\n  Odile</p>${SIGNATURE}`)).toMatchObject(REPLY);
  });

  test("parses a plain-text reply", () => {
    const quote = '<span style="white-space: pre-wrap; display: block;">&gt; one\n&gt; two<br></span>';
    const signature = '<div class="moz-signature">-- <br>Sam Lee<br>Acme</div>';
    expect(readHtml(`Hi Odile<br><br>${CITE}${quote}<br>${signature}`)).toMatchObject(REPLY);
  });

  test("parses a forward with own text inside the forward container", () => {
    const buildRow = (label, value) => `<tr><th>${label}: </th>\n<td>${value}</td></tr>`;
    const rows =
      buildRow("Subject", "x") +
      buildRow("From", "Jo Doe <a>&lt;jo@example.org&gt;</a>") +
      buildRow("To", "al@example.org");
    const forward = `Hi Odile<br><br>-------- Forwarded Message --------<table class="moz-email-headers-table">${rows}</table><br>one<br>two`;
    expect(readHtml(`<div class="moz-forward-container">${forward}</div>${SIGNATURE}`)).toMatchObject({
      ...REPLY,
      kind: "forward",
      quotedFrom: [{ name: "Jo Doe", address: "jo@example.org" }],
      quotedTo: [{ name: "", address: "al@example.org" }],
    });
  });

  test("classifies indented text after an inline image as own text", () => {
    const image = `<img src="data:image/png;base64,${"A".repeat(3_000_000)}">`;
    expect(readHtml(`${image}<blockquote>Hi Odile</blockquote>`).own).toBe("Hi Odile");
  });
});

test("drops encrypted inline PGP text, and keeps signed text", () => {
  expect(readPlainText("Note\n> -----BEGIN PGP MESSAGE-----\n> abc", "Secret")).toMatchObject({
    subject: "",
    own: "",
    quoted: "",
  });
  const signature = "-----BEGIN PGP SIGNATURE-----\n\nabc\n-----END PGP SIGNATURE-----";
  const signed = `-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA256\n\nHi Odile\n- -- \nSam\n${signature}`;
  expect(readPlainText(signed)).toMatchObject({ own: "Hi Odile", signature: "Sam" });
});

describe("arbitrary input", () => {
  const fragment = fc.constantFrom(
    ..."aA \t\n>@.,;:\"'<([-_*1é&",
    ...[
      "\n\n",
      "a@b.",
      "-- ",
      "01/01/2001 1:11",
      "On ",
      "wrote:",
      "To: ",
      "From: ",
      "cc: ",
      "Subject: ",
      "Re: ",
      "Thanks",
    ],
    ...["---- Original Message ----", "--- Forwarded by ", "-----BEGIN PGP SIGNATURE-----", "<div>", "<br>", "</p>"],
  );

  test("is parsed identically with CRLF and no-break spaces", () => {
    const property = fc.property(fc.string({ unit: fragment, maxLength: 60, size: "max" }), (text) => {
      expect(readPlainText(text.replaceAll("\n", "\r\n").replaceAll(" ", "\u00a0"))).toEqual(readPlainText(text));
    });
    fc.assert(property, { seed: 1, numRuns: 1000 });
  });

  // Catastrophic backtracking on these inputs would take minutes and exceed the test timeout.
  test("stays within the output limits for highly repetitive text", () => {
    const property = fc.property(fragment, fc.string({ unit: fragment, minLength: 1, maxLength: 4 }), (start, unit) => {
      const text = `${start}${unit.repeat(100_000 / unit.length)}\nSubject: x:\n> y`;
      for (const { own, quoted, quotedFrom, quotedTo } of [readPlainText(text, text), readHtml(text)]) {
        expect(Math.max(own.length, quoted.length)).toBeLessThanOrEqual(MAX_TEXT_CHARS);
        expect(Math.max(quotedFrom.length, quotedTo.length)).toBeLessThanOrEqual(MAX_QUOTED_PEOPLE);
      }
    });
    fc.assert(property, { seed: 1, numRuns: 100 });
  });
});
