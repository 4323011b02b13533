// Retrieves the messages with the highest recency-weighted cosine similarity to a draft.

import type { Message } from "../index/graph.ts";
import { compareByDate } from "../index/history.ts";
import { isSent } from "../index/segment.ts";
import { computeDecay } from "../math/graus.ts";
import { TopK } from "../math/top-k.ts";
import type { DraftContext } from "./context.ts";
import { VIEW_COUNT, View } from "./words/similarity.ts";

/** Maximum count of sent and received results per view. */
const VIEW_LIMITS = [
  { view: View.whole, sent: 28, received: 12 },
  { view: View.own, sent: 14, received: 0 },
  { view: View.subject, sent: 8, received: 4 },
];

function getRecencyWeight(messagesSince: number): number {
  return 0.35 + 0.65 * computeDecay(messagesSince, 150);
}

export function findSimilarMessages({ index, similarity, timeline }: DraftContext): Message[][] {
  const { cosines, rows, slotStarts, maxCosines } = similarity;
  const { positions, ranks } = index.order;
  const [lastSent, lastReceived] = [timeline.sent.size - 1, timeline.received.size - 1];
  // A segment's last row bounds the recency weight of all its rows, so most cosines can be pruned early.
  const segments = index.loadedSegments.map((loaded, segmentIndex) => {
    const lastRow = loaded.offset + loaded.size - 1;
    const sentBefore = isSent(loaded.segment.traits.at(-1)!)
      ? positions[lastRow]!
      : ranks[lastRow]! - positions[lastRow]!;
    const [maxSentWeight, maxReceivedWeight] = [
      lastSent - sentBefore,
      lastReceived - (ranks[lastRow]! - sentBefore),
    ].map(getRecencyWeight);
    return { loaded, segmentIndex, maxSentWeight: maxSentWeight!, maxReceivedWeight: maxReceivedWeight! };
  });
  const lists = VIEW_LIMITS.map(({ view, ...limits }) => {
    const [sent, received] = [
      new TopK<Message>(limits.sent, compareByDate),
      new TopK<Message>(limits.received, compareByDate),
    ];
    for (const { loaded, segmentIndex, maxSentWeight, maxReceivedWeight } of maxCosines[view] ? segments : []) {
      const { offset } = loaded;
      const { traits } = loaded.segment;
      for (let slot = slotStarts[segmentIndex]!, end = slotStarts[segmentIndex + 1]!; slot < end; slot++) {
        const cosine = cosines[slot * VIEW_COUNT + view]!;
        if (cosine === 0 || (cosine * maxSentWeight < sent.minScore && cosine * maxReceivedWeight < received.minScore))
          continue;
        const row = rows[slot]!;
        const isSentRow = isSent(traits[row]!);
        const selection = isSentRow ? sent : received;
        if (cosine < selection.minScore) continue;
        const score = cosine * getRecencyWeight((isSentRow ? lastSent : lastReceived) - positions[offset + row]!);
        if (score >= selection.minScore) selection.offer(loaded.getMessage(row), score);
      }
    }
    return { sent: sent.items, received: received.items };
  });
  return [...lists.map(({ sent }) => sent), ...lists.map(({ received }) => received)];
}
