// Reports an address that its owner has left for another.
import { createRecipientRemedies } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";

function detectFormerAddresses(context: CheckContext): Finding[] {
  const { directory } = context.analysis;
  return context.recipients.flatMap(({ address, correspondent, prefilled }) => {
    if (!correspondent || prefilled || !directory.getPerson(correspondent).former.includes(correspondent)) return [];
    const current = directory.getCurrentAddress(correspondent);
    // A later message from or to the former address shows that it still works.
    if (current.lastDate <= correspondent.lastDate || context.draft.addressed.includes(current.address)) return [];
    const person = directory.getContact(current);
    return {
      about: address,
      likelihood: "likely",
      message: "warningMoved",
      facts: [{ address }, { address: person.address }, { date: correspondent.lastDate }],
      remedies: createRecipientRemedies(address, person, context),
    };
  });
}

export const movedRule: Rule<"moved"> = {
  id: "moved",
  priority: 125,
  concern: "address",
  nameKey: "warningKindMoved",
  detect: detectFormerAddresses,
};
