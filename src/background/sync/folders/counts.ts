/** Returns undefined while Thunderbird has no valid summary of the folder, which it would list as empty. */
export async function countMessages(folderId: string): Promise<number | undefined> {
  const total = (await messenger.folders.getFolderInfo(folderId).catch(() => undefined))?.totalMessageCount;
  return total !== undefined && total >= 0 ? total : undefined;
}

/** Queries Thunderbird's folder cache. `getFolderInfo` would load the summary, which blocks the UI if it is large. */
export async function hasCachedCount(folderId: string, count: number): Promise<boolean> {
  const found = await messenger.folders.query({ folderId, hasMessages: { min: count, max: count } }).catch(() => []);
  return found.some(({ id }) => id === folderId);
}
