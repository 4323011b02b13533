/** Returns the caret's viewport rectangle, or undefined if the caret is outside the body. */
function getCaretRect(): DOMRect | undefined {
  const { focusNode, focusOffset } = getSelection()!;
  if (!focusNode || !document.body.contains(focusNode)) return undefined;
  const range = document.createRange();
  range.setStart(focusNode, focusOffset);
  // On an empty line the range has no client rect, but the line's <br> has one.
  const next = focusNode.childNodes[focusOffset];
  return range.getClientRects()[0] ?? (next instanceof HTMLBRElement ? next.getBoundingClientRect() : undefined);
}

/** Scrolls by the minimum that keeps the caret below `bottom`, the bar's lower edge. */
export function keepCaretBelow(bottom: number): void {
  const caret = document.hasFocus() ? getCaretRect() : undefined;
  if (caret && caret.top < bottom && caret.bottom > 0) scrollBy(0, Math.floor(caret.top - bottom));
}

/** Tracks the body's selection, which focusing a button would lose. Returns a function that restores it. */
export function trackSelection(): () => void {
  const selection = getSelection()!;
  let savedSelection: [Node, number, Node, number] | undefined;
  const saveSelection = () => {
    const { anchorNode, anchorOffset, focusNode, focusOffset } = selection;
    if (anchorNode && focusNode && document.body.contains(anchorNode) && document.body.contains(focusNode)) {
      savedSelection = [anchorNode, anchorOffset, focusNode, focusOffset];
    }
  };
  saveSelection();
  document.addEventListener("selectionchange", saveSelection);
  return () => {
    const saved = savedSelection;
    document.documentElement.focus({ preventScroll: true });
    if (saved?.[0].isConnected && saved[2].isConnected) selection.setBaseAndExtent(...saved);
    else selection.collapse(document.body, 0);
  };
}
