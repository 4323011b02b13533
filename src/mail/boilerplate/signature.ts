import { takeWhile } from "es-toolkit";
import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern, toWholeWordPattern } from "../../lexicon/patterns.ts";
import { countLegalTopics } from "./notices.ts";

const DELIMITER = /^(?:--|__|—|[-_=*~+#＝－＿＊─━ー―—■□◆◇☆★]{8,})$/;
const DEVICE_SUFFIX = `.{1,20}${toLiteralPattern(getEntries("signature", "deviceLineSuffixes"))}$`;
const DEVICE_LINE_PATTERNS = [
  toLiteralPattern(getEntries("signature", "deviceLinePrefixes")),
  DEVICE_SUFFIX,
  ...getEntries("signature", "deviceLinePatterns"),
];
const DEVICE_LINE = new RegExp(`^(?:${DEVICE_LINE_PATTERNS.join("|")})`, "i");
/** As in "Regards from New York". */
const LOCATION_SUFFIX = ` ${toLiteralPattern(getEntries("signature", "locationPrepositions"))}(?: [^\\s\\d,.!?:]+){1,2}`;
const CLOSING = new RegExp(
  `^${toLiteralPattern(getEntries("signature", "closings"))}(?:${LOCATION_SUFFIX})?\\s?[,.!。،，！]?$`,
  "i",
);
const SENTENCE = /[?？。؟]$|^p\.?s\b|^(?:\S+ ){3,}\p{Ll}+[.!]$/iu;
const LOWER_CASE_WORD = / \p{Ll}+(?= |$)/gu;
/** As in "Stone & Co." */
const FINAL_ABBREVIATION = / \p{Lu}\p{Ll}{0,3}\.$/u;
const MIN_PROSE_WORD_COUNT = 4;
const SENTENCE_TERMINATOR = /[.!](?<=[^\s\d.]{2}.)(?: |$)|。/;
const POSTSCRIPT = new RegExp(`^${toWholeWordPattern(getEntries("signature", "postscriptMarkers"))}`, "i");
const NAME =
  /^[-~]{0,2} ?[\p{L}\p{M}.'’-]{1,20}(?:(?:,| &)? \p{Lu}[\p{L}\p{M}.'’-]{0,20}| [^\p{Script=Latin}\d\s]{1,9}){0,3}$/u;
/** A job title or a degree after a name, as in "Jo Doe | Sales". */
const TITLE_SUFFIX = / [-–|] [^\d@]+$/;
/** Language-independent closing pattern; valid only if the next line is a name. */
const PHRASE_WITH_COMMA = /^(?:[\p{L}\p{M}'’/&]+ ){0,4}[\p{L}\p{M}]+ ?[,،，]$/u;
const CONTACT_DETAIL = /\d{3}[-. )]{1,2}\d{2,4}[-. ]\d{2,4}|\w@\w|www\.|https?:/;
const PHONE =
  /(?<![\w+]|\d[./])(?!\d\d[./]\d\d[./]\d{4}\b)(?:\+\d|\(?0)[\d ()./-]{7,20}\d(?![\w:])|\b\d{3}[-. )]{1,2}\d{3}[-. ]\d{4}\b/;
const MAX_SIGNATURE_LINES = 14;
const MAX_LONG_SIGNATURE_LINES = 60;
const MAX_SIGNATURE_PROSE_LINES = 1;
const MAX_LINE_LENGTH = 72;
const MAX_NOTICE_PARAGRAPHS = 6;
const MAX_NOTICE_LINES = 40;

/** A non-blank, unquoted line. */
export interface OwnLine {
  text: string;
  /** The separator between this line and the previous unquoted line. */
  precededBy: "text" | "blank" | "quote";
}

/**
 * Returns the index of the first signature line, including any legal notice, or `lines.length` if there is none.
 * `quoted` holds the quoted lines, in which the author's earlier messages can have the same footer.
 */
export function findSignatureStart(lines: OwnLine[], quoted: string[]): number {
  return findSignOffStart(lines, findFooterStart(lines, quoted));
}

function findSignOffStart(lines: OwnLine[], end: number): number {
  return Math.min(findClosingStart(lines, end), findContactBlockStart(lines, end), findLongSignatureStart(lines, end));
}

/** Also true for a line of a wrapped sentence. */
function isProseLine(line: string): boolean {
  const isSentence = SENTENCE.test(line) && !FINAL_ABBREVIATION.test(line);
  return isSentence || (line.match(LOWER_CASE_WORD)?.length ?? 0) >= MIN_PROSE_WORD_COUNT;
}

function hasContactDetail(line: string): boolean {
  return CONTACT_DETAIL.test(line) || PHONE.test(line);
}

/**
 * Returns the index of a closing above contact details, or `end`. Such a signature can have many paragraphs
 * of company data, and a line of prose.
 */
function findLongSignatureStart(lines: OwnLine[], end: number): number {
  let proseLineCount = 0;
  for (let index = end - 2; index > Math.max(0, end - MAX_LONG_SIGNATURE_LINES - 1); index--) {
    const next = lines[index + 1]!;
    if (isProseLine(next.text)) proseLineCount++;
    const isOwnText = next.precededBy === "quote" || POSTSCRIPT.test(next.text) || /[?？]$/.test(next.text);
    if (isOwnText || proseLineCount > MAX_SIGNATURE_PROSE_LINES) break;
    const { text: line } = lines[index]!;
    const isClosing = CLOSING.test(line)
      ? !isProseLine(next.text)
      : /^\P{Ll}/u.test(line) && isClosingByLayout(lines, index) && NAME.test(next.text);
    if (!isClosing) continue;
    const details = lines.slice(index + 2, Math.min(end, index + MAX_SIGNATURE_LINES)).map(({ text }) => text);
    return takeWhile(details, (text) => !isProseLine(text)).some((text) => PHONE.test(text)) ? index : end;
  }
  return end;
}

function findParagraphStart(lines: OwnLine[], end: number): number {
  let start = end - 1;
  while (start > 0 && lines[start]!.precededBy === "text") start--;
  return start;
}

/** Returns the start index of the trailing boilerplate paragraphs. The first paragraph is never included. */
function findFooterStart(lines: OwnLine[], quoted: string[]): number {
  let footerIndex = lines.length;
  for (
    let end = lines.length, paragraphCount = 0;
    end > 0 && paragraphCount < MAX_NOTICE_PARAGRAPHS;
    paragraphCount++
  ) {
    const start = findParagraphStart(lines, end);
    if (start === 0 || end - start > MAX_NOTICE_LINES || POSTSCRIPT.test(lines[start]!.text)) break;
    const texts = lines.slice(start, end).map(({ text }) => text);
    const paragraph = texts.join(" ");
    const isProse = paragraph.length > MAX_LINE_LENGTH && SENTENCE_TERMINATOR.test(paragraph);
    // Text after a sign-off of 1 or 2 lines is more likely a postscript than a notice.
    const signOffLineCount =
      isProse && lines[start]!.precededBy === "blank" ? start - findSignOffStart(lines, start) : 0;
    // A paragraph is a notice if it has enough legal topics, follows a full signature, or also occurs in `quoted`.
    const topicCount = SENTENCE_TERMINATOR.test(paragraph) ? countLegalTopics(paragraph) : 0;
    const continuesFooter = footerIndex === end && end < lines.length && (topicCount >= 2 || DELIMITER.test(paragraph));
    if (topicCount >= 3 || continuesFooter) footerIndex = start;
    else if (/[?？]/.test(paragraph)) break;
    else if (signOffLineCount > 0 && (topicCount > 1 || signOffLineCount > 2 || quoted.includes(texts[0]!)))
      return start;
    else if (isProse && topicCount === 0 && paragraphCount > 0) break;
    if (lines[start]!.precededBy === "quote") break;
    end = start;
  }
  return footerIndex;
}

/** Scans backwards from `end` for the closing, delimiter or name that starts a signature, and returns its index. */
function findClosingStart(lines: OwnLine[], end: number): number {
  const firstIndex = Math.max(0, end - MAX_SIGNATURE_LINES - 1);
  const texts = lines.slice(firstIndex, end).map(({ text }) => text);
  let start = texts.length;
  // Index 0 is excluded, because "Thanks" can be the entire message.
  for (let index = texts.length - 1; index > 0; index--) {
    const line = texts[index]!;
    if (line.length > MAX_LINE_LENGTH && !DELIMITER.test(line)) break;
    const isLastTextLine = index + 1 === start;
    const isAboveName = index + 1 < texts.length && NAME.test(texts[index + 1]!);
    if (CLOSING.test(line) && (isLastTextLine || isAboveName)) return firstIndex + index;
    if (isAboveName && isClosingByLayout(lines, firstIndex + index)) return firstIndex + index;
    if (SENTENCE.test(line)) break;
    if (DELIMITER.test(line) && (start - index <= 2 || isAboveName)) start = index;
    else if (isLastTextLine ? isSignOffName(texts, index) : isNameAboveDetails(texts, index)) start = index;
  }
  return firstIndex + start;
}

function isClosingByLayout(lines: OwnLine[], index: number): boolean {
  const isSeparated = lines[index]!.precededBy !== "text" || /[.!?。]$/.test(lines[index - 1]!.text);
  return (
    isSeparated &&
    PHRASE_WITH_COMMA.test(lines[index]!.text) &&
    /^[^\p{Ll}].*[^.]$|^\p{Lu}$/u.test(lines[index + 1]!.text)
  );
}

/** Whether line `index` is only a name and follows a complete sentence. */
function isSignOffName(lines: string[], index: number): boolean {
  return /^-?\p{Lu}.*\p{L}$/u.test(lines[index]!) && NAME.test(lines[index]!) && /[.!?]$/.test(lines[index - 1]!);
}

function isNameAboveDetails(lines: string[], index: number): boolean {
  const line = lines[index]!.replace(TITLE_SUFFIX, "");
  if (index + 2 >= lines.length || !/^\p{Lu}.* /u.test(line) || !NAME.test(line) || endsWithColon(lines[index - 1]!))
    return false;
  return lines.slice(index + 1, index + 7).some(hasContactDetail);
}

/** Contact details after a colon are message content, not a signature. */
function endsWithColon(line: string): boolean {
  return /[:：]$/.test(line);
}

/**
 * Returns the start index of a final contact block, or `end` if there is none. A contact block has short lines, no
 * sentence, and a phone number or a delimiter frame. The test is script-independent.
 */
function findContactBlockStart(lines: OwnLine[], end: number): number {
  if (end === 0) return end;
  let start = findParagraphStart(lines, end);
  const delimiterIndex = lines.slice(start, end - 2).findIndex(({ text }) => DELIMITER.test(text));
  if (delimiterIndex > 0) start += delimiterIndex;
  const blockLines = lines.slice(start, end).map(({ text }) => text);
  if (
    start === 0 ||
    blockLines.length < 3 ||
    blockLines.length > MAX_SIGNATURE_LINES ||
    endsWithColon(lines[start - 1]!.text)
  )
    return end;
  if (endsWithColon(blockLines[0]!) || blockLines.some((line) => line.length > MAX_LINE_LENGTH || SENTENCE.test(line)))
    return end;
  const isFramed =
    DELIMITER.test(blockLines[0]!) &&
    (blockLines.at(-1) === blockLines[0] || blockLines.some((line) => CONTACT_DETAIL.test(line)));
  const isContactBlock =
    blockLines.slice(0, 3).some((line) => NAME.test(line)) &&
    (isFramed || blockLines.slice(1).some((line) => PHONE.test(line)));
  // A closing line directly before the block is included.
  return isContactBlock ? (CLOSING.test(lines[start - 1]!.text) && start > 1 ? start - 1 : start) : end;
}

/** Whether `line` starts a generated footer: "Sent from my phone", or a mailing list footer. */
export function isFooterStart(line: string, nextLine = ""): boolean {
  return line[0] === "_" ? DELIMITER.test(line) && nextLine.endsWith(" mailing list") : isDeviceLine(line);
}

function isDeviceLine(line: string): boolean {
  return (
    line.length < 100 && DEVICE_LINE.test(line) && (line.length < 45 || !SENTENCE.test(line)) && !line.includes(", ")
  );
}
