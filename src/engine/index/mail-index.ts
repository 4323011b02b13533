// Invariant: query results depend only on the set of indexed messages, not on the order of insertions and deletions or
// on their distribution over segments.
import { chunk, range } from "es-toolkit";
import { hashMetadataTerm } from "../text/terms.ts";
import type { MailRecord } from "../types.ts";
import { buildSegment } from "./build.ts";
import { DateOrder } from "./date-order.ts";
import { Correspondent, LoadedSegment, type Message } from "./graph.ts";
import { History } from "./history.ts";
import { selectSegmentsToMerge } from "./merge-policy.ts";
import { repackSegments } from "./pack.ts";
import { decodePostings, findTerm, MAX_ROWS, WEIGHT_BITS } from "./postings.ts";
import {
  compareRows,
  getRowKey,
  isSent,
  Relation,
  ROW_MASK,
  Role,
  type Row,
  readRow,
  type Segment,
  SIZES_PER_ROW,
  WORD_COUNT,
} from "./segment.ts";
import { Totals } from "./totals.ts";

type Direction = "sent" | "received";
type RowRef = Pick<Message, "loaded" | "row">;

/** The history of all messages of one direction. */
class Timeline extends History<Message> {
  size = 0;

  constructor(
    private readonly index: MailIndex,
    private readonly direction: Direction,
  ) {
    super();
  }

  protected get version(): number {
    return this.index.version;
  }

  get(position: number): Message | undefined {
    const rank = this.index.order[this.direction][position];
    return rank === undefined ? undefined : this.index.getMessageByRank(rank);
  }
}

/**
 * Removes the parties that match `isRemoved`. Returns undefined if a received row loses its author, or a sent row all
 * its recipients.
 */
function removeParties(row: Row, isRemoved: (address: string) => boolean): Row | undefined {
  const sent = isSent(row.traits);
  const parties = row.parties.filter(({ address, role }) => (sent && role === Role.from) || !isRemoved(address));
  const hasRecipient = parties.some(({ role }) => role >= Role.to && role <= Role.bcc);
  return parties[0]?.role === Role.from && (hasRecipient || !sent) ? { ...row, parties } : undefined;
}

export class MailIndex {
  /** Incremented on every change, to invalidate caches derived from the index. */
  version = 0;
  /** Sorted by latest message, descending, so that a search for recent messages can terminate early. */
  loadedSegments: LoadedSegment[] = [];
  /** Every address seen since the index was loaded, indexed by id. */
  readonly correspondents: Correspondent[] = [];
  readonly totals = new Totals();
  totalWords = 0;
  readonly timeline = { sent: new Timeline(this, "sent"), received: new Timeline(this, "received") };
  private readonly byAddress = new Map<string, Correspondent>();
  private readonly changeVersions: number[] = [];
  private cachedOrder: DateOrder | undefined;
  private nextId: number;

  constructor(segments: readonly Segment[] = []) {
    this.nextId = Math.max(0, ...segments.map(({ id }) => id)) + 1;
    for (const segment of segments) this.loadSegment(segment);
    this.commitChange();
  }

  get segments(): readonly Segment[] {
    return this.loadedSegments.map(({ segment }) => segment);
  }

  get size(): number {
    return this.timeline.sent.size + this.timeline.received.size;
  }

  get counts(): { sent: number; received: number; people: number } {
    const people = this.correspondents.reduce((count, correspondent) => count + Number(correspondent.isKnown), 0);
    return { sent: this.timeline.sent.size, received: this.timeline.received.size, people };
  }

  /** Computed lazily by the first query after a change, so it adds no cost to indexing. */
  get order(): DateOrder {
    this.cachedOrder ??= new DateOrder(this.loadedSegments);
    return this.cachedOrder;
  }

  getMessageByRank(rank: number): Message {
    const { rows, segmentIndexes } = this.order;
    const loaded = this.loadedSegments[segmentIndexes[rows[rank]!]!]!;
    return loaded.getMessage(rows[rank]! - loaded.offset);
  }

  getMessage(key: string): Message | undefined {
    const rowRef = this.findRow(key);
    return rowRef?.loaded.getMessage(rowRef.row);
  }

  getCorrespondent(address: string): Correspondent | undefined {
    return this.byAddress.get(address);
  }

