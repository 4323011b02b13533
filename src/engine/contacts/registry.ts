import QuickLRU from "quick-lru";
import type { AddressSpelling } from "../../mail/address.ts";
import { getDomain } from "../../mail/email-address.ts";
import type { Contact } from "../../mail/types.ts";
import { Correspondent } from "../index/graph.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { Relation } from "../index/segment.ts";
import { type ParsedName, parseName } from "../text/name-parser.ts";
import { HAS_NON_LATIN_LETTER } from "../text/transliteration.ts";
import type { Knowledge } from "../types.ts";
import { findAddressSpelling } from "./address-spelling.ts";
import { isAlias } from "./aliases.ts";
import { CorrespondentMap } from "./correspondent-map.ts";
import { isDelegator } from "./delegation.ts";
import { imitatesSomeone } from "./imitation.ts";
import { getPairedAddresses } from "./joining/choices.ts";
import { type CorrespondentKind, classifyCorrespondent, getSharedAddressName } from "./kinds.ts";
import { NameIndex } from "./lookup/name-index.ts";
import { UnnamedAddresses } from "./lookup/unnamed-addresses.ts";
import { NameSources } from "./naming/name-sources.ts";
import { type ResolvedNames, resolveNames } from "./naming/resolve-names.ts";
import { type Organisation, Organisations } from "./organisations.ts";
import { createOwnAddressTest, mayDifferFromMailbox, normalizeMailbox, removeLocalDots } from "./own-addresses.ts";
import { hasLongTermHistory, isChosenByUser } from "./verification.ts";

/** Computed lazily per address, and invalidated when its messages change. */
interface AddressInfo {
  kind?: CorrespondentKind;
  /** Null if the address has several names, since their resolution depends on other addresses. */
  names?: ResolvedNames | null;
  organisation?: Organisation;
  spelling?: AddressSpelling;
}

interface SpecialSpellings {
  withApostrophe: readonly Correspondent[];
  nonLatin: readonly Correspondent[];
}

