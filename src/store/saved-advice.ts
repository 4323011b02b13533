// The latest blank draft and its advice, which the first stage of the background shows while the rest loads.
import type { Advice, Draft } from "../engine/types.ts";
import type { Body } from "../mail/content.ts";
import { createSessionValue } from "./session-value.ts";

/** What a new window must match for the advice to apply. */
export interface DraftKey {
  /** The result of `getHeaderKey`. */
  headerKey: string;
  body: Body;
}

export interface SavedAdvice extends DraftKey {
  advice: Advice;
  /** The compose tabs that were open when it was saved. Any other one was opened while the add-on was running. */
  earlierTabIds: number[];
}

export const savedBlankDraft = createSessionValue<DraftKey & { draft: Draft }>("blank-draft");
/** Must be cleared whenever the index, the preferences, the identities or the address books change. */
export const savedAdvice = createSessionValue<SavedAdvice>("blank-draft-advice");
