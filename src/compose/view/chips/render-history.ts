/** Minimum time for a user to read a chip and press its shortcut. */
export const REACTION_TIME_MS = 200;

/** Records rendered items, so that a shortcut resolves to the item visible `REACTION_TIME_MS` earlier. */
export class RenderHistory<Item> {
  private history: { since: number; items: Item[] }[] = [];

  recordItems(items: Item[], now: number): void {
    this.history = [
      ...this.history.slice(Math.max(0, this.findEntryIndex(now - REACTION_TIME_MS))),
      { since: now, items },
    ];
  }

  getVisibleItem(index: number, now: number): Item | undefined {
    const visibleEntry = this.history[this.findEntryIndex(now - REACTION_TIME_MS)];
    return visibleEntry?.items[index] ?? this.history.at(-1)?.items[index];
  }

  private findEntryIndex(time: number): number {
    return this.history.findLastIndex(({ since }) => since <= time);
  }
}
