import QuickLRU from "quick-lru";
import type { Directory } from "../contacts/directory.ts";
import type { DraftInput } from "./context.ts";

/** Returns the cached value for `key`, or else the result of `compute`, which must depend only on `key` and `scope`. */
type IndexCache<Value> = (scope: Pick<DraftInput, "index" | "directory">, key: string, compute: () => Value) => Value;

/**
 * Creates an LRU cache for values that outlast the edits of a draft. They expire when `index.version` changes. A new
 * `Knowledge` has a new `Directory`, and so its own values.
 */
export function createIndexCache<Value extends object>(maxSize: number): IndexCache<Value> {
  const caches = new WeakMap<Directory, { version: number; values: QuickLRU<string, Value> }>();
  return ({ index: { version }, directory }, key, compute) => {
    if (caches.get(directory)?.version !== version)
      caches.set(directory, { version, values: new QuickLRU({ maxSize }) });
    const { values } = caches.get(directory)!;
    const value = values.get(key) ?? compute();
    values.set(key, value);
    return value;
  };
}
