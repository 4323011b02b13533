// Reserves space for the bar above the body, and detects regions without content.

/** In pixels. Reserved even while the bar is empty, so that chip changes cause no layout shift. */
export const BAR_HEIGHT = 46;
/** Traversal limit. A body with more nodes before the end of the queried rectangle is assumed to fill it. */
const MAX_VISITED_NODES = 60;

let reserved: { height: number; animation: Animation } | undefined;

/** Pads the document by `height` pixels. Unlike a style attribute, an animation is not saved or sent. */
export function reserveSpace(height: number): void {
  if (height === reserved?.height) return;
  const padding = `calc(var(--addressee-on, 0) * ${height}px)`;
  const frame = { paddingTop: padding, scrollPaddingTop: padding };
  reserved?.animation.cancel();
  reserved = { height, animation: document.documentElement.animate([frame, frame], { fill: "forwards" }) };
}

/** Returns true if the viewport rectangle intersects no text and no image. */
export function isRegionBlank({ left, top, right, bottom }: DOMRectReadOnly): boolean {
  const intersectsRegion = (rect: DOMRect) =>
    rect.left < right && rect.right > left && rect.top < bottom && rect.bottom > top;
  const walker = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT | NodeFilter.SHOW_ELEMENT);
  const range = document.createRange();
  for (let count = 0; walker.nextNode(); count++) {
    const node = walker.currentNode;
    if (count > MAX_VISITED_NODES) return false;
    if (node.nodeName !== "IMG" && !node.nodeValue?.trim()) continue;
    range.selectNode(node);
    if (range.getBoundingClientRect().top >= bottom) break;
    if ([...range.getClientRects()].some(intersectsRegion)) return false;
  }
  return true;
}
