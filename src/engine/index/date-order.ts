// Sorts the rows of all segments by date. A global row number is the segment's offset plus the row. A rank is an index
// into the sorted order.
import { compareRows, isSent, type Segment } from "./segment.ts";

type IsBefore = (a: number, b: number) => boolean;

function mergeTwoRuns(a: Uint32Array, b: Uint32Array, isBefore: IsBefore): Uint32Array {
  const merged = new Uint32Array(a.length + b.length);
  let indexA = 0;
  let indexB = 0;
  while (indexA < a.length && indexB < b.length)
    merged[indexA + indexB] = isBefore(a[indexA]!, b[indexB]!) ? a[indexA++]! : b[indexB++]!;
  merged.set(indexA < a.length ? a.subarray(indexA) : b.subarray(indexB), indexA + indexB);
  return merged;
}

/** Merges sorted `runs`. Runs with disjoint date ranges, such as one folder's segments, are only concatenated. */
function mergeRuns(runs: Uint32Array[], isBefore: IsBefore): Uint32Array {
  const chains: Uint32Array[][] = [];
  for (const run of runs.toSorted((a, b) => (isBefore(a[0]!, b[0]!) ? -1 : 1))) {
    const chain = chains.find((candidate) => isBefore(candidate.at(-1)!.at(-1)!, run[0]!));
    if (chain) chain.push(run);
    else chains.push([run]);
  }
  const joined = chains.map(concatRuns);
  while (joined.length > 1) {
    joined.sort((a, b) => b.length - a.length);
    joined.push(mergeTwoRuns(joined.pop()!, joined.pop()!, isBefore));
  }
  return joined[0] ?? new Uint32Array();
}

function concatRuns(runs: Uint32Array[]): Uint32Array {
  const result = new Uint32Array(runs.reduce((sum, { length }) => sum + length, 0));
  let offset = 0;
  for (const run of runs) {
    result.set(run, offset);
    offset += run.length;
  }
  return result;
}

export class DateOrder {
  /** Maps a rank to its global row number. */
  readonly rows: Uint32Array;
  /** Per global row: its segment index, its rank, and the count of older rows of the same direction. */
  readonly segmentIndexes: Uint16Array;
  readonly ranks: Uint32Array;
  readonly positions: Uint32Array;
  /** Ranks of all sent and all received messages, ascending. */
  readonly sent: Uint32Array;
  readonly received: Uint32Array;

  constructor(private readonly segments: readonly { segment: Segment; offset: number }[]) {
    const size = segments.reduce((sum, { segment }) => sum + segment.dates.length, 0);
    const [dates, traits] = [new Float64Array(size), new Uint16Array(size)];
    this.segmentIndexes = new Uint16Array(size);
    const globalRows = new Uint32Array(size);
    for (let row = 0; row < size; row++) globalRows[row] = row;
    // Each segment is already a sorted run.
    const runs: Uint32Array[] = segments.map(({ segment, offset }, segmentIndex) => {
      dates.set(segment.dates, offset);
      traits.set(segment.traits, offset);
      this.segmentIndexes.fill(segmentIndex, offset, offset + segment.dates.length);
      return globalRows.subarray(offset, offset + segment.dates.length);
    });
    const isBefore: IsBefore = (a, b) =>
      dates[a]! < dates[b]! || (dates[a] === dates[b] && this.compareGlobalRows(a, b) < 0);
    this.rows = mergeRuns(runs, isBefore);

    const [ranks, positions] = [new Uint32Array(size), new Uint32Array(size)];
    const [sent, received] = [new Uint32Array(size), new Uint32Array(size)];
    let sentCount = 0;
    for (let rank = 0; rank < size; rank++) {
      const row = this.rows[rank]!;
      const isSentRow = isSent(traits[row]!);
      const position = isSentRow ? sentCount++ : rank - sentCount;
      (isSentRow ? sent : received)[position] = rank;
      positions[row] = position;
      ranks[row] = rank;
    }
    this.ranks = ranks;
    this.positions = positions;
    this.sent = sent.subarray(0, sentCount);
    this.received = received.subarray(0, size - sentCount);
  }

  private compareGlobalRows(a: number, b: number): number {
    const [first, second] = [this.segments[this.segmentIndexes[a]!]!, this.segments[this.segmentIndexes[b]!]!];
    return compareRows(first.segment, a - first.offset, second.segment, b - second.offset);
  }
}
