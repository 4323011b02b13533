import { describe, expect, test } from "vitest";
import { readContent } from "../../../../src/mail/content.ts";
import { addCard, ME, ODILE, REED, REYES, TOM, toContact, World } from "../fixtures.ts";
import { createRuleTester } from "../rule-tester.ts";

const { runRule, getSeverity, isSuppressed } = createRuleTester("attachment");
const FILE_NAME = "payroll-ledger-july.pdf";
const DRAFT = { to: ODILE, attachments: [FILE_NAME] };
const STRANGER = "jo@kiln.example";

const createContent = (name) => readContent({ subject: "Files", body: { text: "" }, attachments: [name] });
const createWorld = ({ name = "Payroll_Ledger 2026-01.xlsx", ...message } = {}) =>
  new World().send({ to: REYES, times: 3, content: createContent(name), ...message });

describe("a file whose name has been exchanged with one party", () => {
  test("is stopped for another party", () => {
    expect(runRule(createWorld(), DRAFT)).toMatchObject([
      {
        about: "odile@quarry.example",
        stops: true,
        keys: [`attachment odile@quarry.example ${FILE_NAME}`],
        message: "warningAttachmentHistory",
        facts: [{ text: FILE_NAME }, { people: [toContact(ODILE)] }, { address: "law.example" }, { count: 3 }],
        remedies: [
          { kind: "removeAttachment", name: FILE_NAME },
          { kind: "remove", addresses: ["odile@quarry.example"] },
        ],
      },
    ]);
  });

  test("offers to remove the recipient first if another may get the file", () => {
    expect(runRule(createWorld(), { ...DRAFT, cc: REYES })).toMatchObject([
      { remedies: [{ kind: "remove", addresses: ["odile@quarry.example"] }, { kind: "removeAttachment" }] },
    ]);
  });

  test.each([
    ["Jo Penn <jo@gmail.com>", { person: toContact("Jo Penn <jo@gmail.com>") }],
    [TOM, { address: "work.example" }],
    [`${TOM}, ${REYES}`, { address: "law.example" }],
  ])("names the owner %s", (to, fact) => expect(runRule(createWorld({ to }), DRAFT)[0].facts[2]).toEqual(fact));

  test.each([
    [{ times: 1 }, "none"],
    [{ times: 2 }, "hint"],
    [{ times: 3 }, "stop"],
    [{ from: REYES, to: ME, inSent: false }, "hint"],
    [{ to: `${REYES}, ${REED}` }, "none"],
  ])("history %j: %s", (message, expected) => expect(getSeverity(createWorld(message), DRAFT)).toBe(expected));

  test.each(["clerk@law.example", TOM])("is valid for %s", (to) => {
    expect(runRule(createWorld(), { ...DRAFT, to })).toEqual([]);
  });

  test.each([
    ["payroll-ledger-corrected.pdf", "stop"],
    ["payroll-corrected.pdf", "none"],
    ["payroll-final-copy.pdf", "stop"],
    ["payroll-march-2027.pdf", "stop"],
    ["payroll-marching.pdf", "none"],
    ["payroll-grammar.pdf", "none"],
    ["payroll-ledger-quarry.pdf", "none"],
  ])("file name %s: %s", (name, expected) => {
    expect(getSeverity(createWorld(), { ...DRAFT, attachments: [name] })).toBe(expected);
  });

  test("must match all known words of the name", () => {
    const world = createWorld().send({ to: REYES, times: 3, content: createContent("survey.pdf") });
    expect(runRule(world, { ...DRAFT, attachments: ["payroll-survey.pdf"] })).toEqual([]);
  });

  test("is ignored if the name has only generic words", () => {
    expect(runRule(createWorld({ name: "Invoice-3.pdf" }), { ...DRAFT, attachments: ["Invoice-4.pdf"] })).toEqual([]);
  });

  test.each([
    [19, "stop"],
    [20, "none"],
  ])("after %i other attachments: %s", (count, expected) => {
    const attachments = [...Array(count).fill("scan.pdf"), FILE_NAME];
    expect(getSeverity(createWorld(), { ...DRAFT, attachments })).toBe(expected);
  });

  test("has a waiver for that recipient and kind of file", () => {
    const world = createWorld();
    expect(isSuppressed(world, DRAFT, { ...DRAFT, attachments: ["Payroll Ledger May.xlsx"] })).toBe(true);
    expect(isSuppressed(world, DRAFT, { ...DRAFT, attachments: ["Payroll.xlsx"] })).toBe(false);
    expect(isSuppressed(world, DRAFT, { ...DRAFT, to: STRANGER })).toBe(false);
  });
});

