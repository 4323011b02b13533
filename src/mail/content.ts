import { INVISIBLE_CHARS, sanitizeText } from "./address.ts";
import { clearBanners } from "./boilerplate/banners.ts";
import { findSignatureStart, isFooterStart, type OwnLine } from "./boilerplate/signature.ts";
import { convertHtmlToText } from "./html.ts";
import {
  MAX_ATTACHMENTS,
  MAX_BODY_CHARS,
  MAX_NAME_CHARS,
  MAX_SIGNATURE_CHARS,
  MAX_SUBJECT_CHARS,
  MAX_TEXT_CHARS,
} from "./limits.ts";
import { hasEncryptedArmour, stripSigningArmour } from "./mime/armour.ts";
import { separateAttributions } from "./quotes/attribution.ts";
import { restoreLabelColons } from "./quotes/header-tables.ts";
import { findIntros } from "./quotes/intros.ts";
import { type Intro, isFollowedByDeeperQuote, type Line, toLines } from "./quotes/lines.ts";
import { getQuotedAuthors, getQuotedRecipients } from "./quotes/people.ts";
import { getBaseSubject, getSubjectKind } from "./subject.ts";
import type { Content, Kind } from "./types.ts";

const NO_BREAK_SPACE = /[\u00a0\u202f]/g;
const LINE_END = /\r{1,2}\n|[\r\u0085\u2028\u2029]/g;

export type Body = { text: string } | { html: string };

export interface ContentInput {
  subject: string;
  body: Body;
  /** True if the message has an In-Reply-To header, or Thunderbird opened the draft as a reply. */
  isReply?: boolean;
  /** Attachment file names. */
  attachments?: readonly string[];
}

/** Splits the body of a stored message or a draft into own text, quoted text and signature. */
export function readContent({ subject: rawSubject, body, isReply = false, attachments = [] }: ContentInput): Content {
  const subject = sanitizeText(rawSubject.slice(0, MAX_SUBJECT_CHARS));
  // The subject prefix takes precedence, because Thunderbird also sets In-Reply-To on forwards.
  const kind = getSubjectKind(subject) ?? (isReply ? "reply" : undefined);
  const text = toPlainText(body);
  if (hasEncryptedArmour(text)) return createEmptyContent(kind ?? "new");

  const lines = separateAttributions(toLines(stripSigningArmour(text)));
  restoreLabelColons(lines);
  const intros = findIntros(lines, { topic: getBaseSubject(subject), isReplyOrForward: kind !== undefined });
  for (const start of [0, ...intros.map(({ end }) => end)]) clearBanners(lines, start);
  const { own: ownLines, quoted, signature } = partitionLines(lines, intros);
  const own = ownLines.map((line) => line.text);
  const signOff = own.splice(findSignatureStart(ownLines, quoted));
  return {
    subject,
    kind: kind ?? (intros[0]?.forward ? "forward" : "new"),
    own: joinTruncated(own, MAX_TEXT_CHARS),
    quoted: joinTruncated(quoted, MAX_TEXT_CHARS),
    signature: joinTruncated(signOff.concat(signature), MAX_SIGNATURE_CHARS),
    quotedFrom: getQuotedAuthors(intros),
    quotedTo: getQuotedRecipients(intros),
    attachments: attachments.slice(0, MAX_ATTACHMENTS).map((name) => sanitizeText(name.slice(0, MAX_NAME_CHARS))),
  };
}

export function createEmptyContent(kind: Kind): Content {
  return { subject: "", kind, own: "", quoted: "", signature: "", quotedFrom: [], quotedTo: [], attachments: [] };
}

/** Converts `body` to at most `MAX_BODY_CHARS` of plain text, with `>` quote markers. */
export function toPlainText(body: Body): string {
  const text = ("html" in body ? convertHtmlToText(body.html) : body.text).slice(0, MAX_BODY_CHARS);
  // Fast path: these tests are much cheaper than the replacements, and are false for most messages.
  const needsNormalization =
    /[\u0100-\uffff]/.test(text) || ["\r", "\u0085", "\u00a0", "\u00ad"].some((character) => text.includes(character));
  return needsNormalization
    ? text.replace(LINE_END, "\n").replace(INVISIBLE_CHARS, "").replace(NO_BREAK_SPACE, " ")
    : text;
}

function partitionLines(lines: Line[], intros: Intro[]): { own: OwnLine[]; quoted: string[]; signature: string[] } {
  const own: OwnLine[] = [];
  const quoted: string[] = [];
  const signature: string[] = [];
  /** The partition for the next line without quote markers. */
  let unmarkedLineTarget: "own" | "quoted" | "signature" = "own";
  let precededBy: OwnLine["precededBy"] = "blank";
  let introIndex = 0;
  for (let index = 0; index < lines.length; index++) {
    const { text, depth } = lines[index]!;
    const intro = intros[introIndex];
    if (intro?.start === index) {
      // A quote without markers has no detectable end, so all remaining lines are quoted.
      if (lines[intro.end - 1]!.depth === 0 && !isFollowedByDeeperQuote(lines, intro.end, 0))
        unmarkedLineTarget = "quoted";
      index = intro.end - 1;
      introIndex++;
    } else if (
      depth > 0 ||
      unmarkedLineTarget === "quoted" ||
      (introIndex > 0 && intros[0]!.forward && isMissingQuoteMarker(lines, index))
    ) {
      if (text) quoted.push(text);
      if (unmarkedLineTarget === "signature") unmarkedLineTarget = "own";
      precededBy = "quote";
    } else if (text === "--") unmarkedLineTarget = "signature";
    else if (text && isFooterStart(text, lines[index + 1]?.text)) {
      signature.push(text);
      // If the footer precedes all own text, the lines after it are own text.
      if (own.length > 0) unmarkedLineTarget = "signature";
    } else if (!text) precededBy = precededBy === "text" ? "blank" : precededBy;
    else if (unmarkedLineTarget === "signature") signature.push(text);
    else {
      own.push({ text, precededBy });
      precededBy = "text";
    }
  }
  return { own, quoted, signature };
}

function isMissingQuoteMarker(lines: Line[], index: number): boolean {
  return Boolean(lines[index - 1]?.depth && lines[index + 1]?.depth);
}

function joinTruncated(lines: string[], maxLength: number): string {
  let lineCount = 0;
  for (let length = 0; lineCount < lines.length && length < maxLength; lineCount++)
    length += lines[lineCount]!.length + 1;
  return lines.slice(0, lineCount).join("\n").slice(0, maxLength);
}
