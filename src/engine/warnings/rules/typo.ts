// Reports an address that the user has corrected before, or that differs slightly from a known one and has no messages.
import type { Correspondent } from "../../index/graph.ts";
import { findNameVariant, findOneEditCorrection } from "../address-spelling.ts";
import type { Recipient } from "../recipients.ts";
import { createRecipientRemedies } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";

/** Autocomplete keeps offering a typo after one send, so an address with this many sent messages is still checked. */
const MAX_TYPO_SENT_COUNT = 1;
/** Minimum ratio of the correction's sent count to the typo's, if they differ by an edit or as variants of a name. */
const MIN_SENT_COUNT_RATIO = { edit: 5, variant: 2 };

type Correction = Pick<Finding, "likelihood" | "message"> & { intended: Correspondent };

function findResendCorrection(
  { correspondent, prefilled }: Recipient,
  { analysis }: CheckContext,
): Correction | undefined {
  const intended = correspondent && analysis.directory.getCorrection(correspondent);
  return intended && { intended, likelihood: prefilled ? "likely" : "certain", message: "warningCorrected" };
}

function findSpellingCorrection(recipient: Recipient, { analysis, draft }: CheckContext): Correction | undefined {
  const { address, correspondent, prefilled, pillName } = recipient;
  const { directory } = analysis;
  const isConfirmed =
    correspondent &&
    (correspondent.received.size + correspondent.copied.size > 0 || directory.getUserCard(correspondent));
  const sentCount = correspondent?.sent.size ?? 0;
  // The author or the Reply-To of an answered message is not a typo.
  if ((prefilled && draft.answers) || isConfirmed || sentCount > MAX_TYPO_SENT_COUNT || directory.isOnlyInBcc(address))
    return undefined;
  const [oneEdit, variant] = [findOneEditCorrection(analysis, address), findNameVariant(analysis, address)];
  const intended = oneEdit ?? variant;
  if (!intended || intended.sent.size < sentCount * MIN_SENT_COUNT_RATIO[intended === variant ? "variant" : "edit"])
    return undefined;
  // An address with a display name was not typed, and a correction with only one message may itself be the typo.
  const isTyped = sentCount === 0 && !pillName && !prefilled;
  const isEstablished = intended.sent.size + intended.received.size > 1 || directory.hasCard(intended);
  const isCertain = intended === oneEdit && isTyped && isEstablished && directory.isContact(intended);
  return { intended, likelihood: isCertain ? "certain" : "likely", message: "warningMisspelt" };
}

function detectTypos(context: CheckContext): Finding[] {
  return context.recipients.flatMap((recipient) => {
    const { address } = recipient;
    const correction = findResendCorrection(recipient, context) ?? findSpellingCorrection(recipient, context);
    if (!correction || context.draft.addressed.includes(correction.intended.address)) return [];
    const { intended, ...finding } = correction;
    return {
      ...finding,
      about: address,
      facts: [
        { address, unlike: intended.address },
        { address: intended.address, unlike: address },
      ],
      remedies: createRecipientRemedies(address, context.analysis.directory.getContact(intended), context),
    };
  });
}

export const typoRule: Rule<"typo"> = {
  id: "typo",
  priority: 130,
  concern: "address",
  nameKey: "warningKindTypo",
  detect: detectTypos,
};
