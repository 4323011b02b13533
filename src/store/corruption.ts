/** The stored data is proven to be invalid. No other load error permits deleting a database. */
export class CorruptIndexError extends Error {
  override readonly name = "CorruptIndexError";
}

export function getErrorName(error: unknown): string {
  return error instanceof Error || error instanceof DOMException ? error.name : "";
}

/** What a decoder throws for a value of the wrong type or length. Running out of memory is none of these. */
const DECODE_ERROR_NAMES = ["TypeError", "RangeError", "SyntaxError"];

/** Runs `decode`, which must do no I/O, so that its failure can only be caused by the data. */
export function decodeStoredData<T>(decode: () => T): T {
  try {
    return decode();
  } catch (error) {
    if (!DECODE_ERROR_NAMES.includes(getErrorName(error))) throw error;
    throw new CorruptIndexError(`The stored index cannot be decoded: ${error}`, { cause: error });
  }
}

export function assertObjectStores(actual: Pick<DOMStringList, "contains">, expected: readonly string[]): void {
  const missing = expected.filter((name) => !actual.contains(name));
  if (missing.length > 0) throw new CorruptIndexError(`Missing object stores: ${missing.join(", ")}.`);
}
