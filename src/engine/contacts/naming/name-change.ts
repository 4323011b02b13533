// Detects that the name under which an address sends should replace its label.
import { takeRightWhile } from "es-toolkit";
import { type Correspondent, getNameInMessage } from "../../index/graph.ts";
import { matchName, NameMatch } from "../../text/greeting.ts";
import { isFullName, type ParsedName } from "../../text/name-parser.ts";
import { HAS_NON_LATIN_LETTER } from "../../text/transliteration.ts";
import { MAX_RECENT_MESSAGES, type NameUse } from "./name-uses.ts";

/** Minimum count of received messages with the new name since the last one with the label. */
export const MIN_NEW_NAME_MESSAGE_COUNT = 2;
/** The same minimum for a name that may be another person's at a shared address. */
export const MIN_NEW_OWNER_MESSAGE_COUNT = 5;
const MIN_NAME_PART_LENGTH = 3;

/** Returns true for the same first name or a nickname of it, in any word order. */
function hasSameFirstName(a: ParsedName, b: ParsedName): boolean {
  return (
    a.identity === b.identity ||
    matchName(a.first, b) >= NameMatch.nickname ||
    (a.last === b.last && (a.first.startsWith(b.first) || b.first.startsWith(a.first)))
  );
}

/** Returns true for forms of one name, such as "Bob Lind" and "LIND, Robert". */
export function areNameVariants(a: ParsedName, b: ParsedName): boolean {
  return a.identity === b.identity || (a.last === b.last && hasSameFirstName(a, b));
}

function hasSameScript(a: ParsedName, b: ParsedName): boolean {
  return HAS_NON_LATIN_LETTER.test(a.first) === HAS_NON_LATIN_LETTER.test(b.first);
}

/** A name in another script may be a transliteration, so it does not count as different. */
export function hasDifferentFirstName(a: ParsedName, b: ParsedName): boolean {
  return hasSameScript(a, b) && !hasSameFirstName(a, b);
}

/** Returns true if `use` has another first name than `reference`, and is a person's name rather than a mere label. */
export function isOtherPerson({ naming, isOnUserCard, isSenderName }: NameUse, reference: ParsedName): boolean {
  return (
    naming.identity !== "" &&
    hasDifferentFirstName(naming, reference) &&
    (isOnUserCard || (isFullName(naming) && (isSenderName || naming.last === reference.last)))
  );
}

/** Returns true if the local part has the first name or the surname, or consists of the initials. */
function isInLocalPart({ identity, first, last, local }: ParsedName): boolean {
  const isContained = (word: string): boolean => word.length >= MIN_NAME_PART_LENGTH && local.includes(word);
  return (
    identity !== "" && (isContained(first) || isContained(last) || (last !== "" && local === first[0]! + last[0]!))
  );
}

function canReplaceLabel(naming: ParsedName, label: ParsedName): boolean {
  if (label.identity === "") return naming.identity !== "";
  if (!hasSameScript(naming, label)) return false;
  if (!isFullName(naming)) return isInLocalPart(naming) && !isInLocalPart(label) && !hasSameFirstName(naming, label);
  // "Mill Accounts" does not replace "Ada Lind" at "ada@".
  return (
    hasSameFirstName(naming, label) || naming.last === label.last || isInLocalPart(naming) || !isInLocalPart(label)
  );
}

/** Returns the one of `uses` under which the address now sends instead of `label`, if any. */
export function findNewName(
  correspondent: Correspondent,
  label: NameUse,
  uses: readonly NameUse[],
): ParsedName | undefined {
  const senderNames = correspondent.received.getLatest(MAX_RECENT_MESSAGES).flatMap((message) => {
    const name = getNameInMessage(message, correspondent);
    return uses.find(({ naming }) => naming.name === name)?.naming ?? [];
  });
  const newNames = takeRightWhile(senderNames, (naming) => !areNameVariants(naming, label.naming));
  return newNames.findLast((naming) => {
    const minCount = isOtherPerson(label, naming) ? MIN_NEW_OWNER_MESSAGE_COUNT : MIN_NEW_NAME_MESSAGE_COUNT;
    const messageCount = newNames.filter((other) => areNameVariants(other, naming)).length;
    return messageCount >= minCount && canReplaceLabel(naming, label.naming);
  });
}
