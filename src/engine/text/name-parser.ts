import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";
import { getDomain, getLocalPart } from "../../mail/email-address.ts";
import type { Contact } from "../../mail/types.ts";
import { foldText, tokenizeText, UNSPACED_LETTER } from "./tokenizer.ts";

/** The name parts of a contact. All fields except `name` are folded. */
export interface ParsedName {
  name: string;
  /** Empty when unknown. */
  first: string;
  last: string;
  /** All words of the display name and the local part. For an unspaced name, its candidate parts. */
  words: string[];
  /** Order-independent key, equal for "Doe, Jo" and "Jo Doe". Empty without a display name. */
  identity: string;
  /** The letters of the local part. */
  local: string;
  domain: string;
}

const INITIAL_OR_NUMBER = /^(?:[a-z]|\d+)$/;
const TITLES = new Set(getEntries("names", "titles").map(foldText));
/** Surname particles, which are optional in a greeting. */
export const NAME_PARTICLES = new Set(getEntries("names", "particles").map(foldText));
/** Surnames that are never first names, from cultures with surname-first order. */
const LEADING_SURNAMES = new Set(getEntries("names", "leadingSurnames").map(foldText));
const PATRONYMIC = /(?:[оеі]вич|ьич|[оеі]вна|ична|[oe]vich|[oe]vna)$/;
const RUSSIAN_SURNAME = /..(?:[ое]ва?|ск(?:ии|ая)|енко|[ую]к)$/;
const UPPER_CASE_WORD = /^(?=.*[AEIOUÀ-Ý])[\p{Lu}'’-]{2,}$/u;
const UNSPACED_RUN = new RegExp(`${UNSPACED_LETTER}+`, "gu");
const TWO_CHARACTER_SURNAME = new RegExp(`^${toLiteralPattern(getEntries("names", "twoCharacterSurnames"))}`);
const BRACKETS = /[([<（][^)\]>）]*[)\]>）]?|@\S*/g;

function tokenizeName(text: string): string[] {
  return tokenizeText(text).filter((word) => !INITIAL_OR_NUMBER.test(word) && !TITLES.has(word));
}

/** Tokenizes a space-separated `name`, and orders the first name first. */
function getOrderedNameWords(name: string): string[] {
  // "Doe, Jo" and "DOE Jo" have the surname first.
  if (name.includes(",")) return tokenizeName(name.split(",", 2).reverse().join(" "));
  const rawWords = name.trim().split(/\s+/);
  const givenNameIndex = rawWords.findIndex((word) => !UPPER_CASE_WORD.test(word) && !NAME_PARTICLES.has(word));
  if (givenNameIndex > 0 && /\p{Ll}/u.test(rawWords[givenNameIndex]!)) {
    return tokenizeName([...rawWords.slice(givenNameIndex), ...rawWords.slice(0, givenNameIndex)].join(" "));
  }
  const parts = tokenizeName(name);
  const [head = "", second = "", third = ""] = parts;
  const isRussian =
    PATRONYMIC.test(third) ||
    (RUSSIAN_SURNAME.test(head) && second && !RUSSIAN_SURNAME.test(second) && !PATRONYMIC.test(second));
  if (isRussian) return [...parts.slice(1), head];
  // In a Vietnamese name, the given name is the last word.
  return LEADING_SURNAMES.has(head) ? parts.toReversed() : parts;
}

/** Splits a Chinese, Japanese, Korean or Thai name into `parts` (first name, surname) and alternative forms. */
function parseUnspacedName(runs: string[]): { parts: string[]; others: string[] } {
  const fullName = runs.join("");
  const isWestern = /^[\p{sc=Kana}ー\p{sc=Thai}]+$/u.test(fullName);
  if (runs.length > 1 || isWestern) return { parts: isWestern ? runs : runs.toReversed(), others: [fullName] };
  // The surname length is ambiguous, so all splits after 1 to 3 characters are kept.
  const surnameLength = TWO_CHARACTER_SURNAME.test(fullName) || fullName.length === 4 ? 2 : fullName.length > 4 ? 3 : 1;
  const splits = [1, 2, 3].filter((offset) => offset < fullName.length && fullName.length <= 6);
  const others = [fullName, ...splits.flatMap((offset) => [fullName.slice(0, offset), fullName.slice(offset)])];
  return {
    parts: splits.length > 0 ? [fullName.slice(surnameLength), fullName.slice(0, surnameLength)] : [fullName],
    others,
  };
}

/** Returns true if the display name has a first name and a surname. */
export function isFullName({ identity, last }: ParsedName): boolean {
  return identity !== "" && last !== "";
}

export function parseName({ address, name }: Contact): ParsedName {
  const domain = getDomain(address);
  const local = address.includes("@") ? tokenizeName(getLocalPart(address).replace(/\d+/g, " ")) : [];
  // Text in brackets, or after a vertical bar or a dash, is a department or a company.
  const nameWithoutBrackets = name.replace(BRACKETS, " ");
  const [head = "", ...tail] = nameWithoutBrackets.split(/ [|–-] /);
  const mainName = /\S \S/.test(head.trim()) ? head : nameWithoutBrackets;
  const runs = foldText(mainName).match(UNSPACED_RUN);
  const unspacedName = runs ? parseUnspacedName(runs) : undefined;
  const spacedWords = getOrderedNameWords(unspacedName ? mainName.replace(UNSPACED_RUN, " ") : mainName);
  const nameParts = spacedWords.length > 0 || !unspacedName ? spacedWords : unspacedName.parts;
  const parts = nameParts.length > 0 ? nameParts : local;
  // "Min-su" is also written "Minsu", and "عبد الله" as one word.
  const compound = /\p{L}-\p{L}|عبد /u.test(mainName) && nameParts.length > 1 ? [nameParts[0]! + nameParts[1]!] : [];
  const others = [
    ...(unspacedName ? [...unspacedName.parts, ...unspacedName.others] : []),
    ...compound,
    ...tail.flatMap(tokenizeName),
  ];
  return {
    name,
    first: parts[0] ?? "",
    last: parts.length > 1 ? parts.at(-1)! : "",
    words: [...new Set([...nameParts, ...others, ...local])],
    identity: nameParts === unspacedName?.parts ? unspacedName.others[0]! : nameParts.toSorted().join(" "),
    local: local.join(""),
    domain,
  };
}
