import { compareRows, type Segment } from "./segment.ts";

/** The message fields that `compareByDate` reads. */
interface StoredMessage {
  date: number;
  loaded: { segment: Segment };
  row: number;
}

/** Sorts oldest first, with ties broken by key. */
export function compareByDate(a: StoredMessage, b: StoredMessage): number {
  return a.date - b.date || compareRows(a.loaded.segment, a.row, b.loaded.segment, b.row);
}

/** A date-ordered message list. Message objects are created lazily. */
export abstract class History<Message> {
  /** Cache of the latest messages, as many as were requested since `version` changed. */
  private tail: Message[] = [];
  private tailVersion = -1;

  abstract get size(): number;

  /** Changes whenever the list's messages change. */
  protected abstract get version(): number;

  /** Returns the message at `position` (0 is the oldest), or undefined if out of range. */
  abstract get(position: number): Message | undefined;

  get first(): Message | undefined {
    return this.get(0);
  }

  get last(): Message | undefined {
    const tail = this.loadTail(1);
    return tail.length > 0 ? tail[tail.length - 1] : undefined;
  }

  /** All messages, oldest first. Creates an object per message, so queries should use the other members. */
  get all(): readonly Message[] {
    return this.loadTail(Infinity);
  }

  /** Returns the latest `count` messages, oldest first. */
  getLatest(count: number): Message[] {
    const tail = this.loadTail(count);
    return tail.slice(Math.max(0, tail.length - count));
  }

  private loadTail(minCount: number): Message[] {
    const { size, version } = this;
    const count = Math.min(minCount, size);
    if (this.tailVersion === version && this.tail.length >= count) return this.tail;
    this.tail = [];
    this.tailVersion = version;
    for (let position = size - count; position < size; position++) this.tail.push(this.get(position)!);
    return this.tail;
  }
}
