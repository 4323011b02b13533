import { sumBy } from "es-toolkit";
import { toDisplayAddress } from "../../../mail/address.ts";
import { compareByAddress } from "../../index/graph.ts";
import type { MailIndex } from "../../index/mail-index.ts";
import { Relation } from "../../index/segment.ts";
import { selectTopK } from "../../math/top-k.ts";
import { transliterateUmlauts } from "../../text/inflection.ts";
import { foldText } from "../../text/tokenizer.ts";
import type { PersonSummary } from "../../types.ts";
import type { Directory } from "../directory.ts";
import type { Person } from "../joining/person.ts";

function countMessages({ addresses }: Person, relation: number): number {
  return sumBy(addresses, (member) => member.countMessages(relation));
}

function createSummary(directory: Directory, person: Person): PersonSummary {
  const { addresses } = person;
  const current = directory.getCurrentAddress(addresses[0]!);
  return {
    address: current.address,
    name: directory.getContact(current).name,
    otherAddresses: addresses.flatMap((member) => (member === current ? [] : member.address)),
    dismissed: directory.isDismissed(person),
    sent: countMessages(person, Relation.sent),
    received: countMessages(person, Relation.received),
    last: Math.max(...addresses.map(({ lastDate }) => lastDate)),
  };
}

/** Returns "muller" and "mueller" for "Müller". */
function getSearchSpellings(text: string): string[] {
  const transliterated = transliterateUmlauts(text);
  return transliterated === text ? [foldText(text)] : [foldText(text), foldText(transliterated)];
}

/** Returns the people whose name or address contains every word of `query`, by descending sent count. */
export function searchPeople(
  index: MailIndex,
  directory: Directory,
  query: string,
  limit: number,
): { total: number; people: PersonSummary[] } {
  const parts = query.split(/\s+/).filter(Boolean).map(getSearchSpellings);
  const matching = index.correspondents.filter((correspondent) => {
    if (!correspondent.isKnown || parts.length === 0) return correspondent.isKnown;
    const names = directory.getNames(correspondent).map(({ name }) => name);
    const text = [...names, toDisplayAddress(correspondent.address)].join(" ");
    const folded = getSearchSpellings(text).join(" ");
    return parts.every((spellings) => spellings.some((part) => folded.includes(part)));
  });
  const people = [...new Set(matching.map((correspondent) => directory.getPerson(correspondent)))];
  const getScore = (person: Person): number =>
    1 + countMessages(person, Relation.sent) * (index.size + 1) + countMessages(person, Relation.received);
  const topPeople = selectTopK(people, limit, getScore, (a, b) => compareByAddress(a.addresses[0]!, b.addresses[0]!));
  return { total: people.length, people: topPeople.map((person) => createSummary(directory, person)) };
}
