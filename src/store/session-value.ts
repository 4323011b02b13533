/** Creates accessors for `key` in `storage.session`, which is in memory and survives a suspension but not a restart. */
export function createSessionValue<T>(key: string) {
  return {
    get: async (): Promise<T | undefined> => (await messenger.storage.session.get(key))[key],
    set: (value: T): Promise<void> => messenger.storage.session.set({ [key]: value }),
    clear: (): Promise<void> => messenger.storage.session.remove(key),
  };
}

/** Returns the entries of `storage.session` whose key starts with `prefix`. */
export async function readSessionEntries<T>(prefix: string): Promise<[key: string, value: T][]> {
  return Object.entries<T>(await messenger.storage.session.get()).filter(([key]) => key.startsWith(prefix));
}
