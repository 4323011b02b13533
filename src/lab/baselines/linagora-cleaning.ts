import { tokenizeText } from "../../engine/text/tokenizer.ts";
import type { Content } from "../../mail/types.ts";
import { getFullText } from "./vectors.ts";

/** The patterns that section 2.1 of the Linagora report removes, in the report's order. */
const NOISE_PATTERNS = [
  /\b(?:https?:\/\/|www\.)\S+/gi,
  /<(script|style)\b[\s\S]{0,20000}?<\/\1>/gi,
  /<[^<>]{1,1000}>/g,
  /--[ \t]?(?:original message|forwarded by)\b.*/gi,
  /^[ \t>]*(?:from|sent|date|to|cc):.*/gim,
  /\bsubject:/gi,
  /[^\p{L}\s]{7,}/gu,
];

/** Implements the report's `clean_raw_text`. Also splits concatenated words such as "PartyKim". */
export function cleanText(text: string): string {
  return NOISE_PATTERNS.reduce((result, pattern) => result.replace(pattern, " "), text)
    .replaceAll("\t", " ")
    .replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, " ")
    .toLowerCase();
}

export function getCleanedWords(content: Content): string[] {
  return tokenizeText(cleanText(getFullText(content)));
}
