import { getEntries } from "../../lexicon/lexicon.ts";
import { toFragmentPattern, toLiteralPattern } from "../../lexicon/patterns.ts";
import { type Fields, toIntro } from "./headers.ts";
import { parseLabelledLine, splitAtLabels } from "./labels.ts";
import type { Intro, Line } from "./lines.ts";

const FORWARD_MARKER = new RegExp(toFragmentPattern(getEntries("quotes", "forwardMarkers")), "i");
const ORIGINAL_MARKER = new RegExp(toFragmentPattern(getEntries("quotes", "originalMarkers")), "i");
const DASHED_TITLE = /^[-_]{2,80} ?([^-_].{0,160}?) ?[-_]{2,80}(?![-_])/;
const NOTES_FORWARD = new RegExp(`^-{3,80} ?${toLiteralPattern(getEntries("quotes", "lotusNotesForwardMarkers"))} `);
/** "Jo Doe --- Subject ---", above a header table. */
const AUTHOR_AND_TITLE = /^[^-].{0,60} --- .{1,160} ---$/;
const HORIZONTAL_RULE = /^[-_=]{4,200}$/;

/** Parses a divider such as "----- Original Message -----", which is valid regardless of the following lines. */
export function parseDivider(lines: Line[], start: number): Intro | undefined {
  const text = lines[start]!.text;
  if (NOTES_FORWARD.test(text)) {
    const endOffset = lines.slice(start, start + 3).findIndex((line) => line.text.endsWith("--"));
    return { start, end: start + Math.max(endOffset, 0) + 1, forward: true };
  }
  const match = DASHED_TITLE.exec(text);
  if (!match) return undefined;
  const forward = FORWARD_MARKER.test(match[1]!);
  if (!forward && !ORIGINAL_MARKER.test(match[1]!)) return undefined;
  return { ...toIntro(parseInlineHeaders(text.slice(match[0].length)), start, start + 1), forward };
}

function parseInlineHeaders(text: string): Fields {
  const fields: Fields = {};
  for (const part of text ? splitAtLabels(text.slice(0, 4000)) : []) {
    const label = parseLabelledLine(part);
    if (label) fields[label.field] ??= label.value;
  }
  return fields;
}

/** Parses a line that is a divider only if headers follow: a horizontal rule, or "Begin forwarded message:". */
export function parseHeaderSeparator(text: string): { forward: boolean } | undefined {
  if (HORIZONTAL_RULE.test(text) || DASHED_TITLE.test(text) || AUTHOR_AND_TITLE.test(text)) return { forward: false };
  const isTitle = text.length < 45 && /^(?:\S+ ){0,4}\S+\s?[:：]$/.test(text);
  return isTitle && FORWARD_MARKER.test(text) ? { forward: true } : undefined;
}
