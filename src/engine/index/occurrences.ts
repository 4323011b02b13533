// Per-address lookups that read the segments' columns directly.
import {
  compareRows,
  decodePartyName,
  findRecipientsEnd,
  isSent,
  NO_LINK,
  Relation,
  ROLE_BITS,
  ROW_BITS,
  ROW_MASK,
  type Segment,
} from "./segment.ts";

/** A segment that contains an address, and the address's index in `segment.addresses`. */
export interface Occurrence<Loaded = { segment: Segment }> {
  loaded: Loaded;
  addressIndex: number;
}

/** Returns the address's last row in the segment with a relation up to `maxRelation`, or -1. */
export function findLastRow({ loaded, addressIndex }: Occurrence, maxRelation: number): number {
  const { links, linkStarts } = loaded.segment;
  for (let offset = linkStarts[addressIndex + 1]! - 1, start = linkStarts[addressIndex]!; offset >= start; offset--) {
    if (links[offset]! >> ROW_BITS <= maxRelation) return links[offset]! & ROW_MASK;
  }
  return -1;
}

export function getLastDate(occurrences: readonly Occurrence[]): number {
  return occurrences.reduce(
    (lastDate, occurrence) =>
      Math.max(lastDate, occurrence.loaded.segment.dates[findLastRow(occurrence, Relation.received)] ?? 0),
    0,
  );
}

export function findBestName(occurrences: readonly Occurrence[]): string {
  let best: { segment: Segment; link: number; addressIndex: number } | undefined;
  for (let index = 0; index < occurrences.length; index++) {
    const { loaded, addressIndex } = occurrences[index]!;
    const { segment } = loaded;
    const link = segment.nameLinks[addressIndex]!;
    if (link === NO_LINK) continue;
    const isBetter =
      !best ||
      ((best.link >> ROW_BITS) - (link >> ROW_BITS) ||
        compareRows(segment, link & ROW_MASK, best.segment, best.link & ROW_MASK)) > 0;
    if (isBetter) best = { segment, link, addressIndex };
  }
  return best ? decodePartyName(best.segment.names[best.segment.bestNames[best.addressIndex]!]!).name : "";
}

/**
 * Maps an address index to the indexes in `names`, other than its best name, that the address has as a recipient of
 * sent messages or as the author of received ones.
 */
export function findOtherNames(segment: Segment): Map<number, number[]> {
  const { parties, partyNames, partyStarts, bestNames, traits } = segment;
  const otherNames = new Map<number, number[]>();
  for (let row = 0; row < traits.length; row++) {
    const authorOffset = partyStarts[row]!;
    const sent = isSent(traits[row]!);
    const end = sent ? findRecipientsEnd(segment, row) : authorOffset + 1;
    for (let offset = authorOffset + Number(sent); offset < end; offset++) {
      const addressIndex = parties[offset]! >> ROLE_BITS;
      const nameIndex = partyNames[offset]!;
      if (nameIndex === bestNames[addressIndex]) continue;
      const nameIndexes = otherNames.get(addressIndex);
      if (!nameIndexes) otherNames.set(addressIndex, [nameIndex]);
      else if (!nameIndexes.includes(nameIndex)) nameIndexes.push(nameIndex);
    }
  }
  return otherNames;
}