  /** Returns the correspondents whose messages changed since `version`. */
  getChangedCorrespondents(version: number): Correspondent[] {
    return this.correspondents.filter(({ id }) => this.changeVersions[id]! >= version);
  }

  /** Returns true if `address` is in From, To, Cc or Bcc of any message. */
  hasAddress(address: string): boolean {
    const correspondent = this.getCorrespondent(address);
    return (
      correspondent !== undefined &&
      (correspondent.isKnown ||
        correspondent.countMessages(Relation.authored) + correspondent.countMessages(Relation.bcc) > 0)
    );
  }

  has(key: string, filter?: "sent"): boolean {
    const rowRef = this.findRow(key);
    return rowRef !== undefined && (isSent(rowRef.loaded.segment.traits[rowRef.row]!) || !filter);
  }

  /** Returns the `stamp` of the message with `key`, or undefined if it is not indexed. */
  getStamp(key: string): number | undefined {
    const rowRef = this.findRow(key);
    return rowRef?.loaded.segment.stamps[rowRef.row];
  }

  /** Returns true if a sent message has `address` in To or Cc. */
  hasSentTo(address: string): boolean {
    return Boolean(this.getCorrespondent(address)?.countMessages(Relation.sent));
  }

  /** Returns the keys of all messages of `direction`, unordered. */
  keys(direction: Direction): string[] {
    return this.segments.flatMap((segment) =>
      range(segment.dates.length)
        .filter((row) => isSent(segment.traits[row]!) === (direction === "sent"))
        .map((row) => getRowKey(segment, row)),
    );
  }

  /** Indexes `records`. Duplicate keys are ignored, except that a sent message replaces a received copy. */
  add(records: readonly MailRecord[]): void {
    const newRecords = new Map<string, MailRecord>();
    for (const record of records) {
      const duplicate = newRecords.get(record.key);
      const isNew = duplicate
        ? record.sent && !duplicate.sent
        : !this.has(record.key, record.sent ? "sent" : undefined);
      if (isNew) newRecords.set(record.key, record);
    }
    if (newRecords.size === 0) return;
    this.remove(newRecords.keys());
    this.insertSegments(chunk([...newRecords.values()], MAX_ROWS).map((batch) => buildSegment(0, batch)));
  }

  remove(keys: Iterable<string>): void {
    const rowRefs = [...keys].flatMap((key) => this.findRow(key) ?? []);
    this.updateRows(rowRefs, () => undefined);
  }

  /** Returns a single-row segment with the message, to be passed to `restore`. */
  copyToSegment(key: string): Segment | undefined {
    const rowRef = this.findRow(key);
    if (!rowRef) return undefined;
    const { segment, size } = rowRef.loaded;
    const rows = range(size).map((row) => (row === rowRef.row ? readRow(segment, row) : undefined));
    return repackSegments(0, [{ postings: segment, rows }]);
  }

  restore(copy: Segment): void {
    if (!this.has(getRowKey(copy, 0))) this.insertSegments([copy]);
  }

  /**
   * Removes each address in `cutoffs` from all messages up to its cutoff date. Messages from that address, or sent only
   * to it, are deleted with their terms.
   */
  forget(cutoffs: ReadonlyMap<string, number>): void {
    const rowRefs: RowRef[] = [];
    for (const [address, date] of cutoffs) {
      for (const { loaded, addressIndex } of this.getCorrespondent(address)?.occurrences ?? []) {
        const { links, linkStarts, dates } = loaded.segment;
        for (const link of links.subarray(linkStarts[addressIndex], linkStarts[addressIndex + 1])) {
          if (dates[link & ROW_MASK]! <= date) rowRefs.push({ loaded, row: link & ROW_MASK });
        }
      }
    }
    this.updateRows(rowRefs, (row) => removeParties(row, (address) => row.date <= (cutoffs.get(address) ?? -1)));
  }

  private findRow(key: string): RowRef | undefined {
    const term = hashMetadataTerm("key", key);
    for (const loaded of this.loadedSegments) {
      const { segment } = loaded;
      const termIndex = findTerm(segment, term);
      if (termIndex < 0) continue;
      for (const posting of decodePostings(segment, termIndex)) {
        if (getRowKey(segment, posting >> WEIGHT_BITS) === key) return { loaded, row: posting >> WEIGHT_BITS };
      }
    }
    return undefined;
  }

