import type { Kind } from "../../mail/types.ts";
import { CorrespondentMap } from "../contacts/correspondent-map.ts";
import type { DateOrder } from "../index/date-order.ts";
import { type Correspondent, getRowSize, hasTrait, type Message } from "../index/graph.ts";
import { GREETS_FIRST, OWN_TERM_COUNT } from "../index/segment.ts";
import { computeDecay } from "../math/graus.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { SharedTerm, VIEW_COUNT, View } from "../retrieval/words/similarity.ts";
import { DAY } from "../time.ts";
import { getPhaseSimilarity, scaleLogarithmically } from "./table.ts";

/** Aggregates over the recent sent messages to one correspondent, relative to one draft. */
export interface RecipientStats {
  count: number;
  /** Decayed message counts, with half-lives of 10 sent messages, 100 sent messages and one week. */
  shortTermCount: number;
  longTermCount: number;
  weeklyCount: number;
  soleRecipientCount: number;
  firstRecipientCount: number;
  ccCount: number;
  sameKind: number;
  replies: number;
  /** Count of messages that greet the correspondent as their first recipient. */
  openedWithName: number;
  sameOpening: number;
  sameClosing: number;
  /** Count of messages without own terms, and the sum of each message's length ratio to the draft. */
  emptyBodyCount: number;
  lengthSimilaritySum: number;
  sameTimeOfDay: number;
  /** Sum of the messages' log-scaled recipient counts. */
  recipientCountSum: number;
  bestWhole: number;
  bestOwn: number;
  sumWhole: number;
  sumOwn: number;
}

const MAX_RECENT_SENT_MESSAGES = 40;
const MAX_RECENT_RECEIVED_MESSAGES = 10;

/** The recent messages of one correspondent, and the aggregates that depend on `now` but not on the draft. */
export class RecentMailStats {
  /** Sent messages to the correspondent, oldest first. */
  readonly messages: Message[];
  /** Per message, its global row number and its count of own terms. */
  readonly rows: number[] = [];
  readonly lengths: number[] = [];
  readonly kinds: Record<Kind, number> = { new: 0, reply: 0, forward: 0 };
  shortTermCount = 0;
  longTermCount = 0;
  readonly weeklyCount: number;
  sameTimeOfDay = 0;
  soleRecipientCount = 0;
  firstRecipientCount = 0;
  ccCount = 0;
  openedWithName = 0;
  emptyBodyCount = 0;
  recipientCountSum = 0;
  /** Decayed counts of received and copied messages, with a half-life of one week. */
  readonly weeklyReceivedCount: number;
  readonly weeklyCopiedCount: number;

  constructor(analysis: DraftAnalysis, correspondent: Correspondent) {
    const addWeeklyDecay = (sum: number, { date }: Message): number => sum + computeDecay(analysis.now - date, 7 * DAY);
    this.messages = correspondent.sent.getLatest(MAX_RECENT_SENT_MESSAGES);
    this.weeklyCount = this.messages.reduce(addWeeklyDecay, 0);
    this.weeklyReceivedCount = correspondent.received.getLatest(MAX_RECENT_RECEIVED_MESSAGES).reduce(addWeeklyDecay, 0);
    this.weeklyCopiedCount = correspondent.copied.getLatest(MAX_RECENT_RECEIVED_MESSAGES).reduce(addWeeklyDecay, 0);
    for (let messageIndex = 0; messageIndex < this.messages.length; messageIndex++) {
      const message = this.messages[messageIndex]!;
      const { recipients } = message;
      const ageInMessages = analysis.countMessagesSince(message);
      const recipientIndex = recipients.indexOf(correspondent);
      const termCount = getRowSize(message, OWN_TERM_COUNT);
      this.rows.push(message.loaded.offset + message.row);
      this.lengths.push(termCount);
      this.kinds[message.kind]++;
      this.shortTermCount += computeDecay(ageInMessages, 10);
      this.longTermCount += computeDecay(ageInMessages, 100);
      this.sameTimeOfDay += getPhaseSimilarity(analysis.now - message.date, DAY);
      if (recipients.length === 1) this.soleRecipientCount++;
      if (recipientIndex === 0) this.firstRecipientCount++;
      if (recipientIndex >= message.toCount) this.ccCount++;
      if (recipientIndex === 0 && hasTrait(message, GREETS_FIRST)) this.openedWithName++;
      if (termCount === 0) this.emptyBodyCount++;
      this.recipientCountSum += scaleLogarithmically(recipients.length - 1, 20);
    }
  }
}

/** Keyed by `DateOrder`, which the index replaces on every change, so stale entries are never read. */
const statsCache = new WeakMap<DateOrder, { now: number; byPerson: CorrespondentMap<RecentMailStats> }>();

export function getRecentMailStats(analysis: DraftAnalysis, correspondent: Correspondent): RecentMailStats {
  const { now, index } = analysis;
  if (statsCache.get(index.order)?.now !== now) statsCache.set(index.order, { now, byPerson: new CorrespondentMap() });
  const { byPerson } = statsCache.get(index.order)!;
  return byPerson.get(correspondent) ?? byPerson.set(correspondent, new RecentMailStats(analysis, correspondent));
}

export function computeRecipientStats(
  { similarity, content, cues }: DraftAnalysis,
  recent: RecentMailStats,
): RecipientStats {
  const { messages, rows, lengths } = recent;
  const { cosines, slots, maxCosines } = similarity;
  const draftTermCount = cues.own.size;
  const stats: RecipientStats = {
    count: rows.length,
    shortTermCount: recent.shortTermCount,
    longTermCount: recent.longTermCount,
    weeklyCount: recent.weeklyCount,
    soleRecipientCount: recent.soleRecipientCount,
    firstRecipientCount: recent.firstRecipientCount,
    ccCount: recent.ccCount,
    sameKind: recent.kinds[content.kind],
    replies: recent.kinds.reply,
    openedWithName: recent.openedWithName,
    sameOpening: similarity.countWithSharedTerm(SharedTerm.opening, messages, rows),
    sameClosing: similarity.countWithSharedTerm(SharedTerm.closing, messages, rows),
    emptyBodyCount: recent.emptyBodyCount,
    lengthSimilaritySum: 0,
    sameTimeOfDay: recent.sameTimeOfDay,
    recipientCountSum: recent.recipientCountSum,
    bestWhole: 0,
    bestOwn: 0,
    sumWhole: 0,
    sumOwn: 0,
  };
  for (let messageIndex = 0; messageIndex < rows.length; messageIndex++) {
    const termCount = lengths[messageIndex]!;
    stats.lengthSimilaritySum += (Math.min(termCount, draftTermCount) + 1) / (Math.max(termCount, draftTermCount) + 1);
    const slot = slots[rows[messageIndex]!]!;
    if (slot === 0) continue;
    const whole = cosines[slot * VIEW_COUNT + View.whole]! / (maxCosines[View.whole]! || 1);
    const own = cosines[slot * VIEW_COUNT + View.own]! / (maxCosines[View.own]! || 1);
    stats.bestWhole = Math.max(stats.bestWhole, whole);
    stats.bestOwn = Math.max(stats.bestOwn, own);
    stats.sumWhole += whole;
    stats.sumOwn += own;
  }
  return stats;
}
