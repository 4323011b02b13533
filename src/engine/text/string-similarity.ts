// Similarity tests for mistyped and lookalike domains.
import { toDisplayDomain } from "../../mail/address.ts";
import { foldText } from "./tokenizer.ts";

export type DomainSimilarity =
  /** Visually confusable: "rn" for "m", a Cyrillic homoglyph, or an added accent or hyphen. */
  | "disguise"
  /** Two adjacent characters are transposed. */
  | "swap"
  /** One character is inserted, deleted or substituted. */
  | "edit"
  /** The same name with another TLD or additional words. Often both have the same owner. */
  | "variant";

export interface DomainSpelling {
  host: string;
  /** Equal for visually confusable domains. */
  skeleton: string;
  /** The longest label except the TLD, which is usually the organisation's name. */
  name: string;
}

/** Maps a character to its Latin homoglyph. "i" maps to "l" because upper-case "I" is confusable with it. */
const CONFUSABLES = new Map(
  "аa еe оo рp сc уy хx іl јj ѕs ԁd һh ӏl кk мm тt вb нh ԛq ԝw αa οo νv ιl κk τt ρp υu εe ɡg ɑa 0o 1l il 5s"
    .split(" ")
    .map((pair) => [pair[0]!, pair[1]!]),
);
const MIN_NAME_LENGTH = 4;

/**
 * If `a` and `b` differ by one insertion, deletion, substitution or transposition, returns the differing substrings.
 */
export function findSingleEdit(a: string, b: string): [string, string] | undefined {
  if (Math.abs(a.length - b.length) > 1 || a === b) return undefined;
  let start = 0;
  while (a[start] === b[start]) start++;
  // An edit changes at most 2 characters, so the remaining suffix must be equal.
  if (!b.endsWith(a.slice(start + 2))) return undefined;
  let end = 0;
  while (end < Math.min(a.length, b.length) - start && a.at(-1 - end) === b.at(-1 - end)) end++;
  const [x, y] = [a.slice(start, a.length - end), b.slice(start, b.length - end)];
  const isTransposition = x.length === 2 && y === `${x[1]}${x[0]}`;
  return isTransposition || (x.length <= 1 && y.length <= 1) ? [x, y] : undefined;
}

export function parseDomainSpelling(host: string): DomainSpelling {
  const letters = foldText(toDisplayDomain(host)).replaceAll("-", "");
  const normalizedHost = letters
    .replace(/[^a-hj-z.]/g, (letter) => CONFUSABLES.get(letter) ?? letter)
    .replace(/rn|nn/g, "m")
    .replaceAll("vv", "w");
  const name = host
    .split(".")
    .slice(0, -1)
    .reduce((longest, label) => (label.length > longest.length ? label : longest), "");
  return { host, skeleton: normalizedHost, name };
}

export function classifyDomainSimilarity(
  typedDomain: DomainSpelling,
  knownDomain: DomainSpelling,
): DomainSimilarity | undefined {
  if (typedDomain.host === knownDomain.host) return undefined;
  if (typedDomain.skeleton === knownDomain.skeleton) return "disguise";
  const edit = findSingleEdit(typedDomain.host, knownDomain.host);
  if (edit) {
    // Domains that differ in a digit or in the country TLD are usually distinct valid domains.
    const isOtherCountryTld =
      [typedDomain, knownDomain].every(({ host }) => /\.[a-z]{2}$/.test(host)) &&
      typedDomain.host.slice(0, -2) === knownDomain.host.slice(0, -2);
    if (/^\d+$/.test(edit.join(""))) return "variant";
    if (edit[0].length === 2) return "swap";
    return isOtherCountryTld ? "variant" : "edit";
  }
  const { name } = knownDomain;
  return name === typedDomain.name || (name.length >= MIN_NAME_LENGTH && typedDomain.host.includes(name))
    ? "variant"
    : undefined;
}
