// Restores the colons of quoted headers that were laid out as a table, whose cells may have none.
import { type Field, getLabelField, parseLabelledLine } from "./labels.ts";
import type { Line } from "./lines.ts";

const FIRST_WORD = /^\p{Lu}\p{L}{1,11}(?= ?:|\s|$)/u;
/** Lines between two labels: a value in its own paragraph, and a blank line. */
const MAX_GAP_LINES = 3;
const MIN_ROW_COUNT = 3;

function getRowField({ text }: Line): Field | undefined {
  const word = FIRST_WORD.exec(text)?.[0];
  return word ? getLabelField(word) : undefined;
}

/** Returns the lines from `start` that begin with the label of a distinct field. */
function findRows(lines: Line[], start: number): Line[] {
  const rows = new Map<Field, Line>();
  for (let index = start, lastIndex = start; index < lines.length && index - lastIndex <= MAX_GAP_LINES + 1; index++) {
    const line = lines[index]!;
    const field = getRowField(line);
    if (!field) continue;
    // After the subject, a label without a colon may be the first word of the text.
    if (rows.has(field) || (rows.has("subject") && !/[\d@]/.test(line.text))) break;
    rows.set(field, line);
    lastIndex = index;
  }
  return [...rows.values()];
}

/** Adds the missing colons to each block of labels that starts with a sender's address. */
export function restoreLabelColons(lines: Line[]): void {
  for (const [index, line] of lines.entries()) {
    const hasAddress = line.text.includes("@") || (line.text.length < 14 && lines[index + 1]?.text.includes("@"));
    const rows = hasAddress && getRowField(line) === "from" ? findRows(lines, index) : [];
    if (rows.length < MIN_ROW_COUNT) continue;
    for (const row of rows) if (!parseLabelledLine(row.text)) row.text = row.text.replace(FIRST_WORD, "$&:");
  }
}
