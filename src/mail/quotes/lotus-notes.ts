import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";
import { findNonBlankLine, type Line } from "./lines.ts";

// Lotus Notes has no sender label: a name and a timestamp precede "To:", on one or more lines.
const DATE = /(?:^|\s)(?:on )?\d{1,4}[/.-]\d\d?[/.-]\d{2,4}(?:\s{1,3}\d\d?:\d\d|$)/;
/** Optional lines between the sender and "To:". */
export const SENDER_NOTE = new RegExp(`^${toLiteralPattern(getEntries("quotes", "lotusNotesSenderNotes"))}`, "i");
const REST_OF_TIME = /^[\d: ]{0,9}[AP]M\b|^[A-Z]{3}$|^\P{L}{1,4}$/u;
const SENTENCE_END = /[?!]$|\p{Ll}{4}\.$/u;
const MAX_SENDER_LINES = 6;
const MAX_SENDER_CHARS = 200;

interface Sender {
  text: string;
  start: number;
}

/** Returns the sender text that precedes the "To:" line at `toIndex`, with its start index. */
export function findNotesSender(lines: Line[], toIndex: number, minIndex: number): Sender | undefined {
  let index = toIndex;
  for (let lineCount = 0; lineCount < MAX_SENDER_LINES; lineCount++) {
    index = findNonBlankLine(lines, index - 1, -1, 4);
    if (index < minIndex || lines[index]!.text.length > MAX_SENDER_CHARS) return undefined;
    const { text } = lines[index]!;
    if (DATE.test(text)) return findSenderAtDate(lines, index, minIndex);
    if (!SENDER_NOTE.test(text) && !REST_OF_TIME.test(text) && !SENDER_NOTE.test(lines[index - 1]?.text ?? ""))
      return undefined;
  }
  return undefined;
}

function findSenderAtDate(lines: Line[], dateIndex: number, minIndex: number): Sender {
  const date = lines[dateIndex]!.text;
  let start = dateIndex;
  let text = stripNotesDate(date);
  if (!text) {
    while (start > minIndex && lines[start - 1]!.text === date) start--;
    const previousIndex = findNonBlankLine(lines, start - 1, -1, 1);
    if (previousIndex < minIndex || !isPlausibleName(lines[previousIndex]!.text)) return { text, start };
    start =
      previousIndex > minIndex && SENDER_NOTE.test(lines[previousIndex]!.text) ? previousIndex - 1 : previousIndex;
    text = lines[start]!.text;
  }
  // Some stationery templates repeat the name and the date.
  while (start > minIndex && [text, date].includes(lines[start - 1]!.text)) start--;
  if (start > minIndex && text[0] === "<" && lines[start - 1]!.text.endsWith('"'))
    text = `${lines[--start]!.text} ${text}`;
  return { text: text.replace(/^.{0,60}From:| on$/g, ""), start };
}

function isPlausibleName(text: string): boolean {
  return text.length <= MAX_SENDER_CHARS && (text.includes("@") || (text.length < 50 && !SENTENCE_END.test(text)));
}

/** Removes the date from a value such as "Jo Doe on 05/02/2001 04:07 PM". */
export function stripNotesDate(from: string): string {
  const dateOffset = from.search(DATE);
  return dateOffset < 0 ? from : from.slice(0, dateOffset);
}

/** Returns the index of the company name that Notes stationery puts before "From:", or else `fromIndex`. */
export function findLetterheadStart(lines: Line[], fromIndex: number, minIndex: number): number {
  const previousIndex = fromIndex - 2;
  const isLetterhead =
    previousIndex > minIndex &&
    !lines[previousIndex - 1]!.text &&
    !lines[previousIndex + 1]!.text &&
    lines[previousIndex]!.text.length < 50;
  return isLetterhead && /(?<! on) \d\d\/\d\d\//.test(lines[fromIndex]!.text) ? previousIndex : fromIndex;
}
