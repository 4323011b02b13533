import { divideOrZero } from "../../engine/math/graus.ts";
import type { Draft, MailRecord } from "../../engine/types.ts";
import { type Ranker, selectTopAddresses } from "../../evaluation/ranker.ts";
import { getOrCreate, getRecordRecipients } from "./counting.ts";
import { getCleanedWords } from "./linagora-cleaning.ts";
import { VectorSpace, type Weighting } from "./vector-space.ts";
import { type Vector, VectorSum } from "./vectors.ts";

class RecipientVectors {
  private readonly sums = new Map<string, VectorSum>();

  add(vector: Vector, recipients: string[]): void {
    for (const address of recipients) getOrCreate(this.sums, address, () => new VectorSum()).add(vector);
  }

  computeCosine(query: Vector, address: string): number {
    const { values, length } = this.sums.get(address)!.computeSum();
    const product = query.ids.reduce((sum, id, index) => sum + query.values[index]! * (values.get(id) ?? 0), 0);
    return divideOrZero(product, length);
  }
}

/** Linagora, section 3.1: ranks address book entries by cosine with the vector sum of the messages they received. */
export class RecipientVectorRanker implements Ranker {
  private readonly addressBook = new Set<string>();
  private readonly space: VectorSpace<RecipientVectors>;

  constructor(weighting: Weighting) {
    this.space = new VectorSpace(weighting, () => new RecipientVectors());
  }

  learn(record: MailRecord): void {
    const recipients = getRecordRecipients(record);
    this.space.add(getCleanedWords(record.content), recipients);
    if (record.sent) for (const address of recipients) this.addressBook.add(address);
  }

  rank(draft: Draft): string[] {
    const query = this.space.buildQueryVector(getCleanedWords(draft.content));
    const { index } = this.space;
    const cosines = [...this.addressBook].map((address) => [address, index.computeCosine(query, address)] as const);
    return selectTopAddresses(cosines, draft);
  }
}
