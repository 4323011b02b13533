// Reports a person whom the text announces ("Adding Walt") and who is not a recipient.
import { findMissingAnnounced } from "../../retrieval/explicit-recipients.ts";
import { isInLowerCase } from "../../text/announcements.ts";
import { rankNamesakes } from "../namesake-ranking.ts";
import { isMailingList } from "../recipients.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getMessageScope } from "../waiver-scope.ts";

function detectMissingRecipients(context: CheckContext): Finding[] {
  const { analysis, draft, recipients } = context;
  return findMissingAnnounced(analysis, draft.addressed).flatMap(({ written, people }) => {
    const intended = rankNamesakes(people, draft.addressed, context);
    if (intended.length === 0) return [];
    return {
      about: intended[0]!.address,
      // The person may be a member of an addressed mailing list.
      likelihood:
        isInLowerCase(written) || recipients.some(({ address }) => isMailingList(address, analysis))
          ? "likely"
          : "certain",
      message: "warningMissing",
      facts: [{ text: written }],
      remedies: intended.map((person) => ({ kind: "add", person, field: "cc" })),
      scope: [intended[0]!.address, getMessageScope(context)],
    };
  });
}

export const missingRule: Rule<"missing"> = {
  id: "missing",
  priority: 20,
  concern: "fact",
  nameKey: "warningKindMissing",
  detect: detectMissingRecipients,
};
