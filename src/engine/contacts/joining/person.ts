// Groups addresses into people.
import { type Correspondent, compareByAddress } from "../../index/graph.ts";
import type { AddressRegistry } from "../registry.ts";
import { getPairedAddresses } from "./choices.ts";
import { EVIDENCE, findLinks, type Link } from "./links.ts";
import { hasMovedBetween } from "./moves.ts";
import { areDifferentPeople } from "./shared-cards.ts";

/** The owner of one or more addresses. */
export interface Person {
  /** Sorted by the date of the last sent message, latest first. */
  addresses: Correspondent[];
  /** The addresses that are no longer in use, because of a bounce or a move. */
  former: Correspondent[];
}

/** Breadth-first search from `start`. */
function collectReachableLinks(registry: AddressRegistry, start: Correspondent): Link[] {
  const visited = new Set([start]);
  const links: Link[] = [];
  for (const correspondent of visited) {
    for (const link of findLinks(registry, correspondent)) {
      links.push(link);
      visited.add(link.to);
    }
  }
  return links;
}

/** Returns true if a split, a card for two people, or a separate user-created card for each group forbids the merge. */
function areKeptApart(
  registry: AddressRegistry,
  groupA: Correspondent[],
  groupB: Correspondent[],
  { evidence }: Link,
): boolean {
  if (evidence === "choice") return false;
  const splitAddresses = groupA.flatMap(({ address }) => getPairedAddresses(address, registry.knowledge.splits ?? []));
  if (groupB.some(({ address }) => splitAddresses.includes(address))) return true;
  if (evidence === "card") return groupA.some((a) => groupB.some((b) => areDifferentPeople(a, b)));
  return [groupA, groupB].every((group) => group.some((member) => registry.getUserCard(member)));
}

function createPerson(registry: AddressRegistry, group: Correspondent[]): Person {
  const getLastSentDate = ({ sent }: Correspondent): number => sent.last?.date ?? -1;
  const getIndexOnCard = (member: Correspondent): number =>
    registry.getUserCard(member)?.addresses.indexOf(member.address) ?? group.length;
  const addresses = group.toSorted(
    (a, b) =>
      getLastSentDate(b) - getLastSentDate(a) ||
      getIndexOnCard(a) - getIndexOnCard(b) ||
      b.received.size - a.received.size ||
      compareByAddress(b, a),
  );
  const isFormer = (member: Correspondent): boolean =>
    registry.getBounceDate(member.address) !== undefined ||
    group.some((other) => other !== member && hasMovedBetween(registry, member, other));
  return { addresses, former: addresses.filter(isFormer) };
}

/**
 * Groups all addresses that are reachable from `start` into people. The result is the same for any of them as `start`.
 */
export function groupLinkedAddresses(registry: AddressRegistry, start: Correspondent): Person[] {
  const links = collectReachableLinks(registry, start);
  // Fast path for a person with one address.
  if (links.length === 0) return [createPerson(registry, [start])];
  links.sort(
    (a, b) =>
      EVIDENCE.indexOf(a.evidence) - EVIDENCE.indexOf(b.evidence) ||
      compareByAddress(a.from, b.from) ||
      compareByAddress(a.to, b.to),
  );
  const groups = new Map([start, ...links.map(({ to }) => to)].map((member) => [member, [member]]));
  for (const link of links) {
    const [groupA, groupB] = [groups.get(link.from)!, groups.get(link.to)!];
    if (groupA === groupB || areKeptApart(registry, groupA, groupB, link)) continue;
    groupA.push(...groupB);
    for (const member of groupB) groups.set(member, groupA);
  }
  return [...new Set(groups.values())].map((group) => createPerson(registry, group));
}
