// Evidence for an address that no stranger can produce. A stranger can cause replies, and thereby collected cards.
import type { Correspondent, Message } from "../index/graph.ts";
import type { History } from "../index/history.ts";
import { Relation } from "../index/segment.ts";
import { DAY } from "../time.ts";

/** Minimum count of sent messages, and minimum time between the first and the last, for a long-term correspondence. */
const MIN_LONG_TERM_MESSAGE_COUNT = 3;
export const MIN_LONG_TERM_SPAN_MS = 90 * DAY;
const MAX_SCANNED_MESSAGES = 200;
/** An older message is not assumed to be the parent of a reply. */
const MAX_PARENT_AGE_MS = 30 * DAY;
/** The relations to a received message through which Thunderbird puts an address on a reply. */
const PREFILL_RELATIONS = [Relation.received, Relation.copied, Relation.replyTo, Relation.list];

/** Returns the non-empty histories of received messages whose headers have this address. */
export function getIncomingHistories(correspondent: Correspondent): History<Message>[] {
  return PREFILL_RELATIONS.filter((relation) => correspondent.countMessages(relation) > 0).map((relation) =>
    correspondent.getHistory(relation),
  );
}

/** Returns the date of the user's first message with this address in To or Cc, or Infinity. */
export function getFirstSentDate({ sent }: Correspondent): number {
  return sent.first?.date ?? Infinity;
}

/** Returns the latest message that is not after `date`, by binary search. */
function findLatestUntil(history: History<Message>, date: number): Message | undefined {
  let [low, high] = [0, history.size];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (history.get(middle)!.date <= date) low = middle + 1;
    else high = middle;
  }
  return history.get(low - 1);
}

function findLatestIncoming(correspondent: Correspondent, date: number): Message[] {
  return getIncomingHistories(correspondent).flatMap((history) => findLatestUntil(history, date) ?? []);
}

/**
 * The index does not link a reply to its parent, so the parent is assumed to be the latest message from the first
 * recipient. To never counts: Thunderbird fills it from Reply-To and Mail-Followup-To, which are not fully indexed.
 */
function isAddedToCc(correspondent: Correspondent, { recipients, toCount, date }: Message): boolean {
  if (toCount === 0 || recipients.indexOf(correspondent) < toCount) return false;
  const parent = findLatestUntil(recipients[0]!.received, date);
  if (!parent || date - parent.date > MAX_PARENT_AGE_MS) return false;
  const mayBeParent = (message: Message): boolean =>
    message.date >= parent.date || [message.author, ...message.recipients].includes(parent.author);
  return !findLatestIncoming(correspondent, date).some(mayBeParent);
}

/** Returns true if the user, and not Thunderbird, put `recipient` in To or Cc of the sent `message`. */
export function isChosenRecipient(recipient: Correspondent, message: Message): boolean {
  return message.kind !== "reply" || isAddedToCc(recipient, message);
}

/** Returns true if `predicate` holds for the first or for one of the `MAX_SCANNED_MESSAGES` latest messages. */
function hasMatchingMessage(history: History<Message>, predicate: (message: Message) => boolean): boolean {
  const { size } = history;
  for (let index = size - 1; index >= Math.max(1, size - MAX_SCANNED_MESSAGES); index--) {
    if (predicate(history.get(index)!)) return true;
  }
  return size > 0 && predicate(history.first!);
}

/** Returns true if the user has put this address on a new message or a forward, or has added it to a reply. */
export function isChosenByUser(correspondent: Correspondent): boolean {
  const isChosenForBcc = ({ kind, date }: Message): boolean =>
    kind !== "reply" || findLatestIncoming(correspondent, date).length === 0;
  return (
    hasMatchingMessage(correspondent.sent, (message) => isChosenRecipient(correspondent, message)) ||
    hasMatchingMessage(correspondent.blindCopied, isChosenForBcc)
  );
}

/** Only sent messages count, since a sender can forge the date of a received one. */
export function hasLongTermHistory({ sent }: Correspondent, minSpanMs = MIN_LONG_TERM_SPAN_MS): boolean {
  return sent.size >= MIN_LONG_TERM_MESSAGE_COUNT && sent.last!.date - sent.first!.date >= minSpanMs;
}
