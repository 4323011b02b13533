// Packs rows and their postings into the columns of a segment.
import { mergePostings, type Postings } from "./postings.ts";
import {
  compareKeys,
  decodePartyName,
  isSent,
  NO_LINK,
  Relation,
  ROLE_BITS,
  ROW_BITS,
  Role,
  type Row,
  type Segment,
  SIZES_PER_ROW,
} from "./segment.ts";

export function compareByDateAndKey(a: Pick<Row, "date" | "key">, b: Pick<Row, "date" | "key">): number {
  return a.date - b.date || compareKeys(a.key, b.key);
}

function getRelation(role: number, sent: boolean): number {
  if (role === Role.from) return sent ? Relation.authored : Relation.received;
  if (role <= Role.cc) return sent ? Relation.sent : Relation.copied;
  return Relation.bcc + role - Role.bcc;
}

function computeStartOffsets(lengths: number[]): Uint32Array {
  const starts = new Uint32Array(lengths.length + 1);
  for (let index = 0; index < lengths.length; index++) starts[index + 1] = starts[index]! + lengths[index]!;
  return starts;
}

function internString(table: Map<string, number>, text: string): number {
  const index = table.get(text) ?? table.size;
  if (index === table.size) table.set(text, index);
  return index;
}

/** An address's best name is the latest one with the lowest `Relation`: sent, then received, then the rest. */
function buildAddressColumns(rows: Row[]) {
  const [addresses, names] = [new Map<string, number>(), new Map<string, number>()];
  const [parties, partyNames]: [number[], number[]] = [[], []];
  const addressEntries: { links: number[]; nameLink: number; name: number }[] = [];
  for (const [rowIndex, row] of rows.entries()) {
    for (const { address, name: encodedName, role } of row.parties) {
      const addressIndex = internString(addresses, address);
      const nameIndex = internString(names, encodedName);
      parties.push((addressIndex << ROLE_BITS) | role);
      partyNames.push(nameIndex);
      addressEntries[addressIndex] ??= { links: [], nameLink: NO_LINK, name: 0 };
      const entry = addressEntries[addressIndex];
      const relation = getRelation(role, isSent(row.traits));
      const link = (relation << ROW_BITS) | rowIndex;
      entry.links.push(link);
      const { name } = decodePartyName(encodedName);
      const isAddress = name.length === address.length && name.toLowerCase() === address;
      if (name && !isAddress && relation <= entry.nameLink >> ROW_BITS) {
        entry.nameLink = link;
        entry.name = nameIndex;
      }
    }
  }
  const linkStarts = computeStartOffsets(addressEntries.map(({ links }) => links.length));
  const links = new Uint16Array(parties.length);
  for (const [addressIndex, entry] of addressEntries.entries()) links.set(entry.links, linkStarts[addressIndex]);
  return {
    parties: new Uint32Array(parties),
    partyNames: new Uint32Array(partyNames),
    partyStarts: computeStartOffsets(rows.map((row) => row.parties.length)),
    names: [...names.keys()],
    addresses: [...addresses.keys()],
    links,
    linkStarts,
    nameLinks: new Uint16Array(addressEntries.map(({ nameLink }) => nameLink)),
    bestNames: new Uint32Array(addressEntries.map(({ name }) => name)),
  };
}

/** `rows` must be sorted by `compareByDateAndKey`. */
export function packSegment(id: number, rows: Row[], postings: Postings): Segment {
  const sizes = new Float32Array(rows.length * SIZES_PER_ROW);
  for (const [rowIndex, row] of rows.entries()) sizes.set(row.sizes, rowIndex * SIZES_PER_ROW);
  return {
    id,
    dates: new Float64Array(rows.map((row) => row.date)),
    traits: new Uint16Array(rows.map((row) => row.traits)),
    stamps: new Uint32Array(rows.map((row) => row.stamp)),
    sizes,
    keys: rows.map((row) => row.key).join(""),
    keyStarts: computeStartOffsets(rows.map((row) => row.key.length)),
    ...buildAddressColumns(rows),
    ...postings,
  };
}

/** Merges the rows of `sources`, in any order, into one segment. An undefined row is dropped with its postings. */
export function repackSegments(id: number, sources: { postings: Postings; rows: (Row | undefined)[] }[]): Segment {
  const retainedRows = sources.flatMap(({ rows }) => rows.filter((row) => row !== undefined)).sort(compareByDateAndKey);
  const rowIndexes = new Map<Row | undefined, number>(retainedRows.map((row, rowIndex) => [row, rowIndex]));
  const renumbered = sources
    .map(({ postings, rows }) => ({ postings, newRows: new Int32Array(rows.map((row) => rowIndexes.get(row) ?? -1)) }))
    .sort((a, b) => a.newRows[0]! - b.newRows[0]!);
  return packSegment(id, retainedRows, mergePostings(renumbered));
}
