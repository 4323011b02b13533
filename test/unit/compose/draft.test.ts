import { describe, expect, test } from "vitest";
import { toDraft, toHeader } from "../../../src/background/compose/draft.ts";
import { findMailingList } from "../../../src/background/compose/mailing-lists.ts";
import { trackTypedText } from "../../../src/background/compose/window/typed-text.ts";

function createDraft(details, context = {}) {
  const header = toHeader({ from: "Me <me@work.example>", subject: "Hi", type: "new", ...details }, {}, []);
  return toDraft(header, { body: { text: "Hello" }, initial: [], dismissed: [], own: ["me@home.example"], ...context });
}

describe("a draft", () => {
  test.each([
    ["reply", ["jo@example.org"]],
    ["new", []],
  ])("of type %s counts %j as prefilled", (type, prefilled) => {
    expect(createDraft({ type, to: ["jo@example.org"] }, { initial: ["jo@example.org"] }).prefilled).toEqual(prefilled);
  });

  test("of type redirect has its recipients and no content", () => {
    const draft = createDraft({ type: "redirect", to: ["jo@example.org"] });
    expect(draft).toMatchObject({ addressed: ["jo@example.org"], content: { subject: "", own: "", quoted: "" } });
  });

  test("with only own addresses has an empty addressed list", () => {
    expect(createDraft({ cc: ["ME+log@work.example"], bcc: ["Me <me@home.example>"] }).addressed).toEqual([]);
  });

  test("never counts a Bcc recipient as prefilled", () => {
    const details = { type: "draft", subject: "Re: Hi", to: ["jo@example.org"], bcc: ["ida@example.org"] };
    const draft = createDraft(details, { initial: ["jo@example.org", "ida@example.org"] });
    expect(draft).toMatchObject({ prefilled: ["jo@example.org"], addressed: ["jo@example.org", "ida@example.org"] });
  });

  test("passes the initial Bcc to the check, and excludes it from suggestions", () => {
    const draft = createDraft({ bcc: ["archive@crm.example", "jo@example.org"] }, { initial: ["archive@crm.example"] });
    expect(draft).toMatchObject({
      addressed: ["jo@example.org"],
      dismissed: ["archive@crm.example"],
      initialBcc: ["archive@crm.example"],
    });
  });
});

describe("mailing lists", () => {
  const lists = [
    { name: "Site team", nickName: "", description: "" },
    { name: "Rowers, old", nickName: "", description: "row@club.example" },
  ];

  test.each([
    ['Site team <"Site team">', 0],
    ["site TEAM <Site team>", 0],
    ['"Rowers, old" <row@club.example>', 1],
    ["Site team <site@example.org>", -1],
    ["row@club.example", -1],
  ])("the pill %s is list %i", (pill, index) => {
    expect(findMailingList(pill, lists)).toBe(lists[index]);
  });
});

test.each([
  ["keeps text at the first read, whose pills may be older", undefined, 3, { text: "da", pillCount: 3 }],
  ["drops text when a pill has appeared since that read", 2, 3, undefined],
  ["keeps text while the pills are unchanged", 3, 3, { text: "da", pillCount: 3 }],
  ["keeps text when a pill has been removed", 4, 3, { text: "da", pillCount: 3 }],
])("trackTypedText %s", (_, earlierCount, pillCount, expected) => {
  expect(trackTypedText({ text: "da", pillCount: earlierCount }, pillCount, [])).toEqual(expected);
});

test.each([
  ["Dana <dana@example.org>", true],
  ["tom@example.org", undefined],
])("text beside the new pill %s at the first read is probably consumed: %s", (pill, expected) => {
  expect(trackTypedText({ text: "DA" }, 1, [pill]).isProbablyConsumed).toBe(expected);
});
