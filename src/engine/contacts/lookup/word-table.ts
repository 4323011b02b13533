import { hashWord } from "../../text/terms.ts";
import { findWordRanges, UNSPACED_LETTER } from "../../text/tokenizer.ts";

const JOINED = new RegExp(UNSPACED_LETTER, "gu");
const MAY_BE_JOINED = /[\u0e00-\uffff]/;

/**
 * Returns the start and end offsets of each word, then of each letter in a script without spaces. Digits separate
 * words.
 */
function getTokenRanges(text: string): Int32Array {
  const spaced = text.replace(/\d/g, " ");
  if (!MAY_BE_JOINED.test(text)) return findWordRanges(spaced);
  const letters: number[] = [];
  const words = findWordRanges(
    spaced.replace(JOINED, (letter, offset: number) => {
      letters.push(offset, offset + letter.length);
      return " ".repeat(letter.length);
    }),
  );
  const ranges = new Int32Array(words.length + letters.length);
  ranges.set(words);
  ranges.set(letters, words.length);
  return ranges;
}

/** Returns the letters of `text` that belong to a script without spaces. */
export function getUnspacedLetters(text: string): string[] {
  return (MAY_BE_JOINED.test(text) && text.match(JOINED)) || [];
}

function getTermBit(term: number): number {
  return 1 << (term >>> 8);
}

/** Maps the tokens of a folded text, as `getTokenRanges` defines them, to the indexes of their lines. */
export class WordTable {
  /** A chained hash table of all words: `terms`, `lines` and `next` are indexed by word. Index 0 ends a chain. */
  private readonly buckets: Int32Array;
  private readonly terms: Int32Array;
  private readonly lines: Int32Array;
  private readonly next: Int32Array;
  /** Per line, a Bloom filter of its terms. */
  private readonly lineMasks: Int32Array;

  constructor(text: string, lineEnds: Int32Array) {
    const ranges = getTokenRanges(text);
    const size = 1 + ranges.length / 2;
    const [terms, lines, next] = [new Int32Array(size), new Int32Array(size), new Int32Array(size)];
    const [buckets, lineMasks] = [new Int32Array(size), new Int32Array(lineEnds.length)];
    for (let word = 1, line = 0; word < size; word++) {
      const start = ranges[2 * word - 2]!;
      const term = hashWord(text, start, ranges[2 * word - 1]);
      if (line > 0 && start < lineEnds[line - 1]!) line = 0;
      while (lineEnds[line]! < start) line++;
      terms[word] = term;
      lines[word] = line;
      lineMasks[line]! |= getTermBit(term);
      next[word] = buckets[(term >>> 1) % size]!;
      buckets[(term >>> 1) % size] = word;
    }
    this.buckets = buckets;
    this.terms = terms;
    this.lines = lines;
    this.next = next;
    this.lineMasks = lineMasks;
  }

  /** Returns a superset of the lines that have `token` and all of `otherTokens`. */
  findLines(token: string, otherTokens: readonly string[]): number[] {
    const { buckets, terms, lines, next, lineMasks } = this;
    const term = hashWord(token);
    let mask = 0;
    for (let index = 0; index < otherTokens.length; index++) mask |= getTermBit(hashWord(otherTokens[index]!));
    const matches: number[] = [];
    for (let word = buckets[(term >>> 1) % buckets.length]!; word !== 0; word = next[word]!) {
      if (terms[word] === term && (lineMasks[lines[word]!]! & mask) === mask) matches.push(lines[word]!);
    }
    return matches;
  }
}
