// Detects that the user's messages have moved from one address to another.
import { median } from "es-toolkit";
import type { Correspondent } from "../../index/graph.ts";
import type { AddressRegistry } from "../registry.ts";

/** Minimum count of consecutive messages to the new address for a move. */
const MIN_MOVE_MESSAGE_COUNT = 3;
/** Additional messages to the new address that are required for each late message to or from the old one. */
const MESSAGES_PER_LATE_MESSAGE = 2;
const MAX_LATE_MESSAGES = 2;
/** An overlap is short if the old address had at least this many earlier messages for each overlapping one. */
const MIN_HISTORY_TO_OVERLAP_RATIO = 10;
const MAX_RECENT_MESSAGES = 40;

/** Counts the sent messages after `date`. A reply counts 0.5 if the address wrote first, since it may be forged. */
function countMessagesSince({ sent, received }: Correspondent, date: number): number {
  const wroteFirst = received.size > 0 && received.first!.date <= sent.first!.date;
  const messages = sent.getLatest(MAX_RECENT_MESSAGES).filter((message) => message.date > date);
  return messages.reduce((sum, { kind }) => sum + (wroteFirst && kind === "reply" ? 0.5 : 1), 0);
}

/** Both addresses must have sent messages. With `hasBounced`, one message to `to` can suffice. */
function hasMoved(from: Correspondent, to: Correspondent, hasBounced: boolean): boolean {
  const startDate = to.sent.first!.date;
  if (startDate <= from.sent.first!.date) return false;
  const dates = [...from.sent.getLatest(MAX_RECENT_MESSAGES), ...from.received.getLatest(MAX_RECENT_MESSAGES)]
    .map(({ date }) => date)
    .sort((a, b) => a - b);
  for (
    let lateCount = 0;
    lateCount <= MAX_LATE_MESSAGES && lateCount * MIN_MOVE_MESSAGE_COUNT < dates.length;
    lateCount++
  ) {
    const earlierDates = dates.slice(0, dates.length - lateCount);
    const endDate = earlierDates.at(-1)!;
    // Namesakes receive messages in the same period, so a larger `overlapCount` requires more messages after `endDate`.
    const overlapCount = Math.min(
      earlierDates.filter((date) => date >= startDate).length,
      to.sent.all.findLastIndex(({ date }) => date <= endDate) + 1,
    );
    const isShortOverlap =
      overlapCount * MIN_HISTORY_TO_OVERLAP_RATIO <= earlierDates.filter((date) => date < startDate).length;
    const requiredForOverlap = isShortOverlap
      ? Math.min(MIN_MOVE_MESSAGE_COUNT, 2 * overlapCount + 1)
      : 2 * overlapCount + 1;
    const requiredCount =
      Math.max(hasBounced ? 1 : MIN_MOVE_MESSAGE_COUNT, requiredForOverlap) + lateCount * MESSAGES_PER_LATE_MESSAGE;
    // Inactivity shorter than the old address's median gap between messages is no evidence of a move.
    const medianGap = hasBounced
      ? 0
      : median(earlierDates.slice(1).map((date, index) => date - earlierDates[index]!)) || 0;
    if (countMessagesSince(to, endDate) >= requiredCount && to.sent.last!.date - endDate > medianGap) return true;
  }
  return false;
}

export function hasMovedBetween(registry: AddressRegistry, from: Correspondent, to: Correspondent): boolean {
  return (
    from.sent.size > 0 && to.sent.size > 0 && hasMoved(from, to, registry.getBounceDate(from.address) !== undefined)
  );
}
