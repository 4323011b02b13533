import { type Attributes, type Child, createElement } from "../../ui/element.ts";

export function createButton(
  attributes: Attributes,
  action: (event: MouseEvent) => void,
  ...children: Child[]
): HTMLElement {
  const buttonElement = createElement("button", { type: "button", tabindex: "-1", ...attributes }, ...children);
  buttonElement.addEventListener("click", (event) => {
    // Ignores the second click of a double click, which could hit a control rendered after the first.
    if (event.detail < 2) action(event);
  });
  return buttonElement;
}

const ICONS = {
  close: "M4.5 4.5l7 7m0-7l-7 7",
  more: "M4 6l4 4 4-4",
  add: "M8 3.5v9M3.5 8h9",
  check: "M3.5 8.5l3 3 6-7",
  group:
    "M6 7.5a2.25 2.25 0 100-4.5 2.25 2.25 0 000 4.5zM1.5 13a4.5 3.5 0 019 0M10.5 3.2a2.25 2.25 0 010 4.1M12 9.9a4 3.5 0 012.5 3.1",
  hint: "M8 14A6 6 0 108 2a6 6 0 000 12zM8 5v3.5m0 2.3v.01",
  warning: "M8 2l6.5 11.5h-13zM8 6.5v3m0 2v.01",
};

export function createIcon(name: keyof typeof ICONS): SVGElement {
  const svg = document.createElementNS("http://www.w3.org/2000/svg", "svg");
  svg.setAttribute("viewBox", "0 0 16 16");
  svg.setAttribute("aria-hidden", "true");
  svg.setAttribute("class", `icon-${name}`);
  svg.appendChild(document.createElementNS(svg.namespaceURI, "path")).setAttribute("d", ICONS[name]);
  return svg;
}

/** The editor's document is in quirks mode, where a bare `:hover` matches only links. */
export function isHovered(target: HTMLElement): boolean {
  return target.matches(`${target.localName}:hover`);
}

export function hasFocus(target: HTMLElement): boolean {
  return target.matches(":focus-within");
}

/** No-op if `children` is unchanged, because detaching an element resets its focus and hover state. */
export function setChildren(parent: HTMLElement, children: HTMLElement[]): void {
  const isSame =
    parent.children.length === children.length && children.every((child, index) => parent.children[index] === child);
  if (!isSame) parent.replaceChildren(...children);
}

/** In a narrow window the editor keeps the formatting toolbar's width, and is clipped. */
export function getVisibleWidth(): number {
  return Math.min(innerWidth, outerWidth);
}

const MARGIN_PX = 6;

/** Aligns the floating `box` with `left`, clamped to the window. */
export function alignLeft(box: HTMLElement, left: number): void {
  box.style.left = "0";
  const maxLeft =
    Math.min(document.documentElement.getBoundingClientRect().width, outerWidth) - box.offsetWidth - MARGIN_PX;
  box.style.left = `${Math.max(MARGIN_PX, Math.min(left, maxLeft))}px`;
}
