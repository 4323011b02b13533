// A report is what a delivery report or an automatic reply says about an address.
import type { Mail } from "../mail/types.ts";
import { type AbsenceContext, type AbsenceReport, confirmAbsence, extractAbsences, mergeAbsences } from "./absences.ts";
import { type Bounce, confirmBounce, extractBounces, mergeBounces } from "./bounces.ts";
import type { MailIndex } from "./index/mail-index.ts";
import type { Knowledge } from "./types.ts";

export type Report = Bounce | AbsenceReport;
type ReportedKnowledge = Pick<Knowledge, "bounces" | "absences">;

function isAbsenceReport(report: Report): report is AbsenceReport {
  return "absence" in report;
}

export function getReportAddresses(report: Report): string[] {
  return isAbsenceReport(report) && report.absence.substitute
    ? [report.address, report.absence.substitute]
    : [report.address];
}

export function extractReports(mails: readonly Mail[], now: number): Report[] {
  return [...extractBounces(mails, now), ...extractAbsences(mails, now)];
}

/** Returns the part of `report` that the sent mail in `index` confirms, or undefined. */
export function confirmReport(report: Report, index: MailIndex): Report | undefined {
  return isAbsenceReport(report) ? confirmAbsence(report, index) : confirmBounce(report, index);
}

export function mergeReports(
  { bounces, absences = {} }: ReportedKnowledge,
  confirmed: readonly Report[],
  context: AbsenceContext,
): Required<ReportedKnowledge> {
  return {
    bounces: mergeBounces(
      bounces,
      confirmed.filter((report) => !isAbsenceReport(report)),
    ),
    absences: mergeAbsences(absences, confirmed.filter(isAbsenceReport), context),
  };
}
