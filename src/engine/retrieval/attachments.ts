import { getAttachmentWordTerm, tokenizeFileName } from "../index/attachments.ts";
import type { Message } from "../index/graph.ts";
import { compareByDate } from "../index/history.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { computeIdf, lookUpTerm } from "../index/query.ts";
import { selectTopK } from "../math/top-k.ts";
import { findLatestWithTerm } from "./words/latest-messages.ts";

const MAX_ATTACHMENTS = 5;
const MAX_WORDS_PER_NAME = 8;
const MAX_MESSAGES = 12;
const MIN_MATCH_SHARE = 0.5;

/** Tokenizes each of the file `names`. Numbers are dropped, because they vary between the files of a series. */
export function getAttachmentWords(names: readonly string[]): string[][] {
  return names
    .slice(0, MAX_ATTACHMENTS)
    .map((name) => [...new Set(tokenizeFileName(name))].filter((word) => /\D/.test(word)).slice(0, MAX_WORDS_PER_NAME));
}

/** Maps sent messages with a similarly named attachment to the IDF-weighted share of the name that they match. */
export function findSentWithSimilarAttachments(index: MailIndex, names: readonly string[]): Map<Message, number> {
  const bestShares = new Map<Message, number>();
  for (const words of getAttachmentWords(names)) {
    const terms = words.map((word) => lookUpTerm(index, getAttachmentWordTerm(word)));
    const totalIdf = terms.reduce((sum, term) => sum + computeIdf(index, term), 0);
    const shares = new Map<Message, number>();
    for (const term of terms) {
      for (const message of findLatestWithTerm(index, term, true, 4 * MAX_MESSAGES)) {
        shares.set(message, (shares.get(message) ?? 0) + computeIdf(index, term) / totalIdf);
      }
    }
    for (const [message, share] of shares)
      if (share >= MIN_MATCH_SHARE) bestShares.set(message, Math.max(share, bestShares.get(message) ?? 0));
  }
  return new Map(
    selectTopK(
      bestShares,
      MAX_MESSAGES,
      ([, share]) => share,
      ([a], [b]) => compareByDate(a, b),
    ),
  );
}
