import { isDomainPattern } from "../../engine/contacts/address-pattern.ts";
import { AddressPatternSchema } from "../../store/list-entries.ts";
import { setListEntry } from "../../store/preferences.ts";
import { showAddressList } from "../address-list.ts";

/** Renders the blocklist: addresses and domains that are never suggested, whether or not they are indexed. */
export function showBlocklist(): void {
  showAddressList({
    ids: { form: "block", list: "blocked" },
    texts: {
      added: "optionsBlocked",
      remove: "optionsUnblock",
      removed: "optionsUnblocked",
      none: "optionsBlockedNone",
    },
    schema: AddressPatternSchema,
    getEntries: ({ blocked, blockedDomains }) => [...blocked, ...blockedDomains],
    setEntry: (pattern, isPresent) =>
      setListEntry(isDomainPattern(pattern) ? "blockedDomains" : "blocked", pattern, isPresent),
  });
}
