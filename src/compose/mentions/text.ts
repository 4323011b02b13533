import { isInQuote } from "../editor/snapshot.ts";

const MAX_MENTION_LENGTH = 30;
/** Matches a word-initial `@` followed by name characters. A dot, a digit or a second `@` prevents a match. */
const MENTION = /(?:^|[\s\p{Ps}\p{Pi}"、。])[@＠](\p{L}[\p{L}\p{M}'’-]*)$/u;
const INLINE_TAGS = new Set(["a", "b", "code", "em", "font", "i", "span", "strong", "sub", "sup", "tt", "u"]);

export interface TypedMention {
  node: Text;
  /** Offset of the `@` in `node`. */
  start: number;
  letters: string;
}

export function parseMentionPrefix(before: string, after: string): string | undefined {
  return /^[\p{L}\p{N}@_]/u.test(after) ? undefined : MENTION.exec(before)?.[1];
}

/** Returns the mention that ends at the caret, if any. */
export function findMentionAtCaret(): TypedMention | undefined {
  const { focusNode: node, focusOffset: end, isCollapsed } = getSelection()!;
  if (!isCollapsed || !(node instanceof Text)) return undefined;
  const from = Math.max(0, end - MAX_MENTION_LENGTH);
  const text = node.substringData(from, end - from);
  if (!/[@＠]/.test(text)) return undefined;
  const before = from > 0 ? node.substringData(from - 1, 1) : getPrecedingCharacter(node);
  const letters = parseMentionPrefix(before + text, node.substringData(end, 1));
  if (!letters || letters.length >= text.length || isInQuote(node)) return undefined;
  return { node, start: end - letters.length - 1, letters };
}

/** Crosses inline elements, since a word can span nodes, as in `<b>jo</b>@example.org`. */
function getPrecedingCharacter(node: Node): string {
  const isInline = (other: Node) => other instanceof Text || INLINE_TAGS.has((other as Element).localName);
  const { previousSibling, parentNode } = node;
  if (!previousSibling) return parentNode && isInline(parentNode) ? getPrecedingCharacter(parentNode) : "";
  if (!isInline(previousSibling)) return "";
  return previousSibling.textContent?.at(-1) ?? getPrecedingCharacter(previousSibling);
}

export function getMentionRange({ node, start, letters }: TypedMention): Range {
  const range = document.createRange();
  range.setStart(node, start);
  range.setEnd(node, start + 1 + letters.length);
  return range;
}

/** Uses `execCommand`, so that the replacement is one step in the editor's undo stack. */
export function replaceMention(typed: TypedMention, text: string): void {
  const { startOffset, endOffset } = getMentionRange(typed);
  getSelection()!.setBaseAndExtent(typed.node, startOffset, typed.node, endOffset);
  document.execCommand("insertText", false, text);
}
