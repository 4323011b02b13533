import type { Contact } from "../mail/types.ts";
import type { Thunderbird } from "./launch.ts";

export interface AddressList {
  name: string;
  description?: string;
  /** Addresses of cards, or names of lists that precede this one. */
  members: string[];
}

const FILL_ADDRESS_BOOK = `
  const [people, lists, isCollected] = args;
  const book = window.MailServices.ab.getDirectory("jsaddrbook://" + (isCollected ? "history" : "abook") + ".sqlite");
  const addCard = (name, address) => {
    const card = Cc["@mozilla.org/addressbook/cardproperty;1"].createInstance(Ci.nsIAbCard);
    return book.addCard(Object.assign(card, { displayName: name, primaryEmail: address }));
  };
  const cards = new Map(people.map(({ name, address }) => [address, addCard(name, address)]));
  for (const { name, description = "", members } of lists) {
    const list = Cc["@mozilla.org/addressbook/directoryproperty;1"].createInstance(Ci.nsIAbDirectory);
    const added = book.addMailList(Object.assign(list, { isMailList: true, dirName: name, description }));
    for (const member of members) {
      const nested = lists.find((list) => list.name === member);
      added.addCard(cards.get(member) ?? addCard(member, nested.description || member));
    }
  }`;

/** Adds cards and mailing lists to the Personal Address Book, or to Collected Addresses. */
export function fillAddressBook(
  thunderbird: Thunderbird,
  { people, lists = [], collected = false }: { people: Contact[]; lists?: AddressList[]; collected?: boolean },
): Promise<void> {
  return thunderbird.run(FILL_ADDRESS_BOOK, people, lists, collected);
}
