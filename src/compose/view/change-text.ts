import { t } from "../../i18n.ts";
import { sanitizeText, toDisplayAddress } from "../../mail/address.ts";
import type { DraftChange, RowChange, RowName } from "../../messages/compose.ts";
import { formatNameAndAddress, getFieldLabel } from "../../ui/wording.ts";

const ROW_CHANGE_MESSAGES = { removed: "barChangeRemoved", moved: "barChangeMoved", added: "barChangeAdded" };

function getRowLabel(row: RowName): string {
  if (row === "replyTo") return t("barReplyTo");
  return row === "newsgroups" ? t("barNewsgroups") : getFieldLabel(row);
}

function describeRowChange({ kind, row, pills }: RowChange): string {
  const names = pills.map((pill) => (typeof pill === "string" ? sanitizeText(pill) : formatNameAndAddress(pill)));
  return t(ROW_CHANGE_MESSAGES[kind], names.join("; "), getRowLabel(row));
}

/** Returns one sentence for each part of `change`. */
export function describeChange({ before, after, rowChanges, removedFile, signature }: DraftChange): string[] {
  return [
    before.from !== after.from && t("barSwitchedFrom", toDisplayAddress(after.fromAddress)),
    ...rowChanges.map(describeRowChange),
    removedFile !== undefined && t("barRemoved", sanitizeText(removedFile.name)),
    signature === "replaced" && t("barSignatureReplaced"),
    signature === "kept" && t("barSignatureKept"),
    after.isEncrypted && !before.isEncrypted && t("barEncryptionOn"),
  ].filter((sentence) => sentence !== false);
}
