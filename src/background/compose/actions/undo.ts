// Reverts a `DraftChange`, and keeps what the user has changed since.
import { difference } from "es-toolkit";
import { type DraftChange, type DraftState, scriptChannel } from "../../../messages/compose.ts";
import type { WindowAccess } from "../window/compose-window.ts";
import { toDraftState, writeRows } from "./change.ts";
import { revertRows } from "./row-edits.ts";
import { type RowContext, settleTypedText } from "./settle-typed-text.ts";
import { disableEncryption, switchIdentity } from "./switch-identity.ts";

async function restoreSender(access: WindowAccess, { before, after }: DraftChange, current: DraftState): Promise<void> {
  // Encryption that the user has switched on since stays on.
  const staysEncrypted = current.isEncrypted && (before.isEncrypted || !after.isEncrypted);
  if (before.identityId !== current.identityId) {
    // Only an identity with a key can change the setting, and either of the two may lack one.
    if (!staysEncrypted) await disableEncryption(access);
    await switchIdentity(access, before.identityId);
    await scriptChannel.callTab(access.tabId, "restoreBody");
    if (!staysEncrypted) await disableEncryption(access);
  }
  if ((await access.read()).details.from !== before.from) await access.setDetails({ from: before.from });
}

export async function undoChange(access: WindowAccess, change: DraftChange, context: RowContext): Promise<void> {
  const { before, after, removedFile } = change;
  const { snapshot } = await settleTypedText(access, context);
  const current = toDraftState(snapshot);
  const addedSince = difference(current.addressed, after.addressed);
  const rows = revertRows(snapshot.rows, before.rows, after.rows, addedSince);
  const hasNewSender = before.from !== after.from || before.identityId !== after.identityId;
  if (hasNewSender) await restoreSender(access, change, current);
  if (removedFile) await access.changeAttachments(() => messenger.compose.addAttachment(access.tabId, removedFile));
  // Switching back adds all automatic recipients of the identity, also those that the user had removed.
  await writeRows(access, hasNewSender ? (await access.read()).rows : snapshot.rows, rows);
}
