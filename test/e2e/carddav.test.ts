import { expect, onTestFinished, test } from "vitest";
import { addCardDavBook } from "./support/carddav.ts";
import { POLL_OPTIONS, useThunderbird } from "./support/compose-fixture.ts";
import { readLocalStorage } from "./support/indexing.ts";

const CARD_COUNT = 80;
const fixture = useThunderbird();
const readCardCache = async () => JSON.parse((await readLocalStorage(fixture.tb)).cards);
const pollCardCount = ({ id }) =>
  expect.poll(async () => (await readCardCache()).cards.filter(([key]) => key.startsWith(id)).length, POLL_OPTIONS);

/** Adds a book, and runs its first sync after the add-on has listed it while empty. */
async function addSyncedBook(domain) {
  const contacts = Array.from({ length: CARD_COUNT }, (_, index) => ({
    name: `Member ${index}`,
    address: `member${index}@${domain}`,
  }));
  const book = await addCardDavBook(fixture.tb, contacts);
  onTestFinished(book.close);
  await expect.poll(async () => (await readCardCache()).emptyBooks, POLL_OPTIONS).toContain(book.id);
  await book.runFirstSync();
  return { book, contacts };
}

test("the cards of a first sync are suggested in the next compose window, and follow later syncs", async () => {
  const { book, contacts } = await addSyncedBook("guild.example");
  const { window, bar } = await fixture.write();
  await pollCardCount(book).toBe(CARD_COUNT);
  await window.typeAddress("to", "member79");
  await bar.waitForFirst("member79@guild.example");
  contacts.splice(0, 2, { name: "Ulric Voss", address: "ulric@guild.example" });
  await book.runSync();
  await pollCardCount(book).toBe(CARD_COUNT - 1);
});

test("they are found although a later sync has reported one new card first", async () => {
  const { book, contacts } = await addSyncedBook("lodge.example");
  contacts.push({ name: "Wilma Orr", address: "wilma@lodge.example" });
  await book.runSync();
  await fixture.write();
  await pollCardCount(book).toBe(CARD_COUNT + 1);
});
