import { difference, omit, union } from "es-toolkit";
import { addJoin, addSplit } from "../engine/contacts/joining/choices.ts";
import type { PersonSummary } from "../engine/types.ts";
import { updatePreferences } from "../store/preferences.ts";

/** Returns all addresses of a person, the current address first. */
export function getPersonAddresses({ address, otherAddresses }: PersonSummary): string[] {
  return [address, ...otherAddresses];
}

/** The indexer observes `forgotten`, and removes `person` from all messages dated up to now. */
export function forgetPerson(person: PersonSummary): Promise<void> {
  const addresses = getPersonAddresses(person);
  const added = Object.fromEntries(addresses.map((address) => [address, Date.now()]));
  return updatePreferences(({ forgotten, names }) => ({
    forgotten: { ...forgotten, ...added },
    names: omit(names, addresses),
  }));
}

/** Sets the name of all addresses of `person`. An empty `name` restores the learned one. */
export function setPersonName(person: PersonSummary, name: string): Promise<void> {
  const addresses = getPersonAddresses(person);
  const added = Object.fromEntries(name ? addresses.map((address) => [address, name]) : []);
  return updatePreferences(({ names }) => ({ names: { ...omit(names, addresses), ...added } }));
}

export function setPersonBlocked(person: PersonSummary, dismissed: boolean): Promise<void> {
  const combineLists = dismissed ? union : difference;
  return updatePreferences(({ blocked }) => ({ blocked: combineLists(blocked, getPersonAddresses(person)) }));
}

export function joinPeople(person: PersonSummary, other: PersonSummary): Promise<void> {
  return updatePreferences((choices) => addJoin(choices, getPersonAddresses(person), getPersonAddresses(other)));
}

export function splitAddressFromPerson(address: string, person: PersonSummary): Promise<void> {
  return updatePreferences((choices) => addSplit(choices, address, getPersonAddresses(person)));
}
