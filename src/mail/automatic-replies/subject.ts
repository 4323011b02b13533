// Recognises an automatic reply by its subject, which is all that a folder listing has.
import { getEntries } from "../../lexicon/lexicon.ts";
import { toFragmentPattern, toLiteralPattern } from "../../lexicon/patterns.ts";
import { getSubjectKind, removeGatewayTags } from "../subject.ts";

const PREFIX = toLiteralPattern(getEntries("automaticReplies", "subjectPrefixes"));
const PREFIXED_SUBJECT = new RegExp(`^(?:${PREFIX} ?[:：]|[[(【]${PREFIX}[\\])】])`, "iu");
/** Sieve and Notes use "Auto:", which is also a noun in several languages. */
const POSSIBLE_SUBJECT = new RegExp(
  `^auto:|^${PREFIX}|^[^:]*${toFragmentPattern(getEntries("automaticReplies", "away"))}`,
  "iu",
);

export function hasAutomaticReplyPrefix(subject: string): boolean {
  return PREFIXED_SUBJECT.test(removeGatewayTags(subject));
}

/** Also true for a subject that a person may have written, such as "On holiday until May". */
export function resemblesAutomaticReply(subject: string): boolean {
  return (
    hasAutomaticReplyPrefix(subject) || (!getSubjectKind(subject) && POSSIBLE_SUBJECT.test(removeGatewayTags(subject)))
  );
}
