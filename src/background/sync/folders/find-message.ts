import { computeFingerprint } from "./fingerprint.ts";
import { getHeaderFingerprint, type Header, iteratePages, PAGE_SIZE } from "./listing.ts";
import type { SyncedIndex } from "./synced-index.ts";

/** Thunderbird generates an id for a message without a Message-ID. Such a message needs a page-by-page search. */
async function findInFolder(folderId: string, key: string, listedId: number): Promise<Header | undefined> {
  const filter = listedId === computeFingerprint(key) && { headerMessageId: key };
  const firstPage = await messenger.messages.query({ folderId, ...filter, messagesPerPage: PAGE_SIZE });
  for await (const page of iteratePages(firstPage as messenger.messages.MessageList)) {
    const match = page.find((header) => getHeaderFingerprint(header) === listedId);
    if (match) return match;
  }
  return undefined;
}

/** Queries only the folders that contain `key`, because a query without a folder blocks the UI for seconds. */
export async function findMessage({ folders }: SyncedIndex, key: string): Promise<Header | undefined> {
  for (const [folderId, state] of folders) {
    const id = state.findListedId(computeFingerprint(key));
    // The folder may have been deleted since the last sync.
    const header = id === undefined ? undefined : await findInFolder(folderId, key, id).catch(() => undefined);
    if (header) return header;
  }
  return undefined;
}
