import QuickLRU from "quick-lru";
import { addMatrixProduct, type Matrix } from "./layers.ts";

const MAX_CACHED_PRODUCTS = 256;

/**
 * Caches products with one matrix. An entry is used only if its inputs equal the requested ones, so it cannot be stale,
 * and the result does not depend on the cache.
 */
export class ProductCache {
  private readonly entries = new QuickLRU<string, { inputs: number[]; product: Float64Array }>({
    maxSize: MAX_CACHED_PRODUCTS,
  });

  constructor(
    private readonly matrix: Matrix,
    private readonly width: number,
  ) {}

  /** Returns `input[row] × matrix`, which must not be modified. Rows with the same `key` are expected to be equal. */
  getProduct(input: Float32Array, row: number, key: string | undefined): Float64Array {
    const { inputCount, inputIndexes } = this.matrix;
    const offset = row * inputCount;
    const entry = key && this.entries.get(key);
    if (entry) {
      const { inputs } = entry;
      let index = 0;
      while (index < inputs.length && inputs[index] === input[offset + inputIndexes[index]!]) index++;
      if (index === inputs.length) return entry.product;
    }
    const product = new Float64Array(this.width);
    addMatrixProduct(product, input, row, this.matrix);
    if (key) this.entries.set(key, { inputs: inputIndexes.map((index) => input[offset + index]!), product });
    return product;
  }
}
