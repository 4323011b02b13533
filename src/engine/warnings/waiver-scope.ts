// Components of `Finding.scope`.
import { hashMetadataTerm } from "../text/terms.ts";
import type { CheckContext } from "./rule.ts";

/** Returns a 32-bit hash of `text`. Waivers are stored, and must not contain text from a draft. */
export function hashText(text: string): string {
  return `#${(hashMetadataTerm("thread", text) >>> 0).toString(36)}`;
}

/** Limits a waiver to the replies to one message or, for a new message, to one subject on one UTC day. */
export function getMessageScope({ draft, analysis }: CheckContext): string {
  return hashText(
    draft.answers?.key || `${draft.content.subject} ${new Date(analysis.now).toISOString().slice(0, 10)}`,
  );
}
