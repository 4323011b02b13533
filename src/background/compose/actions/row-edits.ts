// Pure edits of the address rows. Each returns all rows, and leaves the text of the other pills unchanged.
import { mapValues, union } from "es-toolkit";
import { FIELDS, type Field } from "../../../engine/types.ts";
import { getAddresses, parseContacts } from "../../../mail/address.ts";
import type { Contact } from "../../../mail/types.ts";
import type { Recipient, Rows } from "../../../messages/compose.ts";
import { toPill } from "../rows.ts";

export type ListMembers = Partial<Record<Field, string[]>>;

export function getPillAddresses(pill: string): string[] {
  return getAddresses(parseContacts(pill));
}

function hasAnyAddress(pill: string, addresses: string[]): boolean {
  return getPillAddresses(pill).some((address) => addresses.includes(address));
}

/** Returns all addresses in `fields`, including mailing list `members`. */
export function getRowAddresses(rows: Rows, members: ListMembers, fields: readonly Field[] = FIELDS): string[] {
  return fields.flatMap((field) => [...rows[field].flatMap(getPillAddresses), ...(members[field] ?? [])]);
}

function mapFields(rows: Rows, edit: (pills: string[], field: Field) => string[]): Rows {
  const { to, cc, bcc } = rows;
  return { ...rows, ...mapValues({ to, cc, bcc }, edit) };
}

/** Skips `recipients` that are already addressed, so that no address moves out of Bcc. */
export function addRecipients(rows: Rows, members: ListMembers, recipients: Recipient[]): Rows {
  const addressed = new Set(getRowAddresses(rows, members));
  const added = recipients.filter(({ address }) => !addressed.has(address) && addressed.add(address));
  return mapFields(rows, (pills, field) => [
    ...pills,
    ...added.filter((recipient) => recipient.field === field).map(toPill),
  ]);
}

/** `replacement` takes the position of the last pill for `address`, so Bcc if it has one there. */
export function replaceRecipient(rows: Rows, members: ListMembers, address: string, replacement: Contact): Rows {
  const isAddressed = getRowAddresses(rows, members).includes(replacement.address);
  const target = FIELDS.findLast((field) => rows[field].some((pill) => hasAnyAddress(pill, [address])));
  return mapFields(rows, (pills, field) => {
    const inserted = field === target && !isAddressed ? [toPill(replacement)] : [];
    return pills.flatMap((pill) => (hasAnyAddress(pill, [address]) ? inserted.splice(0) : [pill]));
  });
}

export function removeRecipients(rows: Rows, addresses: string[]): Rows {
  return mapFields(rows, (pills) => pills.filter((pill) => !hasAnyAddress(pill, addresses)));
}

export function moveToBcc(rows: Rows, addresses: string[]): Rows {
  const moved = [...rows.to, ...rows.cc].filter((pill) => hasAnyAddress(pill, addresses));
  return { ...removeRecipients(rows, addresses), bcc: union(rows.bcc, moved) };
}

/** Keeps only `sender` and own addresses in To and Cc, and clears Newsgroups. Bcc is unchanged. */
export function keepOnlySender(
  rows: Rows,
  members: ListMembers,
  sender: Contact,
  isOwn: (address: string) => boolean,
): Rows {
  const isKept = (pill: string): boolean =>
    getPillAddresses(pill).some((address) => address === sender.address || isOwn(address));
  const kept = { ...rows, to: rows.to.filter(isKept), cc: rows.cc.filter(isKept), newsgroups: [] };
  return addRecipients(kept, { bcc: members.bcc }, [{ ...sender, field: "to" }]);
}

/**
 * Applies to `current` the reverse of the edit from `before` to `after`, and keeps what the user has changed since. A
 * removed pill does not return if its address is in `addedSince`, since the user may have put it in Bcc.
 */
export function revertRows(current: Rows, before: Rows, after: Rows, addedSince: string[]): Rows {
  return mapValues(current, (pills, row) => {
    const restored = pills.filter((pill) => before[row].includes(pill) || !after[row].includes(pill));
    for (const [index, pill] of before[row].entries()) {
      const isRemoved = !after[row].includes(pill) && !pills.includes(pill);
      if (isRemoved && !hasAnyAddress(pill, addedSince)) restored.splice(index, 0, pill);
    }
    return restored;
  });
}
