import { t } from "../i18n.ts";

export function getById<ElementType extends HTMLElement = HTMLElement>(id: string): ElementType {
  return document.getElementById(id) as ElementType;
}

/** Skips the write if `text` is unchanged, because screen readers would announce it again. */
export function setText(target: HTMLElement, text: string): void {
  if (target.textContent !== text) target.textContent = text;
}

/**
 * Sets the button's text to `action`, and adds `subject` to its accessible name to distinguish it from similar buttons.
 */
export function labelButton(button: HTMLButtonElement, action: string, subject: string): void {
  setText(button, action);
  button.ariaLabel = `${action}: ${subject}`;
}

/** Localizes the elements that have a locale key in `data-text` or `data-label`. */
export function translatePage(): void {
  document.documentElement.lang = t("optionsLanguage");
  for (const target of document.querySelectorAll<HTMLElement>("[data-text]")) {
    target.textContent = t(target.dataset.text!);
  }
  for (const input of document.querySelectorAll<HTMLInputElement>("[data-label]")) {
    input.placeholder = input.ariaLabel = t(input.dataset.label!);
  }
}

export interface Row<Item> {
  node: HTMLElement;
  update?(item: Item): void;
}

/**
 * Returns a function that renders items into `list`. Rows are reused by key, which preserves focus and expansion state.
 */
export function createListRenderer<Item>(
  list: HTMLElement,
  getKey: (item: Item) => string,
  createRow: (item: Item) => Row<Item>,
): (items: Item[]) => void {
  let rows = new Map<string, Row<Item>>();
  return (items) => {
    const nextRows = new Map(items.map((item) => [getKey(item), rows.get(getKey(item)) ?? createRow(item)]));
    for (const [key, { node }] of rows) if (!nextRows.has(key)) node.remove();
    rows = nextRows;
    for (const item of items) rows.get(getKey(item))!.update?.(item);
    let cursor = list.firstElementChild;
    for (const { node } of rows.values()) {
      if (node === cursor) cursor = node.nextElementSibling;
      else list.insertBefore(node, cursor);
    }
  };
}
