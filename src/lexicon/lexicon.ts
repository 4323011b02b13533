// Merges the language files. They are validated against schema.json by a unit test, not at run time.
import * as languages from "./languages.ts";
import type schema from "./schema.json";

type Properties = (typeof schema)["properties"];
type Section = Exclude<keyof Properties, "$schema" | "language" | "mergeOrder" | "nicknames">;
type Key<S extends Section> = keyof Properties[S]["properties"] & string;

interface Lexicon extends Partial<Record<Section, Record<string, string[]>>> {
  language: string;
  mergeOrder?: number;
  nicknames?: Record<string, string[]>;
}

function compareLexicons(a: Lexicon, b: Lexicon): number {
  const difference = (a.mergeOrder ?? Number.MAX_SAFE_INTEGER) - (b.mergeOrder ?? Number.MAX_SAFE_INTEGER);
  return difference || (a.language < b.language ? -1 : 1);
}

const LEXICONS = Object.values<Lexicon>(languages).sort(compareLexicons);

/** Returns the entries of all languages for `section` and `key`, in merge order and without duplicates. */
export function getEntries<S extends Section>(section: S, key: Key<S>): string[] {
  const entries = new Set<string>();
  for (const lexicon of LEXICONS) for (const entry of lexicon[section]?.[key] ?? []) entries.add(entry);
  return [...entries];
}

/** Returns the code and the `section` of each language that has that section. */
export function getEntriesByLanguage<S extends Section>(section: S): [string, Partial<Record<Key<S>, string[]>>][] {
  return Object.entries<Lexicon>(languages).flatMap(([code, lexicon]) =>
    lexicon[section] ? [[code, lexicon[section] as Record<Key<S>, string[]>]] : [],
  );
}

/** Returns each given name with its short forms, in merge order. A name occurs once for each language that lists it. */
export function getNicknameEntries(): [string, string[]][] {
  return LEXICONS.flatMap(({ nicknames = {} }) => Object.entries(nicknames));
}
