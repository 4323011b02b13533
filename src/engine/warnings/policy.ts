// Converts the assessed findings to warnings. Only this module applies suppression and merging.

import type { WarningKind } from "./kinds.ts";
import { markNamesakes } from "./namesakes.ts";
import { createRemedyFilter, getAddedContact } from "./remedy-safety.ts";
import type { CheckContext, Finding } from "./rule.ts";
import type { Remedy, Warning } from "./types.ts";
import { hashText } from "./waiver-scope.ts";

/** A finding with the id of the rule that reported it, and its severity. */
export interface Report extends Omit<Finding, "likelihood"> {
  kind: WarningKind;
  stops: boolean;
  stakeMessage?: string | undefined;
}

/** Rules that report a wrong address for the intended person. One such finding per address is sufficient. */
const ADDRESS_KINDS: WarningKind[] = ["domain", "bounced", "typo", "moved", "noReply"];
/** Rules that report a wrong person, as `slip` does with less specific evidence. */
const PERSON_KINDS: WarningKind[] = ["keptFrom", "greeting", "namesake", "outsider"];

/** A waiver for several instances covers exactly that set, so an additional recipient is reported again. */
function getWaiver({ kind, about, scope = [about], instances = [] }: Report): string {
  return [kind, ...scope, ...(instances.length > 1 ? [hashText(instances.toSorted().join())] : [])].join(" ");
}

/** Drops the waived reports. Waiving a report of `PERSON_KINDS` confirms the person, so it also drops their slip. */
function applyWaivers(reports: Report[], { waivers = [], lockedWarnings = [] }: CheckContext["knowledge"]): Report[] {
  const waived = reports.filter((report) => waivers.includes(getWaiver(report)));
  const confirmingKinds = lockedWarnings.includes("slip") ? [] : PERSON_KINDS;
  const confirmed = waived.filter(({ kind }) => confirmingKinds.includes(kind)).map(({ about }) => about);
  return reports.filter(
    (report) => !waived.includes(report) && !(report.kind === "slip" && confirmed.includes(report.about)),
  );
}

/** Merges each slip into a more specific report that its address or person is wrong, which inherits its severity. */
function mergeSlips(reports: Report[]): Report[] {
  const isSpecific = ({ kind }: Report): boolean => ADDRESS_KINDS.includes(kind) || PERSON_KINDS.includes(kind);
  const explained = reports.filter(isSpecific).map(({ about }) => about);
  return reports.flatMap((report) => {
    if (report.kind === "slip") return explained.includes(report.about) ? [] : report;
    const slip = isSpecific(report) && reports.find(({ kind, about }) => kind === "slip" && about === report.about);
    if (!slip) return report;
    // The slip's remedies may name the colleague who was intended instead of the outsider.
    const remedies =
      report.kind === "outsider" && slip.remedies.some(getAddedContact) ? slip.remedies : report.remedies;
    return { ...report, remedies, stops: report.stops || slip.stops };
  });
}

/** If the only recipient is wrong, the identity that matches that recipient is wrong too, so its report is dropped. */
function mergeIdentity(reports: Report[], recipientCount: number): Report[] {
  const identity = reports.find(({ kind }) => kind === "identity");
  const wrongPerson = reports.find(({ remedies }) => remedies[0]?.kind === "replace");
  if (!identity || !wrongPerson || recipientCount > 1) return reports;
  const stops = wrongPerson.stops || identity.stops;
  return reports
    .filter((report) => report !== identity)
    .map((report) => (report === wrongPerson ? { ...report, stops } : report));
}

/** Sorts by severity. Drops a hint after any other report with its address, and a repeated `ADDRESS_KINDS` one. */
function dropRedundant(reports: Report[]): Report[] {
  const sorted = reports.toSorted((a, b) => Number(b.stops) - Number(a.stops));
  const isCoveredBy = (report: Report, earlier: Report): boolean =>
    report.about === earlier.about &&
    (!report.stops || (ADDRESS_KINDS.includes(report.kind) && ADDRESS_KINDS.includes(earlier.kind)));
  return sorted.filter((report, index) => !sorted.slice(0, index).some((earlier) => isCoveredBy(report, earlier)));
}

function getProposedAddress(remedy: Remedy): string | undefined {
  return remedy.kind === "switchIdentity" ? remedy.from : getAddedContact(remedy)?.address;
}

/** Takes the reports in the order of their rules' priority, and returns the stops and then the hints. */
export function applyPolicy(reports: Report[], context: CheckContext): Warning[] {
  const { recipients, automaticBcc, knowledge } = context;
  const isSafe = createRemedyFilter(context);
  const merged = mergeIdentity(mergeSlips(applyWaivers(reports, knowledge)), recipients.length);
  return dropRedundant(merged).map((report) => {
    const { kind, about, message, facts, stops, stakeMessage, isInformational, instances = [about] } = report;
    const remedies = report.remedies.filter((remedy) => isSafe(remedy, ADDRESS_KINDS.includes(kind)));
    const isLocked = knowledge.lockedWarnings?.includes(kind);
    const instead = remedies.map(getProposedAddress).find(Boolean);
    return {
      kind,
      about,
      ...(instead && { instead }),
      stops: !isInformational && (stops || knowledge.stopOnHints === true),
      ...(isLocked && { isLocked }),
      isAboutRecipient: !isInformational && [...recipients, ...automaticBcc].some(({ address }) => address === about),
      keys: instances.map((instance) => `${kind} ${instance}`),
      message,
      ...(stakeMessage && !report.namesStake && { stakeMessage }),
      canDisable: !isLocked && !(stops && report.mayBeFraud),
      ...markNamesakes({ facts, remedies }, context),
      waiver: getWaiver(report),
    };
  });
}
