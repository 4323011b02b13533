// Matches the text that is typed in an address row, or after the "@" of a mention.
import { toDisplayDomain } from "../../../mail/address.ts";
import { transliterateUmlauts } from "../../text/inflection.ts";
import type { ParsedName } from "../../text/name-parser.ts";
import { foldText, tokenizeText } from "../../text/tokenizer.ts";

export type NameTest = (address: string, naming: ParsedName, nicknames: readonly string[]) => boolean;

const HAS_APOSTROPHE = /['’]/;
const SPELLED_UMLAUT = /[aou]e|aa/;
/**
 * If any name matches, domains are searched only from this length, and with fewer than `NAME_MATCH_LIMIT` name matches.
 */
const MIN_DOMAIN_QUERY_LENGTH = 4;
const NAME_MATCH_LIMIT = 3;

/** `typed` matches if it is a prefix of the address, or if each of its words is a prefix of a name word. */
export function createNameTest(typed: string): NameTest {
  const transliterated = transliterateUmlauts(typed);
  const tests = [...new Set([typed, transliterated])].map(createSpellingTest);
  return tests.length === 1 ? tests[0]! : (...person) => tests.some((test) => test(...person));
}

function createSpellingTest(typed: string): NameTest {
  // A Korean syllable is composed letter by letter, so the last one may be incomplete.
  const isKorean = /\p{sc=Hang}/u.test(typed);
  const normaliseWord = (word: string): string => (isKorean ? word.normalize("NFD") : word);
  const [prefix, parts] = [foldText(typed), tokenizeText(typed).map(normaliseWord)];
  // Titles and single letters count only in longer text, such as "Dr Ann" or "John F", or in a name like O'Rourke.
  const hasSeveralParts = /\p{L}[ '’]/u.test(typed);
  const maySpellUmlaut = SPELLED_UMLAUT.test(prefix);
  const endsInApostrophe = HAS_APOSTROPHE.test(typed.slice(-1));
  return (address, naming, nicknames) => {
    const transliterated = maySpellUmlaut ? transliterateUmlauts(naming.name) : naming.name;
    const extraWords = [
      ...(hasSeveralParts || HAS_APOSTROPHE.test(naming.name) ? tokenizeText(naming.name) : []),
      ...(transliterated === naming.name ? [] : tokenizeText(transliterated)),
    ];
    const isNamePrefix = (part: string): boolean =>
      [naming.words, nicknames, extraWords].some((names) => names.some((name) => normaliseWord(name).startsWith(part)));
    if (endsInApostrophe && !HAS_APOSTROPHE.test(naming.name + address)) return false;
    return address.startsWith(prefix) || (parts.length > 0 && parts.every(isNamePrefix));
  };
}

/** Returns a prefix that the address, or a folded name word, of every name match of `typed` starts with. */
export function getRequiredPrefix(typed: string): string {
  const folded = foldText(transliterateUmlauts(typed));
  // "mue" also matches Müller, so the prefix ends before a transliterated umlaut.
  return /^[a-z]*?(?:[aou](?=e)|a(?=a))|^[a-z]+/.exec(folded)?.[0] ?? folded.charAt(0);
}

export function shouldSearchDomains(typed: string, nameMatchCount: number): boolean {
  return nameMatchCount === 0
    ? typed.length > 1
    : nameMatchCount < NAME_MATCH_LIMIT && typed.length >= MIN_DOMAIN_QUERY_LENGTH;
}

/**
 * Parses the last word of `typed` as the prefix of a domain label, and the rest as a name: "acme", "@acme", "jo acme".
 */
export function createDomainTest(typed: string): { fitsHost(host: string): boolean; fitsName: NameTest | undefined } {
  const domainOffset = typed.search(/[^\s@]*$/);
  const [name, prefix] = [typed.slice(0, domainOffset).trim(), foldText(typed.slice(domainOffset))];
  // "jo@acme" is an address prefix, and must not match another address at that domain.
  const isDomainQuery = prefix !== "" && !/\S@/.test(name);
  const fitsHost = (host: string): boolean => {
    const parts = `.${foldText(toDisplayDomain(host))}`;
    const offset = parts.replaceAll("-", ".").indexOf(`.${prefix.replaceAll("-", ".")}`);
    // A match in the top-level domain alone, such as "com", is ignored.
    return isDomainQuery && offset >= 0 && offset < parts.lastIndexOf(".");
  };
  return { fitsHost, fitsName: /[^@]/.test(name) ? createNameTest(name) : undefined };
}
