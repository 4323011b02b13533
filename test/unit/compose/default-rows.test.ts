import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { getDefaultRows } from "../../../src/background/compose/address-rows/default-rows.ts";
import { PROVIDER_ID } from "../../../src/background/compose/address-rows/provider-book.ts";

const HUGO = { name: "Hugo Falk", address: "hugo@example.org" };
const CARDS = [{ name: "Brad Ames", nickname: "", addresses: ["brad@example.org"] }];

function getRows(text, { completions = [], hasMatch = false, books = [] }) {
  const list = async () => [{ id: PROVIDER_ID, remote: true }, ...books];
  vi.stubGlobal("messenger", { addressBooks: { list } });
  const advisor = { completeAddress: () => completions, hasMatch: () => hasMatch };
  return getDefaultRows(text, { getAdvisor: async () => advisor, getKnowledge: async () => ({ cards: CARDS }) });
}

beforeEach(() => void vi.useFakeTimers());
// Expires the cached list of address books.
afterEach(() => void vi.runAllTimers());

test.each([
  ["a chosen correspondent", "hu", { completions: [HUGO] }, [HUGO]],
  ["nothing beside a directory", "hu", { completions: [HUGO], books: [{ id: "ldap", remote: true }] }, []],
  ["nothing for a complete address", "hugo@example.or", { completions: [HUGO] }, []],
  ["the letters while a card matches", "bra", {}, [{ name: "", address: "bra" }]],
  ["the letters while only a chip matches", "quen", { hasMatch: true }, [{ name: "", address: "quen" }]],
  ["nothing without any match", "xyz", {}, []],
  ["nothing for text that could be parsed as several recipients", "ames, brad", {}, []],
  [
    "no address with a quoted local part",
    "a",
    { completions: [{ name: "", address: '"a,b"@example.org' }] },
    [{ name: "", address: "a" }],
  ],
])("the rows hold %s", async (_, text, options, expected) => {
  expect(await getRows(text, options)).toEqual(expected);
});
