import type { Contact, Content } from "../../mail/types.ts";
import type { Draft } from "../types.ts";
import { buildDraftContext, type DraftContext, type DraftInput } from "./context.ts";
import { matchText, type TextMatches } from "./text-matches.ts";

/** Data derived from a draft's text, sender and time. It is independent of the recipients, so it is computed once. */
export interface DraftAnalysis extends DraftContext {
  matches: TextMatches;
}

/**
 * Returns the draft's content. For a forward, adds the original message's contacts, because the quote may have only
 * their names, or nothing if the original is attached.
 */
export function resolveDraftContent({ content, answers }: Draft): Content {
  if (!answers || content.kind !== "forward") return content;
  const isSameContact = (actual: Contact, quoted: Contact): boolean =>
    quoted.address ? actual.address === quoted.address : actual.name === quoted.name;
  const mergeContacts = (actual: Contact[], quoted: Contact[]): Contact[] => [
    ...actual,
    ...quoted.filter((contact) => !actual.some((other) => isSameContact(other, contact))),
  ];
  return {
    ...content,
    quotedFrom: mergeContacts([answers.from], content.quotedFrom),
    quotedTo: mergeContacts([...answers.to, ...answers.cc], content.quotedTo),
  };
}

export function analyseDraft(input: DraftInput): DraftAnalysis {
  const context = buildDraftContext(input);
  return { ...context, matches: matchText(context) };
}
