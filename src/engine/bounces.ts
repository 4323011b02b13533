import type { Mail } from "../mail/types.ts";
import type { Message } from "./index/graph.ts";
import type { MailIndex } from "./index/mail-index.ts";
import { DAY, HOUR } from "./time.ts";
import type { Knowledge } from "./types.ts";

/** Mail servers stop retrying delivery after about five days. */
export const MAX_RESPONSE_DELAY_MS = 7 * DAY;
const MAX_CLOCK_SKEW_MS = HOUR;

export interface Bounce {
  address: string;
  date: number;
}

/** Returns the delivery failures reported by `mails`, with dates clamped to `now`. */
export function extractBounces(mails: readonly Mail[], now: number): Bounce[] {
  return mails.flatMap(({ bounced, date }) => bounced.map((address) => ({ address, date: Math.min(date, now) })));
}

/** Returns the latest message that the user had sent to `address` at `date`. */
export function findAnsweredMessage({ address, date }: Bounce, index: MailIndex): Message | undefined {
  return index.getCorrespondent(address)?.sent.all.findLast((sent) => sent.date <= date + MAX_CLOCK_SKEW_MS);
}

/** Returns the bounce only if `index` has a matching sent message, because delivery reports can be spoofed. */
export function confirmBounce({ address, date }: Bounce, index: MailIndex): Bounce | undefined {
  const original = findAnsweredMessage({ address, date }, index);
  if (!original || original.date < date - MAX_RESPONSE_DELAY_MS) return undefined;
  // Clamp the bounce date to after the sent message, regardless of clock skew.
  return { address, date: Math.max(date, original.date + 1) };
}

/** Merges `newBounces` into `existing`, keeping the latest date per address. */
export function mergeBounces(existing: Knowledge["bounces"], newBounces: readonly Bounce[]): Knowledge["bounces"] {
  const bounces = { ...existing };
  for (const { address, date } of newBounces) bounces[address] = Math.max(bounces[address] ?? 0, date);
  return bounces;
}
