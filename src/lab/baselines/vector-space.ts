import { incrementCount } from "./counting.ts";
import { normaliseVector, type Vector, Vocabulary } from "./vectors.ts";

export type Weighting = "counts" | "tfidf";

/** Stored vectors are reweighted when the message count has grown by this factor. */
const REWEIGHT_GROWTH_FACTOR = 1.1;

/** Converts messages to bag-of-words or TF-IDF vectors and adds them, with their recipients, to an `Index`. */
export class VectorSpace<Index extends { add(vector: Vector, people: string[]): void }> {
  private readonly vocabulary = new Vocabulary();
  private readonly documentFrequencies = new Map<number, number>();
  private readonly messages: { counts: Vector; people: string[] }[] = [];
  private readonly weighting: Weighting;
  private readonly createIndex: () => Index;
  private weightedIndex: Index;
  private indexedCount = 0;
  private countAtLastReweight = 0;

  constructor(weighting: Weighting, createIndex: () => Index) {
    this.weighting = weighting;
    this.createIndex = createIndex;
    this.weightedIndex = createIndex();
  }

  add(tokens: string[], people: string[]): void {
    const counts = this.vocabulary.addAndCountTokens(tokens);
    for (const id of counts.ids) incrementCount(this.documentFrequencies, id);
    this.messages.push({ counts, people });
  }

  /** Returns the unit-length vector of `tokens`. */
  buildQueryVector(tokens: string[]): Vector {
    return normaliseVector(this.applyWeighting(this.vocabulary.countTokens(tokens)));
  }

  get index(): Index {
    if (this.weighting === "tfidf" && this.messages.length > this.countAtLastReweight * REWEIGHT_GROWTH_FACTOR) {
      this.weightedIndex = this.createIndex();
      this.indexedCount = 0;
      this.countAtLastReweight = this.messages.length;
    }
    for (const { counts, people } of this.messages.slice(this.indexedCount))
      this.weightedIndex.add(this.applyWeighting(counts), people);
    this.indexedCount = this.messages.length;
    return this.weightedIndex;
  }

  private applyWeighting(counts: Vector): Vector {
    if (this.weighting === "counts") return counts;
    const { ids, values } = counts;
    const computeIdf = (id: number) => Math.log((1 + this.messages.length) / this.documentFrequencies.get(id)!);
    return normaliseVector({
      ids,
      values: values.map((count, position) => (1 + Math.log(count)) * computeIdf(ids[position]!)),
    });
  }
}
