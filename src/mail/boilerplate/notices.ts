import { getEntries } from "../../lexicon/lexicon.ts";
import { toFragmentPattern } from "../../lexicon/patterns.ts";
import { countTopics } from "./topics.ts";

const LEGAL_TOPICS = [
  ...(["confidentiality", "intendedRecipient", "misdelivery", "deletion", "prohibition"] as const).map(
    (key) => new RegExp(toFragmentPattern(getEntries("legalNotices", key))),
  ),
  new RegExp(`^\\W{0,9}${toFragmentPattern(getEntries("legalNotices", "headings"))}`),
];
const MIN_NOTICE_CHARS = 40;

/** Returns the number of `LEGAL_TOPICS` that match `paragraph`, or 0 below `MIN_NOTICE_CHARS`. */
export function countLegalTopics(paragraph: string): number {
  return paragraph.length < MIN_NOTICE_CHARS ? 0 : countTopics(paragraph.slice(0, 1500), LEGAL_TOPICS);
}
