import type { Advice, Suggestion } from "../../../engine/types.ts";
import type { ChipActions } from "../actions.ts";

export interface ChipContext {
  actions: ChipActions;
  /** The keyboard shortcuts of the first three chips, by index. */
  shortcuts: string[];
  groupShortcut: string;
  /** True if the chips complete a typed prefix. The target field is then the prefix's row, which is not yet known. */
  hasLetters: boolean;
  /** Hides all chips of this kind for the current draft. */
  dismissKind(chip: HTMLElement): void;
}

/** One suggestion in the bar. */
export interface Chip {
  /** The recipients that the chip adds. */
  people: Suggestion[];
  /** True if the chip is visible without expanding More. */
  isBest: boolean;
  shortcut?: string | undefined;
  render(): HTMLElement;
  /** Returns the contents of the chip's card. */
  renderCard(): HTMLElement[];
}

export type ChipKind = (advice: Advice, context: ChipContext) => Chip[];
