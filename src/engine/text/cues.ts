// Extracts the names and addresses in the text of a draft.
import { getEntries } from "../../lexicon/lexicon.ts";
import { toWholeWordPattern } from "../../lexicon/patterns.ts";
import type { Contact, Content } from "../../mail/types.ts";
import { extractContacts } from "./addresses.ts";
import { type Announcement, findAnnouncedRecipients } from "./announcements.ts";
import { type ParsedName, parseName } from "./name-parser.ts";
import { NO_VOCABULARY, type Opening, parseOpening } from "./opening.ts";
import { tokenizeText } from "./tokenizer.ts";

/** One or two sentence-initial words followed by punctuation, as in "... by Friday. Tom, can you check?" */
const VOCATIVE = /(?:\n|[.!?]\s)\s{0,8}(\p{L}{2,20})(?: \p{L}{1,20})?\s?(?:[,:–—]|-\s|--)/gu;

/** The folded tokens of a text, with the index of each token's first occurrence. */
export class TokenizedText {
  readonly words: string[];
  private readonly firstIndexByWord = new Map<string, number>();

  constructor(text: string) {
    this.words = tokenizeText(text);
    for (let index = this.words.length - 1; index >= 0; index--) this.firstIndexByWord.set(this.words[index]!, index);
  }

  get distinctWords(): Iterable<string> {
    return this.firstIndexByWord.keys();
  }

  /** Number of distinct words. */
  get size(): number {
    return this.firstIndexByWord.size;
  }

  has(word: string): boolean {
    return this.firstIndexByWord.has(word);
  }

  /** Whether `first` and `last` are adjacent in either order, or separated by one middle name. */
  hasFullName({ first, last }: ParsedName): boolean {
    if (!this.has(first) || !this.has(last)) return false;
    const { words } = this;
    for (let index = this.firstIndexByWord.get(last)!; index >= 0; index = words.indexOf(last, index + 1)) {
      if (words[index - 1] === first || words[index - 2] === first || words[index + 1] === first) return true;
    }
    return false;
  }
}

export interface QuotedPerson {
  address: string;
  naming: ParsedName;
}

export interface Cues {
  opening: Opening;
  /** Recipients that the own text announces, as in "Adding Walt". */
  announced: Announcement[];
  /** Words in vocative position after the opening. */
  vocatives: string[];
  /** Name candidates in the own text and the subject: the capitalised words, or all words if fewer than 3 are. */
  capitalised: Set<string>;
  /** True if the text addresses several people. */
  plural: boolean;
  own: TokenizedText;
  subject: TokenizedText;
  quoted: TokenizedText;
  quotedFrom: QuotedPerson[];
  quotedTo: QuotedPerson[];
  ownAddresses: Set<string>;
  quotedAddresses: Set<string>;
  /** The addresses in the own text and the quoted text, with their associated names. */
  contacts: Contact[];
}

const MAX_QUOTED_PEOPLE = 30;

export function toQuotedPerson(contact: Contact): QuotedPerson {
  return { address: contact.address, naming: parseName(contact) };
}

const PLURAL_MARKER = new RegExp(
  `^\\W*(?:\\w+ )?(?:all|team)\\b|${toWholeWordPattern(getEntries("greetings", "pluralMarkers"))}`,
  "i",
);

function extractCapitalisedWords(text: string): Set<string> {
  const matches = text.match(/[\p{Lu}\p{Lo}][\p{L}\p{M}]+/gu) ?? [];
  return new Set(tokenizeText(matches.length > 2 ? matches.join(" ") : text));
}

export function extractCues(content: Content, vocabulary = NO_VOCABULARY): Cues {
  const opening = parseOpening(content.own, vocabulary);
  const [ownContacts, quotedContacts] = [extractContacts(content.own), extractContacts(content.quoted)];
  return {
    opening,
    announced: findAnnouncedRecipients(content.own, vocabulary),
    vocatives: Array.from(content.own.trim().matchAll(VOCATIVE), (match) => tokenizeText(match[1]!)).flat(),
    capitalised: extractCapitalisedWords(`${content.subject} ${content.own.slice(0, 1500)}`),
    plural: opening.greetsGroup || PLURAL_MARKER.test(content.own.slice(0, 400)),
    own: new TokenizedText(content.own),
    subject: new TokenizedText(content.subject),
    quoted: new TokenizedText(content.quoted),
    quotedFrom: content.quotedFrom.slice(0, MAX_QUOTED_PEOPLE).map(toQuotedPerson),
    quotedTo: content.quotedTo.slice(0, MAX_QUOTED_PEOPLE).map(toQuotedPerson),
    ownAddresses: new Set(ownContacts.map(({ address }) => address)),
    quotedAddresses: new Set(quotedContacts.map(({ address }) => address)),
    contacts: [...ownContacts, ...quotedContacts],
  };
}

export function isQuotedPerson(quoted: QuotedPerson, address: string, { first, last }: ParsedName): boolean {
  return quoted.address === address || (last !== "" && quoted.naming.last === last && quoted.naming.first === first);
}
