import { computeWordLikelihood, divideOrZero, type Smoothing } from "../../engine/math/graus.ts";
import { getOrCreate } from "./counting.ts";
import { VectorSum, Vocabulary } from "./vectors.ts";

const EMPTY_VECTOR_SUM = new VectorSum();

/** Section 3.1 of Graus et al.: unigram models of the collection, of each address and of each pair of addresses. */
export class LanguageModels {
  private readonly vocabulary = new Vocabulary();
  private readonly collection = new VectorSum();
  private readonly byAddress = new Map<string, VectorSum>();
  private readonly pairs = new Map<string, Map<string, VectorSum>>();

  add(from: string, to: string[], tokens: string[], weight: number): void {
    const { ids, values } = this.vocabulary.addAndCountTokens(tokens);
    const vector = { ids, values: values.map((count) => count * weight) };
    this.collection.add(vector);
    for (const address of [from, ...to]) getOrCreate(this.byAddress, address, () => new VectorSum()).add(vector);
    for (const address of to) {
      const pair = getOrCreate(this.getPairModels(from), address, () => new VectorSum());
      this.getPairModels(address).set(from, pair);
      pair.add(vector);
    }
  }

  /** Returns the addresses that exchanged a message with `address`, in either direction. */
  getCorrespondents(address: string): string[] {
    return [...this.getPairModels(address).keys()];
  }

  /**
   * Returns the logarithm of equation 3 as a function of the recipient. Out-of-vocabulary tokens are skipped, because
   * they would make every likelihood 0.
   */
  createLogLikelihood(sender: string, tokens: string[], smoothing: Smoothing): (recipient: string) => number {
    const { ids, values: counts } = this.vocabulary.countTokens(tokens);
    const collection = this.collection.computeSum();
    const background = Float64Array.from(ids, (id) => divideOrZero(collection.values.get(id)!, collection.total));
    return (recipient) => {
      const pair = (this.getPairModels(sender).get(recipient) ?? EMPTY_VECTOR_SUM).computeSum();
      const person = (this.byAddress.get(recipient) ?? EMPTY_VECTOR_SUM).computeSum();
      let sum = 0;
      for (let index = 0; index < ids.length; index++) {
        const recipientProbability = divideOrZero(person.values.get(ids[index]!) ?? 0, person.total);
        const pairProbability = recipientProbability && divideOrZero(pair.values.get(ids[index]!) ?? 0, pair.total);
        sum +=
          counts[index]! *
          Math.log(computeWordLikelihood(pairProbability, recipientProbability, background[index]!, smoothing));
      }
      return sum;
    };
  }

  private getPairModels(address: string): Map<string, VectorSum> {
    return getOrCreate(this.pairs, address, () => new Map());
  }
}
