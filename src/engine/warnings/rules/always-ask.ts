// Reports recipients that match an address or domain on the user's always-ask list.
import { getAddresses } from "../../../mail/address.ts";
import { matchesEntry } from "../party-entries.ts";
import { toPeopleFact } from "../recipients.ts";
import { createRemoval } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import { getMessageScope } from "../waiver-scope.ts";

function detectAlwaysAskRecipients(context: CheckContext): Finding[] {
  return (context.knowledge.alwaysAsk ?? []).flatMap((entry) => {
    const matches = [...context.recipients, ...context.automaticBcc].filter(({ address }) =>
      matchesEntry(address, entry, context.analysis.directory),
    );
    if (matches.length === 0) return [];
    const addresses = getAddresses(matches);
    return {
      about: addresses[0]!,
      likelihood: "certain",
      instances: addresses,
      message: "warningAlwaysAsk",
      facts: [toPeopleFact(matches), { address: entry }],
      remedies: [createRemoval(...addresses)],
      scope: [entry, getMessageScope(context)],
    };
  });
}

export const alwaysAskRule: Rule<"alwaysAsk"> = {
  id: "alwaysAsk",
  priority: 10,
  concern: "fact",
  nameKey: "warningKindAlwaysAsk",
  detect: detectAlwaysAskRecipients,
};
