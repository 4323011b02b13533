import { afterEach, expect, test, vi } from "vitest";
import { getRankedRows, INDEX_TIMEOUT_MS } from "../../../src/background/compose/address-rows/ranked-rows.ts";
import { DEFAULT_PREFERENCES } from "../../../src/store/preferences.ts";

const [ANN, ABE] = [
  { name: "Ann", address: "ann@example.org" },
  { name: "Abe; Jr", address: "abe@example.org" },
];
const CARDS = [ANN, ABE].map(({ name, address }) => ({ name, nickname: "", addresses: [address] }));
const LIST = { name: "All@club", nickName: "", description: "" };
const WINDOW = { getCachedSnapshot: async () => undefined, memory: { get: async () => ({}) } };

async function getRows(getAdvisor, { text = "an", window = WINDOW, widthPx = 860, preferences = {} } = {}) {
  vi.useFakeTimers();
  vi.spyOn(console, "warn").mockImplementation(() => {});
  const mailingLists = { list: async () => [LIST] };
  vi.stubGlobal("messenger", { addressBooks: { list: async () => [{ id: "personal" }], mailingLists } });
  const advisors = { getAdvisor, getKnowledge: async () => ({ own: [] }), getAllCards: async () => CARDS };
  const getPreferences = async () => ({ ...DEFAULT_PREFERENCES, ...preferences });
  const [rows] = await Promise.all([
    getRankedRows(text, window, { advisors, getPreferences }, window ? widthPx : undefined),
    vi.advanceTimersByTimeAsync(INDEX_TIMEOUT_MS),
  ]);
  return rows;
}

const createAdvisor = (rows) => async () => ({ getAutocompleteRows: () => rows });
const waitForever = () => new Promise(() => {});
const throwError = () => {
  throw new Error("broken");
};

afterEach(() => vi.useRealTimers());

test.each([
  ["is still loading", waitForever],
  ["fails to load", async () => throwError()],
  ["fails to rank", async () => ({ getAutocompleteRows: throwError })],
])("the cards answer alone if the index %s", async (_, getAdvisor) => {
  expect(await getRows(getAdvisor)).toEqual([ANN]);
});

test("without the index, a bounced address still is not the first row", async () => {
  const preferences = { bounces: { [ANN.address]: 1 } };
  expect(await getRows(waitForever, { preferences })).toEqual([{ name: "", address: "an" }, ANN]);
});

test("a list keeps its exact name", async () => {
  expect(await getRows(waitForever, { text: "club" })).toEqual([{ name: LIST.name, address: LIST.name }]);
});

test("a group is one row, and only in a compose window", async () => {
  const advisor = createAdvisor([[ANN], [ANN, ABE]]);
  expect(await getRows(advisor)).toEqual([ANN, { name: "Ann <ann@example.org>, Abe, Jr", address: ABE.address }]);
  expect(await getRows(advisor, { window: null })).toEqual([ANN]);
});

test.each([
  [594, ["Ann <ann@example.org>, Abe, Jr"]],
  [593, ["ann@example.org,"]],
  [478, ["ann@example.org,"]],
  [477, []],
])("in a window of %i px, the group rows have the names %j", async (widthPx, names) => {
  const [, ...groupRows] = await getRows(createAdvisor([[ANN], [ANN, ABE]]), { widthPx });
  expect(groupRows.map(({ name }) => name)).toEqual(names);
});

test("there are no rows if the text cannot be repeated in place of an unsafe first row", async () => {
  expect(await getRows(createAdvisor([[], [ANN]]), { text: "x, an" })).toEqual([]);
});
