// Finds the people whom the user usually puts in Bcc.
import { once } from "es-toolkit";
import type { Correspondent, Message } from "../index/graph.ts";
import { compareByDate } from "../index/history.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import type { CandidatePool } from "../retrieval/candidates.ts";
import { View } from "../retrieval/words/similarity.ts";

const MAX_SEARCHED_MESSAGES = 40;
const MAX_COMPARED_MESSAGES = 6;
const MIN_MESSAGE_COUNT = 3;
const MIN_BCC_SHARE = 0.8;
/** Minimum similarity of a comparable message, as a share of the best match's similarity. */
const MIN_RELATIVE_SIMILARITY = 0.5;
const MIN_SIMILARITY = 0.1;
/** How many of the latest messages to a person decide their usual field, whatever the draft. */
const MAX_RECENT_MESSAGES = 10;

/** Returns those in Bcc on `MIN_BCC_SHARE` of the latest messages with a similar text, or to `firstRecipient`. */
function findBccOfComparableMessages(
  { similarity, matches }: DraftAnalysis,
  firstRecipient: Correspondent | undefined,
): Correspondent[] {
  const isSimilar = (message: Message): boolean =>
    similarity.getRelativeCosine(message, View.whole) >= MIN_RELATIVE_SIMILARITY &&
    similarity.getCosine(message, View.whole) >= MIN_SIMILARITY;
  const toRecipient = firstRecipient?.sent.getLatest(MAX_SEARCHED_MESSAGES) ?? [];
  const similar = [...new Set(matches.messages.flat())]
    .filter((message) => message.sent && isSimilar(message))
    .sort(compareByDate);
  // The most specific set with at least `MIN_MESSAGE_COUNT` messages is used.
  const comparable =
    [toRecipient.filter(isSimilar), toRecipient, similar].find(({ length }) => length >= MIN_MESSAGE_COUNT) ?? [];
  const bccLists = comparable.slice(-MAX_COMPARED_MESSAGES).map(({ bcc }) => bcc);
  const isUsual = (candidate: Correspondent): boolean =>
    bccLists.filter((bcc) => bcc.includes(candidate)).length >= MIN_BCC_SHARE * bccLists.length;
  return [...new Set(bccLists.flat())].filter(isUsual);
}

/** Returns the people to propose for Bcc. Bcc is private, so the result is empty until the draft has a recipient. */
export function findUsualBccRecipients({ analysis, addressed, addressedCount }: CandidatePool): Correspondent[] {
  if (addressedCount === 0) return [];
  return findBccOfComparableMessages(analysis, addressed[0]).filter((candidate) =>
    analysis.directory.isOfferableForBcc(candidate),
  );
}

/**
 * Returns a predicate for addresses that must not be suggested for To or Cc: their owner is usually in Bcc on messages
 * like this draft, or was in Bcc on more than half of the latest messages to them.
 */
export function createUsualBccTest(
  analysis: DraftAnalysis,
  addressed: readonly string[],
): (address: string) => boolean {
  const { directory } = analysis;
  const getUsualForDraft = once(() =>
    findBccOfComparableMessages(analysis, addressed.flatMap((address) => directory.find(address) ?? [])[0]),
  );
  return (address) => {
    const aliases = directory.getAliases(address).flatMap((alias) => analysis.index.getCorrespondent(alias) ?? []);
    const blind = aliases.flatMap(({ blindCopied }) => blindCopied.getLatest(MAX_RECENT_MESSAGES));
    if (blind.length === 0) return false;
    const visible = aliases.flatMap(({ sent }) => sent.getLatest(MAX_RECENT_MESSAGES));
    const recent = [...new Set([...blind, ...visible])].sort(compareByDate).slice(-MAX_RECENT_MESSAGES);
    const blindCount = recent.filter((message) => !visible.includes(message)).length;
    return 2 * blindCount > recent.length || getUsualForDraft().some((usual) => aliases.includes(usual));
  };
}
