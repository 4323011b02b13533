// Explains suggestions by feature ablation. The network scores each candidate with one rule's feature groups enabled at
// a time, and the applicable rule with the largest gain provides the reason.

import { maskFeatureGroups, selectCandidateFeatures } from "../features/extract.ts";
import { getProfile, type Profile } from "../features/profile.ts";
import type { FeatureGroup } from "../features/table.ts";
import type { Message } from "../index/graph.ts";
import { compareByAddress } from "../index/graph.ts";
import { compareByDate } from "../index/history.ts";
import { selectTopK } from "../math/top-k.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import { getBestNameMatch } from "../retrieval/context.ts";
import { View } from "../retrieval/words/similarity.ts";
import { isQuotedPerson } from "../text/cues.ts";
import { NameMatch } from "../text/greeting.ts";
import { foldText } from "../text/tokenizer.ts";
import { DAY } from "../time.ts";
import type { Reason } from "../types.ts";
import type { Network } from "./network.ts";
import type { Ranked, Ranking } from "./ranking.ts";

/** Below this cosine, or this ratio to the highest cosine, the similarity is not apparent to a user. */
const MIN_SIMILARITY = 0.02;
const MIN_RELATIVE_SIMILARITY = 0.4;
const MAX_RECENT_AGE_MS = 14 * DAY;
/** Minimum share of either contact's messages that must include both, for a "together" reason. */
const MIN_CO_RECIPIENT_SHARE = 1 / 3;

/** Returns the token of `text` whose folded form is `word`, or `word` if there is none. */
function findOriginalSpelling(text: string, word: string): string {
  return text.match(/[\p{L}\p{M}]+/gu)?.find((token) => foldText(token) === word) ?? word;
}

function getGreetedReason(profile: Profile, pool: CandidatePool): Reason | undefined {
  const { analysis } = pool;
  const { opening, vocatives } = analysis.cues;
  // Several delimited words that match no name are a short sentence, not a greeting.
  const isDelimited =
    opening.addressingWordCount === 1 || (opening.addressingWordCount > 1 && opening.greeted.length > 0);
  const greetingWords = [
    ...opening.words.slice(0, isDelimited ? opening.addressingWordCount : Number(opening.saluted)),
    ...vocatives,
  ];
  const isHabitualGreeting =
    opening.addressingWordCount === 1 &&
    2 * profile.stats.sameOpening > (analysis.similarity.metadata.opening?.frequency ?? 0);
  const minMatch = isDelimited ? NameMatch.start : NameMatch.otherName;
  const word =
    greetingWords.find(
      (greetingWord) => getBestNameMatch(analysis, profile.correspondent, [greetingWord]) >= minMatch,
    ) ?? (isHabitualGreeting ? greetingWords[0] : undefined);
  // A name in a sentence such as "Ravi called today" is a mention, not a greeting.
  return word
    ? { kind: "greeted", word: findOriginalSpelling(analysis.content.own, word) }
    : getNamedReason(profile, pool);
}

function getNamedReason(
  { correspondent, naming }: Profile,
  { analysis, addressed }: CandidatePool,
): Reason | undefined {
  const { cues, directory } = analysis;
  const hasFullName = cues.own.hasFullName(naming) || cues.subject.hasFullName(naming);
  // A single word counts as a name only if it is capitalised and is not part of a current recipient's name.
  const isCandidateName = (word: string): boolean =>
    cues.capitalised.has(word) && !addressed.some((other) => directory.getParsedName(other).words.includes(word));
  // A local part such as "kernel-team" consists of common words, not names.
  const hasPartialName =
    (naming.name !== "" || naming.last === "") && [naming.first, naming.last].some(isCandidateName);
  return hasFullName || hasPartialName || cues.ownAddresses.has(correspondent.address) ? { kind: "named" } : undefined;
}

function getQuotedReason(
  { correspondent, naming, quotedSenderIndex }: Profile,
  { analysis: { cues } }: CandidatePool,
): Reason | undefined {
  const isRecipient = cues.quotedTo.some((person) => isQuotedPerson(person, correspondent.address, naming));
  return quotedSenderIndex >= 0 || isRecipient || cues.quoted.hasFullName(naming) ? { kind: "quoted" } : undefined;
}

function getTogetherReason({ sent }: Profile, { addressed, analysis }: CandidatePool): Reason | undefined {
  const countRepeats = (other: Profile["correspondent"]): number =>
    sent.filter(({ recipients }) => recipients.includes(other)).length - 1;
  const [coRecipient] = selectTopK(addressed, 1, countRepeats, compareByAddress);
  const isFrequent =
    coRecipient &&
    MIN_CO_RECIPIENT_SHARE * Math.min(sent.length, coRecipient.sent.size) <= countRepeats(coRecipient) + 1;
  return isFrequent ? { kind: "together", with: analysis.directory.getContact(coRecipient) } : undefined;
}

