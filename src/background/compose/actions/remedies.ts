// Applies a warning's remedy to a window.
import { difference } from "es-toolkit";
import type { Remedy } from "../../../engine/warnings/types.ts";
import { normalizeAddress, parseContacts, sanitizeText } from "../../../mail/address.ts";
import type { DraftChange, Rows } from "../../../messages/compose.ts";
import { toPill } from "../rows.ts";
import type { WindowAccess, WindowSnapshot } from "../window/compose-window.ts";
import { readChange, toDraftState, writeRows } from "./change.ts";
import {
  addRecipients,
  getRowAddresses,
  keepOnlySender,
  moveToBcc,
  removeRecipients,
  replaceRecipient,
} from "./row-edits.ts";
import { type RowContext, settleTypedText } from "./settle-typed-text.ts";
import { switchIdentity } from "./switch-identity.ts";

export interface RemedyContext extends RowContext {
  isOwn(address: string): boolean;
}

type RowRemedy = Exclude<Remedy, { kind: "switchIdentity" | "removeAttachment" }>;
type SideEffects = Pick<DraftChange, "removedFile" | "signature">;

function editRows(remedy: RowRemedy, { rows, header }: WindowSnapshot, { isOwn }: RemedyContext): Rows {
  switch (remedy.kind) {
    case "replace":
      return replaceRecipient(rows, header.listMembers, remedy.address, remedy.with);
    case "add":
      return addRecipients(rows, header.listMembers, [{ ...remedy.person, field: remedy.field }]);
    case "remove":
      return removeRecipients(rows, remedy.addresses);
    case "senderOnly":
      return keepOnlySender(rows, header.listMembers, remedy.person, isOwn);
    case "moveToBcc":
      // Encryption may have been switched on since the remedy was offered.
      return header.isEncrypted ? rows : moveToBcc(rows, remedy.addresses);
  }
}

async function removeAttachment({ tabId, changeAttachments }: WindowAccess, name: string): Promise<SideEffects> {
  const attachments = await messenger.compose.listAttachments(tabId);
  const attachment = attachments.find((candidate) => sanitizeText(candidate.name ?? "") === sanitizeText(name));
  if (!attachment) return {};
  const file = await messenger.compose.getAttachmentFile(attachment.id);
  await changeAttachments(() => messenger.compose.removeAttachment(tabId, attachment.id));
  return { removedFile: { name: attachment.name ?? name, file } };
}

async function switchSender(access: WindowAccess, from: string, before: WindowSnapshot): Promise<SideEffects> {
  const identities = await messenger.identities.list();
  const identityId = identities.find(({ email }) => normalizeAddress(email ?? "") === from)?.id;
  if (!identityId) {
    // An alias with no identity of its own is written into From, as Thunderbird does for a catch-all.
    const name = parseContacts(String(before.details.from ?? ""))[0]?.name ?? "";
    const { to = [], cc = [] } = before.header.answers ?? {};
    const alias = [...to, ...cc].find(({ address }) => address === from);
    await access.setDetails({ from: toPill({ ...alias, name, address: from }) });
    return {};
  }
  const signature = await switchIdentity(access, identityId);
  // The identity's automatic Cc may be someone who is in Bcc.
  const { rows } = await access.read();
  const getAddresses = (...fields: ("to" | "cc" | "bcc")[]) =>
    getRowAddresses(before.rows, before.header.listMembers, fields);
  const bccOnlyAddresses = difference(getAddresses("bcc"), getAddresses("to", "cc"));
  await writeRows(access, rows, { ...rows, cc: removeRecipients(rows, bccOnlyAddresses).cc });
  return { signature };
}

export async function applyRemedy(access: WindowAccess, remedy: Remedy, context: RemedyContext): Promise<DraftChange> {
  const { snapshot, baseline } = await settleTypedText(access, context);
  let sideEffects: SideEffects = {};
  if (remedy.kind === "removeAttachment") sideEffects = await removeAttachment(access, remedy.name);
  else if (remedy.kind === "switchIdentity") sideEffects = await switchSender(access, remedy.from, snapshot);
  else await writeRows(access, snapshot.rows, editRows(remedy, snapshot, context));
  return { ...(await readChange(access, toDraftState(snapshot, baseline))), ...sideEffects };
}
