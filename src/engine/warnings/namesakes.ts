// Marks the people in a warning who share their name with someone else, so that the UI shows their addresses.
import type { Contact } from "../../mail/types.ts";
import { type ParsedName, parseName } from "../text/name-parser.ts";
import type { CheckContext } from "./rule.ts";
import type { Fact, Remedy, ShownContact, Warning } from "./types.ts";

type Wording = Pick<Warning, "facts" | "remedies">;

function mapContacts({ facts, remedies }: Wording, convert: (contact: Contact) => Contact): Wording {
  const convertFact = (fact: Fact): Fact => {
    if ("people" in fact) return { people: fact.people.map(convert) };
    return "person" in fact ? { person: convert(fact.person) } : fact;
  };
  const convertRemedy = (remedy: Remedy): Remedy => {
    if (remedy.kind === "replace") return { ...remedy, with: convert(remedy.with) };
    return "person" in remedy ? { ...remedy, person: convert(remedy.person) } : remedy;
  };
  return { facts: facts.map(convertFact), remedies: remedies.map(convertRemedy) };
}

export function markNamesakes(wording: Wording, { analysis: { directory }, recipients }: CheckContext): Wording {
  return mapContacts(wording, (contact): ShownContact => {
    const { first, identity } = parseName(contact);
    // An address without a name is shown with that of the person's other addresses.
    const mayHaveSameName = (other: ParsedName): boolean => other.name === "" || other.identity === identity;
    const others = [
      ...recipients.map((recipient) => recipient.contact),
      ...directory
        .findByWord(first)
        .filter((correspondent) => mayHaveSameName(directory.getParsedName(correspondent)))
        .map((correspondent) => directory.getContact(correspondent)),
    ];
    const isNamesake = (other: Contact): boolean =>
      other.address !== contact.address && other.name !== "" && parseName(other).identity === identity;
    return contact.name !== "" && others.some(isNamesake) ? { ...contact, hasNamesake: true } : contact;
  });
}
