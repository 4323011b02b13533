import type { Header } from "../folders/listing.ts";

export type FolderChange =
  /** Thunderbird reported a new message count. */
  | { kind: "count"; folderId: string }
  | { kind: "added" | "removed"; folderId: string; headers: Header[] }
  /** The user displayed a message. */
  | { kind: "opened"; folderId: string; header: Header };

/** An input event of a Crawler. */
export type Change =
  | FolderChange
  /** Accounts, folders or settings may have changed. `reconnected` retries failed server fetches immediately. */
  | { kind: "everything"; reconnected?: boolean }
  | { kind: "renamed"; from: string; to: string }
  /** Lists `folderIds` regardless of their counts. Cancels any earlier "verify" request. */
  | { kind: "verify"; folderIds: string[] };
