// Matches a greeted name against the names of a recipient. Matching is permissive, since people have many names.

import { type Correspondent, getNameInMessage, hasTrait, type Message } from "../index/graph.ts";
import { containsTerm, lookUpTerm, type QueryTerm } from "../index/query.ts";
import { GREETS_FIRST } from "../index/segment.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { matchGreetedName, NameMatch } from "../text/greeting.ts";
import type { ParsedName } from "../text/name-parser.ts";
import { getFormalNames } from "../text/nicknames.ts";
import type { GreetedName } from "../text/opening.ts";
import { findSingleEdit } from "../text/string-similarity.ts";
import { hashMetadataTerm, hashWord } from "../text/terms.ts";
import { tokenizeText } from "../text/tokenizer.ts";
import { DAY } from "../time.ts";
import { ROLE_WORDS } from "./address-words.ts";
import { getNamings, type Recipient } from "./recipients.ts";

/** `similar`: as Marta is to Martin. `unknown`: the recipient's first name is not known. */
export type GreetingMatch = "match" | "similar" | "unknown" | "mismatch";

const MAX_RECENT_MESSAGES = 60;
const LATEST_MESSAGE_COUNT = 3;
const MAX_MENTION_AGE_MS = 14 * DAY;
const MIN_NAME_PART_LENGTH = 3;
/** As in "Benny" and "Steffi". */
const DIMINUTIVE_SUFFIX = /(?<=...)(?:ie|y|i)$/;

function getOpeningTerm(word: string, { index }: DraftAnalysis): QueryTerm {
  return lookUpTerm(index, hashMetadataTerm("opening", word));
}

/** Returns the recent sent messages that had only `alias` in To. */
function getDirectMessages(alias: Correspondent): Message[] {
  return alias.sent
    .getLatest(MAX_RECENT_MESSAGES)
    .filter(({ recipients, toCount }) => recipients[0] === alias && toCount === 1);
}

/** Counts the recent messages to the recipient that opened with their first name. */
export function countFirstNameGreetings({ aliases }: Recipient, analysis: DraftAnalysis): number {
  return aliases.flatMap((alias) => {
    const term = getOpeningTerm(analysis.directory.getParsedName(alias).first, analysis);
    return getDirectMessages(alias).filter((message) => hasTrait(message, GREETS_FIRST) && containsTerm(term, message));
  }).length;
}

/** Whether the user greets `recipient` with `word`, or they sign with it. A rare use may have been a mistake. */
function isEstablishedName(word: string, recipient: Recipient, analysis: DraftAnalysis): boolean {
  const openingTerm = getOpeningTerm(word, analysis);
  const closingTerm = lookUpTerm(analysis.index, hashMetadataTerm("closing", word));
  const sent = recipient.aliases.flatMap(getDirectMessages);
  const received = recipient.aliases.flatMap((alias) => alias.received.getLatest(MAX_RECENT_MESSAGES));
  const greetingCount = sent.filter((message) => containsTerm(openingTerm, message)).length;
  const signatureCount = received.filter((message) => containsTerm(closingTerm, message)).length;
  return 4 * greetingCount > countFirstNameGreetings(recipient, analysis) || 5 * signatureCount > received.length;
}

/** Whether `word` is the sender's name or the sign-off of a recent message from `recipient`. */
function isRecentName(word: string, { aliases }: Recipient, { index }: DraftAnalysis): boolean {
  const closingTerm = lookUpTerm(index, hashMetadataTerm("closing", word));
  return aliases.some((alias) =>
    alias.received
      .getLatest(LATEST_MESSAGE_COUNT)
      .some(
        (message) =>
          containsTerm(closingTerm, message) || tokenizeText(getNameInMessage(message, alias)).includes(word),
      ),
  );
}

/** Whether the latest message from `recipient` is recent and has `word`, as when it mentions a household member. */
export function isInLatestMessage(word: string, { aliases }: Recipient, { index, now }: DraftAnalysis): boolean {
  const term = lookUpTerm(index, hashWord(word));
  return aliases.some(
    ({ received: { last } }) => last && now - last.date <= MAX_MENTION_AGE_MS && containsTerm(term, last),
  );
}

function isNameVariant(word: string, { first, local }: ParsedName): boolean {
  const stem = word.replace(DIMINUTIVE_SUFFIX, "").replace(/(.)\1$/, "$1");
  return (
    first.startsWith(stem) ||
    (first.length >= MIN_NAME_PART_LENGTH && word.startsWith(first)) ||
    (word.length >= MIN_NAME_PART_LENGTH &&
      [word, ...getFormalNames(word)].some((form) => local.includes(form) || first.endsWith(form)))
  );
}

/** Whether the naming is a full name, or a local part that equals another contact's first name. */
function isPersonalName({ first, last, local, words }: ParsedName, { directory }: DraftAnalysis): boolean {
  if (ROLE_WORDS.isFoundIn(words.join(" ")) || (last === "" && local !== first)) return false;
  return (
    last !== "" ||
    directory
      .findByWord(first)
      .some((other) => directory.getParsedName(other).first === first && directory.getParsedName(other).last !== "")
  );
}

export function matchGreeting(name: GreetedName, recipient: Recipient, analysis: DraftAnalysis): GreetingMatch {
  const word = name.words[0]!;
  const nicknames = recipient.aliases.flatMap((alias) => analysis.directory.getNicknames(alias));
  const namings = getNamings(recipient, analysis);
  const isGreeted = (naming: ParsedName): boolean => {
    const match = matchGreetedName(name, naming, nicknames);
    return (
      // A later line may be parsed as the greeting although the first word of the text is the recipient's name.
      naming.first === analysis.cues.own.words[0] ||
      match >= NameMatch.otherName ||
      match === NameMatch.initials ||
      isNameVariant(word, naming) ||
      name.words.some((part) => naming.words.includes(part))
    );
  };
  const isCompany = word === analysis.directory.getOrganisation(recipient.address).label;
  if (isCompany || namings.some(isGreeted)) return "match";
  if (isEstablishedName(word, recipient, analysis) || isRecentName(word, recipient, analysis)) return "match";
  // A name in another script may be a transliteration of `word`.
  const sameScriptNamings = namings.filter(({ first }) => /^[a-z]/.test(first) === /^[a-z]/.test(word));
  const hasKnownName =
    sameScriptNamings.some((naming) => isPersonalName(naming, analysis)) ||
    (sameScriptNamings.length > 0 && countFirstNameGreetings(recipient, analysis) > 0);
  if (!hasKnownName) return "unknown";
  // In Chinese or Japanese, one character can be a whole name, so edit distance does not apply.
  if (/^\p{Lo}/u.test(word)) return "mismatch";
  return sameScriptNamings.some(({ first }) => first.slice(0, 2) === word.slice(0, 2) || findSingleEdit(word, first))
    ? "similar"
    : "mismatch";
}

/** Whether the text greets someone, by a name that is the recipient's or that nothing known of them contradicts. */
export function mayBeGreeted(recipient: Recipient, analysis: DraftAnalysis): boolean {
  return analysis.cues.opening.greeted.some((name) =>
    ["match", "unknown"].includes(matchGreeting(name, recipient, analysis)),
  );
}
