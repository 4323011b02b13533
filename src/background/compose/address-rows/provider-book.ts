// The address book through which Addressee takes part in Thunderbird's autocomplete.
import ICAL from "ical.js";
import { getWrittenAddress } from "../../../mail/address.ts";
import type { Contact } from "../../../mail/types.ts";
import { getAddressBooks } from "../mailing-lists.ts";
import { sanitizePillName } from "../rows.ts";

export const PROVIDER_ID = "addressee-typed-letters";

/** Text that Thunderbird parses as one recipient, and leaves unchanged. */
const SINGLE_RECIPIENT_TEXT = /^[^,;<>"\\:()]+$/;

/** The width of a compose window that a row's text cannot use, and the mean character width in a wide font. */
const ROW_MARGIN_PX = 195;
const CHARACTER_WIDTH_PX = 8.3;

/** One row. Thunderbird shows it as `name <address>`, without quoting, and parses that as a list of recipients. */
export type ProviderRow = Contact;

/** Detects an LDAP directory or another add-on's address book, whose matches are unknown without a network request. */
export async function hasDirectory(): Promise<boolean> {
  return (await getAddressBooks()).some(({ id, remote }) => remote && id !== PROVIDER_ID);
}

/** Thunderbird would split a quoted local part at its commas. */
export function isEnterable({ address }: Contact): boolean {
  return !address.includes('"');
}

/** Returns a row that enters exactly `contacts`. All but the last stand in its name. */
export function toRecipientRow(contacts: Contact[]): ProviderRow {
  const last = contacts.at(-1)!;
  const leading = contacts
    .slice(0, -1)
    .map((contact) => ({ ...contact, address: getWrittenAddress(contact) }))
    .map(({ name, address }) => (name ? `${sanitizePillName(name)} <${address}>, ` : `${address}, `));
  return { name: [...leading, sanitizePillName(last.name)].join("").trim(), address: getWrittenAddress(last) };
}

/**
 * Returns a row that shows all of `contacts` in a window of `widthPx`, if need be without their names, or none.
 * Thunderbird 140 truncates a longer row, and 153 widens the list beyond the window.
 */
export function createGroupRows(contacts: Contact[], widthPx: number): ProviderRow[] {
  const maxLength = (widthPx - ROW_MARGIN_PX) / CHARACTER_WIDTH_PX;
  return [contacts, contacts.map((contact) => ({ ...contact, name: "" }))]
    .map(toRecipientRow)
    .filter(({ name, address }) => `${name} <${address}>`.length <= maxLength)
    .slice(0, 1);
}

/** Returns a row that leaves `text` as it is and adds no recipient, or none if Thunderbird could misread it. */
export function createEchoRows(text: string): ProviderRow[] {
  return SINGLE_RECIPIENT_TEXT.test(text) ? [{ name: "", address: text }] : [];
}

export function toVCard({ name, address }: ProviderRow): string {
  const card = new ICAL.Component("vcard");
  card.addPropertyWithValue("version", "4.0");
  card.addPropertyWithValue("fn", name);
  card.addPropertyWithValue("email", address);
  return card.toString();
}
