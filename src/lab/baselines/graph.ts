import { DirectedGraph } from "graphology";
import pagerank from "graphology-metrics/centrality/pagerank.js";
import { getOrCreate, incrementCount, type Scores } from "./counting.ts";

/** PageRank is recomputed when the message count has grown by this factor. */
const RERANK_GROWTH = 1.02;
const DAMPING = 0.85;

/** Section 2 of Graus et al.: a weighted directed graph of senders and recipients. The default message weight is 1. */
export class CommunicationGraph {
  private readonly edges = new Map<string, Scores>();
  private readonly receivedCounts: Scores = new Map();
  private readonly messagesByRecipient = new Map<string, { to: string[]; weight: number }[]>();
  private weight = 0;
  private messageCount = 0;
  private pageRankCache = { mails: 0, ranks: new Map<string, number>() };

  add(from: string, to: string[], weight: number): void {
    const mail = { to, weight };
    const outEdges = getOrCreate(this.edges, from, (): Scores => new Map());
    for (const address of to) {
      incrementCount(outEdges, address, weight);
      incrementCount(this.receivedCounts, address, weight);
      getOrCreate(this.messagesByRecipient, address, () => []).push(mail);
    }
    this.weight += weight;
    this.messageCount++;
  }

  get totalWeight(): number {
    return this.weight;
  }

  getReceivedCount(address: string): number {
    return this.receivedCounts.get(address) ?? 0;
  }

  /** Returns, per recipient, the weighted count of messages from `sender`. */
  getSentCounts(sender: string): Scores {
    return this.edges.get(sender) ?? new Map();
  }

  /** Returns, per recipient, the weighted count of messages that `address` also received. */
  getCoRecipientCounts(address: string): Scores {
    const shared: Scores = new Map();
    for (const { to, weight } of this.messagesByRecipient.get(address) ?? [])
      for (const other of to) incrementCount(shared, other, weight);
    return shared;
  }

  /** An address added since the last computation gets the minimum possible PageRank. */
  getPageRank(address: string): number {
    if (this.messageCount > this.pageRankCache.mails * RERANK_GROWTH)
      this.pageRankCache = { mails: this.messageCount, ranks: this.computePageRanks() };
    return this.pageRankCache.ranks.get(address) ?? (1 - DAMPING) / (this.pageRankCache.ranks.size + 1);
  }

  private computePageRanks(): Scores {
    const graph = new DirectedGraph();
    for (const [from, outEdges] of this.edges)
      for (const [to, weight] of outEdges) graph.mergeEdge(from, to, { weight });
    const options = { getEdgeWeight: "weight", alpha: DAMPING, maxIterations: 200, tolerance: 1e-9 };
    return new Map(Object.entries(pagerank(graph, options)));
  }
}
