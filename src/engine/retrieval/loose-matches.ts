// Decides which searches other than by prefix run for the typed text, and merges their results.
import type { Directory } from "../contacts/directory.ts";
import { findLooseNameMatches, NameStrength } from "../contacts/lookup/loose-names.ts";
import type { CorrespondentPredicate } from "../contacts/lookup/select-best.ts";
import { findBestMatches } from "../contacts/lookup/typed-search.ts";
import type { Correspondent, Message } from "../index/graph.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { HAS_UNSPACED_LETTER, tokenizeText } from "../text/tokenizer.ts";
import { findTopicMatches } from "./topics.ts";

export interface LooseMatch {
  /** A `NameStrength`, or the strength of a topic match. */
  strength: number;
  /** For a topic match, the message that has the words. */
  message?: Message;
}

/** `names` searches nicknames, transliterations and misspellings. `all` adds topics. */
export type LooseScope = "names" | "all";

const ADDRESS_SYNTAX = /@|\w[._]\w/;
const MIN_LETTER_COUNT = 3;
const MAX_WORDS = 8;
/** Topics are searched only if the name matches leave a chip free. */
const MAX_NAME_MATCHES_FOR_TOPICS = 2;

/** Returns the matches of `typed` that are no prefix matches. They are not filtered by whether they may be offered. */
export function findLooseMatches(
  { index, directory }: { index: MailIndex; directory: Directory },
  typed: string,
  scope: LooseScope,
): Map<Correspondent, LooseMatch> {
  const words = tokenizeText(typed).slice(0, MAX_WORDS);
  const matches = new Map<Correspondent, LooseMatch>();
  const letterCount = words.join("").length + Number(HAS_UNSPACED_LETTER.test(typed));
  if (letterCount < MIN_LETTER_COUNT || ADDRESS_SYNTAX.test(typed)) return matches;

  // A person who is blocked or already on the draft counts too: their name must not find someone else instead.
  const isPerson: CorrespondentPredicate = (candidate) => ["person", "list"].includes(directory.getKind(candidate));
  const prefixMatches = findBestMatches(directory, typed, {
    limit: MAX_NAME_MATCHES_FOR_TOPICS + 1,
    score: () => 1,
    accepts: isPerson,
  });
  for (const [candidate, strength] of findLooseNameMatches(directory, words, prefixMatches.length === 0))
    if (isPerson(candidate)) matches.set(candidate, { strength });
  const variantMatches = [...matches.keys()].filter((match) => matches.get(match)!.strength === NameStrength.variant);
  if (variantMatches.length > 0) {
    for (const [match, { strength }] of matches) if (strength < NameStrength.variant) matches.delete(match);
  }

  const isWholeName = prefixMatches.some((match) =>
    words.every((word) => directory.getParsedName(match).words.includes(word)),
  );
  const nameMatchCount = new Set([...prefixMatches, ...variantMatches]).size;
  if (scope !== "all" || isWholeName || nameMatchCount > MAX_NAME_MATCHES_FOR_TOPICS) return matches;
  for (const [candidate, match] of findTopicMatches(index, words, { isSubjectOnly: nameMatchCount > 0 }))
    if (match.strength > (matches.get(candidate)?.strength ?? 0)) matches.set(candidate, match);
  return matches;
}
