// Parsing ten thousand names would dominate the start-up time. So an address stays pending under the raw words of its
// name, and is parsed and indexed only when a lookup may match it.
import { escapeRegExp, isEqual } from "es-toolkit";
import type { ParsedName } from "../../text/name-parser.ts";
import { getFormalNames, getNicknames } from "../../text/nicknames.ts";
import { HAS_UNSPACED_LETTER, tokenizeText } from "../../text/tokenizer.ts";
import { type RawName, UnparsedNames } from "./unparsed-names.ts";

export interface Names {
  namings: readonly ParsedName[];
  nicknames: readonly string[];
}

const NO_ADDRESSES: readonly string[] = [];

/** A multimap from a key to addresses. */
class AddressesByKey {
  private readonly byKey = new Map<string, string[]>();

  get(key: string): readonly string[] {
    return this.byKey.get(key) ?? NO_ADDRESSES;
  }

  add(key: string, address: string): void {
    const addresses = this.byKey.get(key);
    if (!addresses) this.byKey.set(key, [address]);
    else if (addresses[addresses.length - 1] !== address) addresses.push(address);
  }

  delete(key: string, address: string): void {
    this.byKey.set(
      key,
      this.get(key).filter((other) => other !== address),
    );
  }
}

const PREFIX_LENGTH = 3;
/**
 * Matches names whose parsed words differ from their raw words, as "Min-su" yields "minsu". They are indexed eagerly.
 */
const HAS_DERIVED_WORDS = /[-\d\n]|عبد /;
/** A smaller batch of names is indexed eagerly, which avoids rebuilding `pending`. */
const EAGER_BATCH_LIMIT = 200;

/** For a Korean syllable, returns its initial consonant. */
function getFirstLetter(word: string): string {
  return word.charAt(0).normalize("NFD").charAt(0);
}

/** Unicode orders the Hangul syllables by initial consonant, and the initial consonants in the same order. */
const HANGUL = { firstInitial: 0x1100, initialCount: 19, firstSyllable: 0xac00, syllablesPerInitial: 588 };

/** A Korean syllable may be incomplete, so a Korean `prefix` matches every syllable with its initial consonant. */
function createPrefixPattern(prefix: string): RegExp {
  const initial = getFirstLetter(prefix);
  const initialIndex = initial.charCodeAt(0) - HANGUL.firstInitial;
  if (initialIndex >= 0 && initialIndex < HANGUL.initialCount) {
    const first = HANGUL.firstSyllable + initialIndex * HANGUL.syllablesPerInitial;
    const last = first + HANGUL.syllablesPerInitial - 1;
    return new RegExp(`[${initial}${String.fromCharCode(first)}-${String.fromCharCode(last)}]`, "g");
  }
  return new RegExp(`${HAS_UNSPACED_LETTER.test(prefix) ? "" : "(?<![a-z])"}${escapeRegExp(prefix)}`, "g");
}

/** Maps names, surnames, initials and prefixes to addresses. */
export class NameIndex {
  private readonly byWord = new AddressesByKey();
  private readonly bySurname = new AddressesByKey();
  private readonly byIdentity = new AddressesByKey();
  private readonly byInitials = new AddressesByKey();
  private readonly byLetter = new AddressesByKey();
  private readonly byPrefix = new AddressesByKey();
  /** The value is undefined for an address that was processed and is excluded from lookups. */
  private readonly indexed = new Map<string, Names | undefined>();
  /** Contains every address that is not in `indexed`. */
  private pending = new UnparsedNames([]);
  /** The words, full names and prefixes that no pending address matches any more. */
  private readonly resolved = { words: new Set<string>(), fullNames: new Set<string>(), prefixes: new Set<string>() };

  /** `getNames` returns undefined for an address that is excluded from lookups. */
  constructor(private readonly getNames: (address: string) => Names | undefined) {}

  /** Registers new or changed addresses. */
  update(changed: readonly RawName[]): void {
    const isSmallBatch = changed.length < EAGER_BATCH_LIMIT && this.pending.names.length > 0;
    const deferred: RawName[] = [];
    for (const name of changed) {
      if (isSmallBatch || this.indexed.has(name.address) || HAS_DERIVED_WORDS.test(name.written))
        this.indexAddress(name.address);
      else deferred.push(name);
    }
    if (deferred.length === 0) return;
    const replacedAddresses = new Set(this.pending.names.length > 0 ? deferred.map(({ address }) => address) : []);
    const stillPending = this.pending.names.filter(
      ({ address }) => !this.indexed.has(address) && !replacedAddresses.has(address),
    );
    this.pending = new UnparsedNames(stillPending.concat(deferred));
    for (const set of Object.values(this.resolved)) set.clear();
  }

