import * as v from "valibot";
import { readSessionEntries } from "./session-value.ts";

/** Index state that must survive the loss of the database. */
const FlagsSchema = v.object({
  /** An index has been saved, so a missing database indicates data loss. */
  indexSaved: v.fallback(v.boolean(), false),
  /** The user deleted all data. */
  indexErased: v.fallback(v.boolean(), false),
  /** The account id of an unfinished re-index, "" for all accounts, or null. */
  reindexing: v.fallback(v.nullable(v.string()), null),
});

export type Flags = v.InferOutput<typeof FlagsSchema>;

/** Rejects if storage cannot be read: the defaults would undo "Delete all data". */
export async function readFlags(): Promise<Flags> {
  const stored = await messenger.storage.local.get(Object.keys(FlagsSchema.entries));
  return v.parse(FlagsSchema, stored);
}

export function writeFlags(flags: Partial<Flags>): Promise<void> {
  return messenger.storage.local.set(flags);
}

/** Followed by a tab id, the session key of the mail being sent from that tab. It remains if the send is cancelled. */
export const OUTGOING_PREFIX = "outgoing-";

export async function clearOutgoing(): Promise<void> {
  await messenger.storage.session.remove((await readSessionEntries(OUTGOING_PREFIX)).map(([key]) => key));
}
