import type { Correspondent } from "../index/graph.ts";
import { matchGreetedName, NameMatch } from "../text/greeting.ts";
import type { GreetedName } from "../text/opening.ts";
import { findExcludedNames } from "../text/secrecy.ts";
import type { DraftContext } from "./context.ts";
import { createVocabulary } from "./vocabulary.ts";

/** Returns the name by which the draft asks to keep its text from `correspondent`, or undefined. */
export type ExclusionLookup = (correspondent: Correspondent) => GreetedName | undefined;

/** A first name alone excludes every contact with that name, and each of their addresses. */
export function createExclusionLookup({ index, directory, content, cues }: DraftContext): ExclusionLookup {
  const names = findExcludedNames(content, cues.opening.greeted, createVocabulary(index, directory));
  const matchesName = (name: GreetedName, member: Correspondent): boolean => {
    const naming = directory.getParsedName(member);
    return (
      matchGreetedName(name, naming, directory.getNicknames(member)) >= NameMatch.nickname &&
      // A contact without a known surname can be the person with that full name.
      (naming.last === "" || name.words.slice(1).every((word) => naming.words.includes(word)))
    );
  };
  return (correspondent) =>
    names.find((name) => directory.getPerson(correspondent).addresses.some((member) => matchesName(name, member)));
}
