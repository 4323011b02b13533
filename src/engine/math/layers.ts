// Primitives for small neural networks. Matrices are row-major, with one row per input and one column per output.
import { range } from "es-toolkit";

/** Some or all rows of a weight matrix. A typed array for each row saves an addition for each weight that is read. */
export interface Matrix {
  /** The row count of the whole matrix, which is the length of one input. */
  inputCount: number;
  rows: Float64Array[];
  /** For each of `rows`, its index in the whole matrix. */
  inputIndexes: number[];
}

/** Scratch buffers for the non-zero inputs of one row and the indexes of their weight rows. */
const nonZeroValues = new Float64Array(512);
const nonZeroRows = new Int32Array(512);

/** Splits `weights` into rows of `width`. The rows that `isIncluded` rejects count as 0. */
export function createMatrix(
  weights: readonly number[],
  width: number,
  isIncluded: (inputIndex: number) => boolean = () => true,
): Matrix {
  const values = new Float64Array(weights);
  const inputCount = weights.length / width;
  const inputIndexes = range(inputCount).filter(isIncluded);
  return {
    inputCount,
    inputIndexes,
    rows: inputIndexes.map((index) => values.subarray(index * width, (index + 1) * width)),
  };
}

/** Adds `input[row] × matrix` to `output`. Most inputs are 0 and are skipped. The loop is unrolled by four. */
export function addMatrixProduct(
  output: Float64Array,
  input: Float32Array | Float64Array,
  row: number,
  { inputCount, inputIndexes, rows }: Matrix,
): void {
  const width = output.length;
  const inputOffset = row * inputCount;
  let count = 0;
  for (let index = 0, rowCount = rows.length; index < rowCount; index++) {
    const value = input[inputOffset + inputIndexes[index]!]!;
    if (value === 0) continue;
    nonZeroValues[count] = value;
    nonZeroRows[count++] = index;
  }
  nonZeroValues[count] = nonZeroValues[count + 1] = nonZeroValues[count + 2] = 0;
  nonZeroRows[count] = nonZeroRows[count + 1] = nonZeroRows[count + 2] = 0;
  for (let index = 0; index < count; index += 4) {
    const a = nonZeroValues[index]!,
      b = nonZeroValues[index + 1]!,
      c = nonZeroValues[index + 2]!,
      d = nonZeroValues[index + 3]!;
    const rowA = rows[nonZeroRows[index]!]!,
      rowB = rows[nonZeroRows[index + 1]!]!,
      rowC = rows[nonZeroRows[index + 2]!]!,
      rowD = rows[nonZeroRows[index + 3]!]!;
    for (let column = 0; column < width; column++)
      output[column]! += a * rowA[column]! + b * rowB[column]! + c * rowC[column]! + d * rowD[column]!;
  }
}

/** Applies ReLU to `row` in place. */
export function applyRelu(row: Float64Array): Float64Array {
  for (let index = 0; index < row.length; index++) if (row[index]! < 0) row[index] = 0;
  return row;
}

/** Returns `bias + input × matrix`. */
export function applyLinearLayer(
  bias: readonly number[],
  input: Float32Array | Float64Array,
  matrix: Matrix,
): Float64Array {
  const output = new Float64Array(bias);
  addMatrixProduct(output, input, 0, matrix);
  return output;
}

/** Applies softmax in place to each column of `logits`, with an implicit extra logit of 0 for the null class. */
export function applySoftmax(logits: Float64Array, columnCount: number): void {
  for (let column = 0; column < columnCount; column++) {
    let total = 1;
    for (let offset = column; offset < logits.length; offset += columnCount) {
      logits[offset] = Math.exp(Math.min(logits[offset]!, 30));
      total += logits[offset]!;
    }
    for (let offset = column; offset < logits.length; offset += columnCount) logits[offset]! /= total;
  }
}

/** Converts log odds to a probability. */
export function computeSigmoid(logit: number): number {
  return 1 / (1 + Math.exp(-logit));
}
