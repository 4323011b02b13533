// Every query makes Thunderbird traverse the whole folder on its main thread, so queries are minimised. It lists the
// matches in storage order and prefetches pages, which overlaps listing with reading.
import { DAY } from "../../../engine/time.ts";
import { computeFingerprint } from "./fingerprint.ts";

export type Header = messenger.messages.MessageHeader;

/** A time range. `from` is inclusive and `until` is exclusive. */
export interface Period {
  from: number;
  until: number;
}

export const ALL_TIME: Period = { from: 0, until: Infinity };

/** Thunderbird builds a page synchronously, at about 0.5 ms per message, and then pauses for 25 ms. */
export const PAGE_SIZE = 40;
export const CHUNK_SIZE = 480;
const FIRST_PERIOD_MS = 30 * DAY;
const PERIOD_GROWTH_FACTOR = 5;
const MIN_PLAUSIBLE_DATE = Date.UTC(1995, 0);

export function getHeaderFingerprint(header: Header): number {
  return computeFingerprint(header.headerMessageId);
}

export function getHeaderDate(header: Header): number {
  return new Date(header.date).getTime() || 0;
}

export async function* iteratePages(firstPage: messenger.messages.MessageList): AsyncGenerator<Header[]> {
  let page = firstPage;
  try {
    yield page.messages;
    while (page.id) {
      page = await messenger.messages.continueList(page.id);
      yield page.messages;
    }
  } finally {
    if (page.id) await messenger.messages.abortList(page.id).catch(() => {});
  }
}

async function* queryPages(
  folderId: string,
  { from, until }: Period,
  messagesPerPage: number,
): AsyncGenerator<Header[]> {
  const firstPage = await messenger.messages.query({
    folderId,
    ...(from > 0 && { fromDate: new Date(from) }),
    ...(until < Infinity && { toDate: new Date(until - 1) }),
    messagesPerPage,
    autoPaginationTimeout: 0,
  });
  yield* iteratePages(firstPage as messenger.messages.MessageList);
}

/** Yields the headers of `folderId` within `period` in chunks of about CHUNK_SIZE, each sorted newest first. */
export async function* listHeaders(folderId: string, period: Period): AsyncGenerator<Header[]> {
  const pages = queryPages(folderId, period, PAGE_SIZE);
  async function readNextChunk(): Promise<Header[]> {
    const chunk: Header[] = [];
    while (chunk.length < CHUNK_SIZE) {
      const page = await pages.next();
      if (page.done) break;
      chunk.push(...page.value);
    }
    return chunk.sort((a, b) => getHeaderDate(b) - getHeaderDate(a));
  }
  try {
    for (let chunk = await readNextChunk(); chunk.length > 0; ) {
      // Prefetch the next chunk while the caller processes this one. A rejection surfaces when it is awaited.
      const next = readNextChunk();
      next.catch(() => {});
      yield chunk;
      chunk = await next;
    }
  } finally {
    await pages.return(undefined);
  }
}

export async function listFingerprints(folderIds: string[]): Promise<Set<number>> {
  const ids = new Set<number>();
  for (const folderId of folderIds) {
    for await (const page of queryPages(folderId, ALL_TIME, PAGE_SIZE))
      for (const header of page) ids.add(getHeaderFingerprint(header));
  }
  return ids;
}

/** Yields exponentially growing periods, backwards from `newest`, that cover all dates before `until`. */
export function* generatePeriods(newest: number, until: number): Iterable<Period> {
  for (let spanMs = FIRST_PERIOD_MS; until > 0; spanMs *= PERIOD_GROWTH_FACTOR) {
    const from = newest - spanMs > MIN_PLAUSIBLE_DATE ? newest - spanMs : 0;
    if (from >= until) continue;
    yield { from, until };
    until = from;
  }
}

/** Estimates the date of the last message before `before` in an inactive folder, by binary search. */
export async function estimateLastMessageDate(folderId: string, before: number): Promise<number> {
  let [low, high] = [MIN_PLAUSIBLE_DATE, before];
  while (high - low > 3 * FIRST_PERIOD_MS) {
    const from = Math.round((low + high) / 2);
    let found: Header | undefined;
    for await ([found] of queryPages(folderId, { from, until: high }, 1)) break;
    if (found) low = getHeaderDate(found);
    else high = from;
  }
  return low;
}
