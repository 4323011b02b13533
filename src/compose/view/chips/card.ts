import { t } from "../../../i18n.ts";
import { createElement } from "../../../ui/element.ts";
import { alignLeft } from "../dom.ts";

/** Delay before opening or closing, so that a passing pointer does neither. */
const HOVER_DELAY_MS = 250;

/** The popover that explains a chip. It opens on hover and on focus. */
export class Card {
  readonly element = createElement("div", {
    class: "card",
    role: "group",
    "aria-label": t("barWhy"),
    tabindex: "-1",
    hidden: "",
  });
  /** The chip that the card is open for. */
  chip: HTMLElement | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor() {
    this.element.addEventListener("pointerenter", () => clearTimeout(this.timer));
    this.element.addEventListener("pointerleave", () => this.scheduleAction(() => this.close()));
  }

  attach(chip: HTMLElement, getContent: () => HTMLElement[]): void {
    const openCard = () => this.open(chip, getContent);
    // A chip rendered under a stationary pointer gets pointerenter too, but no pointermove.
    let isHovered = false;
    chip.addEventListener("pointermove", () => {
      if (!isHovered) this.scheduleAction(openCard);
      isHovered = true;
    });
    chip.addEventListener("pointerleave", () => {
      isHovered = false;
      this.scheduleAction(() => this.close());
    });
    chip.addEventListener("focusin", openCard);
  }

  close(): void {
    clearTimeout(this.timer);
    this.chip?.querySelector(".add")?.removeAttribute("aria-describedby");
    this.chip = undefined;
    this.element.hidden = true;
  }

  private scheduleAction(action: () => void): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(action, HOVER_DELAY_MS);
  }

  private open(chip: HTMLElement, getContent: () => HTMLElement[]): void {
    if (chip === this.chip) return;
    this.close();
    if (!chip.isConnected || chip.dataset.spent) return;
    this.chip = chip;
    chip.querySelector(".add")?.setAttribute("aria-describedby", "why");
    this.element.replaceChildren(...getContent());
    this.element.hidden = false;
    // Anchored to the container: in column layout, a card directly below its chip would cover the next chips.
    const { left } = chip.getBoundingClientRect();
    const { bottom } = chip.parentElement!.getBoundingClientRect();
    this.element.style.top = `${bottom + 4}px`;
    this.element.style.maxHeight = `${innerHeight - bottom - 8}px`;
    alignLeft(this.element, left);
  }
}
