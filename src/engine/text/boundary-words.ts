// Extracts the opening and closing words of a message for the index. It uses layout only, so the stored terms do not
// depend on the lists of salutations, titles and nicknames.
import { getLocalPart } from "../../mail/email-address.ts";
import type { Contact, Content } from "../../mail/types.ts";
import { HAS_UNSPACED_LETTER, tokenizeText } from "./tokenizer.ts";

const MAX_OPENING_WORDS = 12;
const MAX_HEADING_LINES = 3;
const MAX_SHORT_LINE_CHARS = 48;
/** A period after fewer than 5 characters is treated as an abbreviation, as in "Mr. Shaw". */
const CLAUSE_END = /[,:;!?、，：。،–—]|\s-|-\s|--|\.(?<=[^\s.]{5}\.)\s/;
/** A word that does not start with a lower-case letter. The ASCII pattern is the fast path. */
const ASCII_NAME_LIKE = /(?<![A-Za-z])[A-Z][A-Za-z]*/g;
const NAME_LIKE = /(?<![\p{L}\p{M}])[\p{Lu}\p{Lo}][\p{L}\p{M}]*/gu;
const ONE_WORD_VOCATIVE = /^\p{Lu}\p{L}+ ?[,:-]+$/mu;

/** Returns the candidate words for the greeted name in `own`. */
export function extractOpeningWords(own: string): string[] {
  const [line = "", ...nextLines] = own
    .trimStart()
    .slice(0, 200)
    .split(/\n+/, MAX_HEADING_LINES + 1);
  const clauses = line.split(CLAUSE_END, 3);
  const firstClauseWords = tokenizeText(clauses[0]!);
  const isShort = line.length <= MAX_SHORT_LINE_CHARS;
  const candidates =
    isShort && firstClauseWords.length <= 4
      ? firstClauseWords
      : firstClauseWords.slice(0, line === line.toLowerCase() ? 2 : 1);
  // A short line is scanned completely; a long line only in the first 5 words of its first 2 clauses.
  candidates.push(
    ...extractNameLikeWords(
      isShort
        ? line
        : clauses
            .slice(0, 2)
            .map((clause) => clause.split(" ", 5).join(" "))
            .join(" "),
    ),
  );
  // The greeting can follow a company name or a separate salutation line.
  for (
    let previousLine = line, index = 0;
    index < nextLines.length && isHeading(previousLine);
    previousLine = nextLines[index++]!
  ) {
    if (nextLines[index]!.length <= MAX_SHORT_LINE_CHARS && !/[.?。]$/.test(nextLines[index]!))
      candidates.push(...extractNameLikeWords(nextLines[index]!));
  }
  return [...new Set(candidates)].slice(0, MAX_OPENING_WORDS);
}

function isHeading(line: string): boolean {
  return line.length <= MAX_SHORT_LINE_CHARS && !/[,:!?。-]$/.test(line);
}

function extractNameLikeWords(text: string): string[] {
  return tokenizeText(text.match(/[^\t-~]/.test(text) ? NAME_LIKE : ASCII_NAME_LIKE)?.join(" ") ?? "");
}

/** Returns the candidate words for the name in the sign-off. */
export function extractClosingWords({ own, signature }: Content): string[] {
  const candidates = tokenizeText(signature.slice(0, 60).split("\n", 2).join(" ")).slice(0, 6);
  // A one-line signature can be a closing without a name.
  return signature.includes("\n")
    ? candidates
    : [...new Set([...candidates, ...tokenizeText(own.trimEnd().slice(-40)).slice(-1)])];
}

function tokenizeContact({ address, name }: Contact): string[] {
  return tokenizeText(`${name} ${getLocalPart(address)}`).filter(
    (word) => word.length > 1 || HAS_UNSPACED_LETTER.test(word),
  );
}

/** Whether `own` starts with a word that shares a prefix with the name of `contact`, or with a one-word vocative. */
export function startsWithContactName(own: string, contact: Contact): boolean {
  if (ONE_WORD_VOCATIVE.test(own.trimStart().split("\n", 1)[0]!)) return true;
  const names = tokenizeContact(contact);
  const hasCommonPrefix = (word: string, name: string): boolean =>
    HAS_UNSPACED_LETTER.test(word) ? name.includes(word.slice(0, 2)) : word.slice(0, 3) === name.slice(0, 3);
  return extractOpeningWords(own).some((word) => names.some((name) => hasCommonPrefix(word, name)));
}

/** Whether `contact` is the first quoted author, matched by address or by at least 2 name words. */
export function isQuotingContact({ quotedFrom: [sender] }: Content, contact: Contact): boolean {
  if (!sender) return false;
  const names = tokenizeContact(contact);
  return (
    sender.address === contact.address ||
    new Set(tokenizeContact(sender).filter((word) => names.includes(word))).size > 1
  );
}
