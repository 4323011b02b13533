import {
  computeCooccurrenceLikelihood,
  computeDecay,
  computeFrequencyLikelihood,
  computeLogScore,
  computeReceivedPrior,
  FINAL_SMOOTHING,
  type Smoothing,
} from "../../engine/math/graus.ts";
import { DAY } from "../../engine/time.ts";
import type { Draft, MailRecord } from "../../engine/types.ts";
import { type Ranker, selectTopAddresses } from "../../evaluation/ranker.ts";
import type { Content } from "../../mail/types.ts";
import { getRecordRecipients, type Scores } from "./counting.ts";
import { CommunicationGraph } from "./graph.ts";
import { LanguageModels } from "./language-models.ts";
import { getAllWords } from "./vectors.ts";

/** Selects the factors of equation 2 and their estimators. */
export interface Variant {
  content?: Smoothing;
  graph?: { likelihood: "frequency" | "cooccurrence"; prior: "received" | "pagerank" };
  halfLife?: number;
}

const content = FINAL_SMOOTHING;
const GRAPHS = {
  "": { likelihood: "frequency", prior: "received" },
  "-co": { likelihood: "cooccurrence", prior: "received" },
  "-pagerank": { likelihood: "frequency", prior: "pagerank" },
  "-co-pagerank": { likelihood: "cooccurrence", prior: "pagerank" },
} as const;

/** The parameter grid of the paper's Table 3. */
const SWEEP = [0.2, 0.4, 0.6].flatMap((lambda, row) =>
  [0.2, 0.4, 0.6].slice(0, 3 - row).map((gamma) => ({ lambda, gamma })),
);

export const VARIANTS: Record<string, Variant> = Object.fromEntries([
  ...Object.entries(GRAPHS).map(([suffix, graph]) => [`graus${suffix}`, { content, graph }]),
  ...Object.entries(GRAPHS).map(([suffix, graph]) => [`graus-graph${suffix}`, { graph }]),
  ["graus-content", { content }],
  ...SWEEP.map((point) => [`graus-content-${point.lambda}-${point.gamma}`, { content: point }]),
  ["graus-decay", { content, graph: GRAPHS[""], halfLife: 60 * DAY }],
]);

/** Every estimate is a ratio of weights, so decay can use a fixed reference date instead of each draft's date. */
const DECAY_REFERENCE_DATE = Date.UTC(2100, 0);

/** The model of Graus et al. (2014) over the mail of any number of senders, with exact counts. */
export class GrausModel {
  private readonly graph = new CommunicationGraph();
  private readonly language = new LanguageModels();

  add(from: string, to: string[], text: Content | undefined, weight = 1): void {
    this.graph.add(from, to, weight);
    if (text) this.language.add(from, to, getAllWords(text), weight);
  }

  /** Returns the logarithm of equation 2 for each recipient with a non-zero probability under the variant. */
  computeScores(sender: string, text: Content, { content, graph }: Variant): Scores {
    const getLogLikelihood = content ? this.language.createLogLikelihood(sender, getAllWords(text), content) : () => 0;
    if (!graph)
      return new Map(this.language.getCorrespondents(sender).map((address) => [address, getLogLikelihood(address)]));
    const scores: Scores = new Map();
    const byFrequency = graph.likelihood === "frequency";
    for (const [address, count] of byFrequency
      ? this.graph.getSentCounts(sender)
      : this.graph.getCoRecipientCounts(sender)) {
      if (address === sender) continue;
      const received = this.graph.getReceivedCount(address);
      const senderLikelihood = byFrequency
        ? computeFrequencyLikelihood(count, received)
        : computeCooccurrenceLikelihood(count, received, this.graph.getReceivedCount(sender));
      const prior =
        graph.prior === "received"
          ? computeReceivedPrior(received, this.graph.totalWeight)
          : this.graph.getPageRank(address);
      scores.set(address, computeLogScore(getLogLikelihood(address), senderLikelihood, prior));
    }
    return scores;
  }
}

/** Applies the model to the subgraph in one mailbox. All of the owner's addresses are one vertex. */
export class GrausRanker implements Ranker {
  private readonly model = new GrausModel();
  private readonly owner: string;
  private readonly variant: Variant;

  constructor(own: string[], variant: Variant) {
    this.owner = own[0]!;
    this.variant = variant;
  }

  learn(record: MailRecord): void {
    const { content, halfLife } = this.variant;
    const weight = halfLife ? computeDecay(DECAY_REFERENCE_DATE - record.date, halfLife) : 1;
    const text = content && record.content;
    if (record.sent) this.model.add(this.owner, getRecordRecipients(record), text, weight);
    else this.model.add(record.from.address, [this.owner, ...getRecordRecipients(record)], text, weight);
  }

  computeScores(draft: Draft): Scores {
    return this.model.computeScores(this.owner, draft.content, this.variant);
  }

  rank(draft: Draft): string[] {
    return selectTopAddresses(this.computeScores(draft), draft);
  }
}