  private getOrCreateCorrespondent(address: string): Correspondent {
    let correspondent = this.byAddress.get(address);
    if (!correspondent) {
      correspondent = new Correspondent(address, this.correspondents.length);
      this.correspondents.push(correspondent);
      this.changeVersions.push(this.version);
      this.byAddress.set(address, correspondent);
    }
    return correspondent;
  }

  private insertSegments(segments: Segment[]): void {
    for (const segment of segments) {
      const { correspondents } = this.loadSegment({ ...segment, id: this.nextId++ });
      for (const { id } of correspondents) this.changeVersions[id] = this.version;
    }
    this.commitChange();
  }

  private loadSegment(segment: Segment): LoadedSegment {
    const correspondents = segment.addresses.map((address) => this.getOrCreateCorrespondent(address));
    const loaded = new LoadedSegment(segment, this, correspondents);
    for (let addressIndex = 0; addressIndex < correspondents.length; addressIndex++)
      correspondents[addressIndex]!.attach(loaded, addressIndex);
    this.loadedSegments.push(loaded);
    this.totals.reserve(this.correspondents.length);
    this.updateTotals(loaded, 1);
    return loaded;
  }

  private unloadSegment(loaded: LoadedSegment): void {
    for (const correspondent of loaded.correspondents) correspondent.detach(loaded);
    this.loadedSegments = this.loadedSegments.filter((other) => other !== loaded);
    this.updateTotals(loaded, -1);
  }

  /** Adds the segment to the totals if `sign` is 1, or subtracts it if `sign` is -1. */
  private updateTotals({ segment, ids }: LoadedSegment, sign: 1 | -1): void {
    const { traits, sizes } = segment;
    this.totals.applySegment(segment, ids, sign);
    let [sentCount, wordCount] = [0, 0];
    for (let row = 0; row < traits.length; row++) {
      if (isSent(traits[row]!)) sentCount++;
      wordCount += sizes[row * SIZES_PER_ROW + WORD_COUNT]!;
    }
    this.totalWords += sign * wordCount;
    this.timeline.sent.size += sign * sentCount;
    this.timeline.received.size += sign * (traits.length - sentCount);
  }

  /** Replaces each row in `rowRefs` by the result of `transform`, or deletes it if the result is undefined. */
  private updateRows(rowRefs: RowRef[], transform: (row: Row) => Row | undefined): void {
    if (rowRefs.length === 0) return;
    for (const target of new Set(rowRefs.map(({ loaded }) => loaded))) {
      const changedRows = new Set(rowRefs.filter(({ loaded }) => loaded === target).map(({ row }) => row));
      for (const row of changedRows) {
        for (const { id } of target.getParties(row, Role.from, Role.mentioned)) this.changeVersions[id] = this.version;
      }
      this.rewriteSegments([target], (row, rowIndex) => (changedRows.has(rowIndex) ? transform(row) : row));
    }
    this.commitChange();
  }

  private rewriteSegments(targets: LoadedSegment[], transform: (row: Row, rowIndex: number) => Row | undefined): void {
    const sources = targets.map(({ segment, size }) => ({
      postings: segment,
      rows: range(size).map((rowIndex) => transform(readRow(segment, rowIndex), rowIndex)),
    }));
    const segment = repackSegments(this.nextId++, sources);
    for (const loaded of targets) this.unloadSegment(loaded);
    if (segment.dates.length > 0) this.loadSegment(segment);
  }

  /** Runs pending merges, reassigns segment offsets and increments `version`. */
  private commitChange(): void {
    for (;;) {
      const merged = selectSegmentsToMerge(this.loadedSegments.sort((a, b) => a.size - b.size));
      if (merged.length === 0) break;
      this.rewriteSegments(merged, (row) => row);
    }
    this.loadedSegments.sort((a, b) => compareRows(b.segment, b.size - 1, a.segment, a.size - 1));
    let offset = 0;
    for (const loaded of this.loadedSegments) {
      loaded.offset = offset;
      offset += loaded.size;
    }
    this.cachedOrder = undefined;
    this.version++;
  }
}
