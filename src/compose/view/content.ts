import type { Advice } from "../../engine/types.ts";
import type { Warning } from "../../engine/warnings/types.ts";

/** The bar's display state. */
export type BarContent =
  /** The user has hidden the bar. */
  | { kind: "hidden" }
  /** `letters` is the prefix in the address row. If non-empty, Thunderbird's autocomplete popup is probably open. */
  | { kind: "suggestions"; advice: Advice; letters: string }
  | { kind: "hints"; warnings: Warning[] }
  | { kind: "stop"; warnings: Warning[] };

export interface BarState {
  /** Undefined while the bar is hidden. */
  advice: Advice | undefined;
  letters: string;
  warnings: Warning[];
  isStopped: boolean;
}

/** Returns true for a missing-recipient warning whose address already has a chip, which is less intrusive. */
function isCoveredByChip({ about, remedies: [remedy] }: Warning, { chips }: Advice): boolean {
  return remedy?.kind === "add" && remedy.person.address === about && chips.some(({ address }) => address === about);
}

/** A stop is shown even if the bar is hidden. Hints replace the chips, except while `letters` is non-empty. */
export function selectBarContent({ advice, letters, warnings, isStopped }: BarState): BarContent {
  if (isStopped) return { kind: "stop", warnings };
  if (!advice) return { kind: "hidden" };
  const hints = warnings.filter((warning) => !isCoveredByChip(warning, advice));
  if (hints.length > 0 && !letters) return { kind: "hints", warnings: hints };
  return { kind: "suggestions", advice, letters };
}
