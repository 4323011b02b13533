import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";
import { type Intro, isFollowedByDeeperQuote, type Line, toLine } from "./lines.ts";
import { hasDateAndTime } from "./times.ts";

const WORD_LETTER = "[\\p{Script=Latin}\\p{Script=Cyrillic}]";
const ATTRIBUTION_VERB = new RegExp(
  `(?<!${WORD_LETTER})${toLiteralPattern(getEntries("quotes", "attributionVerbs"))}(?:\\(-?[aа]\\)|a)?(?!${WORD_LETTER})`,
  "u",
);
const OPENING_WORD = toLiteralPattern(getEntries("quotes", "attributionOpeners"));
const OPENER = new RegExp(`^${OPENING_WORD}\\s|^\\d{1,4}[-/.年]`);
const DATE = /\d:\d\d|\d[/.-]\d\d?[/.-]\d|(?:19|20)\d\d/;
const ENDS_IN_ADDRESS = /@[^\s@]{1,80}\s?[>)]\s?[:：]?$/;
const ADDRESS_NEAR_END = /@[^\s@]{1,80}\s?>\)?[^\s@]{0,12}(?: [^\s@]{1,20}){0,4}\s?$/;
const DASHES = /^-{2,9} | -{2,9}$/g;
/** Matches up to the end of the date, where the name starts. */
const DATE_PREFIX =
  /^.*(?:\p{Nd}[:.h]\p{Nd}\p{Nd}|\p{Nd}{4}|[/.]\p{Nd}\p{Nd}| \p{Nd}\p{Nd}?(?=,))(?:\s?[ap]\.?\s?m\b\.?)?(?: \(?(?:GMT|UTC|[A-Z]{1,2}[SDE]T)\b\)?)?(?: ?[+-]\p{Nd}[\p{Nd}:]{0,4})?(?![^\s,、،，:])/iu;
const FILLER = new RegExp(
  `^[\\s,、،，:.-]*(?:${toLiteralPattern(getEntries("quotes", "attributionFillers"))}[\\s,،]+){0,2}`,
  "i",
);
const MAX_ATTRIBUTION_CHARS = 300;

/** From an opening word at the start of a line or a sentence, up to the first colon outside a time or a link. */
const INLINE_ATTRIBUTION = new RegExp(
  `(?<=^|[.!?] )${OPENING_WORD} (?:[^:]|(?<=\\d):(?=\\d)|(?<=mailto):){15,${MAX_ATTRIBUTION_CHARS}}(?<!mailto):(?!\\d)`,
);

/** Moves each attribution that shares a line with the own or the quoted text to a line of its own. */
export function separateAttributions(lines: Line[]): Line[] {
  return lines.flatMap((line, index) => {
    const { text, depth } = line;
    const match = /\d:\d\d|@/.test(text) && INLINE_ATTRIBUTION.exec(text);
    if (!match || match[0] === text) return line;
    const [attribution] = match;
    // Prose such as "On 3 March Jo wrote: no" has neither a time nor an address.
    const isGenerated = hasDateAndTime(attribution) || (DATE.test(attribution) && attribution.includes("@"));
    if (!isGenerated || !ATTRIBUTION_VERB.test(attribution)) return line;
    const quote = toLine(text.slice(match.index + attribution.length).trim());
    quote.depth = Math.max(depth + quote.depth, Math.min(depth + 1, lines[index + 1]?.depth ?? 0));
    const parts = [{ text: text.slice(0, match.index).trim(), depth }, { text: attribution, depth }, quote];
    return parts.filter((part) => part.text);
  });
}

/** Parses an attribution such as "On 3 March, Jo wrote:" that ends at `lastIndex` and can span several lines. */
export function parseAttribution(lines: Line[], lastIndex: number, minIndex: number): Intro | undefined {
  const { text: lastLine, depth } = lines[lastIndex]!;
  if (lastLine.length > MAX_ATTRIBUTION_CHARS) return undefined;
  // Fast rejection: most lines before a deeper quote end a sentence or a line of code.
  if (/(?:[a-z]{2}[?!]|[;{}])$/.test(lastLine.slice(-3))) return undefined;
  const start = findFirstLine(lines, lastIndex, minIndex);
  let text = lastLine.replace(DASHES, "");
  for (let index = lastIndex - 1; index >= start; index--) text = `${lines[index]!.text} ${text}`;
  if (text.length > MAX_ATTRIBUTION_CHARS) return undefined;

  const verb = ATTRIBUTION_VERB.exec(text);
  const isAttribution = isFollowedByDeeperQuote(lines, lastIndex + 1, depth)
    ? isAttributionAboveMarkedQuote(text, verb)
    : isAttributionAboveUnmarkedQuote(text, verb);
  return isAttribution ? { start, end: lastIndex + 1, from: extractAuthor(text, verb), forward: false } : undefined;
}

