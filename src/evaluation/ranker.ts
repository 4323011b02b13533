import type { Draft, Field, MailRecord } from "../engine/types.ts";
import type { Warning } from "../engine/warnings/types.ts";

export const MAX_RANKING_LENGTH = 10;

/** A recipient ranker under evaluation. The replay queries it for each message before calling `learn`. */
export interface Ranker {
  learn(record: MailRecord): void;
  /** Records a permanent delivery failure for `address`. */
  recordBounce?(address: string, date: number): void;
  /** Returns the top ten addresses that are not in `draft`, best first. */
  rank(draft: Draft, now: number): string[] | Promise<string[]>;
  /** Returns the addresses shown automatically as chips, at most three. */
  getChips?(draft: Draft, now: number): string[];
  /** Returns the warnings for `draft`, most severe first. */
  check?(draft: Draft, now: number): Warning[];
  /** Returns the completions for `@` followed by `prefix`, best first. */
  completeMention?(draft: Draft, prefix: string, now: number): string[];
  /** Returns the autocomplete list for `draft.typed`, each row as the addresses that it enters. */
  getAutocompleteRows?(draft: Draft, now: number): string[][];
  /** Predicts the field for `address`. */
  predictField?(draft: Draft, address: string, now: number): Field;
}

/** Returns the ten highest-scoring addresses not in `addressed`. Ties are broken alphabetically for determinism. */
export function selectTopAddresses(
  scores: Iterable<readonly [string, number]>,
  { addressed }: Pick<Draft, "addressed">,
): string[] {
  return [...scores]
    .filter(([address]) => !addressed.includes(address))
    .sort(([a, scoreA], [b, scoreB]) => scoreB - scoreA || (a < b ? -1 : 1))
    .slice(0, MAX_RANKING_LENGTH)
    .map(([address]) => address);
}
