// Thunderbird adds every recipient to Collected Addresses, so a realistic profile needs that address book.
import { randomUUID } from "node:crypto";
import fs from "node:fs";
import path from "node:path";
import initSqlJs from "sql.js";
import { parseContacts } from "../mail/address.ts";
import type { Contact } from "../mail/types.ts";
import type { TestMessage } from "./mbox.ts";

/** Returns each recipient with a message count, which Thunderbird's autocomplete sorts by (PopularityIndex). */
export function collectRecipients(sentMessages: TestMessage[]): (Contact & { messageCount: number })[] {
  const cards = new Map<string, Contact & { messageCount: number }>();
  for (const contact of sentMessages.flatMap(({ to = [], cc = [] }) => [to, cc].flat()).flatMap(parseContacts)) {
    cards.set(contact.address, { ...contact, messageCount: (cards.get(contact.address)?.messageCount ?? 0) + 1 });
  }
  return [...cards.values()];
}

/** Writes the address book in the format of Thunderbird's version 4 schema. */
export async function writeCollectedAddresses(profile: string, sentMessages: TestMessage[]): Promise<void> {
  const database = new (await initSqlJs()).Database();
  database.run(`PRAGMA user_version = 4;
    CREATE TABLE properties (card TEXT, name TEXT, value TEXT);
    CREATE TABLE lists (uid TEXT PRIMARY KEY, name TEXT, nickName TEXT, description TEXT);
    CREATE TABLE list_cards (list TEXT, card TEXT, PRIMARY KEY(list, card));`);
  for (const { name, address, messageCount } of collectRecipients(sentMessages)) {
    const card = randomUUID();
    for (const property of Object.entries({
      DisplayName: name,
      PrimaryEmail: address,
      PopularityIndex: String(messageCount),
    })) {
      database.run("INSERT INTO properties VALUES (?, ?, ?)", [card, ...property]);
    }
  }
  fs.writeFileSync(path.join(profile, "history.sqlite"), database.export());
  database.close();
}
