// Looks up earlier messages by the words of an attachment's file name.
import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";
import { getAttachmentWordTerm, tokenizeFileName } from "../index/attachments.ts";
import type { Message } from "../index/graph.ts";
import { containsTerm, lookUpTerm } from "../index/query.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { findLatestWithTerm } from "../retrieval/words/latest-messages.ts";
import { hashWord } from "../text/terms.ts";
import { foldText } from "../text/tokenizer.ts";
import { PhraseSet } from "./phrases.ts";

/** File name words that are not specific to any party. */
const GENERIC_WORDS = new PhraseSet(getEntries("warnings", "genericFileNameWords"));
const MONTH_OR_NUMBER = new RegExp(`^${toLiteralPattern(getEntries("warnings", "monthNames").map(foldText))}$|^\\d+$`);
const MAX_RECENT_MESSAGES = 100;

/** Returns the words of `fileName` without months and numbers, which vary between the files of a series. */
export function getFileWords(fileName: string): string[] {
  return tokenizeFileName(fileName).filter((word) => !MONTH_OR_NUMBER.test(word));
}

export function getDistinctiveWords(fileName: string): string[] {
  return getFileWords(fileName).filter((word) => !GENERIC_WORDS.has(word));
}

/** Returns recent messages whose file names have the distinctive words. A minority of unindexed words is ignored. */
export function findMessagesWithFile(fileName: string, { index }: DraftAnalysis): Message[] {
  const allTerms = getDistinctiveWords(fileName)
    .map((word) => lookUpTerm(index, getAttachmentWordTerm(word)))
    .sort((a, b) => a.frequency - b.frequency);
  const indexedTerms = allTerms.filter(({ frequency }) => frequency > 0);
  const terms = indexedTerms.length > allTerms.length / 2 ? indexedTerms : allTerms;
  const hasAllTerms = (message: Message): boolean => terms.every((term) => containsTerm(term, message));
  return [true, false]
    .flatMap((sent) => findLatestWithTerm(index, terms[0], sent, MAX_RECENT_MESSAGES))
    .filter(hasAllTerms);
}

/** Whether a text names the file: `hasTerm` holds for the index terms of at least half of its distinctive words. */
export function isFileNamedBy(fileName: string, hasTerm: (term: number) => boolean): boolean {
  const words = getDistinctiveWords(fileName);
  return words.length > 0 && 2 * words.filter((word) => hasTerm(hashWord(word))).length >= words.length;
}
