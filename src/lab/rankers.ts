import type { Models } from "../engine/models.ts";
import { FrequencyRanker } from "../evaluation/frequency.ts";
import type { Ranker } from "../evaluation/ranker.ts";
import { ShippedRanker } from "../evaluation/shipped.ts";
import { ClassifierRanker } from "./baselines/classifier.ts";
import { FiveSignalRanker } from "./baselines/five-signals.ts";
import { GrausRanker, VARIANTS } from "./baselines/graus.ts";
import { getCleanedWords } from "./baselines/linagora-cleaning.ts";
import { NearestRanker } from "./baselines/nearest.ts";
import { CoRecipientRanker, RecencyRanker } from "./baselines/recency.ts";
import { RecipientVectorRanker } from "./baselines/recipient-vectors.ts";
import { getAllWords } from "./baselines/vectors.ts";

/** Creates a ranker for one mailbox. `close` terminates its child process, if any. */
type RankerFactory = (own: string[], models: Models | undefined) => Ranker & { close?(): void };

const grausFactories = Object.entries(VARIANTS).map(([name, variant]): [string, RankerFactory] => [
  name,
  (own) => new GrausRanker(own, variant),
]);

export const RANKERS: Record<string, RankerFactory> = {
  default: (own, models) => new ShippedRanker(own, models),
  frequency: (own) => new FrequencyRanker(own),

  ...Object.fromEntries(grausFactories),

  "linagora-address-book": (own) => new FrequencyRanker(own),
  "linagora-nearest": () => new NearestRanker(1, "counts", getCleanedWords),
  "linagora-bow": () => new RecipientVectorRanker("counts"),
  "linagora-tfidf": () => new RecipientVectorRanker("tfidf"),
  "linagora-svm": () => new ClassifierRanker("svm", "unused"),
  "linagora-svm-book": () => new ClassifierRanker("svm", "product"),
  "linagora-word2vec-logistic": () => new ClassifierRanker("word2vec-logistic", "sum"),
  "linagora-word2vec-tree": () => new ClassifierRanker("word2vec-tree", "sum"),

  recency: () => new RecencyRanker(),
  "nearest-30": () => new NearestRanker(30, "tfidf", getAllWords),
  "co-recipients": () => new CoRecipientRanker(),
  "five-signals": () => new FiveSignalRanker(),
};