  /** Matches a word of the name or the local part, a nickname, or a formal form of the first name. */
  findByWord(word: string): readonly string[] {
    for (const variant of [word, ...getNicknames(word)]) this.indexPendingWithWord(variant);
    return this.byWord.get(word);
  }

  findBySurname(word: string): readonly string[] {
    this.indexPendingWithWord(word);
    return this.bySurname.get(word);
  }

  /** Matches the full name in any word order. Only pending names with both words are parsed. */
  findByFullName({ first, last, identity }: ParsedName): readonly string[] {
    const key = `${first} ${last}`;
    if (!this.resolved.fullNames.has(key)) {
      // In Chinese and Korean, a few surnames are shared by most people.
      this.indexAddresses(
        HAS_UNSPACED_LETTER.test(last) ? this.pending.findByWord(first, last) : this.pending.findByWord(last, first),
      );
      this.resolved.fullNames.add(key);
    }
    return this.byIdentity.get(identity);
  }

  findByInitials(initials: string): readonly string[] {
    if (initials.length === 2) this.indexPendingWithPrefix(initials.charAt(0));
    return this.byInitials.get(initials);
  }

  /** Returns a superset of the addresses that start with `prefix`, or have a name word that does. It parses no name. */
  findPrefixCandidates(prefix: string): string[] {
    const pending = this.pending
      .findByPattern(createPrefixPattern(prefix))
      .filter((address) => !this.indexed.has(address));
    return pending.concat(this.byLetter.get(getFirstLetter(prefix)));
  }

  /** Matches `word` as a first name, a nickname, or by its first `PREFIX_LENGTH` characters. */
  findByFirstName(word: string): string[] {
    const exact = [word, ...getFormalNames(word)].flatMap((name) => this.findByWord(name));
    if (word.length < PREFIX_LENGTH) return exact;
    this.indexPendingWithPrefix(word.slice(0, PREFIX_LENGTH));
    return exact.concat(this.byPrefix.get(word.slice(0, PREFIX_LENGTH)));
  }

  private indexPendingWithWord(word: string): void {
    if (this.resolved.words.has(word)) return;
    const addresses = this.pending.findByWord(word);
    this.indexAddresses(addresses);
    if (addresses.length > 0) this.resolved.words.add(word);
  }

  private indexPendingWithPrefix(prefix: string): void {
    if (!this.resolved.prefixes.has(prefix))
      this.indexAddresses(this.pending.findByPattern(createPrefixPattern(prefix)));
    this.resolved.prefixes.add(prefix);
  }

  private indexAddresses(addresses: string[]): void {
    for (const address of addresses) if (!this.indexed.has(address)) this.indexAddress(address);
  }

  private indexAddress(address: string): void {
    const [previous, names] = [this.indexed.get(address), this.getNames(address)];
    this.indexed.set(address, names);
    if (previous && isEqual(previous, names)) return;
    if (previous) this.updateKeys("delete", address, previous);
    if (names) this.updateKeys("add", address, names);
  }

  private updateKeys(action: "add" | "delete", address: string, { namings, nicknames }: Names): void {
    for (const word of nicknames) this.byWord[action](word, address);
    for (const word of [address, ...nicknames]) this.byLetter[action](getFirstLetter(word), address);
    for (const naming of namings) this.updateNameKeys(action, address, naming);
  }

  private updateNameKeys(action: "add" | "delete", address: string, naming: ParsedName): void {
    const { words, first, last } = naming;
    for (const word of [...words, ...getFormalNames(first)]) this.byWord[action](word, address);
    for (const word of [...words, ...tokenizeText(naming.name)]) this.byLetter[action](getFirstLetter(word), address);
    if (first.length >= PREFIX_LENGTH) this.byPrefix[action](first.slice(0, PREFIX_LENGTH), address);
    if (!last) return;
    this.bySurname[action](last, address);
    this.byIdentity[action](naming.identity, address);
    this.byInitials[action](first[0]! + last[0]!, address);
  }
}
