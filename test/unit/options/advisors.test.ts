import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { createAdvisors } from "../../../src/background/advisors.ts";
import { MailIndex } from "../../../src/engine/index/mail-index.ts";
import { createEmptyContent } from "../../../src/mail/content.ts";
import { createVCard, installFakeMessenger } from "./fake-messenger.ts";

const createCard = (name) => createVCard(`FN:${name}`, `EMAIL:${name}@example.org`);
const getCardNames = async (advisors) => (await advisors.getKnowledge()).cards.map(({ name }) => name);
const startAdvisors = (index = new MailIndex()) => createAdvisors({ getIndex: async () => index });
const flushTimers = () => vi.runAllTimersAsync();

beforeEach(() => {
  vi.useFakeTimers();
  vi.spyOn(console, "warn").mockImplementation(() => {});
});
afterEach(() => vi.useRealTimers());

test("loads identities, local cards and preferences, and never queries a remote address book", async () => {
  const messenger = installFakeMessenger({
    books: { personal: ["not a vCard", createCard("ada")], remote: [createCard("eve")] },
    identities: ["Robin@Example.org", "robin@example.org", ""],
    local: { blocked: ["typo@gmial.example"], blockedDomains: "damaged" },
  });
  expect(await startAdvisors().getKnowledge()).toEqual({
    own: ["robin@example.org"],
    cards: [{ name: "ada", nickname: "", addresses: ["ada@example.org"] }],
    blocked: ["typo@gmial.example"],
    blockedDomains: [],
    bounces: {},
    absences: {},
    names: {},
    ownDomains: [],
    keepApart: [],
    joins: [],
    splits: [],
    waivers: [],
    stopOnHints: false,
    mutedWarnings: [],
    lockedWarnings: [],
    alwaysAsk: [],
  });
  expect(messenger.addressBooks.contacts.list.mock.calls).toEqual([["personal"]]);
});

test("applies contact events incrementally, and lists no address book on wake-up", async () => {
  const local = {};
  const { contacts } = installFakeMessenger({
    books: { personal: [createCard("ada"), createCard("bo")] },
    local,
  }).addressBooks;
  const advisors = startAdvisors();
  await advisors.getKnowledge();
  const changed = vi.fn();
  advisors.onChange(changed);
  contacts.onCreated.fire({ parentId: "personal", id: "2", vCard: createCard("cy") });
  contacts.onUpdated.fire({ parentId: "personal", id: "1", vCard: createCard("bob") });
  contacts.onDeleted.fire("personal", "0");
  await flushTimers();
  expect(changed).toHaveBeenCalledOnce();
  expect(await getCardNames(advisors)).toEqual(["cy", "bob"]);
  expect(contacts.list).toHaveBeenCalledOnce();

  const resumedMessenger = installFakeMessenger({ local });
  expect(await getCardNames(startAdvisors())).toEqual(["cy", "bob"]);
  expect(resumedMessenger.addressBooks.list).not.toHaveBeenCalled();
});

test("at start-up, small books are listed again, and large ones only after a week", async () => {
  async function countStartupListCalls(count, days) {
    const setting = { books: { personal: Array.from({ length: count }, (_, n) => createCard(`p${n}`)) }, local: {} };
    installFakeMessenger(setting);
    await startAdvisors().reloadAddressBooks();
    vi.advanceTimersByTime(days * 86_400_000);
    const restarted = installFakeMessenger(setting);
    const advisors = startAdvisors();
    await Promise.all(restarted.runtime.onStartup.fire());
    expect(await getCardNames(advisors)).toHaveLength(count);
    return restarted.addressBooks.contacts.list.mock.calls.length;
  }
  expect([
    await countStartupListCalls(3, 0),
    await countStartupListCalls(501, 6),
    await countStartupListCalls(501, 8),
  ]).toEqual([1, 0, 1]);
});

test("after deleting all data, no card is kept until re-indexing", async () => {
  const local = {};
  const { contacts } = installFakeMessenger({ books: { personal: [createCard("ada")] }, local }).addressBooks;
  const advisors = startAdvisors();
  expect(await getCardNames(advisors)).toEqual(["ada"]);
  local.indexErased = true;
  await advisors.reloadAddressBooks();
  contacts.onCreated.fire({ parentId: "personal", id: "1", vCard: createCard("bo") });
  await flushTimers();
  expect(await getCardNames(advisors)).toEqual([]);
  expect(JSON.stringify(local)).not.toContain("@");
  local.indexErased = false;
  await advisors.reloadAddressBooks();
  expect(await getCardNames(advisors)).toEqual(["ada"]);
});

test("drops the cards of a deleted book", async () => {
  const books = { personal: [createCard("ada")], club: [createCard("bo")] };
  const messenger = installFakeMessenger({ books });
  const advisors = startAdvisors();
  expect(await getCardNames(advisors)).toEqual(["ada", "bo"]);
  delete books.club;
  messenger.addressBooks.onDeleted.fire("club");
  await flushTimers();
  expect(await getCardNames(advisors)).toEqual(["ada"]);
});