describe("a file that is named after a party", () => {
  const NAMED_DRAFT = { to: STRANGER, attachments: ["Quarry_offer.pdf"] };

  test.each([
    ["Quarry_offer.pdf", { address: "quarry.example" }],
    ["Odile Marchand.pdf", { person: toContact(ODILE) }],
  ])("gives a hint for %s", (name, fact) => {
    expect(runRule(new World().send({ to: ODILE }), { to: STRANGER, attachments: [name] })).toMatchObject([
      {
        stops: false,
        message: "warningAttachmentName",
        facts: [{ text: name }, { people: [toContact(STRANGER)] }, fact],
      },
    ]);
  });

  test.each([
    ["jo@stoneworks.example", "Stone Works.pdf", "hint"],
    ["jo@stone-works.example", "Stone Works.pdf", "hint"],
    ["jo@stoneworks.example", "Stone.pdf", "none"],
    ["jo@abc.example", "abc.pdf", "hint"],
    ["jo@ab.example", "ab.pdf", "none"],
    ["jo@gmail.com", "gmail.pdf", "none"],
    [ODILE, "Remy Marchand.pdf", "none"],
    [TOM, "Tom Achebe.pdf", "none"],
  ])("contact %s, file name %s: %s", (to, name, expected) => {
    expect(getSeverity(new World().send({ to }), { to: STRANGER, attachments: [name] })).toBe(expected);
  });

  test("is valid if the user has never written to that party", () => {
    expect(runRule(new World().receive({ from: ODILE }), NAMED_DRAFT)).toEqual([]);
  });

  test.each([
    ["an unknown address", (world) => world, "hint"],
    ["an address that has only sent mail", (world) => world.receive({ from: "desk@quarry.test" }), "hint"],
    ["an address with a card", (world) => addCard(world, "desk@quarry.test"), "none"],
  ])("to %s with the owner's label under another suffix", (_, addHistory, expected) => {
    const world = addHistory(new World().send({ to: ODILE, times: 3, daysAgo: 9 }));
    expect(getSeverity(world, { ...NAMED_DRAFT, to: "desk@quarry.test" })).toBe(expected);
  });

  test("is reported for a webmail address although the name has the provider's label", () => {
    expect(
      getSeverity(new World().send({ to: ODILE }), { to: "jo@gmail.com", attachments: ["Quarry gmail.pdf"] }),
    ).toBe("hint");
  });

  test("is valid for an unknown address whose label is in the name", () => {
    expect(runRule(new World(), { to: STRANGER, attachments: ["Kiln plans.pdf"] })).toEqual([]);
  });

  test("is valid if that party is a recipient too", () => {
    expect(runRule(new World().send({ to: ODILE }), { ...NAMED_DRAFT, cc: ODILE })).toEqual([]);
  });

  test.each([
    [ODILE, "stop"],
    [REYES, "hint"],
    [`${ODILE}, ${REYES}`, "hint"],
    [STRANGER, "none"],
  ])("after one such file to %s: %s", (to, expected) => {
    const world = createWorld({ to, name: "Quarry.pdf", times: 1 }).send({ to: ODILE });
    expect(getSeverity(world, NAMED_DRAFT)).toBe(expected);
  });
});
