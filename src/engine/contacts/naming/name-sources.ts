import { compact, uniq } from "es-toolkit";
import { parseDisplayName } from "../../../mail/address.ts";
import type { Correspondent } from "../../index/graph.ts";
import { Relation } from "../../index/segment.ts";
import { type ParsedName, parseName } from "../../text/name-parser.ts";
import { tokenizeText } from "../../text/tokenizer.ts";
import type { AddressCard, Knowledge } from "../../types.ts";
import { CorrespondentMap } from "../correspondent-map.ts";
import { collectNameUses, type NameUse } from "./name-uses.ts";

interface CardEntry {
  /** The cards that have the address, user-created ones first. */
  cards: AddressCard[];
  nicknames: readonly string[];
  /** The cached result of `getLabel`. */
  label?: ParsedName;
}

const NO_CARDS: readonly AddressCard[] = [];
const NO_NICKNAMES: readonly string[] = [];

/** The cards and the names of each address. No result depends on another address; `AddressRegistry` compares them. */
export class NameSources {
  protected readonly cards = new Map<string, CardEntry>();
  private readonly correctedNames = new Map<string, ParsedName>();
  private readonly rawNameCache = new CorrespondentMap<readonly string[]>();
  private readonly nameUseCache = new CorrespondentMap<readonly NameUse[]>();

  constructor({ cards, names = {} }: Knowledge) {
    for (let index = 0; index < cards.length; index++) if (!cards[index]!.collected) this.addCard(cards[index]!);
    for (let index = 0; index < cards.length; index++) if (cards[index]!.collected) this.addCard(cards[index]!);
    for (const [address, text] of Object.entries(names)) {
      const name = parseDisplayName(text, address);
      if (name) this.correctedNames.set(address, parseName({ address, name }));
    }
  }

  hasCard({ address }: Correspondent): boolean {
    return this.cards.has(address);
  }

  /** Returns the cards with this address, user-created ones first. */
  getCards({ address }: Correspondent): readonly AddressCard[] {
    return this.cards.get(address)?.cards ?? NO_CARDS;
  }

  /** Returns the first card with this address, unless it is a collected card. */
  getUserCard(correspondent: Correspondent): AddressCard | undefined {
    const card = this.getCards(correspondent)[0];
    return card?.collected ? undefined : card;
  }

  getCardNicknames({ address }: Correspondent): readonly string[] {
    return this.cards.get(address)?.nicknames ?? NO_NICKNAMES;
  }

  /** Returns the name that the user has entered on the options page. */
  getCorrectedName({ address }: Correspondent): ParsedName | undefined {
    return this.correctedNames.get(address);
  }

  /**
   * Returns the card's name, else `correspondent.naming`. Of several cards, the one with the latest name in messages
   * counts. For a list, it may be a poster's name.
   */
  getLabel(correspondent: Correspondent): ParsedName {
    const { address } = correspondent;
    const entry = this.cards.get(address);
    if (!entry) return correspondent.naming;
    const firstCard = entry.cards[0]!;
    const { name } =
      entry.cards.find((card) => card.collected === firstCard.collected && card.name === correspondent.name) ??
      firstCard;
    if (!name || name === correspondent.name) return correspondent.naming;
    if (entry.label?.name !== name) entry.label = parseName({ address, name });
    return entry.label;
  }

  /** The first entry is the label. */
  getNameUses(correspondent: Correspondent): readonly NameUse[] {
    return (
      this.nameUseCache.get(correspondent) ??
      this.nameUseCache.set(
        correspondent,
        collectNameUses(correspondent, this.getLabel(correspondent), this.getCards(correspondent)),
      )
    );
  }

  /** Returns the corrected name and those of `getNameUses`, including a list's posters and other contacts' names. */
  getUnfilteredNames(correspondent: Correspondent): readonly ParsedName[] {
    if (!this.mayHaveSeveralNames(correspondent)) return [this.getLabel(correspondent)];
    const namings = this.getNameUses(correspondent).map(({ naming }) => naming);
    return compact([this.getCorrectedName(correspondent), ...namings]);
  }

  /** If it returns false, the label is the only name. It parses no name and creates no message. */
  mayHaveSeveralNames(correspondent: Correspondent): boolean {
    return this.correctedNames.has(correspondent.address) || this.getRawNames(correspondent).length > 1;
  }

  /** Returns a superset of the names in `getUnfilteredNames`, without duplicates. */
  protected getRawNames(correspondent: Correspondent): readonly string[] {
    const cached = this.rawNameCache.get(correspondent);
    if (cached) return cached;
    const names = this.listNames(correspondent);
    return this.rawNameCache.set(correspondent, names.length === 1 ? names : uniq(compact(names)));
  }

  /** Returns the names of `getRawNames` and the nicknames on one line. It runs for every address at each wake-up. */
  protected getNameLine(correspondent: Correspondent): string {
    const entry = this.cards.get(correspondent.address);
    const names = this.listNames(correspondent, entry);
    if (entry && entry.nicknames.length > 0) names.push(...entry.nicknames);
    return names.length === 1 ? names[0]! : names.join(" ");
  }

  /** Call it when the messages of `correspondent` have changed. */
  protected invalidateNames(correspondent: Correspondent): void {
    this.rawNameCache.delete(correspondent);
    this.nameUseCache.delete(correspondent);
  }

  /** The result may have duplicates and empty names. */
  private listNames(correspondent: Correspondent, entry = this.cards.get(correspondent.address)): string[] {
    const isContact = entry !== undefined || correspondent.countMessages(Relation.sent) > 0;
    const names = isContact ? correspondent.listNames() : [correspondent.name];
    const cards = entry?.cards ?? NO_CARDS;
    for (let index = 0; index < cards.length; index++)
      if (cards[index]!.name !== names[0]) names.push(cards[index]!.name);
    const correctedName = this.correctedNames.get(correspondent.address);
    if (correctedName) names.push(correctedName.name);
    return names;
  }

  private addCard(card: AddressCard): void {
    const nicknames = card.nickname ? tokenizeText(card.nickname) : NO_NICKNAMES;
    for (let index = 0; index < card.addresses.length; index++) {
      const address = card.addresses[index]!;
      const entry = this.cards.get(address);
      this.cards.set(
        address,
        entry
          ? { cards: [...entry.cards, card], nicknames: entry.nicknames.concat(nicknames) }
          : { cards: [card], nicknames },
      );
    }
  }
}
