// Records the user's joins and splits. A new entry removes the earlier ones that contradict it.
import type { AddressPair, PersonChoices } from "../../types.ts";

/** Returns the addresses that share a pair with `address`. */
export function getPairedAddresses(address: string, pairs: readonly AddressPair[]): string[] {
  return pairs.flatMap(([a, b]) => (a === address ? b : b === address ? a : []));
}

/** Merges two people, each given by all their addresses. */
export function addJoin(
  { joins, splits }: PersonChoices,
  addressesA: readonly string[],
  addressesB: readonly string[],
): PersonChoices {
  const merged = [...new Set([...addressesA, ...addressesB])];
  const hasExternalAddress = (pair: AddressPair): boolean => pair.some((address) => !merged.includes(address));
  const added = merged.slice(1).map((address): AddressPair => [merged[0]!, address]);
  return { joins: [...joins.filter(hasExternalAddress), ...added], splits: splits.filter(hasExternalAddress) };
}

/** Separates `address` from the other addresses in `person`, which stay joined. */
export function addSplit({ joins, splits }: PersonChoices, address: string, person: readonly string[]): PersonChoices {
  const [first, ...rest] = getPairedAddresses(address, joins);
  const remainingJoins = joins.filter((pair) => !pair.includes(address));
  const alreadySplit = [address, ...getPairedAddresses(address, splits)];
  return {
    joins: [...remainingJoins, ...rest.map((other): AddressPair => [first!, other])],
    splits: [
      ...splits,
      ...person.filter((other) => !alreadySplit.includes(other)).map((other): AddressPair => [address, other]),
    ],
  };
}
