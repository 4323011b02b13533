// Reports a wrong selection from autocomplete: the draft fits a recipient badly, and usually a similar name better.
import { getBaseSubject } from "../../../mail/subject.ts";
import { createRecipientRemedies } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { examineRecipients } from "../slip/examination.ts";
import { hashText } from "../waiver-scope.ts";

/** A visible finding persists until its score is this far below the classifier's threshold. */
const HYSTERESIS = 0.7;

function detectSlips(context: CheckContext): Finding[] {
  const { slipClassifier, analysis, warnedAddresses } = context;
  const { hintThreshold, stopThreshold } = slipClassifier;
  return examineRecipients(context)
    .map((examination) => ({
      ...examination,
      score: examination.isCertain ? Number.MAX_VALUE : slipClassifier.predictLogit(examination.features),
    }))
    .filter(
      ({ score, recipient }) => score >= hintThreshold - (warnedAddresses.includes(recipient.address) ? HYSTERESIS : 0),
    )
    .sort((a, b) => b.score - a.score)
    .map(({ recipient: { address, contact }, score, canBeCertain, intended, hasRivalTopic }) => {
      const person = intended && analysis.directory.getContact(intended);
      return {
        about: address,
        likelihood: canBeCertain && score >= stopThreshold ? "certain" : "likely",
        message: !person ? "warningUnusual" : hasRivalTopic ? "warningSlip" : "warningSlipLikelier",
        facts: person ? [{ person }, { person: contact }] : [{ person: contact }],
        remedies: createRecipientRemedies(address, person, context),
        // A later message with another subject may be a real slip.
        scope: [address, hashText(getBaseSubject(analysis.content.subject).toLowerCase())],
      };
    });
}

export const slipRule: Rule<"slip"> = {
  id: "slip",
  priority: 40,
  concern: "person",
  nameKey: "warningKindSlip",
  detect: detectSlips,
};
