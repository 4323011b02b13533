// Compiles lexicon entries to the source of a regular expression. Each result is one non-capturing group.
import { escapeRegExp } from "es-toolkit";

const WILDCARDS: Record<string, string> = { _: "\\b", "\\*": "\\S+", "\\?": "." };

/** Without `alternatives` the group never matches. An empty group would match every text. */
function joinAlternatives(alternatives: string[]): string {
  return `(?:${alternatives.join("|") || "(?!)"})`;
}

/** Matches any of `entries` literally. The longest entry takes precedence, whatever the order of the languages. */
export function toLiteralPattern(entries: readonly string[]): string {
  return joinAlternatives(entries.toSorted((a, b) => b.length - a.length).map(escapeRegExp));
}

/** Matches any of `fragments`, in which "_" is a word boundary, "*" is one word and "?" is one character. */
export function toFragmentPattern(fragments: readonly string[]): string {
  return joinAlternatives(
    fragments.map((fragment) => escapeRegExp(fragment).replace(/_|\\[*?]/g, (wildcard) => WILDCARDS[wildcard]!)),
  );
}

/** Matches any of `entries` as whole words. `\b` supports only ASCII, so an end in another character has no boundary. */
export function toWholeWordPattern(entries: readonly string[]): string {
  return joinAlternatives(entries.map((entry) => escapeRegExp(entry).replace(/^(?=\w)|(?<=\w)$/g, "\\b")));
}
