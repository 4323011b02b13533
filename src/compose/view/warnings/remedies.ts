import type { Remedy, Warning } from "../../../engine/warnings/types.ts";
import { t } from "../../../i18n.ts";
import { sanitizeText, toDisplayAddress } from "../../../mail/address.ts";
import type { Contact } from "../../../mail/types.ts";
import { formatNameAndAddress, getDistinctName, getFieldLabel } from "../../../ui/wording.ts";

export interface RemedyLabel {
  button: string;
  /** Tooltip with the exact effect of the button. */
  title: string;
}

/** Names `person` unless `facts` already does, so that no recipient is added without being displayed. */
function getReplaceButtonText(person: Contact, { facts }: Warning): string {
  const isNamed = facts.some((fact) =>
    "person" in fact
      ? fact.person.address === person.address
      : "address" in fact && person.address.endsWith(fact.address),
  );
  return isNamed ? t("barReplace") : t("barReplaceWith", getDistinctName(person));
}

/** Names the first of `addresses` if the warning has several removals, so that their buttons differ. */
function getRemoveButtonText(addresses: string[], { remedies }: Warning): string {
  if (remedies.filter(({ kind }) => kind === "remove").length < 2) return t("barRemove");
  return t("barRemoveLabel", toDisplayAddress(addresses[0]!) + (addresses.length > 1 ? ", …" : ""));
}

export function getRemedyLabel(remedy: Remedy, warning: Warning): RemedyLabel {
  const joinAddresses = (addresses: string[]) => addresses.map(toDisplayAddress).join(", ");
  switch (remedy.kind) {
    case "replace":
      return {
        button: getReplaceButtonText(remedy.with, warning),
        title: t("barReplaceLabel", toDisplayAddress(remedy.address), formatNameAndAddress(remedy.with)),
      };
    case "add":
      return {
        button: t("barAddLabel", getDistinctName(remedy.person), getFieldLabel(remedy.field)),
        title: t("barAddLabel", formatNameAndAddress(remedy.person), getFieldLabel(remedy.field)),
      };
    case "remove":
      return {
        button: getRemoveButtonText(remedy.addresses, warning),
        title: t("barRemoveLabel", joinAddresses(remedy.addresses)),
      };
    case "switchIdentity":
      return { button: t("barSwitchFrom"), title: t("barSwitchFromLabel", toDisplayAddress(remedy.from)) };
    case "senderOnly":
      return { button: t("barSenderOnly"), title: t("barSenderOnlyLabel", formatNameAndAddress(remedy.person)) };
    case "removeAttachment":
      return { button: t("barRemoveFile"), title: t("barRemoveLabel", sanitizeText(remedy.name)) };
    case "moveToBcc":
      return { button: t("barMoveToBcc"), title: t("barMoveToBccLabel", joinAddresses(remedy.addresses)) };
  }
}
