// Reads the database of release 2.0, and converts it to the current format.
import { openDB } from "idb";
import { MAX_ROWS, type Postings, PostingsWriter, WEIGHT_BITS } from "../engine/index/postings.ts";
import type { Segment } from "../engine/index/segment.ts";
import { assertObjectStores, decodeStoredData } from "./corruption.ts";
import { assertChecksum, type Snapshot, type StoredFolder, type SyncState } from "./format.ts";
import { readBlob } from "./read-blob.ts";

/** The postings of formats 1 and 2. Term i has `rows` and `weights` from termStarts[i] up to termStarts[i + 1]. */
export interface PlainPostings {
  terms: Uint32Array;
  termStarts: Uint32Array;
  rows: Uint16Array;
  weights: Uint8Array;
}

type Columns = Omit<Segment, keyof Postings>;
type Segment2 = Columns & PlainPostings;
type Row2 = Columns & { postings: Blob; termCount: number };
type Summary2 = { state: Omit<SyncState, "setAside" | "reports"> & { setAside: Segment2[] }; checksum: number };

/** In formats 1 and 2, the rows of a term are unsorted. */
export function compressPostings({ terms, termStarts, rows, weights }: PlainPostings): Postings {
  const writer = new PostingsWriter(terms.length, rows.length);
  const termPostings = new Int32Array(MAX_ROWS);
  for (let termIndex = 0; termIndex < terms.length; termIndex++) {
    let count = 0;
    let isSorted = true;
    for (let offset = termStarts[termIndex]!, end = termStarts[termIndex + 1]!; offset < end; offset++) {
      if (count > 0 && rows[offset]! < rows[offset - 1]!) isSorted = false;
      termPostings[count++] = (rows[offset]! << WEIGHT_BITS) | weights[offset]!;
    }
    if (!isSorted) termPostings.subarray(0, count).sort();
    writer.add(terms[termIndex]!, termPostings, count);
  }
  return writer.finish();
}

function getEndOffset({ byteOffset, byteLength }: ArrayBufferView): number {
  return byteOffset + byteLength;
}

async function decodeRow({ postings, termCount, ...columns }: Row2): Promise<Segment2> {
  const buffer = await readBlob(postings);
  return decodeStoredData(() => {
    const terms = new Uint32Array(buffer, 0, termCount);
    const termStarts = new Uint32Array(buffer, getEndOffset(terms), termCount + 1);
    const rows = new Uint16Array(buffer, getEndOffset(termStarts), termStarts[termCount]);
    return { ...columns, terms, termStarts, rows, weights: new Uint8Array(buffer, getEndOffset(rows), rows.length) };
  });
}

function convertSegment({ terms, termStarts, rows, weights, ...columns }: Segment2): Segment {
  return { ...columns, ...compressPostings({ terms, termStarts, rows, weights }) };
}

/** Does not modify the database. Returns undefined if it is empty. Throws a CorruptIndexError for invalid data. */
export async function loadFormat2(name: string): Promise<Snapshot | undefined> {
  const database = await openDB(name, 2);
  try {
    assertObjectStores(database.objectStoreNames, ["segments", "folders", "summary"]);
    const segments = await Promise.all((await database.getAll("segments")).map(decodeRow));
    const folders: StoredFolder[] = await database.getAll("folders");
    const summary: Summary2 | undefined = await database.get("summary", "summary");
    assertChecksum([...segments, ...folders], summary?.checksum);
    if (!summary) return undefined;
    return decodeStoredData(() => {
      const state = { ...summary.state, setAside: summary.state.setAside.map(convertSegment), reports: [] };
      return { segments: segments.map(convertSegment), folders, state };
    });
  } finally {
    database.close();
  }
}
