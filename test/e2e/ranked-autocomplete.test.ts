// Ranked autocomplete in real Thunderbird, and its differential test against the built-in list.
import fc from "fast-check";
import { Key } from "selenium-webdriver";
import { beforeEach, describe, expect, test } from "vitest";
import * as people from "../../src/demo/people.ts";
import { OptionsPage } from "../../src/harness/options-page.ts";
import { readRowValues, setRankedAutocomplete } from "./support/autocomplete.ts";
import { POLL_OPTIONS } from "./support/compose-fixture.ts";
import { attemptSend, parseAddresses } from "./support/draft-state.ts";
import { ARCHIVE, COLLEAGUE, LIST, STRANGER, useOfficeFixture, ZELDA } from "./support/office-fixture.ts";

const { SEED = 1 } = process.env;
const office = useOfficeFixture();
const { openDraft } = office;

/** Runs Thunderbird's address book search as the list editor and an event's attendee field do. */
const SEARCH = `
  const search = Cc["@mozilla.org/autocomplete/search;1?name=addrbook"].createInstance(Ci.nsIAutoCompleteSearch);
  const { RESULT_SUCCESS, RESULT_NOMATCH } = Ci.nsIAutoCompleteResult;
  const result = await new Promise((resolve) => search.startSearch(args[0], "{}", null, {
    onSearchResult: (_, latest) => [RESULT_SUCCESS, RESULT_NOMATCH].includes(latest.searchResult) && resolve(latest),
  }));
  return Array.from({ length: result.matchCount }, (_, index) => result.getValueAt(index));`;

const searchAddresses = (text) => office.tb.run(SEARCH, text);

async function typeAndAccept(window, row, text, ...keys) {
  await window.typeAddress(row, text);
  await window.type(...keys);
  return window.getFields();
}

beforeEach(() => setRankedAutocomplete(office.tb, true));

test.each([
  ["Enter", Key.RETURN, "Here are the invoices for the VAT return", people.DANA_REYES],
  ["Tab", Key.TAB, "When can the lorry deliver the pallets of stone?", people.DANA_REED],
  ["a comma", ",", "Here are the invoices for the VAT return", people.DANA_REYES],
])("%s takes the person who fits the text", async (_, key, text, expected) => {
  const { window, bar } = await openDraft({ text });
  await bar.waitForFirst(parseAddresses([expected])[0]);
  expect((await typeAndAccept(window, "to", "d", key)).to).toEqual([expected]);
});

test("there is one list, with no chips and no doubled row, and it fills the row that is typed in", async () => {
  const { window, bar } = await openDraft();
  await window.typeAddress("bcc", "dan");
  await expect.poll(() => bar.getChips(), POLL_OPTIONS).toEqual([]);
  expect((await readRowValues(window)).filter((row) => !row.includes(">,")).sort()).toEqual([
    people.DANA_REED,
    people.DANA_REYES,
  ]);
  await window.type(Key.RETURN);
  expect(await window.getFields()).toMatchObject({ to: [], bcc: [ARCHIVE, expect.stringContaining("Dana")] });
  await bar.waitForBox(".chip, .warning");
});

test("the second row enters the usual group", async () => {
  const { window } = await openDraft();
  const { to } = await typeAndAccept(window, "to", "marcus", Key.ARROW_DOWN, Key.ARROW_DOWN, Key.RETURN);
  expect(parseAddresses(to).slice(0, 2)).toEqual(parseAddresses([people.MARCUS, people.PRIYA]));
});

test("a list is expanded on Send", async () => {
  const { window, bar } = await openDraft({ text: "Hello" });
  await typeAndAccept(window, "to", "commit", Key.RETURN);
  expect((await attemptSend(window, bar)).delivery.recipients.sort()).toEqual([ARCHIVE, ...LIST.members]);
});

test.each([
  ["a stranger is listed, but Enter does not take them", "qmos", "qmos"],
  ["a display name adds no second recipient", "zel", ZELDA.address],
  ["a whole address stays as typed", "odile.marchand@county.ex", "odile.marchand@county.ex"],
])("%s", async (_, text, expected) => {
  const { window } = await openDraft();
  expect((await typeAndAccept(window, "to", text, Key.RETURN)).to).toEqual([expected]);
});

test("a directory's rows still come, and a stranger does not take Enter from them", async () => {
  await office.directory.connect(office.tb);
  const { window } = await openDraft();
  const { to } = await typeAndAccept(window, "to", STRANGER.name.slice(0, 4), Key.RETURN);
  expect(parseAddresses(to)).toEqual([COLLEAGUE.address]);
  await window.typeAddress("to", "dan");
  expect(parseAddresses(await readRowValues(window)).at(-1)).toBe("frost@stoneworks.example");
});