function getSimilarReason({ correspondent }: Profile, { analysis, messages }: CandidatePool): Reason | undefined {
  const candidateMessages = messages.filter((message) =>
    message.sent ? message.recipients.includes(correspondent) : message.author === correspondent,
  );
  const minSimilarity = Math.max(MIN_SIMILARITY, MIN_RELATIVE_SIMILARITY * analysis.similarity.maxCosines[View.whole]!);
  const [message] = selectTopK(
    candidateMessages,
    1,
    (candidateMessage: Message) => analysis.similarity.getCosine(candidateMessage, View.whole) - minSimilarity,
    compareByDate,
  );
  return message && { kind: "similar", key: message.key, date: message.date };
}

function getRecentReason({ correspondent: { sent } }: Profile, { analysis }: CandidatePool): Reason | undefined {
  return sent.last && analysis.now - sent.last.date < MAX_RECENT_AGE_MS
    ? { kind: "recent", key: sent.last.key, date: sent.last.date }
    : undefined;
}

function getWroteToYouReason({ correspondent: { received } }: Profile): Reason | undefined {
  return received.last && { kind: "wroteToYou", date: received.last.date };
}

interface ReasonRule {
  groups: FeatureGroup[];
  getReason(profile: Profile, pool: CandidatePool): Reason | undefined;
}

const REASON_RULES: ReasonRule[] = [
  { groups: ["greeting"], getReason: getGreetedReason },
  { groups: ["names"], getReason: getNamedReason },
  { groups: ["quote"], getReason: getQuotedReason },
  { groups: ["company"], getReason: getTogetherReason },
  { groups: ["text", "paper"], getReason: getSimilarReason },
];

/** Returns a frequency or recency reason, for candidates to which no rule applies. */
function getFallbackReason(profile: Profile, pool: CandidatePool): Reason {
  const { sent, copied } = profile.correspondent;
  if (profile.stats.longTermCount >= 4 || (sent.size >= 10 && !getRecentReason(profile, pool)))
    return { kind: "frequent" };
  if (sent.last) return { kind: "recent", key: sent.last.key, date: sent.last.date };
  const sender = copied.last && pool.analysis.directory.getContact(copied.last.author);
  return getWroteToYouReason(profile) ?? (sender ? { kind: "copied", by: sender } : { kind: "addressBook" });
}

/** Returns each logit minus the mean of the others, which cancels features that raise all candidates equally. */
function computeMargins(logits: Float64Array): Float64Array {
  const sum = logits.reduce((total, logit) => total + logit, 0);
  return logits.map((logit) => logit - (sum - logit) / (logits.length - 1 || 1));
}

export function explainSuggestions(shown: readonly Ranked[], { pool, features }: Ranking, network: Network): Reason[] {
  const shownFeatures = selectCandidateFeatures(
    features,
    shown.map(({ candidateIndex }) => candidateIndex),
  );
  const marginCache = new Map<ReasonRule | undefined, Float64Array>();
  const getMargins = (enabledRule: ReasonRule | undefined): Float64Array => {
    const maskedGroups = REASON_RULES.flatMap((rule) => (rule === enabledRule ? [] : rule.groups));
    if (!marginCache.has(enabledRule))
      marginCache.set(
        enabledRule,
        computeMargins(network.score(maskFeatureGroups(shownFeatures, maskedGroups)).logits),
      );
    return marginCache.get(enabledRule)!;
  };
  return shown.map(({ candidateIndex, looseMatch }, row) => {
    const profile = getProfile(pool.analysis, pool.candidates[candidateIndex]!);
    const topicMessage =
      looseMatch?.message ??
      (profile.correspondent.sent.size === 0
        ? pool.analysis.matches.subjectSenders.get(profile.correspondent)
        : undefined);
    if (topicMessage) return { kind: "similar", key: topicMessage.key, date: topicMessage.date };
    // Announced recipients are raised by a score adjustment, which the network's features do not reflect.
    if (pool.analysis.matches.announced.some(({ people }) => people.includes(profile.correspondent)))
      return { kind: "named" };
    const applicable = REASON_RULES.flatMap((rule) => {
      const reason = rule.getReason(profile, pool);
      return reason ? { reason, gain: getMargins(rule)[row]! - getMargins(undefined)[row]! } : [];
    });
    return (
      selectTopK(
        applicable,
        1,
        ({ gain }) => gain,
        () => 0,
      )[0]?.reason ?? getFallbackReason(profile, pool)
    );
  });
}
