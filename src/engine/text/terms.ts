// Index terms: 32-bit hashes of the words of a text, and of metadata such as its opening words.
import { getBaseSubject } from "../../mail/subject.ts";
import type { Content } from "../../mail/types.ts";
import { extractClosingWords, extractOpeningWords } from "./boundary-words.ts";
import { findWordRanges, foldText, tokenizeText } from "./tokenizer.ts";

// A posting weight is one byte: 3 flags for the parts that contain the word, and a saturating 5-bit count.
export const IN_SUBJECT = 0x80;
export const IN_OWN = 0x40;
export const IN_QUOTE = 0x20;
export const COUNT_MASK = 0x1f;

/** Sublinear term frequency, 1 + ln(count), indexed by count. */
export const LOG_TERM_FREQUENCY = Float32Array.from({ length: COUNT_MASK + 1 }, (_, count) =>
  count > 0 ? 1 + Math.log(count) : 0,
);

/** 32-bit FNV-1a. The result is signed, so JavaScript engines do not box it. */
function hashRange(text: string, start: number, end: number, seed = 0x811c9dc5 | 0): number {
  let value = seed;
  for (let offset = start; offset < end; offset++) value = Math.imul(value ^ text.charCodeAt(offset), 0x01000193);
  return value;
}

export const METADATA_FIELDS = ["thread", "opening", "openingPair", "closing", "signature", "quotedSender"] as const;
export type MetadataField = (typeof METADATA_FIELDS)[number];

/** The colon separates the namespace of metadata terms from that of words, which never contain one. */
export function hashMetadataTerm(field: MetadataField | "key" | "attachment", value: string): number {
  return hashRange(value, 0, value.length, hashRange(":", 0, 1, hashRange(field, 0, field.length)));
}

/** Returns the values of the metadata fields that have at most one value for each message. */
export function getSingleValuedMetadata(content: Content): Partial<Record<MetadataField, string>> {
  const firstWords = tokenizeText(content.own.slice(0, 80));
  const sender = content.quotedFrom[0];
  return {
    thread: tokenizeText(getBaseSubject(content.subject)).join(" "),
    openingPair: firstWords.length > 1 ? firstWords.slice(0, 2).join(" ") : undefined,
    signature: tokenizeText(content.signature.slice(0, 60)).join(" "),
    quotedSender: sender && (tokenizeText(sender.name).sort().join(" ") || sender.address),
  };
}

/** Returns the metadata terms that the index stores for `content`. */
export function getMetadataTerms(content: Content): number[] {
  const metadata = getSingleValuedMetadata(content);
  const terms: number[] = [];
  for (const field of METADATA_FIELDS) if (metadata[field]) terms.push(hashMetadataTerm(field, metadata[field]));
  for (const word of extractOpeningWords(content.own)) terms.push(hashMetadataTerm("opening", word));
  for (const word of extractClosingWords(content)) terms.push(hashMetadataTerm("closing", word));
  return terms;
}

/** Prefix length for language-independent stemming: "permit" and "permits" have the same term. */
export const STEM_LENGTH = 5;

export function hashWord(folded: string, start = 0, end = folded.length): number {
  return hashRange(folded, start, Math.min(end, start + STEM_LENGTH));
}

/** Returns the term of each word in `text`. The buffer is reused by the next call and by `findWordRanges`. */
export function hashWords(text: string): Int32Array {
  const folded = foldText(text);
  const ranges = findWordRanges(folded);
  const wordCount = ranges.length / 2;
  for (let wordIndex = 0; wordIndex < wordCount; wordIndex++)
    ranges[wordIndex] = hashWord(folded, ranges[2 * wordIndex], ranges[2 * wordIndex + 1]);
  return ranges.subarray(0, wordCount);
}

/** Returns the indexed texts, each with its part flag. */
export function getIndexedParts({ subject, own, quoted }: Content): { text: string; part: number }[] {
  return [
    { text: getBaseSubject(subject), part: IN_SUBJECT },
    { text: own, part: IN_OWN },
    { text: quoted, part: IN_QUOTE },
  ];
}

/** Returns `weight` with the flag `part` set and the count incremented. */
export function addOccurrence(weight: number, part: number): number {
  return (weight | part) + (part !== 0 && (weight & COUNT_MASK) < COUNT_MASK ? 1 : 0);
}
