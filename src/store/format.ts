// The storage schema. A change to these types or to Segment needs a new FORMAT_VERSION and a converter like
// format-1.ts.

import type { Segment } from "../engine/index/segment.ts";
import type { Report } from "../engine/reports.ts";
import type { UnreadableCode } from "../mail/read.ts";
import { CorruptIndexError, decodeStoredData } from "./corruption.ts";

export const DATABASE_NAME = "addressee";
/** A database of the same format that exists only during a re-index, which resumes from it after a restart. */
export const CHECKPOINT_DATABASE_NAME = "addressee-reindex";
export const FORMAT_VERSION = 3;

export type ProblemCause = UnreadableCode | "unavailable" | "size" | "recipients";

/** An unreadable or partly read message. It has no subject, because Thunderbird may list a decrypted one. */
export interface Problem {
  /** The fingerprint of its Message-ID. */
  id: number;
  /** Thunderbird's `MessageHeader.id`, which is valid until a restart or a move. */
  number: number;
  date: number;
  /** The sender, or the first recipient of the user's own mail. Null if that person is in `Preferences.forgotten`. */
  person: string | null;
  cause: ProblemCause;
  attempts: number;
  /** Timestamp of the next retry. Absent if the failure is permanent. */
  retryAt?: number;
}

/** The reason why a folder is currently unreadable. */
export interface FolderError {
  kind: "not-loaded" | "unreachable";
  since: number;
}

/** The indexing rules of a folder. Any change triggers a rescan. */
export interface Rules {
  /** "sent": all mail as sent. "own": only the user's mail. "all": own and received mail. "nothing": none. */
  learn: "sent" | "own" | "all" | "nothing";
  /** A fingerprint of the user's addresses; 0 if they do not affect indexing. */
  own: number;
  /** The analysis version (see stamp.ts); 0 if `learn` is "nothing". */
  analysis: number;
}

/** The position of a folder scan, which runs from the newest mail to the oldest. */
export type Scan = { kind: "pending" } | { kind: "partial"; backTo: number } | { kind: "complete" };

export interface FolderProgress {
  rules: Rules;
  scan: Scan;
  /** Timestamp of the last full listing. */
  listedAt: number;
  /** Thunderbird's count minus the listed messages; deleted ones may be counted. Negative after a crash. */
  unlisted: number;
  /** The number of indexed sent messages when the first message of this folder was processed. */
  sentKnown: number;
  /** The number of sessions in which the folder was displayed to force a load. */
  loadAttempts: number;
  error?: FolderError | undefined;
}

/** The sync state of one folder. Messages are identified by Message-ID fingerprints. */
export interface StoredFolder extends FolderProgress {
  folderId: string;
  /** One entry per processed message, indexed or not, in ascending order. */
  ids: Float64Array;
  junk: Float64Array;
  /** The keys referenced under earlier rules. They stay in the index until the new scan is complete. */
  retained: Float64Array;
  /** Pairs of listed id and index key, where they differ: Thunderbird generates missing Message-IDs. */
  aliases: Float64Array;
  problems: Problem[];
}

export interface SyncState {
  /** The keys of mail that was indexed at send time and has no indexed copy. */
  unfiled: string[];
  /** The value of `Preferences.forgotten` that was last applied to the index. */
  forgotten: Record<string, number>;
  /** The value of `Preferences.unlearned` that was last applied to the index. */
  unlearned: string[];
  /** Mail that is both unlearned and unfiled, one message per segment. It is kept so that unlearning can be undone. */
  setAside: Segment[];
  /** Bounces and absences that match no indexed sent mail yet. */
  reports: Report[];
  /** The index may contain messages that are in no folder. */
  sweepDue: boolean;
  /** A send was in progress, so after a crash a Sent folder may contain more messages than Thunderbird counts. */
  sending: boolean;
}

/** Saved and loaded atomically. Segments and folders are immutable. */
export interface Snapshot {
  segments: readonly Segment[];
  folders: readonly StoredFolder[];
  state: SyncState;
}

/**
 * Sums the field count and field lengths of `rows`, which detects missing or truncated rows without reading the arrays.
 */
export function computeChecksum(rows: readonly object[]): number {
  const fields = rows.flatMap((row) => Object.values(row)).filter((field) => field !== undefined);
  return fields.reduce((sum: number, field) => sum + 1 + (field?.length ?? 0), 0);
}

export function assertChecksum(rows: readonly object[], checksum = 0): void {
  const actual = decodeStoredData(() => computeChecksum(rows));
  if (actual !== checksum) throw new CorruptIndexError(`Index checksum mismatch: expected ${checksum}, got ${actual}.`);
}
