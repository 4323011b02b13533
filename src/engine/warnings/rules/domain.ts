// Reports a misspelt or look-alike domain, and an address that impersonates a contact.

import providers from "email-providers/common.json" with { type: "json" };
import { getWrittenAddress, parseAddressSpelling } from "../../../mail/address.ts";
import { getDomain, getLocalPart } from "../../../mail/email-address.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import {
  areDormant,
  detectForeignReplyTo,
  detectNameSpoofing,
  findNamesakes,
  isNewAddress,
  isThirdParty,
} from "../impostor.ts";
import { getKnownDomains, type SimilarDomain } from "../known-domains.ts";
import { isUserContact, isWebmail, type Recipient } from "../recipients.ts";
import { createRecipientRemedies } from "../remedies.ts";
import type { CheckContext, Finding, Likelihood, Rule } from "../rule.ts";

/** Valid providers, some at edit distance 1 from another. The package's full list also contains common typos. */
const PROVIDERS = new Set([...providers, "ymail.com", "email.com", "googlemail.com", "email.de", "mail.de"]);
/** A domain with more sent messages is assumed to be correct. */
const MAX_UNCONFIRMED_USE_COUNT = 2;
/** Minimum ratio of the similar domain's use count to the typed domain's, which counts as at least 1. */
const MIN_USE_COUNT_RATIO = 5;
/** Between shorter labels, such as "ubs" and "ups", edit distance 1 is not evidence of a typo. */
const MIN_DISTINCTIVE_LABEL_LENGTH = 5;

function collapseDoubleLetters(label: string): string {
  return label.replace(/(.)\1/g, "$1");
}

/** Rates the evidence that `host` was intended. `isSamePerson`: the recipient is a known contact at `host`. */
function getLikelihood(
  recipient: Recipient,
  { host, likeness, useCount }: SimilarDomain,
  isSamePerson: boolean,
  analysis: DraftAnalysis,
): Likelihood | undefined {
  const { address } = recipient;
  const domains = getKnownDomains(analysis);
  const [typed, intended] = [analysis.directory.getOrganisation(address), analysis.directory.getOrganisation(host)];
  const members = domains.getCorrespondents(getDomain(address));
  const incomingCount = members.reduce((sum, member) => sum + member.received.size + member.copied.size, 0);
  const typedUseCount = domains.countUsesAgainst(getDomain(address), host);
  if (typedUseCount > MAX_UNCONFIRMED_USE_COUNT) return undefined;
  if (typed.domain === intended.domain && likeness !== "swap") return undefined;
  if (likeness === "variant") {
    if (!isSamePerson || typedUseCount > 0 || intended.kind === "webmail") return undefined;
    return (incomingCount > 0 || recipient.prefilled) && isNewAddress(recipient, analysis) ? "certain" : "likely";
  }
  const isDistinctive = isSamePerson || likeness !== "edit" || intended.label.length >= MIN_DISTINCTIVE_LABEL_LENGTH;
  if (typedUseCount > 0)
    return isDistinctive && useCount >= MIN_USE_COUNT_RATIO * typedUseCount && (isSamePerson || incomingCount === 0)
      ? "likely"
      : undefined;
  if (isSamePerson || likeness === "disguise") return "certain";
  if (incomingCount > 0 && !members.every((correspondent) => isNewAddress({ correspondent }, analysis)))
    return isDistinctive ? "likely" : undefined;
  if (isDistinctive) return useCount > 1 ? "certain" : "likely";
  if (useCount < MIN_USE_COUNT_RATIO || incomingCount > 0) return undefined;
  // A label that differs only by a doubled letter is unlikely to be another organisation's.
  return collapseDoubleLetters(typed.label) === collapseDoubleLetters(intended.label) ? "certain" : "likely";
}

function isDormantHost(host: string, analysis: DraftAnalysis): boolean {
  const domains = getKnownDomains(analysis);
  const contacts = domains.getCorrespondents(host).filter(({ address }) => isUserContact(address, analysis));
  return !domains.isAssumed(host) && areDormant(contacts, analysis);
}

function detectSimilarDomain(recipient: Recipient, context: CheckContext): Finding | undefined {
  const { draft, analysis } = context;
  const { directory } = analysis;
  const { address, correspondent, contact } = recipient;
  const typed = getDomain(address);
  const domains = getKnownDomains(analysis);
  if (
    PROVIDERS.has(typed) ||
    domains.countVerifiedUses(typed, MAX_UNCONFIRMED_USE_COUNT + 1) > MAX_UNCONFIRMED_USE_COUNT
  )
    return undefined;
  if (correspondent && directory.getUserCard(correspondent)) return undefined;
  const findings = domains.findSimilar(typed).flatMap((similar): Finding[] => {
    const { host } = similar;
    const corrected = address.slice(0, -typed.length) + host;
    const person =
      directory.find(corrected) ??
      findNamesakes(recipient, analysis).find((member) => getDomain(member.address) === host);
    const spellingLikelihood = getLikelihood(recipient, similar, person !== undefined, analysis);
    if (!spellingLikelihood) return [];
    // A contact who has long been silent may have moved to a similar domain.
    const isDormant = recipient.prefilled && isDormantHost(host, analysis);
    const dormantLikelihood = similar.likeness === "variant" && isThirdParty(recipient, draft) ? "possible" : "likely";
    const hasSentMail = recipient.prefilled || Boolean(correspondent?.received.size);
    const [actual, expected] = hasSentMail ? [typed, host] : [address, corrected];
    // The impostor's local part at the real webmail domain would belong to an unrelated person.
    const canCorrect = !hasSentMail || !isWebmail(corrected, analysis);
    const intended = person
      ? directory.getContact(person)
      : canCorrect
        ? { name: contact.name, ...parseAddressSpelling(`${getLocalPart(getWrittenAddress(contact))}@${host}`) }
        : undefined;
    return [
      {
        about: address,
        likelihood: isDormant ? dormantLikelihood : spellingLikelihood,
        mayBeFraud: hasSentMail,
        message: hasSentMail ? "warningImitated" : "warningMisspelt",
        facts: [
          { address: actual, unlike: expected },
          { address: expected, unlike: actual },
        ],
        remedies: createRecipientRemedies(address, intended, context),
        scope: [typed],
      },
    ];
  });
  return findings.find(({ likelihood }) => likelihood === "certain") ?? findings[0];
}

function detectWrongDomains(context: CheckContext): Finding[] {
  const { directory, index } = context.analysis;
  return context.recipients.flatMap((recipient) => {
    const correspondent = recipient.correspondent ?? index.getCorrespondent(recipient.address);
    const isVerified = correspondent !== undefined && directory.isVerified(correspondent);
    if (isVerified && correspondent.sent.size > MAX_UNCONFIRMED_USE_COUNT) return [];
    const heuristics = isVerified
      ? [detectSimilarDomain]
      : [detectSimilarDomain, detectForeignReplyTo, detectNameSpoofing];
    return heuristics.flatMap((detect) => detect(recipient, context) ?? []);
  });
}

export const domainRule: Rule<"domain"> = {
  id: "domain",
  priority: 150,
  concern: "address",
  nameKey: "warningKindDomain",
  detect: detectWrongDomains,
};
