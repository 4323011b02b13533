import { type Field, parseLabelledLine } from "./labels.ts";
import { findNonBlankLine, type Intro, type Line } from "./lines.ts";
import { findLetterheadStart, findNotesSender, stripNotesDate } from "./lotus-notes.ts";

export type Fields = Partial<Record<Field, string>>;

const LIST_CONTINUATION = /[,;]$/;
const MAX_WRAPPED_LINES = 400;

/**
 * Parses the quoted header block at `start`. If the labelled lines are ordinary text, such as "From: Lyon" and "To:
 * Turin", returns the index at which to resume. The block never starts before `minIndex`.
 */
export function parseHeaderBlock(
  lines: Line[],
  start: number,
  minIndex: number,
  followsSeparator: boolean,
): Intro | number {
  const { fields, end } = readFields(lines, start);
  if (fields.from === undefined && fields.date === undefined && fields.to !== undefined) {
    const sender = (fields.cc ?? fields.subject) === undefined ? undefined : findNotesSender(lines, start, minIndex);
    if (sender) return toIntro({ ...fields, from: sender.text }, sender.start, end);
  }
  const isBlock = (followsSeparator && fields.from !== undefined) || isPlausibleHeaderBlock(fields);
  return isBlock ? toIntro(fields, findLetterheadStart(lines, start, minIndex), end) : end;
}

function isPlausibleHeaderBlock(fields: Fields): boolean {
  const { from, to, cc, date, subject } = fields;
  if (from === undefined) return to !== undefined && subject !== undefined && (cc ?? date) !== undefined;
  if (from.includes("@")) return (date ?? to ?? subject) !== undefined;
  const fieldOrder = Object.keys(fields);
  if (subject !== undefined) return fieldOrder.length >= 3;
  // An itinerary also has From, To and Date, but not in the order from, date, to.
  return to !== undefined && (fieldOrder.length >= 4 || fieldOrder.join() === "from,date,to");
}

export function toIntro({ from, to, cc }: Fields, start: number, end: number): Intro {
  return { start, end, from: from && stripNotesDate(from), to, cc, forward: false };
}

function readFields(lines: Line[], start: number): { fields: Fields; end: number } {
  const fields: Fields = {};
  let end = start;
  for (let index = start; index >= 0; index = findNonBlankLine(lines, end, 1, fields.subject === undefined ? 4 : 1)) {
    const label = parseLabelledLine(lines[index]!.text);
    if (!label || (label.field !== "other" && label.field in fields)) break;
    if (index > end && fields.subject !== undefined && fields.from !== undefined && fields.to !== undefined) break;
    end = findValueEnd(lines, index, label.field);
    let value = label.value;
    for (let nextIndex = index + 1; nextIndex < end; nextIndex++) value += ` ${lines[nextIndex]!.text}`;
    fields[label.field] = value;
  }
  return { fields, end };
}

/** Returns the exclusive end index of a value. Quoted headers wrap unindented, so it extends to a nearby next label. */
function findValueEnd(lines: Line[], start: number, field: Field): number {
  const isList = field === "to" || field === "cc";
  const limit = Math.min(lines.length, start + (isList ? MAX_WRAPPED_LINES : 4));
  let end = start + 1;
  for (; end < limit && lines[end]!.text; end++) if (parseLabelledLine(lines[end]!.text)) return end;
  if (field === "subject" || field === "date") return start + 1;
  const afterGap = findNonBlankLine(lines, end, 1, 2);
  if (afterGap > end && parseLabelledLine(lines[afterGap]!.text)) return end;
  let lastIndex = start;
  while (
    lastIndex + 1 < end &&
    (LIST_CONTINUATION.test(lines[lastIndex]!.text) || lines[lastIndex + 1]!.text.includes("@"))
  )
    lastIndex++;
  return lastIndex + 1;
}
