// Orders the rows of the ranked autocomplete list. Enter takes the first row unseen, so it has to be safe.
import { sortBy, uniqBy } from "es-toolkit";
import { parse } from "tldts";
import { normalizeAddress } from "../../mail/address.ts";
import { getDomain } from "../../mail/email-address.ts";
import type { Contact } from "../../mail/types.ts";
import { type CardMatch, MatchQuality, searchCards } from "../contacts/lookup/card-search.ts";
import { selectTopK } from "../math/top-k.ts";
import { foldText, tokenizeText } from "../text/tokenizer.ts";
import type { AddressCard } from "../types.ts";

/** The recipients that one row enters. An empty row leaves the typed text as it is. */
export type AutocompleteRow = Contact[];

export interface AddressBook {
  cards: readonly AddressCard[];
  /** Each list as a card whose only address is the text that Thunderbird puts in its pill. */
  lists: readonly AddressCard[];
  /** A directory's rows follow these, and must keep Enter unless a safe row matches by name. */
  hasDirectory?: boolean;
}

/**
 * `safe` may be the first row. A `stranger` and an `uncertain` match keep their rank but are never first. `addressed` is
 * on the draft already, and `unsafe` is dead, corrected, blocked or an impostor; both come last.
 */
export type RowSafety = "safe" | "stranger" | "uncertain" | "addressed" | "unsafe";

/** What the index knows about the typed text. */
export interface RowEvidence {
  /** The ranker's matches by name or address, best first. */
  nameMatches: Contact[];
  /** Its matches by topic, nickname, transliteration or misspelling, best first. */
  looseMatches: Contact[];
  getSafety(address: string): RowSafety;
  /** Returns the card's name, unless the user has corrected it or the card is a collected one with an outdated name. */
  getCardRowName(address: string, card: AddressCard): string;
  getSentCount(address: string): number;
  /** Returns the usual group of a person, that person first, or []. */
  findGroup(address: string): Contact[];
}

interface Entry extends Contact {
  isList?: boolean;
  isLoose?: boolean;
  card?: AddressCard;
}

interface AssessedEntry extends Entry {
  safety: RowSafety;
}

/** Thunderbird drops a provider's further rows. */
export const MAX_ROWS = 100;
/** A list that cannot be complete is cut to this length, since each row costs Thunderbird time. */
export const SHORT_LIST_ROWS = 8;
/** A list that only starts with the text follows this many of the ranker's matches. */
const PEOPLE_BEFORE_LISTS = 2;
/** Shorter text that equals one word of a name is more often the start of another name. */
const MIN_WHOLE_WORD_LENGTH = 3;
/** Above every result of `createWholeNameScorer`. */
const NICKNAME_STRENGTH = 3;
const ADDRESS = /[^\s<]+@[^\s>]+\.[^\s>]+/;
const RESERVED_DOMAIN = /\.(?:example|test|invalid|local|internal)$/;

/** Lists can share a description. */
function getEntryKey({ name, address, isList }: Entry): string {
  return isList ? `${name} <${address}>` : address;
}

/** Returns 2 if `typed` is the whole name, 1 if it consists of whole words of it, and else 0. */
function createWholeNameScorer(typed: string): (contact: Contact) => number {
  const typedWords = tokenizeText(typed);
  const mayBePartOfName = typedWords.join("").length >= MIN_WHOLE_WORD_LENGTH;
  return ({ name }) => {
    if (typedWords.length === 0 || !foldText(name).includes(typedWords[0]!)) return 0;
    const nameWords = tokenizeText(name);
    if (!typedWords.every((word) => nameWords.includes(word))) return 0;
    return nameWords.length === typedWords.length ? 2 : Number(mayBePartOfName);
  };
}

function selectBestCardMatches(matches: CardMatch[], { getSentCount }: RowEvidence, limit: number): CardMatch[] {
  // The factors order by quality, then by sent count, and then user-created cards first. Ties keep their order.
  const getScore = ({ quality, address, card }: CardMatch): number =>
    1 + quality * 2 ** 32 + getSentCount(address) * 2 + Number(!card.collected);
  return selectTopK(matches, limit, getScore, () => 0);
}

