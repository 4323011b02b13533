// Adds the recipients of a chip or a mention.
import { FIELDS, type Field } from "../../../engine/types.ts";
import type { DraftChange, RecipientRequest } from "../../../messages/compose.ts";
import type { WindowAccess } from "../window/compose-window.ts";
import { readChange, toDraftState, writeRows } from "./change.ts";
import { addRecipients } from "./row-edits.ts";
import { type RowContext, type SettledWindow, settleTypedText } from "./settle-typed-text.ts";

/**
 * Returns the target field: `labelled` if set, otherwise the row of `typed`. Returns undefined if there is neither, or
 * if `labelled` is To or Cc while the prefix that it replaces was typed in Bcc.
 */
export function resolveField(labelled: Field | undefined, typed: SettledWindow["typed"]): Field | undefined {
  if (!labelled) return FIELDS.find((field) => field === typed?.row);
  return typed?.row === "bcc" && !typed.isKept && labelled !== "bcc" ? undefined : labelled;
}

/** Adds all of `people`, or none if any target field is unknown (`needsField`). */
export async function addPeople(
  access: WindowAccess,
  people: RecipientRequest[],
  context: RowContext,
): Promise<{ change: DraftChange; needsField: boolean }> {
  const { snapshot, baseline, typed } = await settleTypedText(access, context);
  const recipients = people.flatMap((person) => {
    const field = resolveField(person.field, typed);
    return field ? { ...person, field } : [];
  });
  const needsField = recipients.length < people.length;
  const { rows, header } = snapshot;
  if (!needsField) await writeRows(access, rows, addRecipients(rows, header.listMembers, recipients));
  return { change: await readChange(access, toDraftState(snapshot, baseline)), needsField };
}
