// Matches a name in a text against a contact.
import type { ParsedName } from "./name-parser.ts";
import { areNicknameVariants } from "./nicknames.ts";
import type { GreetedName, Opening } from "./opening.ts";

/**
 * Match levels in ascending order. `firstName` is the name part that the greeting form calls for, so it also applies to
 * a surname after "Mr".
 */
export const NameMatch = { none: 0, initials: 1, start: 2, otherName: 3, nickname: 4, firstName: 5 } as const;

/** Returns the `NameMatch` level of a single folded `word`. */
export function matchName(word: string, { first, last, words, local }: ParsedName): number {
  if (word === first) return NameMatch.firstName;
  if (areNicknameVariants(word, first)) return NameMatch.nickname;
  if (words.includes(word)) return NameMatch.otherName;
  if (word.length >= 3 && (first.startsWith(word.slice(0, 3)) || local.startsWith(word))) return NameMatch.start;
  const hasInitialsLength = word.length === 2 || word.length === 3;
  return hasInitialsLength && word[0] === first[0] && word.at(-1) === last[0] ? NameMatch.initials : NameMatch.none;
}

/**
 * Returns the best `NameMatch` level of a greeted name. `nickname` and above are confident matches; `none` means that
 * neither name nor address matches. `nicknames` are the folded nicknames from the address book.
 */
export function matchGreetedName(
  { forms, part }: GreetedName,
  naming: ParsedName,
  nicknames: readonly string[] = [],
): number {
  let bestMatch: number = NameMatch.none;
  for (const [index, form] of forms.entries()) {
    let match = nicknames.includes(form) ? NameMatch.firstName : matchName(form, naming);
    if (part === "family") match = matchSurname(form, match, naming);
    else if (part === "any" && match === NameMatch.otherName) match = NameMatch.firstName;
    // A derived form (index > 0) requires a whole-word match.
    if (index === 0 || match >= NameMatch.otherName) bestMatch = Math.max(bestMatch, match);
  }
  return bestMatch;
}

/** Returns the `NameMatch` level of the first greeted name, or else of the first word after any salutation. */
export function matchFirstWord({ greeted: [name], words }: Opening, naming: ParsedName): number {
  return name ? matchGreetedName(name, naming) : matchName(words[0] ?? "", naming);
}

function matchSurname(word: string, match: number, { first, last, words, local }: ParsedName): number {
  if (word === first && last !== "" && word !== last) return NameMatch.otherName;
  // A local part such as "rshaw" ends with the surname.
  if (words.includes(word) || (last === "" && word.length >= 4 && local.endsWith(word))) return NameMatch.firstName;
  return match === NameMatch.start && local.startsWith(word) ? match : NameMatch.none;
}
