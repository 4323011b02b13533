// During typing in an address row, Thunderbird's autocomplete popup covers the top left of the editor, or the top
// right in a right-to-left interface. No API gives its size, so these are the pixel dimensions of a full popup with long
// addresses.
import { BAR_HEIGHT, isRegionBlank } from "../../editor/reserved-space.ts";

const POPUP_END_PX = 540;
/** A plain-text window has no formatting toolbar, so the popup covers more of the editor. */
const POPUP_BOTTOM_PX = { html: 94, plain: 130 };
const COLUMN = { width: 290, height: 4 * 40 };
const MIN_COLUMN_WIDTH_PX = 190;

/** `row` is the default. `end` uses the same reserved space; `column` and `below` use blank regions of the body. */
export type Placement = { kind: "row" | "end" } | { kind: "column"; width: number } | { kind: "below"; top: number };

export interface WindowLayout {
  isPlainText: boolean;
  /** True if the autocomplete popup spans the address row instead of fitting its contents. */
  isListWide: boolean;
  isRightToLeft: boolean;
}

/** Returns a placement that overlaps neither the autocomplete popup nor the body text. */
export function findPlacement(width: number, { isPlainText, isListWide, isRightToLeft }: WindowLayout): Placement {
  const columnWidth = isListWide ? 0 : Math.min(COLUMN.width, width - POPUP_END_PX);
  const column = new DOMRect(
    isRightToLeft ? 0 : width - columnWidth,
    BAR_HEIGHT,
    columnWidth,
    COLUMN.height - BAR_HEIGHT,
  );
  if (columnWidth >= MIN_COLUMN_WIDTH_PX && isRegionBlank(column)) return { kind: "column", width: columnWidth };
  const popupBottom = isPlainText ? POPUP_BOTTOM_PX.plain : POPUP_BOTTOM_PX.html;
  // If no column fits beside the popup, the search extends to the bottom of the viewport.
  const maxTop = columnWidth >= MIN_COLUMN_WIDTH_PX ? popupBottom : innerHeight - BAR_HEIGHT;
  for (let top = popupBottom; top <= maxTop; top += BAR_HEIGHT) {
    if (isRegionBlank(new DOMRect(0, top, width, BAR_HEIGHT))) return { kind: "below", top };
  }
  // A wide popup leaves only the start of the row visible.
  return { kind: isListWide ? "row" : "end" };
}
