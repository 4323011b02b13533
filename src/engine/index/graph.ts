// The communication graph of messages and correspondents. Both are lazily created views of the segments' columns.
import QuickLRU from "quick-lru";
import type { Contact, Kind } from "../../mail/types.ts";
import { type ParsedName, parseName } from "../text/name-parser.ts";
import type { DateOrder } from "./date-order.ts";
import { History } from "./history.ts";
import { findBestName, findLastRow, findOtherNames, getLastDate, type Occurrence } from "./occurrences.ts";
import {
  decodeKind,
  decodePartyName,
  decodeRole,
  getRowKey,
  isSent,
  NO_LINK,
  RELATION_COUNT,
  Relation,
  ROLE_BITS,
  ROW_BITS,
  ROW_MASK,
  Role,
  type Segment,
  SIZES_PER_ROW,
} from "./segment.ts";
import type { Totals } from "./totals.ts";

const MAX_CACHED_BITSETS = 64;

/** The current index state that `Message` and `Correspondent` read. */
export interface IndexView {
  readonly version: number;
  readonly order: DateOrder;
  readonly totals: Totals;
  getMessageByRank(rank: number): Message;
}

/** A segment attached to an index. */
export class LoadedSegment {
  /** Global row number of the segment's first row. */
  offset = 0;
  /** The ids of `correspondents`. */
  readonly ids: Int32Array;
  /** Cache of row bitsets by term. See `containsTerm`. */
  readonly rowsByTerm = new QuickLRU<number, Uint8Array>({ maxSize: MAX_CACHED_BITSETS });
  private readonly messages: (Message | undefined)[];
  private otherNames: Map<number, number[]> | undefined;

  constructor(
    readonly segment: Segment,
    readonly index: IndexView,
    /** Parallel to `segment.addresses`. */
    readonly correspondents: Correspondent[],
  ) {
    this.ids = new Int32Array(correspondents.map(({ id }) => id));
    this.messages = new Array(segment.dates.length);
  }

  get size(): number {
    return this.messages.length;
  }

  getMessage(row: number): Message {
    this.messages[row] ??= new Message(this, row);
    return this.messages[row];
  }

  /** Appends to `result` the best name of an address, unless it equals `knownName`, and those of `findOtherNames`. */
  collectNames(addressIndex: number, knownName: string, result: string[]): void {
    const { names, bestNames, nameLinks } = this.segment;
    if (nameLinks[addressIndex] === NO_LINK) return;
    const bestName = names[bestNames[addressIndex]!]!;
    if (bestName !== knownName) result.push(decodePartyName(bestName).name);
    this.otherNames ??= findOtherNames(this.segment);
    const nameIndexes = this.otherNames.get(addressIndex);
    if (nameIndexes) for (const nameIndex of nameIndexes) result.push(decodePartyName(names[nameIndex]!).name);
  }

  /** Returns the parties of `row` with a role from `firstRole` to `lastRole`, inclusive. */
  getParties(row: number, firstRole: number, lastRole = firstRole): Correspondent[] {
    const { parties, partyStarts } = this.segment;
    const matches: Correspondent[] = [];
    for (let offset = partyStarts[row]!; offset < partyStarts[row + 1]!; offset++) {
      const role = decodeRole(parties[offset]!);
      if (role >= firstRole && role <= lastRole) matches.push(this.correspondents[parties[offset]! >> ROLE_BITS]!);
    }
    return matches;
  }
}

/** A view of one row, valid until the index changes. */
export class Message {
  readonly date: number;
  readonly sent: boolean;
  readonly kind: Kind;
  readonly author: Correspondent;
  /** To, then Cc. Bcc is excluded, so that a Bcc recipient is never learned as a visible one. */
  readonly recipients: Correspondent[];
  /** Count of To entries at the start of `recipients`. */
  readonly toCount: number;

  constructor(
    readonly loaded: LoadedSegment,
    readonly row: number,
  ) {
    const { dates, traits, parties, partyStarts } = loaded.segment;
    const start = partyStarts[row]!;
    this.date = dates[row]!;
    this.sent = isSent(traits[row]!);
    this.kind = decodeKind(traits[row]!);
    this.author = loaded.correspondents[parties[start]! >> ROLE_BITS]!;
    this.recipients = loaded.getParties(row, Role.to, Role.cc);
    let toCount = 0;
    while (toCount < this.recipients.length && decodeRole(parties[start + 1 + toCount]!) === Role.to) toCount++;
    this.toCount = toCount;
  }

