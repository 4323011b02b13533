// Reports addresses with a permanent delivery failure.
import { findOneEditCorrection } from "../address-spelling.ts";
import { createRecipientRemedies } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";

function detectBouncedAddresses(context: CheckContext): Finding[] {
  const { directory } = context.analysis;
  return [...context.recipients, ...context.automaticBcc].flatMap(({ address, correspondent, prefilled }) => {
    const date = directory.getBounceDate(address);
    if (date === undefined) return [];
    const current = correspondent && directory.getCurrentAddress(correspondent);
    const intended = current && current !== correspondent ? current : findOneEditCorrection(context.analysis, address);
    return {
      about: address,
      likelihood: prefilled ? "likely" : "certain",
      message: "warningBounced",
      facts: [{ address }, { date }],
      remedies: createRecipientRemedies(address, intended && directory.getContact(intended), context),
    };
  });
}

export const bouncedRule: Rule<"bounced"> = {
  id: "bounced",
  priority: 140,
  concern: "fact",
  nameKey: "warningKindBounced",
  detect: detectBouncedAddresses,
};
