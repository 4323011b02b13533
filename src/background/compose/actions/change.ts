// Every action ends in a `DraftChange`, which is computed from the window before and after it. So it has all that
// changed, also what Thunderbird changed by itself.
import { difference, intersection, isEqual, pickBy } from "es-toolkit";
import { parseContacts } from "../../../mail/address.ts";
import type { Contact } from "../../../mail/types.ts";
import type { DraftChange, DraftState, RowChange, RowName, Rows } from "../../../messages/compose.ts";
import { ROW_NAMES } from "../rows.ts";
import type { WindowAccess, WindowSnapshot } from "../window/compose-window.ts";
import { getRowAddresses } from "./row-edits.ts";

export function toDraftState({ details, rows, header }: WindowSnapshot, baseline = rows): DraftState {
  return {
    rows: baseline,
    addressed: getRowAddresses(baseline, header.listMembers),
    from: String(details.from ?? ""),
    fromAddress: header.from,
    identityId: details.identityId ?? "",
    isEncrypted: header.isEncrypted,
  };
}

/** Thunderbird can only replace a whole row, so only the rows that differ from `current` are written. */
export async function writeRows(access: WindowAccess, current: Rows, rows: Rows): Promise<void> {
  const changed = pickBy(rows, (pills, row) => !isEqual(pills, current[row]));
  if (Object.keys(changed).length > 0) await access.setDetails(changed);
}

/** The pill of a list or a newsgroup has no address, and is given by its name. */
function parsePill(pill: string): Contact | string {
  return parseContacts(pill)[0] ?? pill.replace(/<.*>$/, "").trim();
}

export function diffRows(before: Rows, after: Rows): RowChange[] {
  const getAdded = (row: RowName): string[] => difference(after[row], before[row]);
  const getRemoved = (row: RowName): string[] => difference(before[row], after[row]);
  const moved = intersection(ROW_NAMES.flatMap(getRemoved), ROW_NAMES.flatMap(getAdded));
  const collectChanges = (kind: RowChange["kind"], getPills: (row: RowName) => string[]): RowChange[] =>
    ROW_NAMES.map((row) => ({ kind, row, pills: getPills(row).map(parsePill) })).filter(
      ({ pills }) => pills.length > 0,
    );
  return [
    ...collectChanges("removed", (row) => difference(getRemoved(row), moved)),
    ...collectChanges("moved", (row) => intersection(getAdded(row), moved)),
    ...collectChanges("added", (row) => difference(getAdded(row), moved)),
  ];
}

/** Reads the window after an action, and compares it with `before`. */
export async function readChange(access: WindowAccess, before: DraftState): Promise<DraftChange> {
  const after = toDraftState(await access.read());
  return { before, after, rowChanges: diffRows(before.rows, after.rows) };
}
