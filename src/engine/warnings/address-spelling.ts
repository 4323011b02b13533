// Spelling correction of an address against the user's contacts.
import { getDomain, getLocalPart } from "../../mail/email-address.ts";
import type { Directory } from "../contacts/directory.ts";
import { type Correspondent, compareByAddress } from "../index/graph.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { matchName, NameMatch } from "../text/greeting.ts";
import { parseName } from "../text/name-parser.ts";
import { findSingleEdit } from "../text/string-similarity.ts";
import { getKnownDomains } from "./known-domains.ts";

/** A shorter local part is usually initials, where one different letter means a different person. */
const MIN_LOCAL_PART_LENGTH = 5;

/**
 * An address that occurs on one sent message only may itself be the typo. It counts if it is longer than `typed`,
 * because omission is the most frequent typing error.
 */
function isCandidate(correspondent: Correspondent, typed: string, directory: Directory): boolean {
  const { address, sent, received, copied } = correspondent;
  const isConfirmed =
    received.size > 0 ||
    (sent.size === 0 ? directory.hasCard(correspondent) : sent.size + copied.size > 1 || address.length > typed.length);
  return isConfirmed && directory.isOfferable(correspondent);
}

function selectMostUsed(matches: Correspondent[]): Correspondent | undefined {
  return matches.sort((a, b) => a.sent.size - b.sent.size || compareByAddress(a, b)).at(-1);
}

function getUnpunctuatedLocalPart(address: string): string {
  return getLocalPart(address).replace(/[-_.']/g, "");
}

/** Returns the contact at edit distance 1 from `typed` that has the most sent messages. */
export function findOneEditCorrection(analysis: DraftAnalysis, typed: string): Correspondent | undefined {
  const { directory } = analysis;
  const host = getDomain(typed);
  const prefix = typed.slice(0, -host.length);
  const domains = getKnownDomains(analysis);
  const candidates = [
    ...domains.getAddresses(host),
    ...domains.findSimilar(host).map((domain) => prefix + domain.host),
  ];
  const matches: Correspondent[] = [];
  for (const address of candidates) {
    // A different first letter means a different person, as with jsmith and msmith.
    const edit = address[0] === typed[0] && findSingleEdit(typed, address);
    const correspondent = edit && directory.find(address);
    if (!edit || !correspondent || !isCandidate(correspondent, typed, directory)) continue;
    const isInLocalPart = !correspondent.address.startsWith(prefix);
    // Organisations distinguish namesakes by a digit.
    const isOtherPerson =
      /\d/.test(edit.join("")) || getLocalPart(correspondent.address).length < MIN_LOCAL_PART_LENGTH;
    if (!(isInLocalPart && isOtherPerson)) matches.push(correspondent);
  }
  return selectMostUsed(matches);
}

/** Whether two local parts spell one name: with other punctuation, middle initials or forms of the first name. */
function spellsSameName(typed: string, address: string): boolean {
  if (getUnpunctuatedLocalPart(typed) === getUnpunctuatedLocalPart(address)) return true;
  const [a, b] = [parseName({ address: typed, name: "" }), parseName({ address, name: "" })];
  // Organisations distinguish namesakes by a digit, or by different middle initials.
  const [partsA, partsB] = [typed, address].map((value) => getLocalPart(value).split(/[-_.]/).length);
  if (/\d/.test(getLocalPart(typed) + getLocalPart(address)) || (a.first === b.first && partsA === partsB))
    return false;
  return a.last !== "" && a.last === b.last && matchName(a.first, b) >= NameMatch.nickname;
}

/** Returns a contact at the domain of `typed` whose local part spells the same name. */
export function findNameVariant(analysis: DraftAnalysis, typed: string): Correspondent | undefined {
  const { directory } = analysis;
  const letters = getUnpunctuatedLocalPart(typed);
  if (letters.length < MIN_LOCAL_PART_LENGTH) return undefined;
  const ending = `${letters.slice(-2)}@${getDomain(typed)}`;
  const matches = [...getKnownDomains(analysis).getAddresses(getDomain(typed))]
    .filter((address) => address !== typed && address.endsWith(ending) && spellsSameName(typed, address))
    .flatMap((address) => directory.find(address) ?? [])
    .filter(
      (candidate) => isCandidate(candidate, typed, directory) && !directory.isSamePerson(candidate.address, typed),
    );
  return selectMostUsed(matches);
}
