// Concatenates names, and folds and searches them as one text, which is several times faster than one name at a time.
import { getLocalPart } from "../../../mail/email-address.ts";
import { foldText } from "../../text/tokenizer.ts";
import { getUnspacedLetters, WordTable } from "./word-table.ts";

export interface RawName {
  address: string;
  /** The names and any nicknames, on one line. */
  written: string;
}

/** Building the `WordTable` costs about as much as this many scans of the text. A blank draft needs fewer lookups. */
export const MAX_SCAN_COUNT = 200;

function hasSubsequence(line: string, letters: string): boolean {
  let matchedCount = 0;
  for (let offset = 0; offset < line.length && matchedCount < letters.length; offset++)
    if (line[offset] === letters[matchedCount]) matchedCount++;
  return matchedCount === letters.length;
}

function isAsciiLetter(code: number): boolean {
  return code >= 0x61 && code <= 0x7a;
}

export class UnparsedNames {
  /** One line per address: its name and its local part. */
  private readonly text: string;
  private readonly lineEnds: Int32Array;
  private table: WordTable | undefined;
  private scanCount = 0;

  constructor(readonly names: readonly RawName[]) {
    const text = foldText(names.map(({ address, written }) => `${written} ${getLocalPart(address)}\n`).join(""));
    const lineEnds = new Int32Array(names.length);
    for (let line = 0, end = -1; line < names.length; line++) lineEnds[line] = end = text.indexOf("\n", end + 1);
    this.text = text;
    this.lineEnds = lineEnds;
  }

  /** Returns a superset of the addresses whose line has `word` and contains `requiredText`. */
  findByWord(word: string, requiredText = ""): string[] {
    if (word === "") return [];
    const { lineEnds, text } = this;
    // In a script without spaces, a word can span a gap, as "山田 太郎" yields "山田太郎".
    const letters = getUnspacedLetters(word);
    const letter = letters.at(-1);
    if (this.scanCount >= MAX_SCAN_COUNT) this.table ??= new WordTable(text, lineEnds);
    const lines = this.table
      ? this.table.findLines(letter ?? word, letters.concat(getUnspacedLetters(requiredText)))
      : this.scanLines(letter ?? word, letter === undefined);
    const addresses: string[] = [];
    for (let index = 0; index < lines.length; index++) {
      const line = lines[index]!;
      const lineText = text.slice(line > 0 ? lineEnds[line - 1] : 0, lineEnds[line]);
      if (lineText.includes(requiredText) && (!letter || hasSubsequence(lineText, word)))
        addresses.push(this.names[line]!.address);
    }
    return addresses;
  }

  /** Returns the addresses whose line matches `pattern`, which must have the global flag. */
  findByPattern(pattern: RegExp): string[] {
    const addresses: string[] = [];
    while (pattern.test(this.text)) {
      const line = this.findLineAt(pattern.lastIndex);
      addresses.push(this.names[line]!.address);
      pattern.lastIndex = this.lineEnds[line]!;
    }
    return addresses;
  }

  /** Returns the lines that contain `token`; with `isWholeWord`, not next to a letter from a to z. */
  private scanLines(token: string, isWholeWord: boolean): number[] {
    const { text } = this;
    this.scanCount++;
    const lines: number[] = [];
    for (let offset = text.indexOf(token); offset >= 0; offset = text.indexOf(token, offset + 1)) {
      const isInsideWord =
        isWholeWord &&
        (isAsciiLetter(text.charCodeAt(offset - 1)) || isAsciiLetter(text.charCodeAt(offset + token.length)));
      if (!isInsideWord) lines.push(this.findLineAt(offset));
    }
    return lines;
  }

  /** Returns the index of the line that has `offset`, by binary search. */
  private findLineAt(offset: number): number {
    const { lineEnds } = this;
    let low = 0;
    for (let high = lineEnds.length - 1; low < high; ) {
      const middle = (low + high) >> 1;
      if (lineEnds[middle]! < offset) low = middle + 1;
      else high = middle;
    }
    return low;
  }
}
