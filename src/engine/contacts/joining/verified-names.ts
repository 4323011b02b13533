// The names by which an address may be joined to another.
import { compact } from "es-toolkit";
import { type Correspondent, getNameInMessage } from "../../index/graph.ts";
import { isFullName, type ParsedName, parseName } from "../../text/name-parser.ts";
import type { AddressRegistry } from "../registry.ts";

/** Returns the label, and the other names that have its first name or surname. Only full names are returned. */
export function getOwnerNames(registry: AddressRegistry, correspondent: Correspondent): ParsedName[] {
  const { first, last } = registry.getLabel(correspondent);
  return registry
    .getUnfilteredNames(correspondent)
    .filter((naming) => isFullName(naming) && (naming.first === first || naming.last === last));
}

/**
 * Returns those of `getOwnerNames` that the address had by the user's first message to it, and the label if a card or
 * the local part confirms it. This prevents a takeover through a changed display name.
 */
export function getVerifiedNames(registry: AddressRegistry, correspondent: Correspondent): ParsedName[] {
  const { address, sent, received } = correspondent;
  if (sent.size === 0 || registry.getKind(correspondent) !== "person" || registry.isImpostor(correspondent)) return [];
  const firstIdentities = compact([sent.first, received.first])
    .filter(({ date }) => date <= sent.first!.date)
    .map((message) => parseName({ address, name: getNameInMessage(message, correspondent) }).identity);
  const label = registry.getLabel(correspondent);
  const isLabelConfirmed = registry.getUserCard(correspondent) !== undefined || label.local.includes(label.last);
  return getOwnerNames(registry, correspondent).filter(
    (naming) => (naming === label && isLabelConfirmed) || firstIdentities.includes(naming.identity),
  );
}
