import { describe, expect, test } from "vitest";
import { readPlainText } from "./samples.ts";

const JO = { name: "Jo Doe", address: "jo@example.org" };
const AL = { name: "Al Roe", address: "al@example.org" };
const createNameOnlyContact = (name) => ({ name, address: "" });
const EXPECTED_PARTS = { own: "Hi Odile, see below", quoted: "The permit came." };

describe("attributions", () => {
  const WITH_ADDRESS = [
    "On Tue, Mar 3, 2026 at 10:15 AM Jo Doe <jo@example.org> wrote:",
    "On Tue, Mar 3, 2026 at 10:15\u202fAM Jo Doe <\njo@example.org> wrote:",
    "On Tue, Mar 3, 2026 at 10:15 AM Jo Doe <jo@example.org\n> wrote:",
    "On Tue, Mar 3, Jo Doe\n<jo@example.org>\nwrote:",
    "On Tue, 3 Mar 2026 10:15:00 -0200 Jo Doe <jo@example.org> wrote",
    "---- On Tue, 3 Mar 2026 10:15:00 +0530 Jo Doe <jo@example.org> wrote ----",
    'Am 03.03.2026 um 10:15 schrieb "Doe, Jo" <jo@example.org>:',
    "Jo Doe <jo@example.org> schrieb am Di., 3. März 2026, 10:15:",
    "Le mar. 3 mars 2026 à 10:15, « Jo Doe » <jo@example.org> a écrit\u00a0:",
    "El mar, 3 mar 2026 a las 10:15, Jo Doe (<jo@example.org>) escribió:",
    "2026年3月3日(火) 10:15 Jo Doe <jo@example.org>:",
    "2026/03/03 10:15、Jo Doe <jo@example.org>のメール:",
    "ti 3. maaliskuuta 2026 klo 10.15 Jo Doe\n<jo@example.org> kirjoitti:",
    "вт, 3 мар. 2026 г. в 10:15, Jo Doe <jo@example.org>:",
    "2026.03.03. 10:15 keltezéssel, Jo Doe <jo@example.org> írta:",
    "Op 03/03/2026 10:15 heeft Jo Doe <jo@example.org> geschreven:",
  ];

  test.each(
    WITH_ADDRESS.flatMap((line) => [
      [line, "> "],
      [line, ""],
    ]),
  )("parses %j before the quote marker %j", (line, quoteMarker) => {
    expect(readPlainText(`${EXPECTED_PARTS.own}\n\n${line}\n\n${quoteMarker}${EXPECTED_PARTS.quoted}`)).toMatchObject({
      ...EXPECTED_PARTS,
      quotedFrom: [JO],
    });
  });

  test.each([
    ["On 3/3/26 10:15, Jo Doe wrote:", "Jo Doe"],
    ["Jo Doe wrote on 3/3/26 10:15:", "Jo Doe"],
    ["Jo Doe wrote:", "Jo Doe"],
    ["Am 03.03.26 um 10:15 schrieb Jo Doe:", "Jo Doe"],
    ["Jo Doe schrieb am 03.03.26 um 10:15:", "Jo Doe"],
    ["Le 03/03/2026 à 10:15, Jo Doe a écrit :", "Jo Doe"],
    ["El 3/3/26 a las 10:15, Jo Doe escribió:", "Jo Doe"],
    ["山田 花子 さんは書きました:", "山田 花子"],
    ["On 2026/03/03 10:15, 山田 花子 wrote:", "山田 花子"],
  ])("extracts a name without an address from %j", (line, name) => {
    expect(readPlainText(`${EXPECTED_PARTS.own}\n${line}\n> ${EXPECTED_PARTS.quoted}`)).toMatchObject({
      ...EXPECTED_PARTS,
      quotedFrom: [createNameOnlyContact(name)],
    });
  });
});

