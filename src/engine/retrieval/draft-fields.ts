// Tells which address field of a draft each recipient is in.
import { getAddresses } from "../../mail/address.ts";
import type { Directory } from "../contacts/directory.ts";
import { normalizeMailbox } from "../contacts/own-addresses.ts";
import { type Draft, FIELDS, type Field } from "../types.ts";

type DraftFields = Pick<Draft, Field | "listMembers" | "initialBcc">;

export interface DraftRecipient {
  address: string;
  field: Field;
}

/** Returns the addresses in one field of a draft: those with a pill, the members of its lists, and `initialBcc`. */
export function getFieldAddresses(draft: DraftFields, field: Field): string[] {
  const initial = field === "bcc" ? (draft.initialBcc ?? []) : [];
  return [...new Set([...getAddresses(draft[field] ?? []), ...(draft.listMembers?.[field] ?? []), ...initial])];
}

/** Returns the addresses that are in Bcc and in neither To nor Cc. */
export function getBlindCopiedAddresses(draft: DraftFields): Set<string> {
  const visible = new Set([...getFieldAddresses(draft, "to"), ...getFieldAddresses(draft, "cc")]);
  return new Set(getFieldAddresses(draft, "bcc").filter((address) => !visible.has(address)));
}

/** Returns a function that finds a person on the draft by any of their addresses. To and Cc take precedence over Bcc. */
export function createRecipientLookup(
  draft: Draft,
  directory: Directory,
): (address: string) => DraftRecipient | undefined {
  const inFields = FIELDS.flatMap((field) => getFieldAddresses(draft, field).map((address) => ({ address, field })));
  // If the draft has fields and none lists an address, it is assumed to be hidden.
  const defaultField: Field = draft.to ? "bcc" : "to";
  const byAddress = new Map<string, DraftRecipient>();
  for (const recipient of [...inFields, ...draft.addressed.map((address) => ({ address, field: defaultField }))]) {
    // An address that is in no message may be a new spelling of a known mailbox.
    const isKnown = directory.find(recipient.address) !== undefined;
    const spellings = isKnown ? [recipient.address] : [recipient.address, normalizeMailbox(recipient.address)];
    for (const alias of spellings.flatMap((spelling) => directory.getAliases(spelling))) {
      if (!byAddress.has(alias)) byAddress.set(alias, recipient);
    }
  }
  return (address) => byAddress.get(address);
}
