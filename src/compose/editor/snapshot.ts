import type { Body } from "../../mail/content.ts";
import { MAX_HTML_DEPTH, MAX_TEXT_CHARS } from "../../mail/limits.ts";

/** A plain-text editor marks a quote with a class-less `pre-wrap` span. */
const QUOTE_SELECTOR = "blockquote[type=cite], .moz-forward-container, span[_moz_quote], body > span[style*=pre-wrap]";
const LINE_BLOCKS = new Set(["div", "p", "pre", "blockquote"]);
const SKIPPED_TAGS = new Set(["img", "style", "script", "svg"]);
const KEPT_ATTRIBUTES = ["class", "id", "type", "style"];
const MAX_ATTRIBUTE_CHARS = 300;
const MAX_CHARS = 2 * MAX_TEXT_CHARS;
const MAX_NODES = 1000;

export function isInQuote(node: Node): boolean {
  return Boolean(node.parentElement?.closest(QUOTE_SELECTOR));
}

/**
 * Serializes the start of the user's text and of the quotes, at a cost independent of the draft's size. Quotes have a
 * separate budget, so that a reply below a large quote is still included.
 */
export function serializeBody(body: HTMLElement, isPlainText: boolean): Body {
  let quotedLength = 0;
  const serializer = new BoundedSerializer(isPlainText, (quote) => {
    const text = quotedLength < MAX_CHARS ? serializeQuote(quote, isPlainText) : "";
    quotedLength += text.length;
    return text;
  });
  const text = serializer.serialize(body);
  return isPlainText ? { text } : { html: text };
}

const quoteCache = new WeakMap<Element, { isPlainText: boolean; text: string }>();

/** Cached until `quote` mutates, because a quote is most of a reply and rarely changes. */
function serializeQuote(quote: Element, isPlainText: boolean): string {
  const cached = quoteCache.get(quote);
  if (cached?.isPlainText === isPlainText) return cached.text;
  const text = new BoundedSerializer(isPlainText).serialize(quote);
  quoteCache.set(quote, { isPlainText, text });
  new MutationObserver((_, observer) => {
    quoteCache.delete(quote);
    observer.disconnect();
  }).observe(quote, { subtree: true, childList: true, characterData: true });
  return text;
}

/** Serializes an element's contents as HTML or plain text, up to `MAX_CHARS` and `MAX_NODES`. */
class BoundedSerializer {
  private readonly isPlainText: boolean;
  private readonly readQuote: ((quote: Element) => string) | undefined;
  private readonly parts: string[] = [];
  private remainingChars = MAX_CHARS;
  private remainingNodes = MAX_NODES;

  constructor(isPlainText: boolean, readQuote?: (quote: Element) => string) {
    this.isPlainText = isPlainText;
    this.readQuote = readQuote;
  }

  serialize(parent: Element): string {
    this.writeChildren(parent, 0);
    return this.parts.join("");
  }

  private writeChildren(parent: Element, depth: number): void {
    if (depth > MAX_HTML_DEPTH) return;
    for (
      let node = parent.firstChild;
      node && this.remainingChars > 0 && this.remainingNodes-- > 0;
      node = node.nextSibling
    ) {
      const type = node.nodeType;
      if (type === Node.TEXT_NODE) this.writeText(node as Text);
      else if (type === Node.ELEMENT_NODE) this.writeElement(node as Element, depth);
    }
  }

  private writeText(node: Text): void {
    const text = node.substringData(0, this.remainingChars);
    this.remainingChars -= text.length;
    this.write(this.isPlainText ? text : escapeHtml(text));
  }

  private writeElement(node: Element, depth: number): void {
    const name = node.localName;
    if (SKIPPED_TAGS.has(name)) return;
    if (name === "br") {
      this.write(this.isPlainText ? "\n" : "<br>");
      return;
    }
    const quote = this.readQuote && node.matches(QUOTE_SELECTOR) ? this.readQuote(node) : undefined;
    const isBlock = quote !== undefined || LINE_BLOCKS.has(name);
    if (!this.isPlainText) this.write(formatStartTag(node));
    else if (isBlock) this.endLine();
    // A signature above the quote has no `-- ` separator, so one is added.
    if (this.isPlainText && node.classList.contains("moz-signature")) this.write("-- \n");
    if (quote === undefined) this.writeChildren(node, depth + 1);
    else this.write(quote);
    if (!this.isPlainText) this.write(`</${name}>`);
    else if (isBlock) this.endLine();
  }

  private endLine(): void {
    if (this.parts.at(-1)?.endsWith("\n") === false) this.write("\n");
  }

  private write(text: string): void {
    if (text) this.parts.push(text);
  }
}

function formatStartTag(node: Element): string {
  let tag = `<${node.localName}`;
  for (const name of node.hasAttributes() ? KEPT_ATTRIBUTES : []) {
    const value = node.getAttribute(name);
    if (value) tag += ` ${name}="${escapeHtml(value.slice(0, MAX_ATTRIBUTE_CHARS))}"`;
  }
  return `${tag}>`;
}

function escapeHtml(text: string): string {
  return text.replace(/[&<"]/g, (character) => `&#${character.charCodeAt(0)};`);
}
