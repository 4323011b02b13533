// Finds the name that the user greets someone by. The index stores only hashes of opening words, so each candidate name
// is looked up.
import { range } from "es-toolkit";
import type { Correspondent, Message } from "../index/graph.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { containsTerm, lookUpTerm } from "../index/query.ts";
import { NAME_PARTICLES, type ParsedName } from "../text/name-parser.ts";
import { getNicknames } from "../text/nicknames.ts";
import { MENTION_TITLES } from "../text/salutations.ts";
import { hashMetadataTerm } from "../text/terms.ts";
import { foldText, tokenizeText } from "../text/tokenizer.ts";
import type { Directory } from "./directory.ts";

const MAX_RECENT_MESSAGES = 10;
const MIN_PREFIX_LENGTH = 3;
/** Common opening words that are also prefixes of first names. */
const OPENING_WORDS = new Set("all and are can dear der die for her here hey how les the there was".split(" "));

/**
 * Returns "Rogers" for "Herndon, Rogers", or "Bob" or "Frau Wendt" if sent messages open with it. Empty if no name is
 * known. `naming` selects one of the people at a shared address.
 */
export function getGreetingName(
  index: MailIndex,
  directory: Directory,
  correspondent: Correspondent,
  naming = directory.getParsedName(correspondent),
): string {
  const sent = correspondent.sent
    .getLatest(MAX_RECENT_MESSAGES)
    .filter(({ recipients }) => recipients[0] === correspondent);
  const findMessagesOpeningWith = (text: string): Message[] =>
    sent.filter(createOpeningTest(index, tokenizeText(text)[0] ?? ""));
  const names = [
    naming.first,
    ...directory.getCardNicknames(correspondent),
    ...getNicknames(naming.first),
    ...naming.words,
  ];
  const messagesByName = new Map(names.filter(Boolean).map((name) => [name, findMessagesOpeningWith(name)]));
  // A prefix such as "Kim" for Kimberly is in no nickname list. It needs two messages, since it may be an ordinary
  // word.
  for (const prefix of getPrefixes(naming.first)) {
    const messages = findMessagesOpeningWith(prefix);
    if (messages.length > 1) messagesByName.set(prefix, messages);
  }
  const [name, greetings] = [...messagesByName].reduce(
    (best, next) => (next[1].length > best[1].length ? next : best),
    ["", []],
  );
  if (!name) return naming.name ? getDefaultName(naming) : "";

  const isUsual = (title: string): boolean =>
    2 * findMessagesOpeningWith(title).filter((message) => greetings.includes(message)).length > greetings.length;
  const leadingTitles = MENTION_TITLES.before.filter(isUsual);
  return [...leadingTitles, restoreSpelling(name, naming)].join(" ") + (MENTION_TITLES.after.find(isUsual) ?? "");
}

function getPrefixes(first: string): string[] {
  return range(MIN_PREFIX_LENGTH, first.length)
    .map((length) => first.slice(0, length))
    .filter((prefix) => !OPENING_WORDS.has(prefix));
}

function createOpeningTest(index: MailIndex, word: string): (message: Message) => boolean {
  const term = lookUpTerm(index, hashMetadataTerm("opening", word));
  return (message) => containsTerm(term, message);
}

/** Returns the first name, or the full name in scripts without spaces, where a first name alone is too informal. */
function getDefaultName(naming: ParsedName): string {
  const isJoined = naming.identity !== "" && !naming.identity.includes(" ") && naming.last !== "";
  return isJoined || !naming.first ? naming.name : restoreSpelling(naming.first, naming);
}

/**
 * Returns the folded `word` as spelled in `name`, including the rest of a hyphenated name and a surname's particles.
 */
function restoreSpelling(word: string, { name, first }: ParsedName): string {
  const parts = name.match(/[\p{L}\p{M}]+(?:['’-][\p{L}\p{M}]+)*/gu) ?? [];
  const end = parts.findIndex(
    (part) => foldText(part) === word || (/['’-]/.test(part) && tokenizeText(part).includes(word)),
  );
  if (end < 0) return capitaliseWords(word);
  let start = end;
  while (
    word !== first &&
    start > 0 &&
    NAME_PARTICLES.has(foldText(parts[start - 1]!)) &&
    foldText(parts[start - 1]!) !== first
  )
    start--;
  const originalSpelling = parts.slice(start, end + 1).join(" ");
  const hasOneCase =
    originalSpelling === originalSpelling.toLowerCase() ||
    (originalSpelling.length > 2 && originalSpelling === originalSpelling.toUpperCase());
  // In Turkish, the lower case of "I" is the dotless "ı".
  return hasOneCase
    ? capitaliseWords(originalSpelling.toLocaleLowerCase(/[İŞĞ]/.test(name) ? "tr" : "en"))
    : originalSpelling;
}

function capitaliseWords(text: string): string {
  return text.replace(/(?<![\p{L}\p{M}])\p{Ll}/gu, (letter) => letter.toUpperCase());
}
