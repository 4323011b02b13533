import { AddressPatternSchema } from "../../store/list-entries.ts";
import { setListEntry } from "../../store/preferences.ts";
import { showAddressList } from "../address-list.ts";

/** Renders the addresses and domains for which every send needs confirmation. */
export function showAlwaysAskList(): void {
  showAddressList({
    ids: { form: "ask", list: "always-ask" },
    texts: {
      added: "optionsAskAdded",
      remove: "optionsAskRemove",
      removed: "optionsAskRemoved",
      none: "optionsAskNone",
    },
    schema: AddressPatternSchema,
    getEntries: ({ alwaysAsk }) => alwaysAsk,
    getManagedEntries: ({ alwaysAsk }) => alwaysAsk,
    setEntry: (pattern, isPresent) => setListEntry("alwaysAsk", pattern, isPresent),
  });
}
