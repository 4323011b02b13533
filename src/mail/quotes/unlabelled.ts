// Detects quoted headers whose labels are not in the lexicon, by their language-independent layout.
import type { Fields } from "./headers.ts";
import { splitLabel } from "./labels.ts";
import type { Line } from "./lines.ts";
import { hasDateAndTime } from "./times.ts";

const MAX_FIELDS = 7;
const MAILBOX = /(?:<|\[mailto:)[^\s<>@]{1,64}@/;

/** Message metadata that is available before the body is parsed. */
export interface QuoteContext {
  /** The subject without reply and forward prefixes. */
  topic: string;
  /** Derived from the subject prefix or the headers. */
  isReplyOrForward: boolean;
}

/** Parses "label: value" lines with exactly one date, in line 2 or 3, and with a sender address or the subject. */
export function parseUnlabelledFields(
  lines: Line[],
  start: number,
  { topic, isReplyOrForward }: QuoteContext,
  followsSeparator: boolean,
): { fields: Fields; end: number } | undefined {
  const values: string[] = [];
  let end = start;
  for (; end < lines.length && end - start <= 3 * MAX_FIELDS && lines[end]!.text; end++) {
    const { text } = lines[end]!;
    const field = splitLabel(text);
    if (field && !/[\d@]/.test(field.label)) values.push(field.value.trim());
    else if (values.length > 0 && text.includes("@")) values[values.length - 1] += ` ${text}`;
    else break;
  }
  if (values.length < 3 || values.length > MAX_FIELDS) return undefined;
  const dateIndex = values.findIndex(hasDateAndTime);
  if (dateIndex < 1 || dateIndex > 2 || values.findLastIndex(hasDateAndTime) !== dateIndex) return undefined;

  const endsWithSubject = (value: string): boolean => topic !== "" && value.endsWith(topic);
  const nonDateValues = values.toSpliced(dateIndex, 1);
  const hasSubject = nonDateValues.some(endsWithSubject);
  const hasSender = nonDateValues.slice(0, 2).some((value) => MAILBOX.test(value));
  const matchesReplyLayout = isReplyOrForward && !lines[end]?.text && values.length > 3;
  // Meeting notes also have labels and a date, so 2 of these 4 signals are required.
  if ([hasSubject, hasSender, followsSeparator, matchesReplyLayout].filter(Boolean).length < 2) return undefined;
  if (!hasSender && values.length < 4) return undefined;
  // Without addresses, Outlook's order is assumed: sender, date, recipients, subject.
  const people = hasSender ? nonDateValues.filter((value) => value.includes("@")) : nonDateValues.slice(0, -1);
  const isSenderWithoutAddress =
    hasSender && !nonDateValues[0]!.includes("@") && !endsWithSubject(nonDateValues[0]!) && people.length === 1;
  const [from, to, cc] = isSenderWithoutAddress ? [nonDateValues[0], ...people] : people;
  return { fields: { from, to, cc }, end };
}
