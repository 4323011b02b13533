import { t } from "../i18n.ts";
import type { EntryErrorCode } from "../store/list-entries.ts";

const ERROR_LOCALE_KEYS: Record<EntryErrorCode, string> = {
  "not-pattern": "optionsBlockInvalid",
  "not-pair": "optionsEntryNotPair",
  "same-party": "optionsEntrySameParty",
  "nested-parties": "optionsEntryNested",
  "not-domain": "optionsEntryNotDomain",
  webmail: "optionsEntryWebmail",
};

/** Returns the localized explanation of `code`, or "" if it is not an `EntryErrorCode`. */
export function describeEntryError(code: string): string {
  return Object.hasOwn(ERROR_LOCALE_KEYS, code) ? t(ERROR_LOCALE_KEYS[code as EntryErrorCode]) : "";
}
