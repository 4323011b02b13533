import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { readHtml, readPlainText } from "./samples.ts";

const ANSWER = "Die Platten sind bestellt.";
const QUESTION = "Wann kommt der Schiefer?";
const JO = { address: "jo@example.org", name: "Jo Berg" };

describe("long signatures", () => {
  const SIGN_OFF = "Mit besten Grüßen\n\nEva Roth\nStein und Sohn GmbH & Co.\n\nTelefon 0555 123456";
  const createCompanyLines = (count) => Array.from({ length: count }, (_, index) => `Filiale ${index}, 12345 Steinau`);
  const readOwnText = (...paragraphs) => readPlainText([ANSWER, SIGN_OFF, ...paragraphs].join("\n\n")).own;

  test("are split off up to 60 lines", () => {
    expect(readOwnText(...createCompanyLines(56))).toBe(ANSWER);
    expect(readOwnText(...createCompanyLines(57))).toContain("Eva Roth");
  });

  test("may have one line of prose, but not two", () => {
    const prose = "wir sind auch auf der Messe für";
    expect(readOwnText(prose, ...createCompanyLines(20))).toBe(ANSWER);
    expect(readOwnText(prose, prose, ...createCompanyLines(20))).toContain(prose);
  });

  test.each(["PS: Rechnung folgt", "Passt Montag?"])("do not take in %j", (line) => {
    expect(readOwnText(...createCompanyLines(20), line)).toContain(line);
  });

  test("a double-spaced signature needs no closing", () => {
    expect(readPlainText([ANSWER, "Eva Roth", "Einkauf", "Tel: 05-5512345", "Steinau"].join("\n\n \n\n")).own).toBe(
      ANSWER,
    );
  });

  test("a date is not a phone number", () => {
    expect(readPlainText("The visits are fixed.\n\nEva Roth\nquarry\n04/03/2026\nkiln").signature).toBe("");
  });
});

describe("sign-offs", () => {
  test.each([
    "Schöne Grüße nach Bad Steinau\nEva",
    "Gruß\nEva & Jo",
    "Tschüss,\nE",
    "Eva Roth | Einkauf und Lager\nTel. 0555 123456\nSteinau",
    "Beste Grüße\ni. A. Roth (Lager 2)\nTel. 0555 123456\nWir bauen auf guten Stein!",
  ])("%j is a signature", (signature) => {
    expect(readPlainText(`${ANSWER}\n\n${signature}`)).toMatchObject({ own: ANSWER, signature });
  });

  test.each([
    "Grüße aus dem alten Steinbruch",
    "Eva Roth - 555-123-4567\nJo Berg - 555-123-4568\nbeide ab Montag",
    "Eva Roth - eva@example.net\nJo Berg - jo@example.org\nbeide ab Montag",
    "Vielen Dank\nden Rest klären wir dann am Telefon.\n0555 123456",
  ])("%j is own text", (text) => {
    expect(readPlainText(`${ANSWER}\n\n${text}`).own).toBe(`${ANSWER}\n${text}`);
  });
});

describe("header tables", () => {
  const rows = [
    ["Von", "Jo Berg &lt;jo@example.org&gt;"],
    ["An", "eva@example.net"],
    ["Datum", "03.03.2026 10:15"],
    ["Betreff", "Schiefer"],
  ];

  test("give the same author and text, whichever labels have a colon", () => {
    fc.assert(
      fc.property(fc.array(fc.boolean(), { minLength: 4, maxLength: 4 }), fc.boolean(), (colons, hasParagraphs) => {
        const toCell = (text) => (hasParagraphs ? `<td><p>${text}</p></td>` : `<td>${text}</td>`);
        const table = rows.map(
          ([label, value], index) => `<tr>${toCell(label + (colons[index] ? ":" : ""))}${toCell(value)}</tr>`,
        );
        const content = readHtml(
          `<p>${ANSWER}</p><p>Jo Berg --- Schiefer ---</p><table>${table.join("")}</table><p>${QUESTION}</p>`,
        );
        expect(content).toMatchObject({ own: ANSWER, quotedFrom: [JO], quotedTo: [{ address: "eva@example.net" }] });
        expect(content.quoted).toContain(QUESTION);
      }),
      { seed: 1, numRuns: 40 },
    );
  });

  test("two lines that start like labels are text", () => {
    const text = "From jo@example.org we got slate\nTo be safe, order more";
    expect(readPlainText(text).own).toBe(text);
  });
});

describe("an attribution on a shared line", () => {
  const attribution = "Am 03.03.2026 um 10:15 schrieb Jo Berg <jo@example.org>:";

  test.each([
    `${ANSWER}\n\n${attribution} ${QUESTION}`,
    `${ANSWER}\n\n${attribution}> ${QUESTION}`,
    `${ANSWER}\n\n> ${attribution} ${QUESTION}`,
    `${ANSWER} ${attribution}\n> ${QUESTION}`,
    `${ANSWER} On Tue, 3 Mar 2026 at 10:15, Jo Berg <jo@example.org> wrote:${QUESTION}`,
    `${attribution} > ${QUESTION}\n\n${ANSWER}`,
  ])("%j", (text) => expect(readPlainText(text)).toMatchObject({ own: ANSWER, quoted: QUESTION, quotedFrom: [JO] }));

  test("is prose without a time or an address", () => {
    const text = "On 3 March 2026 Jo wrote: no slate. I disagree.";
    expect(readPlainText(text).own).toBe(text);
  });
});

describe("a line above a rule", () => {
  const RULE = "_".repeat(30);

  test.each([
    `Diese Nachricht ist von extern\n${RULE}`,
    `Vorsicht, externer Absender\n\n${RULE}\n`,
    `${RULE}\nThis email is from outside the company.\n${RULE}`,
  ])("%j is a banner", (banner) => expect(readPlainText(`${banner}\n${ANSWER}`).own).toBe(ANSWER));

  test("a title is not", () => {
    expect(readPlainText(`External audit\n${RULE}\n${ANSWER}`).own).toContain("External audit");
  });
});