  get key(): string {
    return getRowKey(this.loaded.segment, this.row);
  }

  /** Count of older messages of the same direction. */
  get position(): number {
    return this.loaded.index.order.positions[this.loaded.offset + this.row]!;
  }

  /** Available for sent messages only. */
  get bcc(): Correspondent[] {
    return this.loaded.getParties(this.row, Role.bcc);
  }

  get replyTo(): Correspondent | undefined {
    return this.loaded.getParties(this.row, Role.replyTo)[0];
  }

  get deliveredTo(): Correspondent[] {
    return this.loaded.getParties(this.row, Role.deliveredTo);
  }

  /** The mailing list that delivered the message. Its address has no "@" if only the list id is available. */
  get list(): Correspondent | undefined {
    return this.loaded.getParties(this.row, Role.list)[0];
  }

  get mentioned(): Correspondent[] {
    return this.loaded.getParties(this.row, Role.mentioned);
  }
}

/** Returns the entry `sizeIndex`, such as `WORD_COUNT`, of the message's row in `Segment.sizes`. */
export function getRowSize({ loaded, row }: Message, sizeIndex: number): number {
  return loaded.segment.sizes[row * SIZES_PER_ROW + sizeIndex]!;
}

export function hasTrait({ loaded, row }: Message, trait: number): boolean {
  return (loaded.segment.traits[row]! & trait) !== 0;
}

/** Returns `correspondent` with the display name and the spelling that it has in the message. */
export function getContactInMessage({ loaded, row }: Message, correspondent: Correspondent): Contact {
  const { parties, partyNames, partyStarts, names } = loaded.segment;
  const { address } = correspondent;
  for (let offset = partyStarts[row]!; offset < partyStarts[row + 1]!; offset++) {
    if (loaded.correspondents[parties[offset]! >> ROLE_BITS] === correspondent)
      return { address, ...decodePartyName(names[partyNames[offset]!]!) };
  }
  return { address, name: "" };
}

/** Returns the display name of `correspondent` in the message, or "". */
export function getNameInMessage(message: Message, correspondent: Correspondent): string {
  return getContactInMessage(message, correspondent).name;
}

/** The messages that have `relation` to `correspondent`. */
class RelatedMessages extends History<Message> {
  private cached: { version: number; ranks: Uint32Array } | undefined;

  constructor(
    private readonly correspondent: Correspondent,
    private readonly relation: number,
  ) {
    super();
  }

  get size(): number {
    return this.correspondent.countMessages(this.relation);
  }

  protected get version(): number {
    return this.correspondent.revision;
  }

  get(position: number): Message | undefined {
    if (position < 0 || position >= this.size) return undefined;
    const { index } = this.correspondent.occurrences[0]!.loaded;
    if (this.cached?.version !== index.version)
      this.cached = { version: index.version, ranks: this.computeRanks(index.order) };
    return index.getMessageByRank(this.cached.ranks[position]!);
  }

  private computeRanks(order: DateOrder): Uint32Array {
    const ranks = new Uint32Array(this.size);
    const { relation } = this;
    let count = 0;
    for (const { loaded, addressIndex } of this.correspondent.occurrences) {
      const { links, linkStarts } = loaded.segment;
      for (let offset = linkStarts[addressIndex]!, end = linkStarts[addressIndex + 1]!; offset < end; offset++) {
        if (links[offset]! >> ROW_BITS === relation)
          ranks[count++] = order.ranks[loaded.offset + (links[offset]! & ROW_MASK)]!;
      }
    }
    return ranks.sort();
  }
}

const NO_OCCURRENCES: readonly Occurrence<LoadedSegment>[] = [];

/** An address and its message histories. */
export class Correspondent {
  /** Maintained by the index through `attach` and `detach`. */
  occurrences: readonly Occurrence<LoadedSegment>[] = NO_OCCURRENCES;
  private histories: (History<Message> | undefined)[] | undefined;
  /** Incremented whenever the correspondent's messages may have changed. */
  revision = 0;
  private totals: Totals | undefined;
  private cachedLastDate: number | undefined;
  private cachedName: string | undefined;
  private cachedNaming: ParsedName | undefined;

