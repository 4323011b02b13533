// The storage format of up to MAX_ROWS messages, oldest first. It has per-message and per-address columns, so loading
// needs no per-message work. Segments are immutable: saving the index writes new segments and deletes replaced ones.
import type { Contact, Kind } from "../../mail/types.ts";
import { MAX_ROWS, type Postings } from "./postings.ts";

/** The header that contains an address; `mentioned` is the body. A row's parties are sorted by role. */
export const Role = { from: 0, to: 1, cc: 2, bcc: 3, replyTo: 4, deliveredTo: 5, list: 6, mentioned: 7 } as const;
export const ROLE_BITS = 3;
const ROLE_MASK = (1 << ROLE_BITS) - 1;

/** The relation of a message to one of its addresses. `Correspondent` has one history per relation. */
export const Relation = {
  sent: 0,
  received: 1,
  copied: 2,
  authored: 3,
  bcc: 4,
  replyTo: 5,
  deliveredTo: 6,
  list: 7,
  mentioned: 8,
} as const;
export const RELATION_COUNT = Object.keys(Relation).length;
/** A link is a 16-bit value: `(relation << ROW_BITS) | row`. */
export const ROW_BITS = Math.log2(MAX_ROWS);
export const ROW_MASK = MAX_ROWS - 1;
export const NO_LINK = 0xffff;

// A row's traits are bit flags. The two bits from KIND_SHIFT encode its kind.
export const SENT = 1;
/** The message opens with the name of its first recipient. */
export const GREETS_FIRST = 2;
/** The message quotes or forwards a message from its first recipient. */
export const QUOTES_FIRST = 4;
export const KIND_SHIFT = 3;
/** The message was received without the user in To or Cc. */
export const NOT_TO_USER = 32;
/** The message was delivered by a mailing list. */
export const VIA_LIST = 64;
export const HAS_ATTACHMENT = 128;

export const KINDS: readonly Kind[] = ["new", "reply", "forward"];

// Offsets into a row's SIZES_PER_ROW entries in `sizes`: its word count, the squared norm of its term vector, and the
// distinct term counts of its own text and its subject.
export const WORD_COUNT = 0;
export const SQUARED_NORM = 1;
export const OWN_TERM_COUNT = 2;
export const SUBJECT_TERM_COUNT = 3;
export const SIZES_PER_ROW = 4;

export interface Segment extends Postings {
  /** Unique within one index. */
  id: number;

  dates: Float64Array;
  traits: Uint16Array;
  /** See `MailRecord.stamp`. */
  stamps: Uint32Array;
  sizes: Float32Array;
  /** The concatenated keys of all rows. */
  keys: string;
  keyStarts: Uint32Array;
  /** The parties of all rows, each encoded as `(addressIndex << ROLE_BITS) | role`. */
  parties: Uint32Array;
  /** Per party, an index into `names`. */
  partyNames: Uint32Array;
  partyStarts: Uint32Array;
  /** See `encodePartyName`. */
  names: string[];

  addresses: string[];
  /** Per address, the links to its messages, oldest first. */
  links: Uint16Array;
  linkStarts: Uint32Array;
  /** Per address, the link to the message with its best name (or NO_LINK), and that name's index in `names`. */
  nameLinks: Uint16Array;
  bestNames: Uint32Array;
}

export interface Party {
  address: string;
  /** See `encodePartyName`. */
  name: string;
  role: number;
}

/** The decoded columns of one message, without its postings. */
export interface Row {
  key: string;
  date: number;
  traits: number;
  stamp: number;
  sizes: Float32Array;
  parties: Party[];
}

/** A sanitized display name has no control character. */
const WRITTEN_ADDRESS_SEPARATOR = "\t";

/** Returns an entry of `Segment.names`: the display name, followed by `writtenAddress` if the contact has one. */
export function encodePartyName({ name, writtenAddress }: Contact): string {
  return writtenAddress ? name + WRITTEN_ADDRESS_SEPARATOR + writtenAddress : name;
}

export function decodePartyName(entry: string): Omit<Contact, "address"> {
  const offset = entry.indexOf(WRITTEN_ADDRESS_SEPARATOR);
  return offset < 0 ? { name: entry } : { name: entry.slice(0, offset), writtenAddress: entry.slice(offset + 1) };
}

export function isSent(traits: number): boolean {
  return (traits & SENT) !== 0;
}

export function decodeKind(traits: number): Kind {
  return KINDS[(traits >> KIND_SHIFT) & 3]!;
}

export function decodeRole(party: number): number {
  return party & ROLE_MASK;
}

/** Returns the end offset in `parties` of the To and Cc entries of `row`. They directly follow the author. */
export function findRecipientsEnd({ parties, partyStarts }: Segment, row: number): number {
  let end = partyStarts[row + 1]!;
  while ((parties[end - 1]! & ROLE_MASK) > Role.cc) end--;
  return end;
}

export function getRowKey({ keys, keyStarts }: Segment, row: number): string {
  return keys.slice(keyStarts[row], keyStarts[row + 1]);
}

/** Breaks ties between equal dates, so that row order is independent of insertion order. */
export function compareKeys(a: string, b: string): number {
  return a < b ? -1 : Number(a > b);
}

export function compareRows(a: Segment, aRow: number, b: Segment, bRow: number): number {
  return a.dates[aRow]! - b.dates[bRow]! || compareKeys(getRowKey(a, aRow), getRowKey(b, bRow));
}

export function readRow(segment: Segment, row: number): Row {
  const parties: Party[] = [];
  for (let offset = segment.partyStarts[row]!; offset < segment.partyStarts[row + 1]!; offset++) {
    const party = segment.parties[offset]!;
    const name = segment.names[segment.partyNames[offset]!]!;
    parties.push({ address: segment.addresses[party >> ROLE_BITS]!, name, role: decodeRole(party) });
  }
  return {
    key: getRowKey(segment, row),
    date: segment.dates[row]!,
    traits: segment.traits[row]!,
    stamp: segment.stamps[row]!,
    sizes: segment.sizes.subarray(row * SIZES_PER_ROW, (row + 1) * SIZES_PER_ROW),
    parties,
  };
}
