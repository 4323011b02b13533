import { expect, test } from "vitest";
import { findMark, findMarks, hasSensitiveWording } from "../../../../src/engine/warnings/severity/marks.ts";
import { buildDraft } from "../fixtures.ts";

const createContent = (fields) => ({ ...buildDraft({}).content, ...fields });
const createFooter = (length) => "Confidential: ADDRESSEE only ".padEnd(length, "x");

test.each([
  ["no mark", { subject: "Lunch", own: "At one?", quoted: "Yes." }, false, false],
  ["a mark in the subject", { kind: "forward", subject: "Confidential", quoted: "Yes." }, true, true],
  ["an ambiguous mark", { subject: "Privileged" }, false, true],
  ["a mark in the own text", { subject: "Plan", own: "Confidential" }, false, true],
  ["a mark in a file name", { attachments: ["confidential.pdf"] }, false, true],
  ["a mark in the second quoted paragraph", { quoted: "Yes\n\nConfidential" }, true, true],
  ["a mark late in the quote", { quoted: `${"x".repeat(400)} confidential` }, false, true],
  ["a mark after a legal footer", { quoted: `${createFooter(1000)}\n \nConfidential` }, true, true],
  ["a mark after a very long footer", { quoted: `${createFooter(1600)}\n\nConfidential` }, true, true],
  ["a mark inside a legal footer", { quoted: `${createFooter(100)}\nConfidential` }, false, false],
  ["a footer of 99 characters", { quoted: createFooter(99) }, false, true],
  ["a footer of 100 characters", { quoted: createFooter(100) }, false, false],
])("content with %s", (_, fields, isQuoteMarked, hasMark) => {
  const content = createContent(fields);
  expect([findMarks(content).some(({ source }) => source === "quote"), hasSensitiveWording(content)]).toEqual([
    isQuoteMarked,
    hasMark,
  ]);
});

test.each([
  ["This is confidential.", true],
  ["This is not confidential.", false],
  ["A non-confidential summary", false],
  ["It isn't under NDA.", false],
  ["Believe it or not. Confidential!", true],
  ["Not confidential, but do not forward it.", true],
  ["Das ist vertraulich.", true],
  ["Das ist nicht mehr vertraulich.", false],
  ["Ce n'est pas confidentiel.", false],
  ["Merci de ne pas diffuser.", true],
  ["No es confidencial.", false],
])("%j has a mark: %s", (text, expected) => expect(findMark(text) !== undefined).toBe(expected));

test.each([
  [19_987, 1],
  [19_988, 0],
])("a mark of 12 characters after %i characters and a space gives %i marks", (length, expected) => {
  const own = `${"x".repeat(length)} confidential ${"x".repeat(1_000_000)}`;
  expect(findMarks(createContent({ own }))).toHaveLength(expected);
});

test("reports the file name and the internal restriction of a marked file", () => {
  const fileName = "prices_internal_only.pdf";
  expect(findMarks(createContent({ attachments: [fileName] }))).toMatchObject([
    { source: "file", fileName, isInternal: true },
  ]);
});