test("times out on a slow address book, and includes its cards once loaded", async () => {
  const messenger = installFakeMessenger({ books: { personal: [createCard("ada")] } });
  let finish;
  messenger.addressBooks.list.mockReturnValueOnce(new Promise((resolve) => (finish = resolve)));
  const advisors = startAdvisors();
  const early = getCardNames(advisors);
  await flushTimers();
  expect(await early).toEqual([]);
  finish([{ id: "personal" }]);
  await flushTimers();
  expect(await getCardNames(advisors)).toEqual(["ada"]);
});

test("never rejects, and retries failed reads", async () => {
  const messenger = installFakeMessenger({
    books: { personal: [createCard("ada")] },
    identities: ["robin@example.org"],
  });
  messenger.identities.list.mockRejectedValueOnce(new Error("no identities"));
  messenger.addressBooks.list.mockRejectedValueOnce(new Error("no books"));
  const storage = vi.spyOn(messenger.storage.local, "get").mockRejectedValue(new Error("no storage"));
  const advisors = startAdvisors();
  expect(await advisors.getKnowledge()).toMatchObject({ own: [], cards: [], blocked: [] });
  storage.mockRestore();
  expect(await advisors.getKnowledge()).toMatchObject({ own: ["robin@example.org"], cards: [] });
  expect(await advisors.getKnowledge()).toMatchObject({ cards: [{ name: "ada" }] });
});

test("caches the advisor until the index is replaced or the knowledge changes", async () => {
  const messenger = installFakeMessenger();
  let index = new MailIndex();
  const advisors = createAdvisors({ getIndex: async () => index });
  await advisors.reloadAddressBooks();
  const first = await advisors.getAdvisor();
  messenger.storage.onChanged.fire({ showBar: {} });
  expect(await advisors.getAdvisor()).toBe(first);
  messenger.storage.onChanged.fire({ blocked: {} });
  const second = await advisors.getAdvisor();
  expect(second).not.toBe(first);
  index = new MailIndex();
  expect(await advisors.getAdvisor()).not.toBe(second);
});

test("a forgotten person's card is included only after a newer message", async () => {
  const forgotten = { "ada@example.org": 1000, "bo@example.org": 1000 };
  installFakeMessenger({
    books: { collected: [createCard("ada"), createCard("bo"), createCard("cy")] },
    local: { forgotten },
  });
  const index = new MailIndex();
  const [from, bo] = ["robin@example.org", "bo@example.org"].map((address) => ({ address, name: "" }));
  index.add([
    { key: "1", date: 2000, sent: true, from, to: [bo], cc: [], bcc: [], content: createEmptyContent("new") },
  ]);
  expect(await getCardNames(startAdvisors(index))).toEqual(["bo", "cy"]);
});

test("cards in Collected Addresses are marked, also if another address book is created later", async () => {
  const books = { personal: [createCard("ada")], history: [createCard("bo")] };
  const { addressBooks } = installFakeMessenger({ books });
  const advisors = startAdvisors();
  await advisors.getKnowledge();
  books.club = [createCard("cy")];
  addressBooks.onCreated.fire({ id: "club" });
  addressBooks.contacts.onCreated.fire({ parentId: "history", id: "1", vCard: createCard("di") });
  await flushTimers();
  const { cards } = await advisors.getKnowledge();
  expect(cards.flatMap(({ name, collected }) => (collected ? name : []))).toEqual(["bo", "di"]);
});

const getCollectedNames = async (advisors) =>
  (await advisors.getKnowledge()).cards.flatMap(({ addresses, collected }) =>
    collected ? addresses[0].split("@")[0] : [],
  );

test("Collected Addresses is identified by name, at any index", async () => {
  installFakeMessenger({
    books: { personal: [], "Adresses collectées": [createCard("bo")], club: [createCard("cy")] },
  });
  expect(await getCollectedNames(startAdvisors())).toEqual(["bo"]);
});

test("a misidentified Collected Addresses book is corrected at the next start-up", async () => {
  const books = { personal: [], history: [createCard("bo")], club: [createCard("cy")] };
  const { runtime } = installFakeMessenger({ books });
  const advisors = startAdvisors();
  expect(await getCollectedNames(advisors)).toEqual(["cy"]);
  const { history } = books;
  delete books.history;
  books.history = history;
  runtime.onStartup.fire();
  await flushTimers();
  expect(await getCollectedNames(advisors)).toEqual(["bo"]);
});

test("another collection target is detected by its nameless cards, and an edited card is not marked as collected", async () => {
  const nameless = [..."abcde"].map((letter) => createVCard(`EMAIL:${letter}@example.org`));
  const edited = createVCard("FN:Jo", "EMAIL:jo@example.org", "EMAIL:jo@home.example");
  installFakeMessenger({
    books: { personal: [...nameless, createCard("ada"), edited], club: [createCard("cy")], history: [edited] },
  });
  expect(await getCollectedNames(startAdvisors())).toEqual([..."abcde", "ada"]);
});
