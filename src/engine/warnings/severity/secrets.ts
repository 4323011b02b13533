// Detects a password or a payment card number in a text.
import { cardNumber } from "card-validator/dist/card-number.js";
import { once } from "es-toolkit";
import { getEntries } from "../../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../../lexicon/patterns.ts";
import { PhraseSet } from "../phrases.ts";

export type SecretKind = "password" | "cardNumber";

const MAX_SCANNED_LENGTH = 20_000;
/** The counts of characters before a number, and around it or a password keyword, that can say what it is for. */
const LABEL_LENGTH = 30;
const CONTEXT_LENGTH = 100;
/**
 * 15 to 19 digits that do not continue an IBAN or another identifier, without the month of a following expiry date.
 * Shorter card numbers are too rare.
 */
const CARD_CANDIDATE =
  /(?<![\p{sc=Latn}\d/=#_-]|\d[ .])\d(?:(?:-| (?!\d\d?\/))?\d){14,18}(?![\p{sc=Latn}\d]|[-.]\d| \d{3,}\b(?!\/))/gu;
const CARD_GROUPING = /^\d{4}[ -]\d{4,6}[ -]\d{4}/;
const CARD_WORDS = new PhraseSet(getEntries("warnings", "cardWords"));
const REFERENCE_WORDS = new PhraseSet(getEntries("warnings", "referenceNumberWords"));
/** Passwords for these, such as the Wi-Fi or a meeting, exist to be given to visitors. */
const SHARED_ACCESS_WORDS = new PhraseSet(getEntries("warnings", "sharedAccessWords"));
const MIN_PASSWORD_LENGTH = 6;
/** A password follows its keyword within this many words. */
const MAX_VALUE_DISTANCE = 8;
const CONNECTORS = new PhraseSet(getEntries("warnings", "passwordConnectors"));
/** Matches a keyword, also at the end of a compound, but not in a link. Captures the rest of its sentence. */
const getPasswordPattern = once(
  () =>
    new RegExp(
      `(?<![/?&=_]\\w{0,40})${toLiteralPattern(getEntries("warnings", "passwordWords"))}(?![a-z])(?=((?::\\s+|[^\\n.?!。]|[.?!]\\S){0,120}))`,
      "giu",
    ),
);
const PIN_ASSIGNMENT = /\bPIN(?: [\p{L}'’-]+){0,5}:? \d{4,6}\b(?![-./:]\d)/gu;

function getSurroundingText(text: string, index: number): string {
  return text.slice(Math.max(0, index - CONTEXT_LENGTH), index + CONTEXT_LENGTH);
}

function isValidCardNumber(digits: string): boolean {
  return cardNumber(digits, { luhnValidateUnionPay: true }).isValid;
}

function hasCardNumber(text: string): boolean {
  return [...text.matchAll(CARD_CANDIDATE)].some(({ 0: digits, index }) => {
    const label = text
      .slice(Math.max(0, index - LABEL_LENGTH), index)
      .split(/[\n,;]|\. \p{Lu}/u)
      .at(-1)!;
    // Logs and tables are full of long numbers, a tenth of which pass the checksum.
    const isCardLike = CARD_GROUPING.test(digits) || CARD_WORDS.isFoundIn(getSurroundingText(text, index));
    // The last three digits may be the security code.
    return (
      isCardLike &&
      [digits, digits.replace(/(?<=.{16}) \d{3}$/, "")].some(isValidCardNumber) &&
      !REFERENCE_WORDS.isFoundIn(label)
    );
  });
}

/** An ordinary word has only letters, and no capital after a lower-case letter. A link or an address is no password. */
function isPasswordLike(value: string): boolean {
  if (value.length < MIN_PASSWORD_LENGTH || /:\/\/|^www\.|@[\w-]+\.\w|^[<[{*]|^\d+-\p{L}+$/u.test(value)) return false;
  return /\p{L}|^\d+$/u.test(value) && /\d|[!#$%&*+?@^_~]\S|[#$%&*+^~]|\p{Ll}\p{Lu}|\p{L}-\p{L}+-\p{L}/u.test(value);
}

/** `sentence` follows a keyword. The value comes first in it, or after a colon or a connector such as "is". */
function assignsPassword(sentence: string): boolean {
  const tokens = sentence.match(/^\s*[:=：]|[:：](?=\s)|[!-~\p{sc=Latn}]+?(?=:?(?:[^!-~\p{sc=Latn}]|$))|は/gu) ?? [];
  const isConnector = (token: string): boolean => /^\s*[:=：]$/.test(token) || CONNECTORS.has(token);
  return tokens
    .slice(0, MAX_VALUE_DISTANCE)
    .some(
      (token, index) =>
        (index === 0 || isConnector(tokens[index - 1]!)) && isPasswordLike(token.replace(/^["'(]|["'),.;]+$/g, "")),
    );
}

function hasPassword(text: string): boolean {
  const isPrivate = ({ index }: RegExpExecArray): boolean => {
    const words = getSurroundingText(text, index).split(/\s+/);
    // A password may itself contain such a word.
    return !SHARED_ACCESS_WORDS.isFoundIn(words.filter((word) => !/\p{L}.*\d/u.test(word)).join(" "));
  };
  const assignments = [...text.matchAll(getPasswordPattern())].filter((match) => assignsPassword(match[1]!));
  return [...assignments, ...text.matchAll(PIN_ASSIGNMENT)].some(isPrivate);
}

export function findSecretKind(text: string): SecretKind | undefined {
  const prefix = text.slice(0, MAX_SCANNED_LENGTH);
  if (hasCardNumber(prefix)) return "cardNumber";
  return hasPassword(prefix) ? "password" : undefined;
}