describe("header blocks", () => {
  test.each([
    "-----Original Message-----\nFrom: \tDoe, Jo [mailto:jo@example.org]\nSent:\tTuesday\nTo:\tRoe, Al <al@example.org>\nSubject:\tx",
    "________________\nVon: Jo Doe <jo@example.org>\nGesendet: Dienstag\nAn: Al Roe <al@example.org>\nBetreff: x",
    "====\nMessage du : 03/03/2026\nDe : Jo Doe <jo@example.org>\nA : Al Roe <al@example.org>\nCopie à :\nSujet : x",
    "*De:* Jo Doe <jo@example.org>\n*Enviado el:* martes\n*Para:* Al Roe\n<al@example.org>\n*Asunto:* x",
    "差出人： Jo Doe <jo@example.org>\n送信日時： 2026年3月3日 10:15\n宛先： Al Roe <al@example.org>\n件名： x",
    "---- Forwarded Message ---- From: Jo Doe <jo@example.org>To: Al Roe <al@example.org>Sent: TuesdaySubject: x",
    "---- Przekazana wiadomość ---- Od: Jo Doe <jo@example.org>Do: Al Roe <al@example.org>Dw <al@example.org>Temat: x",
    '"Jo Doe" <jo@example.org> on 03/03/2026 10:15:20 AM\nPlease respond to <jo@example.org>\nTo: "Al Roe" <al@example.org>\ncc:\nSubject: x',
  ])("parses %j", (block) => {
    const content = readPlainText(`${EXPECTED_PARTS.own}\n\n${block}\n\n${EXPECTED_PARTS.quoted}`);
    expect(content).toMatchObject({ ...EXPECTED_PARTS, quotedFrom: [JO], quotedTo: [AL] });
  });

  test.each([
    "Jo Doe@ACME\n03/03/2026 10:15 AM",
    "\tJo Doe/PAR/Acme@Acme\n\tSent by: Bo Poe\n\t03/03/26 10:15 AM\n\t\t",
    "03/03/2026 10:15 AM\nJo Doe\nJo Doe\n03/03/2026 10:15 AM\n03/03/2026 10:15 AM",
    "\tAcme Stone Corp.\n\t\n\tFrom:  Jo Doe                 03/03/2026 10:15 AM\n\t\n",
    "------- Forwarded by Sam Lee/PAR/Acme on 03/04/2026 \n08:17 AM -------\nFrom: Jo Doe on 03/03/2026 10:15 AM",
  ])("Lotus Notes: %j", (sender) => {
    const headers = "To: Al Roe/PAR/Acme@Acme, Eve \nMoe/PAR/Acme@Acme\ncc: Ida Noe@Acme\n\nSubject: x";
    expect(readPlainText(`${EXPECTED_PARTS.own}\n\n\n${sender}\n${headers}\n\n${EXPECTED_PARTS.quoted}`)).toMatchObject(
      {
        ...EXPECTED_PARTS,
        quotedFrom: [createNameOnlyContact("Jo Doe")],
        quotedTo: ["Al Roe", "Eve Moe", "Ida Noe"].map(createNameOnlyContact),
      },
    );
  });

  test.each([
    [
      "Roe, Al; Poe Jr., Bo; 'eve@example.org'",
      [createNameOnlyContact("Al Roe"), createNameOnlyContact("Bo Poe"), { name: "", address: "eve@example.org" }],
    ],
    ['"Doe, Jo" <jo@example.org>, Roe, Al <al@example.org>', [JO, AL]],
    ["Jo Doe <jo@example.org<mailto:jo@example.org>>, Al Roe <al@example.org>;", [JO, AL]],
  ])("parses the recipient list %j", (list, quotedTo) => {
    expect(readPlainText(`From: Sam Lee\nSent: Tuesday\nTo: ${list}\n\nText`).quotedTo).toEqual(quotedTo);
  });

  test("returns the distinct authors of a thread in order of appearance", () => {
    const buildHeaderBlock = (name) => `-----Original Message-----\nFrom: ${name}\nSent: Tuesday\n\nText\n`;
    const { quotedFrom } = readPlainText(["Doe, Jo", "Roe, Al", "Jo Doe"].map(buildHeaderBlock).join("\n"));
    expect(quotedFrom).toEqual([createNameOnlyContact("Jo Doe"), createNameOnlyContact("Al Roe")]);
  });

  test("classifies an unmarked line between marked lines of a forward as quoted", () => {
    const content = readPlainText(
      "Look\n\nBegin forwarded message:\n\n> From: jo@example.org\n> Subject: x\n>\n> one\ntwo\n> three",
    );
    expect(content).toMatchObject({ kind: "forward", own: "Look", quoted: "one\ntwo\nthree" });
  });
});

test.each([
  "The trip:\nFrom: Lyon\nTo: Turin\nDate: 3 March 10:15\nplease book it",
  "On the whole, this is what Jo wrote:\nthe permit is late",
  "On 3 March 2026 we need these:\na permit and a map",
  "The notice was sent from my iPhone app.\n-- first, the permit\n----\nthen the map",
  "From: Jo Doe <jo@example.org>\nFix the map.\nSigned-off-by: Jo Doe <jo@example.org>\n---\n--- a/map.c\n+++ b/map.c\n-old();",
])("classifies all of %j as own text", (text) => {
  expect(readPlainText(text)).toMatchObject({ own: text, quoted: "", signature: "", quotedFrom: [] });
});
