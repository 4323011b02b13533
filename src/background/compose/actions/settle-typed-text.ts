// Writing an address row wipes the text in it that is not a pill yet, and no API says which row holds such text. Moving
// the focus away turns the text, or Thunderbird's completion of it, into a pill. That pill identifies the row.
import { type RowName, type Rows, scriptChannel } from "../../../messages/compose.ts";
import { findMailingList, getMailingLists } from "../mailing-lists.ts";
import { ROW_NAMES } from "../rows.ts";
import type { WindowAccess, WindowSnapshot } from "../window/compose-window.ts";
import { isAddress, type TypedText } from "../window/typed-text.ts";
import { getPillAddresses } from "./row-edits.ts";

export interface RowContext {
  isCaretInEditor: boolean;
  hasCard(address: string): boolean;
}

export interface SettledWindow {
  snapshot: WindowSnapshot;
  /** The rows against which the action's result is diffed, for its description and for Undo. */
  baseline: Rows;
  /** Set if a new pill has identified the row that held typed text. */
  typed?: { row: RowName; isKept: boolean };
}

/** `unknown`: Thunderbird stops reporting while a card matches, so the text may have grown to that card's address. */
async function classifyPill(
  pill: string,
  typed: TypedText,
  context: RowContext,
): Promise<"address" | "letters" | "unknown"> {
  if (isAddress(typed.text)) return "address";
  if (typed.isWhole) return "letters";
  const addresses = getPillAddresses(pill);
  if (addresses.some(context.hasCard) || findMailingList(pill, await getMailingLists())) return "unknown";
  return addresses.includes(pill.toLowerCase()) ? "address" : "letters";
}

/** Focuses the editor if an address row may hold text. A complete address is kept, and a prefix is discarded. */
export async function settleTypedText(access: WindowAccess, context: RowContext): Promise<SettledWindow> {
  const before = await access.read();
  const { typed } = await access.memory.get();
  access.memory.update(() => ({ typed: undefined }));
  if (!typed || context.isCaretInEditor) return { snapshot: before, baseline: before.rows };

  await scriptChannel.callTab(access.tabId, "focusEditor");
  const after = await access.read();
  const row = ROW_NAMES.find((name) => after.rows[name].length > before.rows[name].length);
  if (!row) return { snapshot: after, baseline: after.rows };

  const source = await classifyPill(after.rows[row].at(-1)!, typed, context);
  if (source === "address") return { snapshot: after, baseline: after.rows, typed: { row, isKept: true } };
  await access.setDetails({ [row]: before.rows[row] });
  // The removal of a pill that may have been the user's own is shown, and can be undone.
  const baseline = source === "unknown" ? after.rows : before.rows;
  return { snapshot: await access.read(), baseline, typed: { row, isKept: false } };
}