/** Returns every match by name or address: by strength of the match, and then by rank. */
function collectMatches(
  typed: string,
  book: AddressBook,
  evidence: RowEvidence,
): { matches: Entry[]; isComplete: boolean } {
  // For one or two letters, the ranker fills a short list, so of the cards only their count and nicknames matter.
  const isRankerSufficient = typed.length < MIN_WHOLE_WORD_LENGTH && evidence.nameMatches.length >= SHORT_LIST_ROWS;
  const allCards = searchCards(book.cards, typed, isRankerSufficient ? MAX_ROWS + 1 : Infinity);
  const cards = selectBestCardMatches(allCards, evidence, 2 * MAX_ROWS);
  const lists = searchCards(book.lists, typed).map((match) => ({ ...match, isList: true }));
  // Only a card may complete text that looks like an address, as in Thunderbird's own list.
  const nameMatches = ADDRESS.test(typed)
    ? evidence.nameMatches.filter(({ address }) => cards.some((card) => card.address === address))
    : evidence.nameMatches;
  const ranked = [
    ...nameMatches.slice(0, PEOPLE_BEFORE_LISTS),
    ...lists.filter(({ quality }) => quality >= MatchQuality.wordStart),
    ...nameMatches.slice(PEOPLE_BEFORE_LISTS),
    ...cards,
    ...lists,
  ];
  const scoreWholeName = createWholeNameScorer(typed);
  const userCards = [...cards, ...lists].filter(({ card }) => !card.collected);
  const userCardAddresses = new Set(userCards.map(({ address }) => address));
  const nicknamed = new Set(
    userCards.flatMap(({ address, quality }) => (quality === MatchQuality.nickname ? address : [])),
  );
  const getStrength = (entry: Entry): number => {
    if (nicknamed.has(entry.address)) return NICKNAME_STRENGTH;
    // Anyone can send mail under a short name, so only a contact can take the first row by it.
    return userCardAddresses.has(entry.address) || evidence.getSentCount(entry.address) > 0 ? scoreWholeName(entry) : 0;
  };
  const matches = sortBy(uniqBy(ranked, getEntryKey), [(entry) => -getStrength(entry)]);
  return { matches, isComplete: allCards.length <= MAX_ROWS && matches.length <= MAX_ROWS };
}

/** Returns the address in `typed` if it ends in a real top-level domain, so that it must not be completed. */
function findWholeAddress(typed: string): string | undefined {
  const address = normalizeAddress(ADDRESS.exec(typed)?.[0] ?? "");
  const domain = getDomain(address);
  return address && (parse(domain).isIcann || RESERVED_DOMAIN.test(domain)) ? address : undefined;
}

function selectFirstRow(
  rows: AssessedEntry[],
  wholeAddress: string | undefined,
  hasDirectory = false,
): AssessedEntry | undefined {
  // A loose match takes Enter only if nothing else can match.
  const mayBeLoose = !hasDirectory && rows.every(({ isLoose }) => isLoose);
  const eligible = rows.filter(({ address, isLoose }) =>
    wholeAddress ? address === wholeAddress : !isLoose || mayBeLoose,
  );
  return eligible.find(({ safety }) => safety === "safe") ?? eligible.find(({ safety }) => safety === "addressed");
}

export function buildAutocompleteRows(typed: string, book: AddressBook, evidence: RowEvidence): AutocompleteRow[] {
  const { matches, isComplete } = collectMatches(typed, book, evidence);
  const looseMatches = ADDRESS.test(typed) ? [] : evidence.looseMatches.map((match) => ({ ...match, isLoose: true }));
  const rows: AssessedEntry[] = [];
  let safeCount = 0;
  for (const entry of uniqBy<Entry, string>([...matches, ...looseMatches], getEntryKey)) {
    // Assessing an address is slow, and a short list needs only its first rows.
    if (!isComplete && safeCount >= SHORT_LIST_ROWS) break;
    const safety = entry.isList ? "safe" : evidence.getSafety(entry.address);
    if (safety === "safe") safeCount++;
    rows.push({ ...entry, safety });
  }

  const wholeAddress = findWholeAddress(typed);
  const first = selectFirstRow(rows, wholeAddress, book.hasDirectory);
  const isWholeAddressListed = rows.some(({ address }) => address === wholeAddress);
  if (!first && (rows.length === 0 || book.hasDirectory || isWholeAddressListed)) return [];
  const others = sortBy(
    rows.filter((row) => row !== first),
    [({ safety }) => ["addressed", "unsafe"].indexOf(safety)],
  );
  const toRow = (entry: Entry): AutocompleteRow => {
    const { card, isList, address, writtenAddress } = entry;
    const name = card && !isList ? evidence.getCardRowName(address, card) : entry.name;
    return [{ name, address, ...(writtenAddress && { writtenAddress }) }];
  };
  const mayHaveGroup = first?.safety === "safe" && !first.isList && rows.length < MAX_ROWS;
  const group = mayHaveGroup ? evidence.findGroup(first.address) : [];
  const ordered = [first ? toRow(first) : [], ...(group.length > 1 ? [group] : []), ...others.map(toRow)];
  return ordered.slice(0, isComplete ? MAX_ROWS : SHORT_LIST_ROWS);
}
