// @vitest-environment happy-dom
import { expect, test, vi } from "vitest";
import barMessages from "../../../src/compose/locales/en.json";
import { describeChange } from "../../../src/compose/view/change-text.ts";
import { createPersonChips } from "../../../src/compose/view/chips/person.ts";
import { getRemedyLabel } from "../../../src/compose/view/warnings/remedies.ts";
import { createElement } from "../../../src/ui/element.ts";
import { renderWarningMessage } from "../../../src/ui/sentence.ts";
import { formatShortcut, toAriaShortcut } from "../../../src/ui/shortcuts.ts";
import { formatNameList, formatReason } from "../../../src/ui/wording.ts";

const messages = { ...barMessages, two: { message: "$2 or $1?" } };
vi.stubGlobal("messenger", {
  i18n: {
    getUILanguage: () => "en-GB",
    getMessage: (key, values) => messages[key].message.replace(/\$(\d)/g, (_, n) => values[n - 1]),
  },
});

const date = new Date(new Date().getFullYear(), 2, 3).getTime();
const tom = { name: "Tom", address: "tom@example.org" };

test.each([
  [{ kind: "greeted", word: "odile" }, "You greeted Odile"],
  [{ kind: "together", with: tom }, "Usually on mails with Tom"],
  [{ kind: "similar", subject: "Quarry permit", date }, "Like “Quarry permit”, 3 March"],
  [{ kind: "similar", subject: "", date: new Date(2020, 2, 3).getTime() }, "Like a message of 3 March 2020"],
])("formats the reason: %j", (reason, text) => {
  expect(formatReason(reason, reason.subject)).toBe(text);
});

const renderSentence = (...facts) => createElement("p", {}, ...renderWarningMessage({ message: "two", facts }));

test("namesakes in a warning are disambiguated by address", () => {
  const namesake = { ...tom, hasNamesake: true };
  expect(formatNameList([tom, { ...tom, address: "t@x.example" }])).toBe("Tom (tom@example.org) and Tom (t@x.example)");
  expect(
    renderSentence({ person: namesake }, { person: { ...namesake, address: "tom@xn--bcher-kva.example" } }).textContent,
  ).toBe("Tom (tom@bücher.example) or Tom (tom@example.org)?");
});

test.each([
  ["stonevvorks.example", "stoneworks.example", "vv"],
  ["jo@rivr.example", "jo@river.example", "r"],
  ["st\u043enework.example", "stonework.example", "\u043e"],
])("the letters of %s that differ from %s are marked", (address, unlike, letters) => {
  const marks = renderSentence({ address, unlike }, { count: 2 }).querySelectorAll("mark");
  expect([...marks].map((mark) => mark.textContent).join("")).toBe(letters);
});

test.each([
  ["odile@quarry.example", "dana.reyes@law.example"],
  ["axcdexghixk@mill.example", "abcdefghijk@mill.example"],
])("no letters are marked in %s, which is dissimilar to %s", (address, unlike) => {
  expect(renderSentence({ address, unlike }, { count: 2 }).querySelector("mark")).toBeNull();
});

test.each([
  [[["a@mill.example"]], ["Remove"]],
  [
    [["a@mill.example"], ["b@law.example", "c@law.example"]],
    ["Remove a@mill.example", "Remove b@law.example, …"],
  ],
])("the removals of %j have the buttons %j", (sides, expected) => {
  const remedies = sides.map((addresses) => ({ kind: "remove" as const, addresses }));
  const warning = { remedies } as Parameters<typeof getRemedyLabel>[1];
  expect(remedies.map((remedy) => getRemedyLabel(remedy, warning).button)).toEqual(expected);
});

test("message text in a warning is escaped, and cannot forge a placeholder", () => {
  const shown = renderSentence({ text: "<b>x</b>$2\u{e000}1" }, { person: { ...tom, name: "<i>Tom</i>" } });
  expect([shown.textContent, shown.querySelector("b, i")]).toEqual(["<i>Tom</i> or <b>x</b>$2\u{e000}1?", null]);
});

test("a subject with markup, a line break and an override is shown as text", async () => {
  const actions = { getSubject: async () => "<img src=x>\r\n\u202efestival" };
  const chips = [{ ...tom, field: "to", reason: { kind: "similar", key: "k", date } }];
  const [, reasonElement] = createPersonChips({ chips, more: [] }, { actions, shortcuts: [] })[0].renderCard();
  await vi.waitFor(() => expect(reasonElement.textContent).toBe("Like “<img src=x> festival”, 3 March"));
  expect(reasonElement.querySelector("img")).toBeNull();
});

test.each([
  ["Linux x86_64", "Ctrl+Shift+F1", "Ctrl+Shift+F1", "Control+Shift+F1"],
  ["MacIntel", "Command+Alt+1", "⌘⌥1", "Meta+Alt+1"],
  ["MacIntel", "Ctrl+Shift+K", "⌘⇧K", "Meta+Shift+K"],
  ["MacIntel", "MacCtrl+K", "⌃K", "Control+K"],
])("on %s, the shortcut %s is shown as %s and read out as %s", (platform, shortcut, shown, expectedAria) => {
  vi.spyOn(navigator, "platform", "get").mockReturnValue(platform);
  expect([formatShortcut(shortcut), toAriaShortcut(shortcut)]).toEqual([shown, expectedAria]);
});

test("names that contain commas are joined with semicolons", () => {
  expect(formatNameList([tom, { ...tom, name: "Ida" }])).toBe("Tom and Ida");
  expect(formatNameList(["Doe, Jo", "Roe, Al"].map((name) => ({ ...tom, name })))).toBe("Doe, Jo; Roe, Al");
});

const ida = { name: "Ida Wendt", address: "ida@example.org" };

test.each([
  [[{ person: ida }, { person: tom }], "Replace"],
  [[{ address: ida.address }], "Replace"],
  [[{ text: "Ida" }, { person: tom }], "Replace with Ida Wendt"],
])("the button names a replacement that the sentence does not: %j", (facts, label) => {
  const remedy = { kind: "replace", address: tom.address, with: ida };
  expect(getRemedyLabel(remedy, { facts, remedies: [remedy] }).button).toBe(label);
});

test.each([
  [
    { kind: "replace", address: tom.address, with: { ...ida, hasNamesake: true } },
    "Replace with Ida Wendt (ida@example.org)",
  ],
  [{ kind: "add", person: { ...ida, hasNamesake: true }, field: "cc" }, "Add Ida Wendt (ida@example.org) to Cc"],
])("the button of %j shows a namesake's address", (remedy, label) => {
  expect(getRemedyLabel(remedy, { facts: [] }).button).toBe(label);
});

test("describeChange returns one sentence for each part of a change", () => {
  const change = {
    before: { from: "me@work.example", isEncrypted: false },
    after: { from: "me@home.example", fromAddress: "me@home.example", isEncrypted: true },
    rowChanges: [
      { kind: "removed", row: "newsgroups", pills: ["alt.test"] },
      { kind: "moved", row: "bcc", pills: [tom, ida] },
    ],
    signature: "replaced",
  };
  expect(describeChange(change)).toEqual([
    "From is now me@home.example.",
    "Removed alt.test from Newsgroups.",
    "Moved Tom (tom@example.org); Ida Wendt (ida@example.org) to Bcc.",
    "The signature changed with it.",
    "Encryption is now on.",
  ]);
});
