// Decides whether a stored absence still applies.
import type { MailIndex } from "../index/mail-index.ts";
import { DAY } from "../time.ts";
import type { Absence } from "../types.ts";

/** The assumed duration of an absence without an end date. */
export const UNDATED_ABSENCE_MS = 5 * DAY;

/** Whether the person at `address` has written a message after their automatic reply. */
export function isSuperseded(address: string, { date }: Absence, index: MailIndex): boolean {
  return (index.getCorrespondent(address)?.received.last?.date ?? 0) > date;
}

export function isExpired({ hasLeft, date, until = date + UNDATED_ABSENCE_MS }: Absence, now: number): boolean {
  return !hasLeft && now >= until;
}
