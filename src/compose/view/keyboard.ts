import { sortBy } from "es-toolkit";
import { trackSelection } from "../editor/caret.ts";
import type { Card } from "./chips/card.ts";
import { hasFocus } from "./dom.ts";

/**
 * Keyboard navigation: a shortcut focuses the bar, arrow keys move within it, and activating a control refocuses the
 * editor. No element may be a tab stop, not even a scroll container, or Tab and Enter in Subject would focus it instead
 * of the editor.
 */
export class KeyboardNavigation {
  private readonly bar: HTMLElement;
  private readonly card: Card;
  private readonly restoreSelection = trackSelection();

  constructor(bar: HTMLElement, card: Card) {
    this.bar = bar;
    this.card = card;
    for (const area of [bar, card.element]) {
      area.addEventListener("keydown", (event) => this.onKeyDown(event));
      // Capture phase, because the control's handler may remove the focused control.
      area.addEventListener("click", (event) => this.onClickCapture(event), true);
      area.addEventListener("focusout", ({ relatedTarget }) => {
        if (!(relatedTarget instanceof Node && card.element.contains(relatedTarget)))
          this.closeCardUnless(relatedTarget);
      });
    }
  }

  focus(area = this.bar): void {
    window.focus();
    getFocusableControls(area)[0]?.focus({ preventScroll: true });
  }

  /** Returns the focus to the editor. Call before removing controls. */
  focusEditor(): void {
    if (!hasFocus(this.bar) && !hasFocus(this.card.element)) return;
    this.restoreSelection();
    this.card.close();
  }

  private closeCardUnless(target: EventTarget | null): void {
    if (!(target instanceof Node && this.card.chip?.contains(target))) this.card.close();
  }

  private onClickCapture(event: MouseEvent): void {
    const control = (event.target as Element).closest("button");
    if (control?.ariaDisabled) event.stopPropagation();
    else if (control && !control.matches(".more")) this.focusEditor();
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (event.ctrlKey || event.altKey || event.metaKey) return;
    const control = event.target as HTMLElement;
    const inCard = this.card.element.contains(control);
    const siblings = getFocusableControls(inCard ? this.card.element : this.bar);
    const getSibling = (offset: number) => siblings.at((siblings.indexOf(control) + offset) % siblings.length);
    const chip = this.card.chip;
    const verticalTarget = inCard
      ? chip?.querySelector<HTMLElement>(".add")
      : chip && getFocusableControls(this.card.element)[0];
    const targets: Record<string, HTMLElement | null | undefined> = {
      ArrowRight: getSibling(1),
      ArrowLeft: getSibling(-1),
      Tab: getSibling(event.shiftKey ? -1 : 1),
      Home: siblings[0],
      End: siblings.at(-1),
      ArrowUp: verticalTarget,
      ArrowDown: verticalTarget,
    };
    if (Object.hasOwn(targets, event.key)) targets[event.key]?.focus({ preventScroll: true });
    else if (event.key === "Enter" || event.key === " ") control.click();
    else if (event.key === "Delete" || event.key === "Backspace") chip?.querySelector<HTMLElement>(".dismiss")?.click();
    else if (event.key === "Escape") this.focusEditor();
    else {
      // A printable key is passed to the editor.
      if (event.key.length === 1) this.focusEditor();
      return;
    }
    event.preventDefault();
    event.stopPropagation();
  }
}

function getFocusableControls(area: HTMLElement): HTMLElement[] {
  const buttons = area.querySelectorAll<HTMLElement>("button:not(.dismiss, [aria-disabled])");
  const visibleButtons = [...buttons].filter((control) => control.checkVisibility());
  return sortBy(visibleButtons, [(control) => control.matches(".last")]);
}
