import type { AddressCard } from "../../engine/types.ts";
import { parseVCard } from "../vcard.ts";

export type MailingList = messenger.mailingLists.MailingListNode;

/** Books and mailing lists are cached, because the header is polled several times a second while it has the focus. */
const CACHE_TTL_MS = 60_000;
const cache = new Map<string, Promise<unknown[]>>();

function getCached<T>(key: string, loadValue: () => Promise<T[]>): Promise<T[]> {
  if (!cache.has(key)) {
    // A failed read must not be cached or treated as an empty list: its members may be in Bcc.
    const evictAndRethrow = (error: unknown): never => {
      cache.delete(key);
      throw error;
    };
    cache.set(key, loadValue().catch(evictAndRethrow));
    setTimeout(() => cache.delete(key), CACHE_TTL_MS);
  }
  return cache.get(key) as Promise<T[]>;
}

export function getAddressBooks(): Promise<messenger.addressBooks.AddressBookNode[]> {
  return getCached("all books", () => messenger.addressBooks.list());
}

export function getMailingLists(): Promise<MailingList[]> {
  return getCached("all lists", async () => {
    const books = (await getAddressBooks()).filter(({ remote }) => !remote);
    return (await Promise.all(books.map(({ id }) => messenger.addressBooks.mailingLists.list(id)))).flat();
  });
}

/** Returns each list as a card whose address is what Thunderbird puts in its pill: the description, or else the name. */
export function getListCards(): Promise<AddressCard[]> {
  return getCached("list cards", async () =>
    (await getMailingLists()).map(({ name, nickName, description }) => ({
      name,
      nickname: nickName,
      addresses: [description || name],
    })),
  );
}

/** Clears the cache whenever a book or a list may have changed. Call at the top level of the background script. */
export function watchMailingLists(): void {
  const { addressBooks } = messenger;
  const { onCreated, onUpdated, onDeleted, onMemberAdded, onMemberRemoved } = addressBooks.mailingLists;
  const bookEvents = [addressBooks.onCreated, addressBooks.onDeleted, addressBooks.contacts.onUpdated];
  for (const event of [onCreated, onUpdated, onDeleted, onMemberAdded, onMemberRemoved, ...bookEvents]) {
    event.addListener(() => cache.clear());
  }
}

/** Returns the list that matches `pill`, whose format is `Name <description>`. The description can be an address. */
export function findMailingList(pill: string, lists: MailingList[]): MailingList | undefined {
  const [, name = pill, description] = /^"?(.*?)"? *<"?([^<]*?)"?>$/.exec(pill) ?? [];
  return lists.find(
    (list) =>
      list.name.toLowerCase() === name.toLowerCase() &&
      (description ?? list.name).toLowerCase() === (list.description || list.name).toLowerCase(),
  );
}

/** Returns the member addresses of `list`, expanding nested lists. `visited` prevents cycles. */
export async function getMemberAddresses(
  list: MailingList,
  lists: MailingList[],
  visited = new Set([list]),
): Promise<string[]> {
  const cards = await getCached(list.id, async () => {
    const members = await messenger.addressBooks.mailingLists.listMembers(list.id);
    return members.flatMap(({ vCard }) => parseVCard(vCard ?? "") ?? []);
  });
  const addresses: string[] = [];
  for (const { name, addresses: cardAddresses } of cards) {
    const nested = findMailingList(`${name} <${cardAddresses[0]}>`, lists);
    if (!nested) addresses.push(cardAddresses[0]!);
    else if (!visited.has(nested)) addresses.push(...(await getMemberAddresses(nested, lists, visited.add(nested))));
  }
  return addresses;
}
