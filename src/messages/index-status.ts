// The index status that the options page displays.

export interface FolderStatus {
  id: string;
  accountId: string;
  /** The account's name. */
  account: string;
  path: string;
  role: "sent" | "archive" | "received";
  /** False if the user has disabled the folder. */
  used: boolean;
  messages: number;
}

/** A message or folder that was unreadable or only partly read. */
export interface SkippedItem {
  folder: string;
  subject: string;
  date: number;
  /** Localised. */
  cause: string;
}

/** The causes of storage faults, failed re-indexes, unreadable folders and skipped messages. */
export const FAULT_CODES = [
  "lost",
  "newer",
  "full",
  "broken",
  "reindex-failed",
  "not-loaded",
  "unreachable",
  "not-mail",
  "headers-too-large",
  "too-deep",
  "too-many-parts",
  "malformed",
  "unavailable",
  "size",
  "recipients",
] as const;

export type FaultCode = (typeof FAULT_CODES)[number];

export interface IndexStatus {
  sent: number;
  received: number;
  people: number;
  /** Present while folders are being checked or read. */
  progress?: { done: number; total: number; secondsLeft?: number; reindexing: boolean };
  folders: FolderStatus[];
  skippedCount: number;
  /** The folders with errors, and the latest skipped messages. */
  skipped: SkippedItem[];
  /** True after "Delete all data". Indexing is disabled until a re-index. */
  erased: boolean;
  /** The localised description of a storage fault or a failed re-index. */
  problem?: string;
  faultCounts: Partial<Record<FaultCode, number>>;
}
