// Detects the warning banners that mail gateways prepend to external mail.
import { getEntries } from "../../lexicon/lexicon.ts";
import { toFragmentPattern, toLiteralPattern } from "../../lexicon/patterns.ts";
import { findNonBlankLine, type Line } from "../quotes/lines.ts";
import { countTopics } from "./topics.ts";

const EXTERNAL_TOPIC = new RegExp(toFragmentPattern(getEntries("banners", "external")));
const BANNER_HEADING = new RegExp(`^[\\s*[(【!#=⚠-]{0,9}${toFragmentPattern(getEntries("banners", "headings"))}`);
const MESSAGE_TOPIC = new RegExp(toFragmentPattern(getEntries("banners", "message")));
const ADVICE_TOPICS = (["origin", "links", "attachments", "sender"] as const).map(
  (key) => new RegExp(toFragmentPattern(getEntries("banners", key))),
);

const VENDOR_MARKER = new RegExp(
  [
    // Microsoft 365 links to this URL in every language. HTML conversion keeps only the link text.
    "aka\\.ms/LearnAboutSenderIdentification",
    "^\\[?(?:you don['’]t|some people who received this message don['’]t) often get email from",
    `^\\[?${toLiteralPattern(getEntries("banners", "firstContactPrefixes"))} .{1,40}@`,
    // Proofpoint.
    "^this message is from an (?:external|untrusted) sender",
  ].join("|"),
  "i",
);
const STANDALONE_TAG =
  /^[\s*[(【<!#=-]{0,9}(?:e(?:x|ks)tern\S{0,3}|ext|外部)(?: (?:e-?mail|sender|message|mail))?[\s*\])】>!#=:-]{0,9}$/i;
const UPPER_CASE_HEADING = /^[\s*[(!#-]{0,9}\p{Lu}[\p{Lu} -]{3,30}[:!\]]/u;
const GREETING_LINE = /^(?:\S+ ){0,4}\S+,$/;
const HORIZONTAL_RULE = /^[-_=*]{8,}$/;
const PROOFPOINT_END = "ZjQcmQRYFpfptBannerEnd";
const MAX_BANNER_CHARS = 600;
const MAX_BANNER_LINES = 12;
const MAX_BANNERS = 3;

/** Sets the text of each banner line to "", for the message that begins at line `start`. */
export function clearBanners(lines: Line[], start: number): void {
  for (let bannerCount = 0, index = start; bannerCount < MAX_BANNERS; bannerCount++) {
    index = findNonBlankLine(lines, index, 1, 4);
    if (index < 0) return;
    const textIndex = HORIZONTAL_RULE.test(lines[index]!.text) ? findNonBlankLine(lines, index + 1, 1, 1) : index;
    const end = textIndex < 0 ? textIndex : findBannerEnd(lines, textIndex);
    if (end <= textIndex) return;
    for (; index < end; index++) lines[index]!.text = "";
    const nextIndex = findNonBlankLine(lines, end, 1, 2);
    if (nextIndex >= 0 && HORIZONTAL_RULE.test(lines[nextIndex]!.text)) lines[nextIndex]!.text = "";
  }
}

/** Returns the exclusive end index of the banner at `start`, or `start` if there is none. */
function findBannerEnd(lines: Line[], start: number): number {
  const texts = lines.slice(start, start + MAX_BANNER_LINES).map(({ text }) => text);
  if (texts.includes(PROOFPOINT_END)) return start + texts.indexOf(PROOFPOINT_END) + 1;
  // Some gateways add no blank line after the banner, so a rule or a greeting also terminates the paragraph.
  const end = texts.findIndex(
    (text, index) =>
      index > 0 &&
      (!text || HORIZONTAL_RULE.test(text) || (GREETING_LINE.test(text) && /[.!\]*>]$/.test(texts[index - 1]!))),
  );
  const paragraph = end < 0 ? texts.slice(0, 1) : texts.slice(0, end);
  const nextText = texts.slice(paragraph.length).find(Boolean) ?? "";
  if (STANDALONE_TAG.test(texts[0]!) && countTopics(paragraph.join(" "), ADVICE_TOPICS) === 0) return start + 1;
  return isBanner(paragraph.join(" "), nextText) ? start + paragraph.length : start;
}

/** Whether the first `paragraph` of a message is a gateway banner. `nextText` is the next non-blank line. */
function isBanner(paragraph: string, nextText: string): boolean {
  if (paragraph.length > MAX_BANNER_CHARS) return false;
  if (VENDOR_MARKER.test(paragraph)) return true;
  const hasUpperCaseHeading = UPPER_CASE_HEADING.test(paragraph);
  // Language-independent heuristic: an upper-case heading and two sentences precede the greeting.
  if (hasUpperCaseHeading && /[.!] \S.*[.!]/.test(paragraph) && paragraph.length > 80 && GREETING_LINE.test(nextText))
    return true;
  if (countTopics(paragraph, [EXTERNAL_TOPIC]) === 0 || /[?？]/.test(paragraph)) return false;
  const hasHeading =
    hasUpperCaseHeading ||
    countTopics(paragraph, [BANNER_HEADING]) > 0 ||
    STANDALONE_TAG.test(paragraph.split(/[:.\]]| -/, 1)[0]!);
  // A rule also underlines a title, so the text must warn, or refer to the message.
  if (HORIZONTAL_RULE.test(nextText) && countTopics(paragraph, [BANNER_HEADING, MESSAGE_TOPIC]) > 0) return true;
  return countTopics(paragraph, ADVICE_TOPICS) >= (hasHeading ? 1 : 3);
}
