import { getEntries } from "../lexicon/lexicon.ts";
import { toLiteralPattern } from "../lexicon/patterns.ts";
import type { Kind } from "./types.ts";

const REPLY_PREFIX = toLiteralPattern(getEntries("subject", "replyPrefixes"));
const FORWARD_PREFIX = toLiteralPattern(getEntries("subject", "forwardPrefixes"));
/** "VS" marks a reply in Finnish and a forward in Danish and Norwegian. */
const AMBIGUOUS_PREFIX = toLiteralPattern(getEntries("subject", "ambiguousPrefixes"));
const PREFIX = new RegExp(
  `(?:\\[[^\\]]{1,40}\\] ?){0,2}\\[?(?:(${REPLY_PREFIX})|(${FORWARD_PREFIX})|${AMBIGUOUS_PREFIX})\\.? ?(?:[[(]\\d{1,3}[\\])])? ?[:：]\\s*`,
  "iuy",
);
/** Tags that gateways add to the subject of external mail. */
const GATEWAY_TAG =
  /(?:\[|\*{1,3}|【)(?:ext|e(?:x|ks)tern\p{L}{0,2}|esterno|外部)(?: e?-?mail| sender)?(?:\]|\*{1,3}|】):? ?|^external: /giu;

export function removeGatewayTags(subject: string): string {
  return subject.replace(GATEWAY_TAG, "").trim();
}

/** Strips reply and forward prefixes from `subject`, with any mailing list tags between them. */
export function getBaseSubject(subject: string): string {
  // The first use of the patterns compiles them, which a blank draft need not wait for.
  if (subject === "") return "";
  const text = removeGatewayTags(subject);
  let start = 0;
  PREFIX.lastIndex = 0;
  while (PREFIX.test(text)) start = PREFIX.lastIndex;
  const base = text.slice(start);
  return start > 0 && base.endsWith("]") && !base.includes("[") ? base.slice(0, -1) : base;
}

/** Returns the message kind that the first prefix of `subject` indicates, or undefined. */
export function getSubjectKind(subject: string): Kind | undefined {
  PREFIX.lastIndex = 0;
  const match = PREFIX.exec(removeGatewayTags(subject));
  if (match?.[1]) return "reply";
  return match?.[2] ? "forward" : undefined;
}
