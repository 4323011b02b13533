import type { Mailbox } from "../../evaluation/timeline.ts";
import { hideReceivedText } from "./hide-received-text.ts";
import { rewriteMailbox } from "./rewrite-greetings.ts";

/** Transformations that the evaluator can apply to a mailbox before the replay, keyed by command-line flag. */
export const VARIANTS = {
  "hide-received-text": hideReceivedText,
  "rewrite-greetings": (mailbox) => rewriteMailbox(mailbox),
} satisfies Record<string, (mailbox: Mailbox) => Mailbox>;

export type Variant = keyof typeof VARIANTS;