  constructor(
    readonly address: string,
    /** Sequential id within one index, from 0; -1 if the address is not indexed. */
    readonly id: number,
    /** The display name and the spelling of an address that is not indexed. */
    readonly fallback?: Omit<Contact, "address">,
  ) {}

  /** Sent messages with this address in To or Cc. */
  get sent(): History<Message> {
    return this.getHistory(Relation.sent);
  }

  /** Received messages with this address in From. */
  get received(): History<Message> {
    return this.getHistory(Relation.received);
  }

  /** Received messages from another author with this address in To or Cc. */
  get copied(): History<Message> {
    return this.getHistory(Relation.copied);
  }

  /** Sent messages with this address in From. */
  get authored(): History<Message> {
    return this.getHistory(Relation.authored);
  }

  /** Sent messages with this address in Bcc. */
  get blindCopied(): History<Message> {
    return this.getHistory(Relation.bcc);
  }

  /** Count of messages delivered to this address. */
  get deliveries(): number {
    return this.countMessages(Relation.deliveredTo);
  }

  /** Count of messages delivered by the mailing list at this address. */
  get listPosts(): number {
    return this.countMessages(Relation.list);
  }

  /** Total word count of the messages between the correspondent and the user. */
  get pairWords(): number {
    return this.totals?.pairWords[this.id] ?? 0;
  }

  /** Date of the latest sent or received message. */
  get lastDate(): number {
    this.cachedLastDate ??= getLastDate(this.occurrences);
    return this.cachedLastDate;
  }

  /** True if `sent`, `received` or `copied` is non-empty. Bcc and the user's own From do not count. */
  get isKnown(): boolean {
    return (
      this.countMessages(Relation.sent) + this.countMessages(Relation.received) + this.countMessages(Relation.copied) >
      0
    );
  }

  /** The latest display name from `sent`, else from `received`, else from any other message. */
  get name(): string {
    this.cachedName ??= findBestName(this.occurrences) || (this.fallback?.name ?? "");
    return this.cachedName;
  }

  /** Returns `name`, and a superset of the other display names in `sent` and `received`. It creates no message. */
  listNames(): string[] {
    const { name, occurrences } = this;
    const names = [name];
    for (let index = 0; index < occurrences.length; index++)
      occurrences[index]!.loaded.collectNames(occurrences[index]!.addressIndex, name, names);
    return names;
  }

  /** The parsed form of `name`. */
  get naming(): ParsedName {
    const { address, name } = this;
    if (this.cachedNaming?.name !== name) this.cachedNaming = parseName({ address, name });
    return this.cachedNaming;
  }

  /** Returns the count of messages with `relation`, without creating a history. */
  countMessages(relation: number): number {
    return this.totals ? this.totals.counts[this.id * RELATION_COUNT + relation]! : 0;
  }

  /** Returns `sent.last.position`, or -1. Allocates nothing, so it can be called for thousands of namesakes. */
  getLastSentPosition({ positions }: DateOrder): number {
    let lastPosition = -1;
    for (let index = 0; index < this.occurrences.length; index++) {
      const occurrence = this.occurrences[index]!;
      const row = findLastRow(occurrence, Relation.sent);
      if (row >= 0) lastPosition = Math.max(lastPosition, positions[occurrence.loaded.offset + row]!);
    }
    return lastPosition;
  }

  getHistory(relation: number): History<Message> {
    this.histories ??= new Array(RELATION_COUNT);
    this.histories[relation] ??= new RelatedMessages(this, relation);
    return this.histories[relation];
  }

  attach(loaded: LoadedSegment, indexInSegment: number): void {
    this.occurrences = this.occurrences.concat([{ loaded, addressIndex: indexInSegment }]);
    this.totals = loaded.index.totals;
    this.invalidateCaches();
  }

  detach(loaded: LoadedSegment): void {
    this.occurrences = this.occurrences.filter((occurrence) => occurrence.loaded !== loaded);
    this.invalidateCaches();
  }

  private invalidateCaches(): void {
    this.revision++;
    // Cached messages would retain a replaced segment in memory.
    this.histories = undefined;
    this.cachedLastDate = this.cachedName = undefined;
  }
}

/** Tie-break comparator: the alphabetically first address compares as greater. */
export function compareByAddress(a: Correspondent, b: Correspondent): number {
  return a.address === b.address ? 0 : a.address < b.address ? 1 : -1;
}
