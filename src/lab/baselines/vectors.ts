import { tokenizeText } from "../../engine/text/tokenizer.ts";
import type { Content } from "../../mail/types.ts";
import { getOrCreate, incrementCount } from "./counting.ts";

/** A sparse vector over the words of a vocabulary. */
export interface Vector {
  ids: Int32Array;
  values: Float64Array;
}

export function getFullText({ subject, own, signature, quoted }: Content): string {
  return [subject, own, signature, quoted].join("\n");
}

export function getAllWords(content: Content): string[] {
  return tokenizeText(getFullText(content));
}

export class Vocabulary {
  private readonly ids = new Map<string, number>();

  /** Adds new `tokens` to the vocabulary and returns their count vector. */
  addAndCountTokens(tokens: string[]): Vector {
    for (const word of tokens) getOrCreate(this.ids, word, () => this.ids.size);
    return this.countTokens(tokens);
  }

  /** Returns the count vector of `tokens`, ignoring out-of-vocabulary tokens. */
  countTokens(tokens: string[]): Vector {
    const counts = new Map<number, number>();
    for (const word of tokens) {
      const id = this.ids.get(word);
      if (id !== undefined) incrementCount(counts, id);
    }
    return { ids: Int32Array.from(counts.keys()), values: Float64Array.from(counts.values()) };
  }
}

export function normaliseVector({ ids, values }: Vector): Vector {
  const length = Math.sqrt(values.reduce((sum, value) => sum + value * value, 0)) || 1;
  return { ids, values: values.map((value) => value / length) };
}

/** A lazily computed sum of vectors. Most addresses in a mailbox never become candidates. */
export class VectorSum {
  private readonly values = new Map<number, number>();
  private pendingVectors: Vector[] = [];
  private total = 0;
  private squaredNorm = 0;

  add(vector: Vector): void {
    this.pendingVectors.push(vector);
  }

  computeSum(): { values: ReadonlyMap<number, number>; total: number; length: number } {
    for (const { ids, values } of this.pendingVectors) {
      ids.forEach((id, index) => {
        const [previous, value] = [this.values.get(id) ?? 0, values[index]!];
        this.values.set(id, previous + value);
        this.total += value;
        this.squaredNorm += value * (2 * previous + value);
      });
    }
    this.pendingVectors = [];
    return { values: this.values, total: this.total, length: Math.sqrt(this.squaredNorm) };
  }
}
