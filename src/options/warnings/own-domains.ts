import { OwnDomainSchema } from "../../store/list-entries.ts";
import { setListEntry } from "../../store/preferences.ts";
import { showAddressList } from "../address-list.ts";

/** Renders the domains that the warnings treat as the user's organisation. */
export function showOwnDomainList(): void {
  showAddressList({
    ids: { form: "domain", list: "own-domains" },
    texts: {
      added: "optionsOwnAdded",
      remove: "optionsAskRemove",
      removed: "optionsAskRemoved",
      none: "optionsOwnNone",
    },
    schema: OwnDomainSchema,
    getEntries: ({ ownDomains }) => ownDomains,
    getManagedEntries: ({ ownDomains }) => ownDomains,
    setEntry: (domain, isPresent) => setListEntry("ownDomains", domain, isPresent),
  });
}
