// No API exposes an identity's automatic Bcc. A window can also open with a Bcc from a template, a `mailto:` link or
// Edit as New, so the identity's sent mail has to confirm it.
import { partition } from "es-toolkit";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import type { Draft } from "../types.ts";
import { getRecipients } from "./recipients.ts";
import type { CheckContext } from "./rule.ts";

const MAX_RECENT_MESSAGES = 5;
/** Minimum count, among the identity's `MAX_RECENT_MESSAGES` latest messages, that had the address in Bcc. */
const MIN_BCC_MESSAGE_COUNT = 4;

function isAutomaticBcc(address: string, { identity }: DraftAnalysis): boolean {
  const recent = identity?.authored.getLatest(MAX_RECENT_MESSAGES) ?? [];
  return recent.filter(({ bcc }) => bcc.some((copy) => copy.address === address)).length >= MIN_BCC_MESSAGE_COUNT;
}

/** Splits `draft.initialBcc` into automatic copies and ordinary recipients, which join `addressed`. */
export function separateAutomaticBcc(
  draft: Draft,
  analysis: DraftAnalysis,
): Pick<CheckContext, "draft" | "recipients" | "automaticBcc"> {
  const [automatic, manual] = partition(draft.initialBcc ?? [], (address) => isAutomaticBcc(address, analysis));
  const checkedDraft = { ...draft, addressed: [...draft.addressed, ...manual] };
  return {
    draft: checkedDraft,
    recipients: getRecipients(checkedDraft, analysis),
    automaticBcc: getRecipients({ ...draft, addressed: automatic }, analysis),
  };
}
