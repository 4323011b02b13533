// Finds evidence that two addresses belong to one person. Every rule is symmetric.
import { uniq } from "es-toolkit";
import type { Correspondent } from "../../index/graph.ts";
import { Relation } from "../../index/segment.ts";
import type { AddressRegistry } from "../registry.ts";
import { getPairedAddresses } from "./choices.ts";
import { hasMovedBetween } from "./moves.ts";
import { areNamesakes } from "./namesakes.ts";
import { findByUnnamedMove } from "./unnamed-moves.ts";
import { getOwnerNames, getVerifiedNames } from "./verified-names.ts";

/** Ordered by descending strength. */
export const EVIDENCE = ["choice", "card", "spelling", "name", "localPart"] as const;

export interface Link {
  from: Correspondent;
  to: Correspondent;
  evidence: (typeof EVIDENCE)[number];
}

type LinkRule = (registry: AddressRegistry, correspondent: Correspondent) => Correspondent[];

const MAX_RECENT_MESSAGES = 20;
/** Messages with more recipients are ignored as evidence of co-occurrence. */
const MAX_RECIPIENT_COUNT = 4;

function findJoinedByUser(registry: AddressRegistry, { address }: Correspondent): Correspondent[] {
  return getPairedAddresses(address, registry.knowledge.joins ?? []).flatMap((other) => registry.find(other) ?? []);
}

function findOnSameCard(registry: AddressRegistry, correspondent: Correspondent): Correspondent[] {
  const card = registry.getUserCard(correspondent);
  return (card?.addresses ?? [])
    .map((address) => registry.find(address)!)
    .filter((other) => registry.getUserCard(other) === card);
}

/** A family or a team may share one mailbox, with a tag and a name for each of them. */
function findWithSameMailbox(registry: AddressRegistry, correspondent: Correspondent): Correspondent[] {
  const spellings = registry.findSpellings(correspondent);
  if (spellings.length < 2 || registry.getKind(correspondent) !== "person") return [];
  const { identity, first } = registry.getLabel(correspondent);
  return spellings.filter((other) => {
    const naming = registry.getLabel(other);
    return (
      registry.getKind(other) === "person" &&
      (!identity || !naming.identity || naming.identity === identity || naming.first === first)
    );
  });
}

/** Replies are excluded, since the original sender chose their recipients. */
function getCoRecipients({ sent }: Correspondent): Correspondent[] {
  return sent
    .getLatest(MAX_RECENT_MESSAGES)
    .flatMap(({ recipients, kind }) =>
      kind !== "reply" && recipients.length <= MAX_RECIPIENT_COUNT ? recipients : [],
    );
}

/** Returns true for a work address and a webmail address that share a co-recipient. */
function areWorkAndWebmail(registry: AddressRegistry, a: Correspondent, b: Correspondent): boolean {
  const [organisationA, organisationB] = [registry.getOrganisation(a), registry.getOrganisation(b)];
  if ((organisationA.kind === "webmail") === (organisationB.kind === "webmail")) return false;
  const coRecipients = new Set(getCoRecipients(a));
  return getCoRecipients(b).some((coRecipient) => coRecipients.has(coRecipient));
}

/** Two people can share a name, so a move or a common co-recipient is required as well. The slowest test is last. */
function isSameOwner(registry: AddressRegistry, a: Correspondent, b: Correspondent): boolean {
  return (
    (hasMovedBetween(registry, a, b) || hasMovedBetween(registry, b, a) || areWorkAndWebmail(registry, a, b)) &&
    !areNamesakes(registry, a, b)
  );
}

function findWithSameName(registry: AddressRegistry, correspondent: Correspondent): Correspondent[] {
  if (correspondent.countMessages(Relation.sent) === 0) return [];
  const namesakes = uniq(
    getOwnerNames(registry, correspondent).flatMap((naming) => registry.findByFullName(naming)),
  ).filter((other) => other !== correspondent && other.sent.size > 0);
  if (namesakes.length === 0) return [];
  const getVerifiedIdentities = (member: Correspondent): string[] =>
    getVerifiedNames(registry, member).map(({ identity }) => identity);
  const identities = getVerifiedIdentities(correspondent);
  return namesakes.filter(
    (other) =>
      getVerifiedIdentities(other).some((identity) => identities.includes(identity)) &&
      isSameOwner(registry, correspondent, other),
  );
}

const RULES: Record<Link["evidence"], LinkRule> = {
  choice: findJoinedByUser,
  card: findOnSameCard,
  spelling: findWithSameMailbox,
  name: findWithSameName,
  localPart: findByUnnamedMove,
};

export function findLinks(registry: AddressRegistry, from: Correspondent): Link[] {
  const links: Link[] = [];
  for (const evidence of EVIDENCE) {
    for (const to of RULES[evidence](registry, from)) if (to !== from) links.push({ from, to, evidence });
  }
  return links;
}
