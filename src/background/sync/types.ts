import type { MailIndex } from "../../engine/index/mail-index.ts";
import type { Mail } from "../../mail/types.ts";
import type { IndexStatus } from "../../messages/index-status.ts";

/** The public interface of the sole owner of the index and its database. */
export interface IndexService {
  /** Returns the index that serves suggestions. Never rejects: the index is empty if the store is unreadable. */
  getIndex(): Promise<MailIndex>;
  /**
   * False while the stored index cannot be loaded, so that `getIndex` returns an empty fallback. True after `erase`.
   * Never rejects. While it is false, this method and `getIndex` retry the load, rate-limited; success fires
   * `onChange`.
   */
  isAvailable(): Promise<boolean>;
  getStatus(): Promise<IndexStatus>;
  /** Calls `listener` when the index or the status changes. Returns an unsubscribe function. */
  onChange(listener: () => void): () => void;
  /** Rebuilds the index for `accountId`, or for all accounts. The old index serves until the new one is complete. */
  reindex(accountId?: string): Promise<void>;
  cancelReindex(): Promise<void>;
  /** Excludes the message `key` from the index if `unlearned` is true, and restores it if false. */
  setUnlearned(key: string, unlearned: boolean): Promise<void>;
  /** Deletes the index, and disables indexing until `reindex` is called. */
  erase(): Promise<void>;
  /** Rereads the latest `limit` sent messages and the mail received in that period, in any order. */
  readRecentMail(limit: number, signal: AbortSignal): AsyncIterable<{ mail: Mail; inSent: boolean }>;
}
