// Keeps what automatic replies announce: who is away, and who has left.
import { omit, uniqBy } from "es-toolkit";
import { getAddressKind } from "../mail/address-kind.ts";
import { getDomain } from "../mail/email-address.ts";
import type { Contact, Mail } from "../mail/types.ts";
import { findAnsweredMessage, MAX_RESPONSE_DELAY_MS } from "./bounces.ts";
import { isExpired, isSuperseded } from "./contacts/absence-status.ts";
import type { MailIndex } from "./index/mail-index.ts";
import { extractContacts } from "./text/addresses.ts";
import type { Absence } from "./types.ts";

export const MAX_ABSENCES = 500;

const SUBSTITUTE_KEYS = ["substitute", "writtenSubstitute"] as const;

type Absences = Record<string, Absence>;

/** An absence with the address that announced it. */
export interface AbsenceReport {
  address: string;
  date: number;
  absence: Omit<Absence, "date">;
}

export interface AbsenceContext {
  index: MailIndex;
  /** As in `AdmitContext`. */
  forgotten?: Record<string, number>;
  now: number;
}

function findSubstitute({ from, to, content }: Mail): Contact | undefined {
  const participants = [from, ...to].map(({ address }) => address);
  return extractContacts(content.own).find(
    ({ address }) => !participants.includes(address) && getAddressKind(address) === "person",
  );
}

/** Returns the absences that `mails` announce, with dates clamped to `now`. */
export function extractAbsences(mails: readonly Mail[], now: number): AbsenceReport[] {
  return mails.flatMap((mail) => {
    if (!mail.absence) return [];
    const { address: substitute, writtenAddress: writtenSubstitute } = findSubstitute(mail) ?? {};
    const absence = {
      ...mail.absence,
      ...(substitute && { substitute }),
      ...(writtenSubstitute && { writtenSubstitute }),
    };
    return { address: mail.from.address, date: Math.min(mail.date, now), absence };
  });
}

/**
 * Returns `report` only if the user had written to its address, because replies can be forged. A substitute at another
 * domain also requires that message to be recent.
 */
export function confirmAbsence(report: AbsenceReport, index: MailIndex): AbsenceReport | undefined {
  const { address, date, absence } = report;
  const answered = findAnsweredMessage(report, index);
  if (!answered) return undefined;
  const isTrusted =
    answered.date >= date - MAX_RESPONSE_DELAY_MS || getDomain(absence.substitute ?? "") === getDomain(address);
  return isTrusted ? report : { address, date, absence: omit(absence, SUBSTITUTE_KEYS) };
}

/**
 * Merges `reports` into `existing`, keeping the latest reply per address. Drops what is expired, superseded or
 * `forgotten`, and the oldest entries beyond `MAX_ABSENCES`.
 */
export function mergeAbsences(
  existing: Absences,
  reports: readonly AbsenceReport[],
  { index, forgotten = {}, now }: AbsenceContext,
): Absences {
  const isForgotten = (address: string, { date }: Absence): boolean => date <= (forgotten[address] ?? -Infinity);
  const added = reports.map(({ address, date, absence }): [string, Absence] => [address, { ...absence, date }]);
  const latestFirst = [...added, ...Object.entries(existing)].sort(([, a], [, b]) => b.date - a.date);
  const retained = uniqBy(latestFirst, ([address]) => address)
    .filter(
      ([address, absence]) =>
        !isExpired(absence, now) && !isSuperseded(address, absence, index) && !isForgotten(address, absence),
    )
    .slice(0, MAX_ABSENCES);
  return Object.fromEntries(
    retained.map(([address, absence]) => [
      address,
      isForgotten(absence.substitute ?? "", absence) ? omit(absence, SUBSTITUTE_KEYS) : absence,
    ]),
  );
}
