import { getKeepApartKey, KeepApartPairSchema } from "../../store/list-entries.ts";
import { updatePreferences } from "../../store/preferences.ts";
import { showAddressList } from "../address-list.ts";

/** Renders the pairs of parties that must not share a message or get each other's mail. */
export function showKeepApartList(): void {
  showAddressList({
    ids: { form: "apart", list: "keep-apart" },
    texts: {
      added: "optionsApartAdded",
      remove: "optionsAskRemove",
      removed: "optionsApartRemoved",
      none: "optionsApartNone",
    },
    schema: KeepApartPairSchema,
    getEntries: ({ keepApart }) => keepApart,
    getManagedEntries: ({ keepApart }) => keepApart,
    setEntry: (pair, isPresent) =>
      updatePreferences(({ keepApart }) => {
        const otherPairs = keepApart.filter((candidate) => getKeepApartKey(candidate) !== getKeepApartKey(pair));
        return { keepApart: isPresent ? [...otherPairs, pair] : otherPairs };
      }),
  });
}