function isAttributionAboveMarkedQuote(text: string, verb: RegExpExecArray | null): boolean {
  if (!verb) return (DATE.test(text) && ENDS_IN_ADDRESS.test(text)) || hasAttributionLayout(text, "either");
  const endsInVerb = text.length - verb.index - verb[0].length <= 2;
  return DATE.test(text) || text.includes("@") || (endsInVerb && text.length < 60);
}

/** Stricter test: without `>` markers, a false positive classifies all remaining own text as quoted. */
function isAttributionAboveUnmarkedQuote(text: string, verb: RegExpExecArray | null): boolean {
  if (verb && text.includes("@") && OPENER.test(text) && /\d/.test(text)) return true;
  if (hasAttributionLayout(text, "both")) return true;
  if (!DATE.test(text)) return false;
  if (verb) return text.includes("@") || (OPENER.test(text) && /[:：]$/.test(text));
  return /\d{4}.*\d:\d\d|^\d/.test(text) && ENDS_IN_ADDRESS.test(text);
}

/** Language-independent test: a final colon, with a timestamp and/or an address near the end, as `required`. */
function hasAttributionLayout(text: string, required: "either" | "both"): boolean {
  if (!/[:：]$/.test(text)) return false;
  const hasTime = hasDateAndTime(text);
  const hasAddress = ADDRESS_NEAR_END.test(text);
  return required === "both" ? hasTime && hasAddress : text.length < 160 && (hasTime || hasAddress);
}

function findFirstLine(lines: Line[], lastIndex: number, minIndex: number): number {
  const { text: lastLine, depth } = lines[lastIndex]!;
  if (OPENER.test(lastLine) && DATE.test(lastLine)) return lastIndex;
  for (let index = lastIndex - 1; index >= Math.max(minIndex, lastIndex - 3); index--) {
    const line = lines[index]!;
    if (!line.text || line.depth !== depth || line.text.length > MAX_ATTRIBUTION_CHARS) break;
    if (
      /\d/.test(line.text) &&
      ((OPENER.test(line.text) && (DATE.test(line.text) || isWrappedAtAddress(lines, index))) ||
        /\d:\d\d.*[<>]$/.test(line.text))
    )
      return index;
  }
  // Language-independent case: a long line with a timestamp, continued by the address or the verb on the next line.
  const previousLine = lastIndex > minIndex && lines[lastIndex - 1]!.depth === depth ? lines[lastIndex - 1]!.text : "";
  const isWrapped =
    previousLine.length > 50 &&
    lastLine.length < 70 &&
    !/[.:!?]$/.test(previousLine) &&
    `${previousLine}${lastLine}`.includes("@");
  // If the date is last, the line break can be inside it.
  const dateText =
    ATTRIBUTION_VERB.test(lastLine) || !previousLine.includes("@") ? previousLine : `${previousLine} ${lastLine}`;
  if (isWrapped && hasDateAndTime(dateText) && !hasDateAndTime(lastLine)) return lastIndex - 1;
  return lastIndex > minIndex && lines[lastIndex - 1]!.depth === depth && isWrappedAtAddress(lines, lastIndex - 1)
    ? lastIndex - 1
    : lastIndex;
}

/** Whether line `index` is wrapped directly before, inside or directly after the author's address. */
function isWrappedAtAddress(lines: Line[], index: number): boolean {
  const { text } = lines[index]!;
  const nextLine = lines[index + 1]!.text;
  return (
    text !== "" &&
    (nextLine[0] === "<" || text.endsWith("<") || (text.endsWith(">") && nextLine.search(ATTRIBUTION_VERB) === 0))
  );
}

/** Returns the author text, which is on one side of `verb` and follows the date unless it starts the line. */
function extractAuthor(text: string, verb: RegExpExecArray | null): string {
  const sides = verb ? [text.slice(0, verb.index), text.slice(verb.index + verb[0].length)] : [text];
  const side = sides.find((part) => part.includes("@")) ?? (isNameAfterVerb(sides) ? sides[1]! : sides[0]!);
  const bracketOffset = side.search(/[<(][^<(]*@/);
  const date = DATE_PREFIX.exec(bracketOffset < 0 ? side : side.slice(0, bracketOffset))?.[0] ?? "";
  const afterDate = side
    .slice(date.length)
    .replace(FILLER, "")
    .replace(/[:：]\s?$/, "");
  // KMail format: "Jo Doe - 03.03.26, 10:15 CET:".
  return afterDate || (/^(\D+) - \d/.exec(side)?.[1] ?? "");
}

function isNameAfterVerb([before = "", after = ""]: string[]): boolean {
  return (
    DATE.test(before) &&
    /\p{L}/u.test(after) &&
    !/\p{Lu}\p{Ll}/u.test(before.replace(DATE_PREFIX, "").replace(FILLER, ""))
  );
}
