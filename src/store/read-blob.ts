import { CorruptIndexError } from "./corruption.ts";

/**
 * `Blob.arrayBuffer` grows its buffer incrementally. A FileReader allocates it once, which is faster.
 * Rejects with a CorruptIndexError if `blob` is not a Blob or its file does not exist.
 */
export function readBlob(blob: Blob): Promise<ArrayBuffer> {
  return new Promise((resolve, reject) => {
    if (!(blob instanceof Blob)) throw new CorruptIndexError(`Expected a Blob in a segment row, got ${typeof blob}.`);
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as ArrayBuffer);
    reader.onerror = () => {
      const { error } = reader;
      const isMissing = error?.name === "NotFoundError";
      reject(isMissing ? new CorruptIndexError("The file of a segment is missing.", { cause: error }) : error);
    };
    reader.readAsArrayBuffer(blob);
  });
}
