// The one model of severity: a finding's likelihood, raised by what is at stake for a recipient who has not seen the
// matter, and lowered by evidence that the recipient is right.
import { maxBy } from "es-toolkit";
import { isStranger, type Recipient } from "../recipients.ts";
import { getAddedContact } from "../remedy-safety.ts";
import type { CheckContext, Concern, Finding, Likelihood } from "../rule.ts";
import { hasSensitiveWording } from "./marks.ts";
import { getStakeMessage } from "./stakes.ts";
import { type Strength, SUPPORTS, type Suspect } from "./support.ts";

export const Severity = { none: 0, hint: 1, stop: 2 } as const;

export interface Assessment {
  severity: number;
  /** The locale key of a sentence that names the stake, if the recipient would newly get one. */
  stakeMessage?: string;
}

const BASE_SEVERITY: Record<Likelihood, number> = {
  possible: Severity.none,
  likely: Severity.hint,
  certain: Severity.stop,
};
/** The concerns under which the message may reach a stranger, and all those under which it may reach a wrong reader. */
const STRANGER_CONCERNS: Concern[] = ["address", "ownership"];
const READER_CONCERNS: Concern[] = [...STRANGER_CONCERNS, "person", "content"];

function lowerSeverity(severity: number, strength: Strength): number {
  if (strength === "conclusive") return Severity.none;
  return strength === "strong" ? severity - 1 : Math.min(severity, Severity.hint);
}

/** Returns the locale key of the stake that `recipient` would newly get, or undefined if there is none. */
function findExposure(recipient: Recipient, concern: Concern, context: CheckContext): string | undefined {
  const { analysis, matter } = context;
  if (!READER_CONCERNS.includes(concern)) return undefined;
  // A stranger can put themselves on a thread, so their presence on it is ignored.
  const isUntrusted = STRANGER_CONCERNS.includes(concern) && isStranger(recipient, analysis);
  const stake = context.getStakes().find((candidate) => isUntrusted || !matter.hasSeen(recipient, candidate));
  if (stake) return getStakeMessage(stake);
  if (!isUntrusted) return undefined;
  if (analysis.content.attachments.length > 0) return "warningStakeAttachment";
  return hasSensitiveWording(analysis.content) ? "warningStakeMark" : undefined;
}

function assessSuspect(suspect: Suspect, likelihood: Likelihood, concern: Concern, context: CheckContext): Assessment {
  const { recipient } = suspect;
  const stakeMessage = findExposure(recipient, concern, context);
  const raised = Math.min(Severity.stop, BASE_SEVERITY[likelihood] + Number(stakeMessage !== undefined));
  const severity = SUPPORTS.reduce((lowest, { strengths, isForgeable, holdsFor }) => {
    const strength = strengths[concern];
    const isAdmissible = strength && !(isForgeable && stakeMessage);
    return isAdmissible && holdsFor(suspect, context) ? Math.min(lowest, lowerSeverity(raised, strength)) : lowest;
  }, raised);
  return { severity, ...(stakeMessage && { stakeMessage }) };
}

/** Returns the highest severity among the recipients that `finding` concerns. */
export function assessFinding(finding: Finding, concern: Concern, context: CheckContext): Assessment {
  const { about, likelihood, fileName, remedies } = finding;
  const recipients = finding.suspects ?? context.recipients.filter(({ address }) => address === about);
  const alternative = finding.alternative ?? remedies.map(getAddedContact).find(Boolean);
  const assessments = recipients.map((recipient) =>
    assessSuspect({ recipient, alternative, fileName }, likelihood, concern, context),
  );
  return maxBy(assessments, ({ severity }) => severity) ?? { severity: BASE_SEVERITY[likelihood] };
}
