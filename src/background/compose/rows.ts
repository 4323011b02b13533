// The address rows of a compose window, as the text of their pills.
import { FIELDS } from "../../engine/types.ts";
import { formatContact, sanitizeText } from "../../mail/address.ts";
import type { Contact } from "../../mail/types.ts";
import type { RowName, Rows } from "../../messages/compose.ts";

export const ROW_NAMES: readonly RowName[] = [...FIELDS, "replyTo", "newsgroups"];

export function getRows(details: Pick<messenger.compose.ComposeDetails, RowName>): Rows {
  const entries = ROW_NAMES.map((row) => [row, [details[row] || []].flat().map(String)]);
  return Object.fromEntries(entries);
}

/**
 * Returns a display name that cannot add a recipient. Thunderbird drops the quotes around a name, and then splits the
 * text at a semicolon, or at a comma that follows an `@` or a `>`.
 */
export function sanitizePillName(name: string): string {
  if (name.includes("@")) return "";
  return sanitizeText(name.replace(/["\\<>]/g, " ").replaceAll(";", ",")).replaceAll("=?", "= ?");
}

export function toPill(contact: Contact): string {
  return formatContact({ ...contact, name: sanitizePillName(contact.name) });
}
