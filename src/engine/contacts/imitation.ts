// Detects unverified addresses that use the name of a contact or of the user, or a lookalike of their address.
import type { Correspondent } from "../index/graph.ts";
import type { ParsedName } from "../text/name-parser.ts";
import { classifyDomainSimilarity, parseDomainSpelling } from "../text/string-similarity.ts";
import { HAS_UNSPACED_LETTER } from "../text/tokenizer.ts";
import { DAY } from "../time.ts";
import type { AddressCard } from "../types.ts";
import type { CorrespondentKind } from "./kinds.ts";
import { isSameOrganisation, type Organisation } from "./organisations.ts";
import { normalizeMailbox } from "./own-addresses.ts";
import { getFirstSentDate, getIncomingHistories, hasLongTermHistory } from "./verification.ts";

/** The part of `AddressRegistry` that is used here. Importing that class would be a cycle. */
interface AddressLookup {
  isOwn(address: string): boolean;
  isVerified(correspondent: Correspondent): boolean;
  hasCard(correspondent: Correspondent): boolean;
  getUserCard(correspondent: Correspondent): AddressCard | undefined;
  getOrganisation(correspondent: Correspondent): Organisation;
  getKind(correspondent: Correspondent): CorrespondentKind;
  getParsedName(correspondent: Correspondent): ParsedName;
  getNames(correspondent: Correspondent): readonly ParsedName[];
  getCorrectedName(correspondent: Correspondent): ParsedName | undefined;
  findByWord(word: string): readonly Correspondent[];
}

/** Matches a Latin letter next to a Cyrillic or Greek one, as in a name with homoglyphs. */
const MIXED_SCRIPTS = /\p{sc=Latn}[\p{sc=Cyrl}\p{sc=Grek}]|[\p{sc=Cyrl}\p{sc=Grek}]\p{sc=Latn}/u;
const EMBEDDED_ADDRESS = /\S@[^\s.]+\.\S/;
/** Minimum time span of replies to a new address that replaces an inactive one. */
const MIN_SUCCESSOR_SPAN_MS = 30 * DAY;

/** Returns true if `suspect` has the first name and the surname of the second name, also in homoglyphs. */
export function containsName(suspect: ParsedName, { first, last, identity }: ParsedName): boolean {
  if (!last) return identity !== "" && suspect.identity === identity;
  if (suspect.words.includes(first) && suspect.words.includes(last)) return true;
  if (!MIXED_SCRIPTS.test(suspect.name)) return false;
  const shapes = suspect.words.map((word) => parseDomainSpelling(word).skeleton);
  return [first, last].every((word) => shapes.includes(parseDomainSpelling(word).skeleton));
}

/** Returns true if the display name mixes scripts, or contains an address other than `address`. */
export function isDeceptiveName({ name }: ParsedName, address: string): boolean {
  return MIXED_SCRIPTS.test(name) || (EMBEDDED_ADDRESS.test(name) && !name.toLowerCase().includes(address));
}

function hasLookalikeAddress(suspect: ParsedName, { local, domain }: ParsedName): boolean {
  return (
    suspect.local === local &&
    classifyDomainSimilarity(parseDomainSpelling(suspect.domain), parseDomainSpelling(domain)) !== undefined
  );
}

/** Returns true if `original` has a better claim than `suspect` to the name that they share. */
function hasPrecedence(registry: AddressLookup, original: Correspondent, suspect: Correspondent): boolean {
  const isVerified = registry.isOwn(original.address) || registry.isVerified(original);
  if (suspect.sent.size === 0) {
    return isVerified || original.sent.size > 0 || (registry.hasCard(original) && !registry.hasCard(suspect));
  }
  // A stranger cannot read replies to the user's organisation, or to the organisation or mailbox of `original`.
  const organisation = registry.getOrganisation(suspect);
  if (organisation.kind === "own" || isSameOrganisation(organisation, registry.getOrganisation(original))) return false;
  if (normalizeMailbox(suspect.address) === normalizeMailbox(original.address)) return false;
  if (registry.isOwn(original.address)) return true;
  const firstReplyDate = getFirstSentDate(suspect);
  const isInactive = original.isKnown && original.lastDate < firstReplyDate;
  if (isInactive && hasLongTermHistory(suspect, MIN_SUCCESSOR_SPAN_MS)) return false;
  return (
    registry.getUserCard(original) !== undefined ||
    getFirstSentDate(original) < firstReplyDate ||
    (isVerified && getIncomingHistories(original).some(({ first }) => first!.date < firstReplyDate))
  );
}

/** Returns the contacts and own addresses that `suspect` resembles under `naming`. It does not check verification. */
export function findImitated(registry: AddressLookup, suspect: Correspondent, naming: ParsedName): Correspondent[] {
  // The user's own correction is not the suspect's claim.
  if (naming === registry.getCorrectedName(suspect)) return [];
  // The names of lists share generic words, such as "mailing list", so only an equal one is an imitation.
  const hasSameName = (original: Correspondent): boolean =>
    registry.getKind(original) === "list"
      ? naming.identity !== "" && naming.identity === registry.getParsedName(original).identity
      : [...registry.getNames(original), original.naming].some((originalName) => containsName(naming, originalName));
  const isImitated = (original: Correspondent): boolean =>
    original.address !== suspect.address &&
    (original.sent.size > 0 || registry.hasCard(original) || registry.isOwn(original.address)) &&
    (hasSameName(original) || hasLookalikeAddress(naming, original.naming)) &&
    hasPrecedence(registry, original, suspect);
  // Thousands of contacts may share a Chinese or Korean surname or syllable. A match is found by its given name too.
  const isCommonPart = (word: string): boolean =>
    HAS_UNSPACED_LETTER.test(word) && word !== naming.first && (word === naming.last || word.length === 1);
  const words = naming.words.filter((word) => !isCommonPart(word));
  return [...new Set(words.flatMap((word) => registry.findByWord(word).filter(isImitated)))];
}

/** Returns true if `suspect` has a deceptive display name, or resembles a contact or the user. */
export function imitatesSomeone(registry: AddressLookup, suspect: Correspondent): boolean {
  // The headers of a list have the names of its posters, which `getNames` leaves out.
  const namings = new Set([
    ...registry.getNames(suspect),
    ...(registry.getKind(suspect) === "list" ? [] : [suspect.naming]),
  ]);
  return [...namings].some(
    (naming) =>
      (naming !== registry.getCorrectedName(suspect) && isDeceptiveName(naming, suspect.address)) ||
      findImitated(registry, suspect, naming).length > 0,
  );
}
