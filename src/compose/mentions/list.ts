import type { Suggestion } from "../../engine/types.ts";
import { t } from "../../i18n.ts";
import { createElement } from "../../ui/element.ts";
import { renderPerson } from "../view/chips/parts.ts";
import { alignLeft } from "../view/dom.ts";

const GAP_PX = 4;

export class MentionList {
  private readonly options = createElement("div", {
    role: "listbox",
    "aria-label": t("barMentionLabel"),
    tabindex: "-1",
  });
  readonly element = createElement(
    "div",
    { class: "mentions", hidden: "" },
    this.options,
    createElement("p", { class: "hint" }, t("barMentionHint")),
  );
  private readonly onSelect: (person: Suggestion) => void;

  constructor(onSelect: (person: Suggestion) => void) {
    this.onSelect = onSelect;
  }

  /** Positions the list below `anchor`, or above it if it does not fit and there is more space there. */
  show(people: Suggestion[], selected: number | undefined, anchor: DOMRect): void {
    this.options.replaceChildren(...people.map((person, index) => this.createOption(person, index === selected)));
    this.element.hidden = false;
    const { style } = this.element;
    style.maxHeight = "";
    const [above, below] = [anchor.top - 2 * GAP_PX, innerHeight - anchor.bottom - 2 * GAP_PX];
    const goesBelow = below >= Math.min(above, this.element.offsetHeight);
    style.top = goesBelow ? `${anchor.bottom + GAP_PX}px` : "";
    style.bottom = goesBelow ? "" : `${innerHeight - anchor.top + GAP_PX}px`;
    style.maxHeight = `${goesBelow ? below : above}px`;
    alignLeft(this.element, anchor.left);
    if (selected !== undefined) this.options.scrollTop = (this.options.children[selected] as HTMLElement).offsetTop;
  }

  hide(): void {
    this.element.hidden = true;
  }

  private createOption(person: Suggestion, isSelected: boolean): HTMLElement {
    const option = createElement(
      "div",
      { role: "option", "aria-selected": String(isSelected) },
      ...renderPerson(person),
    );
    option.addEventListener("click", () => this.onSelect(person));
    return option;
  }
}
