// Reports a recipient from whom the text is to be kept, as in "Doug must not know yet".
import { Correspondent } from "../../index/graph.ts";
import { createRemoval } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getMessageScope } from "../waiver-scope.ts";

function detectExcludedRecipients(context: CheckContext): Finding[] {
  const { recipients, analysis } = context;
  const { findExcludedName } = analysis.matches;
  const matches = recipients.flatMap((recipient) => {
    const name = findExcludedName(
      recipient.correspondent ?? new Correspondent(recipient.address, -1, { name: recipient.pillName }),
    );
    return name ? { recipient, name } : [];
  });
  return matches.map(({ recipient: { address, contact }, name }) => ({
    about: address,
    // A text that greets someone of that name may speak of a namesake.
    likelihood: analysis.cues.opening.greeted.some(({ words }) => words[0] === name.words[0]) ? "likely" : "certain",
    message: "warningKeptFrom",
    facts: [{ text: name.written }, { person: contact }],
    remedies: [createRemoval(address)],
    scope: [address, getMessageScope(context)],
  }));
}

export const keptFromRule: Rule<"keptFrom"> = {
  id: "keptFrom",
  priority: 115,
  concern: "content",
  nameKey: "warningKindKeptFrom",
  detect: detectExcludedRecipients,
};