test("a field outside the compose window gets people and lists, but no group", async () => {
  expect(await searchAddresses("marcus")).toEqual([people.MARCUS]);
  expect((await searchAddresses("commit"))[0]).toBe(`${LIST.name} <${LIST.name}>`);
});

test("the first row is there after a suspension", async () => {
  const { window } = await openDraft();
  await office.tb.addon.suspend();
  expect((await typeAndAccept(window, "to", "hartl", Key.RETURN)).to).toEqual([people.FELIX]);
});

describe("compared with the built-in list on random address books", () => {
  const ADD_BOOK = `
    const [name, type, cards, lists] = args;
    const { ab } = window.MailServices;
    const { VCardUtils } = ChromeUtils.importESModule("resource:///modules/VCardUtils.sys.mjs");
    const book = ab.getDirectoryFromId(ab.newAddressBook(name, null, Ci.nsIAbManager[type]));
    for (const vCard of cards) book.addCard(VCardUtils.vCardToAbCard(vCard));
    for (const fields of lists) {
      const list = Cc["@mozilla.org/addressbook/directoryproperty;1"].createInstance(Ci.nsIAbDirectory);
      book.addMailList(Object.assign(list, { isMailList: true, ...fields }));
    }`;
  const word = fc
    .string({ unit: fc.constantFrom(..."aeiknorstéÖ'-"), minLength: 3, maxLength: 7 })
    .map((text) => `k${text}`);
  const label = fc.string({ unit: fc.constantFrom(..."aeiknorst"), minLength: 3, maxLength: 7 });
  const optional = (arbitrary) => fc.option(arbitrary, { nil: "", freq: 3 });
  const address = fc.tuple(label, label).map(([local, host]) => `${local}@${host}.example`);
  const vCard = fc
    .tuple(
      optional(word),
      optional(word),
      optional(word),
      optional(label),
      fc.array(address, { minLength: 1, maxLength: 3 }),
    )
    .map(([displayName, given, family, nickname, addresses]) => {
      const fields = [
        `FN:${displayName}`,
        `N:${family};${given};;;`,
        `NICKNAME:${nickname}`,
        ...addresses.map((value) => `EMAIL:${value}`),
      ];
      return ["BEGIN:VCARD", "VERSION:4.0", ...fields, "END:VCARD", ""].join("\r\n");
    });
  const list = fc.record({
    dirName: fc.tuple(label, label).map((words) => words.join(" ")),
    listNickName: optional(label),
    description: optional(label),
  });
  const query = fc.oneof(
    label.map((text) => text.slice(0, 2)),
    word.map((text) => text.slice(1, 3)),
    fc.tuple(label, label).map(([a, b]) => `${a.slice(0, 2)} ${b[0]}`),
  );
  const sample = (arbitrary, numRuns, offset) =>
    fc.sample(fc.noBias(arbitrary), { numRuns, seed: Number(SEED) + offset });
  const getAddress = (row) => /<(.*)>$/.exec(row)?.[1] ?? row;

  test("it lists every address that Thunderbird finds", async () => {
    for (const offset of [0, 1]) {
      await office.tb.run(
        ADD_BOOK,
        `Random ${offset}`,
        "JS_DIRECTORY_TYPE",
        sample(vCard, 30, offset),
        sample(list, 4, offset),
      );
    }
    const queries = sample(query, 80, 0).filter((text) => /\p{L}/u.test(text));
    const searchAll = async () => {
      const results = [];
      for (const text of queries) results.push((await searchAddresses(text)).map(getAddress));
      return results;
    };
    await setRankedAutocomplete(office.tb, false);
    const expected = await searchAll();
    await setRankedAutocomplete(office.tb, true);
    const actual = await searchAll();
    expect(expected.flat().length).toBeGreaterThan(400);
    const lost = queries.flatMap((text, index) =>
      expected[index].filter((row) => !actual[index].includes(row)).map((row) => [text, row]),
    );
    expect(lost).toEqual([]);
  });
});

test("the cards answer after all data has been deleted", async () => {
  const page = await OptionsPage.open(office.tb);
  await page.run(`await messenger.runtime.sendMessage({ channel: "options", method: "erase", values: [] })`);
  const window = await office.tb.compose();
  expect((await typeAndAccept(window, "to", "hartl", Key.RETURN)).to).toEqual([people.FELIX]);
});
