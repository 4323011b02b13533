import { Parser } from "htmlparser2";
import { MAX_BODY_CHARS, MAX_HTML_CHARS, MAX_HTML_DEPTH } from "./limits.ts";

const HIDDEN_TAGS = new Set(["script", "style", "title", "template", "xml"]);
const BLOCK_TAGS = new Set(
  "address article blockquote center dd div dl dt footer h1 h2 h3 h4 h5 h6 header hr li ol p pre section table tr ul".split(
    " ",
  ),
);
const PREFORMATTED_STYLE = /white-space:\s*(?:-moz-)?pre/;
const SIGNATURE_SELECTOR = /moz-signature|gmail_signature|^Signature$/;

const CHUNK_CHARS = 4096;

interface Style {
  depth: number;
  isHidden: boolean;
  isPreformatted: boolean;
  isForward: boolean;
  isSignature: boolean;
}

/** Converts the start of `html` to plain text, with `>` quote markers. */
export function convertHtmlToText(html: string): string {
  const writer = new TextWriter();
  const parser = new Parser(writer);
  // Base64 images are stripped first, so that they do not count towards `MAX_HTML_CHARS`.
  const source = html
    .slice(0, 32 * MAX_HTML_CHARS)
    .replace(/;base64,[\w+/=]+/g, "")
    .slice(0, MAX_HTML_CHARS);
  for (let offset = 0; offset < source.length && !writer.isFull; offset += CHUNK_CHARS)
    parser.write(source.slice(offset, offset + CHUNK_CHARS));
  parser.end();
  return writer.text;
}

/** Distinguishes a quote from a blockquote that the editor uses for indentation. */
function isQuoteElement({ type, cite, class: classes = "", style = "" }: Record<string, string>): boolean {
  return type === "cite" || cite !== undefined || /quote/i.test(classes) || /border-left:(?!\s*none)/.test(style);
}

class TextWriter {
  text = "";
  private line = "";
  private styles: Style[] = [
    { depth: 0, isHidden: false, isPreformatted: false, isForward: false, isSignature: false },
  ];
  private inSignature = false;

  get isFull(): boolean {
    return this.text.length > MAX_BODY_CHARS || this.styles.length > MAX_HTML_DEPTH;
  }

  private get style(): Style {
    return this.styles.at(-1)!;
  }

  onopentag(name: string, attributes: Record<string, string>): void {
    const { class: classes = "", id = "", style = "" } = attributes;
    if (name === "br") this.endLine();
    else if (BLOCK_TAGS.has(name)) this.endBlock();
    else if (name === "td" || name === "th") this.line += " ";
    if (name === "hr") this.addLine("_".repeat(32));

    // Users type at the top of Thunderbird's forward container, so the quote starts at its header table.
    if (this.style.isForward && classes.includes("moz-email-headers-table")) this.style.depth++;
    const parentStyle = this.style;
    this.styles.push({
      depth: parentStyle.depth + Number(name === "blockquote" && isQuoteElement(attributes)),
      isHidden: parentStyle.isHidden || HIDDEN_TAGS.has(name),
      isPreformatted: parentStyle.isPreformatted || name === "pre" || PREFORMATTED_STYLE.test(style),
      isForward: classes.includes("moz-forward-container"),
      isSignature: parentStyle.isSignature || SIGNATURE_SELECTOR.test(classes) || SIGNATURE_SELECTOR.test(id),
    });
  }

  onclosetag(name: string): void {
    if (BLOCK_TAGS.has(name)) this.endBlock();

    if (this.styles.length > 1) this.styles.pop();
  }

  ontext(text: string): void {
    if (this.style.isHidden) return;
    const [first, ...rest] = this.style.isPreformatted ? text.split(/\r?\n/) : [text.replace(/[ \t\r\n]+/g, " ")];
    this.line += first;
    for (const line of rest) {
      this.endLine();
      this.line = line;
    }
  }

  onend(): void {
    this.endBlock();
  }

  private endBlock(): void {
    if (/[^ ]/.test(this.line)) this.endLine();
    else this.line = "";
  }

  private endLine(): void {
    const line = this.line.replaceAll("\u00a0", " ").trim();
    this.line = "";
    if (line) {
      if (this.style.isSignature && !this.inSignature && line !== "--") this.addLine("-- ");
      this.inSignature = this.style.isSignature;
    }
    this.addLine(line === "--" ? "-- " : line);
  }

  private addLine(line: string): void {
    const { depth } = this.style;
    this.text += depth ? `${">".repeat(Math.min(depth, 20))} ${line}\n` : `${line}\n`;
  }
}
