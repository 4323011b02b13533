// Reports a password or a card number that goes to a stranger, a mailing list or a private address.
import { partition } from "es-toolkit";
import { getAddresses } from "../../../mail/address.ts";
import { isMailingList, isStranger, isWebmail, type Recipient } from "../recipients.ts";
import { createRemoval } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";
import type { SecretStake } from "../severity/stakes.ts";
import { getMessageScope } from "../waiver-scope.ts";

function checkSecret(secret: SecretStake, context: CheckContext): Finding[] {
  const { analysis, recipients, matter } = context;
  const isExposed = (recipient: Recipient): boolean => {
    const { address } = recipient;
    const hasSeen = matter.hasSeen(recipient, secret);
    if (secret.source === "quote" && hasSeen) return false;
    // A webmail address is a private one only in contrast to a From address at an organisation.
    const isPrivate = isWebmail(address, analysis) && !isWebmail(analysis.from, analysis);
    return isStranger(recipient, analysis) || isMailingList(address, analysis) || (isPrivate && !hasSeen);
  };
  const [strangers, contacts] = partition(recipients.filter(isExposed), (recipient) => isStranger(recipient, analysis));
  const exposed = [...strangers, ...contacts];
  if (exposed.length === 0) return [];
  const addresses = getAddresses(exposed);
  const isToStranger = strangers.length > 0;
  return [
    {
      about: addresses[0]!,
      likelihood: isToStranger ? "certain" : "likely",
      suspects: exposed,
      namesStake: true,
      mayBeFraud: isToStranger,
      instances: addresses.map((address) => `${address} ${secret.kind}`),
      message: secret.kind === "password" ? "warningSecretPassword" : "warningSecretCardNumber",
      facts: [{ address: addresses[0]! }],
      remedies: [createRemoval(...addresses)],
      scope: [addresses[0]!, getMessageScope(context)],
    },
  ];
}

function detectExposedSecrets(context: CheckContext): Finding[] {
  return context
    .getStakes()
    .flatMap((stake) => (stake.kind === "mark" || stake.kind === "aside" ? [] : checkSecret(stake, context)))
    .slice(0, 1);
}

export const secretRule: Rule<"secret"> = {
  id: "secret",
  priority: 145,
  concern: "content",
  nameKey: "warningKindSecret",
  detect: detectExposedSecrets,
};
