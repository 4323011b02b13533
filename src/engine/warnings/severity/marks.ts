// Detects confidentiality marks in the own text, the quote and the file names of a draft.
import { getEntries } from "../../../lexicon/lexicon.ts";
import { toFragmentPattern, toLiteralPattern } from "../../../lexicon/patterns.ts";
import type { Content } from "../../../mail/types.ts";
import { tokenizeFileName } from "../../index/attachments.ts";
import { PhraseSet, splitClauses } from "../phrases.ts";

export interface Mark {
  /** The folded phrase. */
  phrase: string;
  /** The phrase restricts the content to the user's organisation, as "internal only" does. */
  isInternal: boolean;
  source: "text" | "quote" | "file";
  /** Set if `source` is "file". */
  fileName?: string;
}

const INTERNAL_MARKS = new PhraseSet(getEntries("warnings", "internalMarks"));
const CONFIDENTIAL_MARKS = new PhraseSet(getEntries("warnings", "confidentialMarks"));
/** These are marks only as a whole clause. Inside a sentence they suffice only to withhold a suggestion. */
const AMBIGUOUS_MARKS = new PhraseSet(getEntries("warnings", "sensitiveMarks"));
const NEGATION_PATTERN = toLiteralPattern(getEntries("warnings", "markNegations"));
const MARK_PATTERN = toLiteralPattern([
  ...getEntries("warnings", "internalMarks"),
  ...getEntries("warnings", "confidentialMarks"),
]);
const NEGATED_MARK = new RegExp(`(?<!\\p{L})${NEGATION_PATTERN}[ -]${MARK_PATTERN}`, "giu");
/** A legal footer marks every message as confidential, so its paragraphs are ignored. */
const LEGAL_FOOTER = new RegExp(toFragmentPattern(getEntries("warnings", "legalFooterMarkers")), "i");
/** A paragraph of at most this many characters is a label, such as "Confidential: addressee only", and never a footer. */
const MAX_LABEL_LENGTH = 40;
/** Withholding a suggestion costs less than a stop, so for that a shorter paragraph is not assumed to be a footer. */
const MIN_SURE_FOOTER_LENGTH = 100;
/** Beyond this many characters of a quote, only a label is a mark. */
const QUOTE_START_LENGTH = 400;
const MAX_SCANNED_LENGTH = 20_000;

function removeLegalFooters(text: string, minLength = MAX_LABEL_LENGTH + 1): string {
  return text
    .slice(0, MAX_SCANNED_LENGTH)
    .split(/\n\s*\n/)
    .filter((paragraph) => paragraph.length < minLength || !LEGAL_FOOTER.test(paragraph))
    .join("\n\n");
}

/** Returns the mark in `text`, unless it is negated. An ambiguous phrase counts if it is a whole clause of `heading`. */
export function findMark(text: string, heading = ""): Pick<Mark, "phrase" | "isInternal"> | undefined {
  const affirmed = text.replace(NEGATED_MARK, "");
  const internalPhrase = INTERNAL_MARKS.findIn(affirmed);
  const label = splitClauses(heading).find((clause) => AMBIGUOUS_MARKS.has(clause));
  const phrase = internalPhrase ?? CONFIDENTIAL_MARKS.findIn(affirmed) ?? (label && AMBIGUOUS_MARKS.findIn(label));
  return phrase ? { phrase, isInternal: internalPhrase !== undefined } : undefined;
}

function isInternalLabel(clause: string): boolean {
  return clause.trim().length <= MAX_LABEL_LENGTH && INTERNAL_MARKS.isFoundIn(clause);
}

function findFileMarks(fileName: string): Mark[] {
  const heading = fileName.replace(/\.\w+$/, "").replace(/[_-]/g, ",");
  const mark = findMark(`${heading}\n${tokenizeFileName(fileName).join(" ")}`, heading);
  return mark ? [{ ...mark, source: "file", fileName }] : [];
}

/** Returns at most one mark for each source. A reply or a forward inherits its subject, which counts as quoted. */
export function findMarks({ subject, kind, own, quoted, attachments }: Content): Mark[] {
  const [ownSubject, quotedSubject] = kind === "new" ? [subject, ""] : ["", subject];
  const quote = removeLegalFooters(quoted);
  const labels = quote.split(/\n\s*\n/).filter((paragraph) => paragraph.trim().length <= MAX_LABEL_LENGTH);
  const quoteMark = findMark([quotedSubject, quote.slice(0, QUOTE_START_LENGTH), ...labels].join("\n"), quotedSubject);
  const ownText = `${ownSubject}\n${removeLegalFooters(own)}`;
  const textMark = findMark(ownText, ownSubject);
  // In a longer clause, "internal use" usually describes something else than the message.
  if (textMark?.isInternal) textMark.isInternal = splitClauses(ownText).some(isInternalLabel);
  return [
    ...(quoteMark ? [{ ...quoteMark, source: "quote" } as const] : []),
    ...attachments.flatMap(findFileMarks),
    ...(textMark ? [{ ...textMark, source: "text" } as const] : []),
  ];
}

const sensitivityCache = new WeakMap<Content, boolean>();

/** Whether any part of `content` has a mark, or an ambiguous phrase. Memoized, since it is asked for each address. */
export function hasSensitiveWording(content: Content): boolean {
  if (!sensitivityCache.has(content)) {
    const { subject, own, quoted, attachments } = content;
    const bodies = [own, quoted].map((body) => removeLegalFooters(body, MIN_SURE_FOOTER_LENGTH));
    const text = [subject, ...attachments, ...bodies].join("\n");
    sensitivityCache.set(content, findMark(text) !== undefined || AMBIGUOUS_MARKS.isFoundIn(text));
  }
  return sensitivityCache.get(content)!;
}
