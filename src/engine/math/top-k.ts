/** Retains the `limit` items with the highest positive scores. On equal scores, the greater by `compareTies` wins. */
export class TopK<T> {
  readonly items: T[] = [];
  private readonly scores: number[] = [];
  /** Items with a lower score are rejected. */
  minScore: number;

  constructor(
    private readonly limit: number,
    private readonly compareTies: (a: T, b: T) => number,
  ) {
    this.minScore = limit > 0 ? Number.MIN_VALUE : Infinity;
  }

  offer(item: T, score: number): void {
    if (!(score >= this.minScore)) return;
    const { items, scores } = this;
    let index = items.length;
    for (; index > 0 && (scores[index - 1]! - score || this.compareTies(items[index - 1]!, item)) < 0; index--) {
      if (index === this.limit) continue;
      items[index] = items[index - 1]!;
      scores[index] = scores[index - 1]!;
    }
    if (index === this.limit) return;
    items[index] = item;
    scores[index] = score;
    if (items.length === this.limit) this.minScore = scores[this.limit - 1]!;
  }
}

/** Returns the `limit` items with the highest positive scores, in descending order. */
export function selectTopK<T>(
  items: Iterable<T>,
  limit: number,
  getScore: (item: T) => number,
  compareTies: (a: T, b: T) => number,
): T[] {
  const selection = new TopK(limit, compareTies);
  for (const item of items) selection.offer(item, getScore(item));
  return selection.items;
}