const MAX_CACHED_LOOKUPS = 500;
/** A fast prefilter for the slow Unicode patterns. */
const HAS_SPECIAL_CHARACTER = /['`\u0080-\uffff]/;
const HAS_INNER_APOSTROPHE = /\p{L}['’`´ʼ]\p{L}/u;

/** Per-address data and lookup by name. `Directory` adds the grouping of addresses into people. */
export class AddressRegistry extends NameSources {
  private readonly isIdentity: (address: string) => boolean;
  private readonly undottedIdentities: Set<string>;
  private readonly organisations: Organisations;
  /** For an address on a card, a correspondent that is used if the index has none. Created on first use. */
  private readonly cardPlaceholders = new Map<string, Correspondent>();
  private readonly names = new NameIndex((address) => {
    const correspondent = this.find(address);
    return (
      correspondent && {
        namings: this.getUnfilteredNames(correspondent),
        nicknames: this.getCardNicknames(correspondent),
      }
    );
  });
  /** Maps a mailbox to its spellings with a tag or with dots. */
  private readonly spellings = new Map<string, Set<string>>();
  private readonly infoCache = new CorrespondentMap<AddressInfo>();
  private readonly unnamed = new UnnamedAddresses();
  private resolvedNameCache = new CorrespondentMap<ResolvedNames>();
  private verifiedCache = new CorrespondentMap<boolean>();
  private impostorCache = new CorrespondentMap<boolean>();
  private byHost: Map<string, Set<string>> | undefined;
  private specialSpellings: SpecialSpellings | undefined;
  /** Every edit of a draft repeats its lookups, and a common first name has hundreds of matches. */
  private readonly lookupCache = new QuickLRU<string, readonly Correspondent[]>({ maxSize: MAX_CACHED_LOOKUPS });
  private version = -1;

  constructor(
    protected readonly index: MailIndex,
    readonly knowledge: Knowledge,
  ) {
    super(knowledge);
    this.isIdentity = createOwnAddressTest(knowledge.own);
    this.undottedIdentities = new Set(knowledge.own.map((address) => removeLocalDots(normalizeMailbox(address))));
    this.organisations = new Organisations(knowledge.own, knowledge.ownDomains);
  }

  /** Applies index changes, and returns true if there were any. Call it before each batch of queries. */
  refresh(): boolean {
    if (this.version === this.index.version) return false;
    const changed = this.index.getChangedCorrespondents(this.version);
    if (this.version < 0) for (const placeholder of this.getCardOnlyCorrespondents()) changed.push(placeholder);
    else {
      for (const correspondent of changed) {
        this.infoCache.delete(correspondent);
        this.invalidateNames(correspondent);
      }
    }
    this.names.update(
      changed.map((correspondent) => {
        const { address } = correspondent;
        this.unnamed.add(correspondent);
        if (mayDifferFromMailbox(address)) this.addSpelling(address);
        return { address, written: this.getNameLine(correspondent) };
      }),
    );
    this.byHost = undefined;
    this.specialSpellings = undefined;
    this.lookupCache.clear();
    this.resolvedNameCache = new CorrespondentMap();
    this.verifiedCache = new CorrespondentMap();
    this.impostorCache = new CorrespondentMap();
    this.version = this.index.version;
    return true;
  }

  /**
   * Returns the correspondent if the address is in a message's From, To or Cc, is on a card, or is a list with posts.
   */
  find(address: string): Correspondent | undefined {
    const correspondent = this.index.getCorrespondent(address);
    return correspondent &&
      (correspondent.isKnown || correspondent.countMessages(Relation.authored) + correspondent.listPosts > 0) &&
      address.includes("@")
      ? correspondent
      : this.getCardPlaceholder(address);
  }

  /** Returns the name to display. For a list, it is never a poster's name. */
  getParsedName(correspondent: Correspondent): ParsedName {
    return this.getResolvedNames(correspondent).all[0]!;
  }

  /**
   * Returns the name to display, and then the other names of a contact: those on cards, and those under which the
   * address has recently sent or been labelled. A name that it has taken from another contact is excluded.
   */
  getNames(correspondent: Correspondent): readonly ParsedName[] {
    return this.getResolvedNames(correspondent).all;
  }

  /** Returns those of `getNames` that belong to other people at the same address, such as a spouse. */
  getCoOwners(correspondent: Correspondent): readonly ParsedName[] {
    return this.getResolvedNames(correspondent).coOwners;
  }

  getKind(correspondent: Correspondent): CorrespondentKind {
    const info = this.getAddressInfo(correspondent);
    info.kind ??= classifyCorrespondent(correspondent);
    return info.kind;
  }

  /** Accepts an address that is not in the index. */
  getOrganisation(subject: Correspondent | string): Organisation {
    if (typeof subject === "string") return this.organisations.getOrganisation(subject);
    const info = this.getAddressInfo(subject);
    info.organisation ??= this.organisations.getOrganisation(subject.address);
    return info.organisation;
  }

  getContact(correspondent: Correspondent): Contact {
    const info = this.getAddressInfo(correspondent);
    const { address } = correspondent;
    const indexed = this.index.getCorrespondent(address);
    info.spelling ??= findAddressSpelling(indexed ?? correspondent, this.getCards(correspondent)[0]);
    return { ...info.spelling, name: this.getParsedName(correspondent).name };
  }

  /** Returns the folded words that count as a first name: the nicknames on cards, and the first names of co-owners. */
  getNicknames(correspondent: Correspondent): readonly string[] {
    const [nicknames, coOwners] = [this.getCardNicknames(correspondent), this.getCoOwners(correspondent)];
    return coOwners.length === 0 ? nicknames : nicknames.concat(coOwners.map(({ first }) => first));
  }

  /** The user has chosen this address, made a card or a join for it, or written to it for a long time. */
  isVerified(correspondent: Correspondent): boolean {
    const cached = this.verifiedCache.get(correspondent);
    if (cached !== undefined) return cached;
    // For an address that was only ever in Bcc, `find` returns the card's placeholder, which has no messages.
    const indexed = this.index.getCorrespondent(correspondent.address) ?? correspondent;
    const isVerified =
      this.getUserCard(correspondent) !== undefined ||
      getPairedAddresses(correspondent.address, this.knowledge.joins ?? []).length > 0 ||
      hasLongTermHistory(indexed) ||
      isChosenByUser(indexed);
    return this.verifiedCache.set(correspondent, isVerified);
  }

  /** The address is not verified, and imitates a contact or the user. Replies to it do not change that. */
  isImpostor(correspondent: Correspondent): boolean {
    return (
      this.impostorCache.get(correspondent) ??
      this.impostorCache.set(correspondent, !this.isVerified(correspondent) && imitatesSomeone(this, correspondent))
    );
  }

  /** The address has a sent message or a card, and is no impostor. One reply suffices, unlike for `isVerified`. */
  isContact(correspondent: Correspondent): boolean {
    return (correspondent.sent.size > 0 || this.hasCard(correspondent)) && !this.isImpostor(correspondent);
  }

  /** Returns the known addresses with the same mailbox, including this one. */
  findSpellings({ address }: Correspondent): Correspondent[] {
    const mailbox = normalizeMailbox(address);
    return [mailbox, ...(this.spellings.get(mailbox) ?? [])].flatMap((spelling) => this.find(spelling) ?? []);
  }

  /** Returns the spellings of this address's mailbox that `find` does not know, such as those only ever in Bcc. */
  protected getUnknownSpellings(address: string): string[] {
    const mailbox = normalizeMailbox(address);
    return [mailbox, ...(this.spellings.get(mailbox) ?? [])].filter((spelling) => !this.find(spelling));
  }

  /** Returns those whose name, local part or nickname has exactly `word`. */
  findByWord(word: string): readonly Correspondent[] {
    return this.getCachedLookup(`word ${word}`, () => this.names.findByWord(word));
  }

  /** Returns those with the first name and surname of `naming`, in either order. */
  findByFullName(naming: ParsedName): Correspondent[] {
    return naming.last ? this.getCorrespondents(this.names.findByFullName(naming)) : [];
  }

  findBySurname(word: string): Correspondent[] {
    return this.getCorrespondents(this.names.findBySurname(word));
  }

  /** Returns a superset of those with a sent message and no name, whose `getMailboxLetters` equals `letters`. */
  findUnnamed(letters: string): Correspondent[] {
    return this.unnamed.find(letters).flatMap((address) => this.find(address) ?? []);
  }

  /** Returns a superset of those whose address or a name word starts with the folded `prefix`. It parses no name. */
  findPrefixCandidates(prefix: string): Correspondent[] {
    return prefix ? this.names.findPrefixCandidates(prefix).flatMap((address) => this.find(address) ?? []) : [];
  }

  /**
   * Returns the addresses in messages and on cards, grouped by host. Built lazily, and cached until the index changes.
   */
  getAddressesByHost(): ReadonlyMap<string, ReadonlySet<string>> {
    if (!this.byHost) {
      this.byHost = new Map();
      for (const address of this.getAllAddresses()) {
        const host = getDomain(address);
        if (!this.byHost.get(host)?.add(address)) this.byHost.set(host, new Set([address]));
      }
    }
    return this.byHost;
  }

  /** Returns those whose name has an apostrophe or a non-Latin letter. Cached until the index changes. */
  getSpecialSpellings(): SpecialSpellings {
    if (!this.specialSpellings) {
      const withApostrophe: Correspondent[] = [];
      const nonLatin: Correspondent[] = [];
      for (const address of this.getAllAddresses()) {
        const correspondent = this.find(address);
        if (!correspondent) continue;
        const text = `${address} ${this.getRawNames(correspondent).join(" ")}`;
        if (!HAS_SPECIAL_CHARACTER.test(text)) continue;
        if (HAS_INNER_APOSTROPHE.test(text)) withApostrophe.push(correspondent);
        if (HAS_NON_LATIN_LETTER.test(text)) nonLatin.push(correspondent);
      }
      this.specialSpellings = { withApostrophe, nonLatin };
    }
    return this.specialSpellings;
  }

  /** Cards are ignored, since Thunderbird collects one for every recipient, including those in Bcc. */
  isOnlyInBcc(address: string): boolean {
    return !this.index.getCorrespondent(address)?.isKnown && this.index.hasAddress(address);
  }

  /** Returns those whose first name, or with `orInitials` whose initials, may be `word`. */
  findByGreetingName(word: string, orInitials: boolean): readonly Correspondent[] {
    return this.getCachedLookup(`greeting ${orInitials} ${word}`, () =>
      this.names.findByFirstName(word).concat(orInitials ? this.names.findByInitials(word) : []),
    );
  }

  /** Returns true for an identity in any spelling, a former address of the user, or an alias. */
  isOwn(address: string): boolean {
    if (this.isIdentity(address)) return true;
    const correspondent = this.index.getCorrespondent(address) ?? new Correspondent(address, -1);
    const { authored, sent, received } = correspondent;
    // A former address is the author of messages in Sent.
    const messageCount = sent.size + received.size;
    if (authored.size > messageCount && !isDelegator(correspondent.naming, messageCount, this.getIdentityNames()))
      return true;
    if (!this.getUserCard(correspondent) && isAlias(correspondent, this.organisations)) return true;
    return received.size === 0 && this.undottedIdentities.has(removeLocalDots(normalizeMailbox(address)));
  }

  /** Returns the date of the latest permanent bounce, unless a later message came from the address or went to it. */
  getBounceDate(address: string): number | undefined {
    if (!Object.hasOwn(this.knowledge.bounces, address)) return undefined;
    const date = this.knowledge.bounces[address]!;
    return date >= (this.index.getCorrespondent(address)?.lastDate ?? 0) ? date : undefined;
  }

  private getCardPlaceholder(address: string): Correspondent | undefined {
    if (!this.cards.has(address)) return undefined;
    if (!this.cardPlaceholders.has(address)) this.cardPlaceholders.set(address, new Correspondent(address, -1));
    return this.cardPlaceholders.get(address);
  }

  private getCardOnlyCorrespondents(): Correspondent[] {
    return [...this.cards.keys()]
      .filter((address) => !this.index.getCorrespondent(address))
      .map((address) => this.getCardPlaceholder(address)!);
  }

  private getAllAddresses(): string[] {
    return this.index.correspondents.concat(this.getCardOnlyCorrespondents()).map(({ address }) => address);
  }

  private getResolvedNames(correspondent: Correspondent): ResolvedNames {
    const info = this.getAddressInfo(correspondent);
    if (info.names === undefined) {
      const naming = this.findOnlyName(correspondent);
      info.names = naming ? { all: [naming], coOwners: [] } : null;
    }
    return (
      info.names ??
      this.resolvedNameCache.get(correspondent) ??
      this.resolvedNameCache.set(correspondent, resolveNames(this, correspondent))
    );
  }

  private getIdentityNames(): ParsedName[] {
    return this.knowledge.own.map(
      (address) => this.index.getCorrespondent(address)?.naming ?? parseName({ address, name: "" }),
    );
  }

  private getAddressInfo(correspondent: Correspondent): AddressInfo {
    return (
      this.infoCache.get(correspondent) ??
      // One object shape keeps the property reads monomorphic.
      this.infoCache.set(correspondent, {
        kind: undefined,
        names: undefined,
        organisation: undefined,
        spelling: undefined,
      })
    );
  }

  /** Returns undefined for an individual's address with several names. */
  private findOnlyName(correspondent: Correspondent): ParsedName | undefined {
    const kind = this.getKind(correspondent);
    if ((kind === "list" || kind === "service") && !this.getUserCard(correspondent)?.name) {
      const { address } = correspondent;
      return this.getCorrectedName(correspondent) ?? parseName({ address, name: getSharedAddressName(correspondent) });
    }
    return this.mayHaveSeveralNames(correspondent) ? undefined : this.getLabel(correspondent);
  }

  private addSpelling(address: string): void {
    const mailbox = normalizeMailbox(address);
    if (mailbox !== address)
      this.spellings.set(mailbox, (this.spellings.get(mailbox) ?? new Set<string>()).add(address));
  }

  private getCachedLookup(key: string, findAddresses: () => readonly string[]): readonly Correspondent[] {
    const cached = this.lookupCache.get(key);
    if (cached) return cached;
    const matches = this.getCorrespondents(findAddresses());
    this.lookupCache.set(key, matches);
    return matches;
  }

  private getCorrespondents(addresses: readonly string[]): Correspondent[] {
    return addresses.map((address) => this.find(address)!);
  }
}
