export interface Line {
  /** Trimmed text without `>` markers. */
  text: string;
  /** Number of `>` markers. */
  depth: number;
}

/** A line range that introduces a quoted message: an attribution, a divider or a header block. */
export interface Intro {
  start: number;
  /** Exclusive end index. */
  end: number;
  /** Unparsed From, To and Cc values. */
  from?: string;
  to?: string;
  cc?: string;
  /** True if the quoted message is marked as forwarded. */
  forward: boolean;
}

const UNCLOSED_ADDRESS = /<[^\s<>@]{1,64}@[^\s<>]{1,100}$/;

export function toLines(body: string): Line[] {
  const lines: Line[] = [];
  let previousLine: Line = { text: "", depth: 0 };
  for (const raw of body.split("\n")) {
    const line = toLine(raw.trim());
    // Gmail wraps an attribution before the closing ">" of the address, which then parses as a quote marker.
    if (
      line.depth === previousLine.depth + 1 &&
      line.text.length < 20 &&
      UNCLOSED_ADDRESS.test(previousLine.text.slice(-170))
    ) {
      previousLine.text += `> ${line.text}`.trimEnd();
    } else {
      lines.push(line);
      previousLine = line;
    }
  }
  return lines;
}

export function toLine(text: string): Line {
  if (!text.startsWith(">")) return { text, depth: 0 };
  let depth = 0;
  let offset = 0;
  for (; text[offset] === ">" || text[offset] === " "; offset++) if (text[offset] === ">") depth++;
  return { text: text.slice(offset).trimStart(), depth };
}

/** Returns the first non-blank line from `index` in direction `step`, or -1 after more than `maxBlankLines`. */
export function findNonBlankLine(lines: Line[], index: number, step: 1 | -1, maxBlankLines: number): number {
  for (
    let blankCount = 0, lineIndex = index;
    blankCount <= maxBlankLines && lineIndex >= 0 && lineIndex < lines.length;
    blankCount++, lineIndex += step
  ) {
    if (lines[lineIndex]!.text) return lineIndex;
  }
  return -1;
}

/** Whether the first non-blank line from `index` has a quote depth greater than `depth`. */
export function isFollowedByDeeperQuote(lines: Line[], index: number, depth: number): boolean {
  const nextIndex = findNonBlankLine(lines, index, 1, 4);
  return nextIndex >= 0 && lines[nextIndex]!.depth > depth;
}
