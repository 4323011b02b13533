// Thunderbird compresses ordinary values, but stores a Blob as a plain file, which it reads in less than half the time.
// All numeric columns of a segment are therefore stored as one Blob, which reduces wake-up latency.
import type { Segment } from "../engine/index/segment.ts";
import { decodeStoredData } from "./corruption.ts";
import { readBlob } from "./read-blob.ts";

/** In storage order. Wider element types come first, so that each column is aligned. */
const COLUMNS = {
  dates: Float64Array,
  sizes: Float32Array,
  stamps: Uint32Array,
  keyStarts: Uint32Array,
  parties: Uint32Array,
  partyNames: Uint32Array,
  partyStarts: Uint32Array,
  linkStarts: Uint32Array,
  bestNames: Uint32Array,
  terms: Uint32Array,
  termStarts: Uint32Array,
  buckets: Uint32Array,
  traits: Uint16Array,
  links: Uint16Array,
  nameLinks: Uint16Array,
  counts: Uint16Array,
  bytes: Uint8Array,
};
type Column = keyof typeof COLUMNS;
const COLUMN_NAMES = Object.keys(COLUMNS) as Column[];

/** The database representation of a Segment. */
export interface SegmentRow extends Omit<Segment, Column> {
  columns: Blob;
  /** The element count of each column. */
  lengths: number[];
}

export function encodeSegmentRow(segment: Segment): SegmentRow {
  const { id, keys, names, addresses } = segment;
  const columns = COLUMN_NAMES.map((name) => segment[name]);
  return {
    id,
    keys,
    names,
    addresses,
    columns: new Blob(columns as BlobPart[]),
    lengths: columns.map(({ length }) => length),
  };
}

/** Rejects with a CorruptIndexError if the file is missing or truncated. */
export async function decodeSegmentRow({ columns, lengths, ...stringFields }: SegmentRow): Promise<Segment> {
  const buffer = await readBlob(columns);
  let offset = 0;
  const entries = COLUMN_NAMES.map((name, columnIndex) => {
    const column = decodeStoredData(() => new COLUMNS[name](buffer, offset, lengths[columnIndex]));
    offset += column.byteLength;
    return [name, column];
  });
  return { ...stringFields, ...Object.fromEntries(entries) };
}
