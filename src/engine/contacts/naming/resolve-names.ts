// Selects the name to display for an address with several names, and the other names that find it.
import { uniq } from "es-toolkit";
import type { Correspondent } from "../../index/graph.ts";
import { isFullName, type ParsedName } from "../../text/name-parser.ts";
import { containsName, isDeceptiveName } from "../imitation.ts";
import type { CorrespondentKind } from "../kinds.ts";
import { getFirstSentDate } from "../verification.ts";
import { areNameVariants, findNewName, isOtherPerson } from "./name-change.ts";
import type { NameSources } from "./name-sources.ts";
import type { NameUse } from "./name-uses.ts";

export interface ResolvedNames {
  /** The name to display comes first. */
  all: readonly ParsedName[];
  /** Those of `all` that belong to other people at the same address. */
  coOwners: readonly ParsedName[];
}

/** The part of `AddressRegistry` that is used here. Importing that class would be a cycle. */
interface AddressLookup extends NameSources {
  isOwn(address: string): boolean;
  getKind(correspondent: Correspondent): CorrespondentKind;
  findByWord(word: string): readonly Correspondent[];
}

/** Returns true if `holder` had the name of `claim` first, and had no established name in common with `claimant`. */
function hasPriorClaim(
  registry: AddressLookup,
  holder: Correspondent,
  claimant: Correspondent,
  claim: NameUse,
): boolean {
  const isClaimed = (naming: ParsedName): boolean => isFullName(naming) && containsName(claim.naming, naming);
  if (!registry.getUnfilteredNames(holder).some(isClaimed)) return false;
  if (registry.isOwn(holder.address)) return true;
  if ((holder.sent.size === 0 && !registry.hasCard(holder)) || registry.getKind(holder) !== "person") return false;
  const card = registry.getUserCard(holder);
  if (card && card === registry.getUserCard(claimant)) return false;
  const uses = registry.getNameUses(holder);
  const [holderIdentities, claimantIdentities] = [uses, registry.getNameUses(claimant)].map((memberUses) =>
    memberUses.flatMap(({ naming, isEstablished }) => (isEstablished && isFullName(naming) ? naming.identity : [])),
  );
  // One person changes the name at all their addresses.
  if (holderIdentities!.some((identity) => claimantIdentities!.includes(identity))) return false;
  const use = uses.find(({ naming }) => isClaimed(naming));
  if (!use || use.isOnUserCard) return true;
  // A name that only the holder's own messages have dates from the user's first message to the holder.
  const holderDate = use === uses[0] && use.firstSentDate === Infinity ? getFirstSentDate(holder) : use.firstSentDate;
  return holderDate <= claim.firstSentDate;
}

/** Returns false for a name that a sender has introduced, and that is deceptive or is a contact's or the user's. */
function isAccepted(registry: AddressLookup, correspondent: Correspondent, use: NameUse): boolean {
  if (use.isEstablished) return true;
  if (isDeceptiveName(use.naming, correspondent.address)) return false;
  const isVariant = ({ naming, isEstablished }: NameUse): boolean =>
    isEstablished && areNameVariants(naming, use.naming);
  if (registry.getNameUses(correspondent).some(isVariant)) return true;
  return !uniq(use.naming.words.flatMap((word) => registry.findByWord(word))).some(
    (holder) => holder !== correspondent && hasPriorClaim(registry, holder, correspondent, use),
  );
}

/** The name to display is the corrected one, else that on the user's card, else a new name, else the label. */
export function resolveNames(registry: AddressLookup, correspondent: Correspondent): ResolvedNames {
  const uses = registry.getNameUses(correspondent);
  const accepted = uses.filter((use) => isAccepted(registry, correspondent, use));
  // A reply copies the sender's name, so the label may be a rejected name too.
  const label = accepted.find((use) => use === uses[0] || (use.isEstablished && isFullName(use.naming))) ?? uses[0]!;
  const displayed =
    registry.getCorrectedName(correspondent) ??
    (label.isOnUserCard && label.naming.name ? undefined : findNewName(correspondent, label, accepted)) ??
    label.naming;
  const others = uniq([label, ...accepted]).filter(({ naming }) => naming !== displayed && naming.name !== "");
  return {
    all: [displayed, ...others.map(({ naming }) => naming)],
    coOwners: others.filter((use) => isOtherPerson(use, displayed)).map(({ naming }) => naming),
  };
}
