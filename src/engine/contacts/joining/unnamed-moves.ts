// Detects a move to an address that the user entered without a display name. Its local part has to spell the name.
import { range, uniq, uniqBy } from "es-toolkit";
import { type Correspondent, getNameInMessage } from "../../index/graph.ts";
import { Relation } from "../../index/segment.ts";
import type { ParsedName } from "../../text/name-parser.ts";
import { getMailboxLetters } from "../lookup/unnamed-addresses.ts";
import type { AddressRegistry } from "../registry.ts";
import { hasMovedBetween } from "./moves.ts";
import { areNamesakes } from "./namesakes.ts";
import { getOwnerNames, getVerifiedNames } from "./verified-names.ts";

const MAX_RECENT_MESSAGES = 12;

/** Returns "adalind", "lindada", "alind" and "linda" for Ada Lind. */
function getFullLocalParts({ first, last }: ParsedName): string[] {
  return [first + last, last + first, first[0] + last, last + first[0]];
}

/** Many people share these local parts, so they need further evidence. */
function getShortLocalParts({ first, last }: ParsedName): string[] {
  return [first, last, first + last[0]];
}

/** Returns true if `from` has bounced, or a message from it has `to` in its text. */
function isMoveConfirmed(registry: AddressRegistry, from: Correspondent, to: Correspondent): boolean {
  return (
    registry.getBounceDate(from.address) !== undefined ||
    to
      .getHistory(Relation.mentioned)
      .getLatest(MAX_RECENT_MESSAGES)
      .some(({ author }) => author === from)
  );
}

/** Returns true if the user's first message to the address had no display name. */
function wasUnnamed(correspondent: Correspondent): boolean {
  return correspondent.sent.size > 0 && getNameInMessage(correspondent.sent.first!, correspondent) === "";
}

/** Returns the name of `from` that the local part of `to` spells, if the user's messages have moved to `to`. */
function findMovedName(registry: AddressRegistry, from: Correspondent, to: Correspondent): ParsedName | undefined {
  const [letters, label] = [getMailboxLetters(to.address), registry.getLabel(to)];
  const isSpelled = (naming: ParsedName): boolean =>
    (label.name === "" || label.identity === naming.identity) &&
    (getFullLocalParts(naming).includes(letters) ||
      (getShortLocalParts(naming).includes(letters) && isMoveConfirmed(registry, from, to)));
  const isMove =
    getOwnerNames(registry, from).some(isSpelled) &&
    hasMovedBetween(registry, from, to) &&
    !areNamesakes(registry, from, to);
  return isMove ? getVerifiedNames(registry, from).find(isSpelled) : undefined;
}

/** Returns the addresses from which the user's messages have moved to `to`, or [] if they have different names. */
function findPredecessors(registry: AddressRegistry, to: Correspondent): Correspondent[] {
  if (!wasUnnamed(to) || registry.getKind(to) !== "person" || !registry.isVerified(to)) return [];
  const letters = getMailboxLetters(to.address);
  const possibleSurnames = range(letters.length).flatMap((offset) => [letters.slice(offset), letters.slice(0, offset)]);
  const candidates = [
    ...registry.findByWord(letters),
    ...registry.findByWord(letters.slice(0, -1)),
    ...possibleSurnames.flatMap((word) => registry.findBySurname(word)),
  ];
  const matches = uniq(candidates).flatMap((from) => {
    const naming = from !== to && findMovedName(registry, from, to);
    return naming ? { from, naming } : [];
  });
  return uniqBy(matches, ({ naming }) => naming.identity).length === 1 ? matches.map(({ from }) => from) : [];
}

function findSuccessors(registry: AddressRegistry, from: Correspondent): Correspondent[] {
  const candidates = getOwnerNames(registry, from).flatMap((naming) => [
    ...[...getFullLocalParts(naming), ...getShortLocalParts(naming)].flatMap((letters) =>
      registry.findUnnamed(letters),
    ),
    // The new address may have got the name since the move.
    ...registry.findByFullName(naming),
  ]);
  return uniq(candidates).filter(
    (to) =>
      to !== from &&
      wasUnnamed(to) &&
      findMovedName(registry, from, to) &&
      findPredecessors(registry, to).includes(from),
  );
}

export function findByUnnamedMove(registry: AddressRegistry, correspondent: Correspondent): Correspondent[] {
  if (correspondent.countMessages(Relation.sent) === 0) return [];
  return [...findPredecessors(registry, correspondent), ...findSuccessors(registry, correspondent)];
}
