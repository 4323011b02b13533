import * as v from "valibot";
import { savedAdvice } from "./saved-advice.ts";

// Each key has its own fallback, so a missing or invalid value does not reset the others.
const enabledByDefault = v.fallback(v.boolean(), true);
const stringList = v.fallback(v.array(v.string()), () => []);
const dateRecord = v.fallback(v.record(v.string(), v.number()), () => ({}));
const pairList = v.fallback(v.array(v.tuple([v.string(), v.string()])), () => []);
const absenceSchema = v.object({
  date: v.number(),
  hasLeft: v.optional(v.literal(true)),
  from: v.optional(v.number()),
  until: v.optional(v.number()),
  substitute: v.optional(v.string()),
  writtenSubstitute: v.optional(v.string()),
});

/** Stored separately from the index, so that preferences survive re-indexing and database corruption. */
export const PreferencesSchema = v.object({
  showBar: enabledByDefault,
  sendCheck: enabledByDefault,
  /** Every hint holds Send once, as a stop does. */
  stopOnHints: v.fallback(v.boolean(), false),
  /** Addressee's rows are the whole autocomplete list. The user also has to switch Thunderbird's own rows off. */
  rankedAutocomplete: v.fallback(v.boolean(), false),
  mentions: enabledByDefault,
  learnFromReceived: enabledByDefault,
  /** Ids of the mail folders that are excluded from indexing. */
  unusedFolders: stringList,
  blocked: stringList,
  blockedDomains: stringList,
  /** By address, the timestamp up to which messages are ignored for that person. */
  forgotten: dateRecord,
  /** Address pairs that the user marked as the same person (`joins`) or as different people (`splits`). */
  joins: pairList,
  splits: pairList,
  /** Keys of the messages that the user excluded from learning. */
  unlearned: stringList,
  /** By address, the date of the latest permanent bounce. Kept here because users delete the reports. */
  bounces: dateRecord,
  /** By address, what its latest automatic reply said. */
  absences: v.fallback(v.record(v.string(), absenceSchema), () => ({})),
  /** By address, the display name that the user has entered. */
  names: v.fallback(v.record(v.string(), v.string()), () => ({})),
  /** Domains of the user's organisation, besides those of the identities. */
  ownDomains: stringList,
  /** Pairs of addresses or domains that must not share a message or get each other's mail. */
  keepApart: pairList,
  /** Keys of the warnings that the user suppressed with "This is fine". */
  waivers: stringList,
  /** The disabled warning kinds. */
  mutedWarnings: stringList,
  /** Addresses and domains. Mail to them is always stopped once. */
  alwaysAsk: stringList,
});

export type Preferences = v.InferOutput<typeof PreferencesSchema>;

export const DEFAULT_PREFERENCES: Preferences = v.parse(PreferencesSchema, {});

export async function readPreferences(): Promise<Preferences> {
  return v.parse(PreferencesSchema, await messenger.storage.local.get(Object.keys(PreferencesSchema.entries)));
}

/** Writes the keys that `change` returns. The lock orders writes from the background and the options page. */
export async function updatePreferences(getChanges: (current: Preferences) => Partial<Preferences>): Promise<void> {
  await navigator.locks.request("preferences", async () => {
    // A suspended background would clear it only after its first stage has run.
    await savedAdvice.clear();
    await messenger.storage.local.set(getChanges(await readPreferences()));
  });
}

/** The preference keys whose value is a string array. */
export type ListKey = {
  [Key in keyof Preferences]: Preferences[Key] extends string[] ? Key : never;
}[keyof Preferences];

/** Adds `entry` to `list` if `isPresent`, and otherwise removes it. */
export function setListEntry(list: ListKey, entry: string, isPresent: boolean): Promise<void> {
  return updatePreferences((current) => {
    const others = current[list].filter((candidate) => candidate !== entry);
    return { [list]: isPresent ? [...others, entry] : others };
  });
}

/** Call at the top level of the background script, so that a change wakes it. */
export function onPreferencesChanged(listener: (changed: (keyof Preferences)[]) => void): void {
  messenger.storage.onChanged.addListener((changes) => {
    const changed = Object.keys(changes).filter((key): key is keyof Preferences => key in PreferencesSchema.entries);
    if (changed.length > 0) listener(changed);
  });
}
