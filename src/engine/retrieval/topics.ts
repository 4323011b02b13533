// Finds people by the words of their messages: words typed in an address row, or the rare words of a subject.
import { uniq } from "es-toolkit";
import type { Correspondent, Message } from "../index/graph.ts";
import { compareByDate } from "../index/history.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { decodePostings, findTerm, WEIGHT_BITS } from "../index/postings.ts";
import { lookUpTerm } from "../index/query.ts";
import { selectTopK } from "../math/top-k.ts";
import { hashWord, IN_OWN, IN_QUOTE, IN_SUBJECT, STEM_LENGTH } from "../text/terms.ts";
import { HAS_UNSPACED_LETTER } from "../text/tokenizer.ts";
import type { DraftContext } from "./context.ts";
import { createIndexCache } from "./index-cache.ts";

export interface TopicMatch {
  /** From 0 to 1. */
  strength: number;
  message: Message;
}

/** The weight of a word, by the part of the message that contains it. */
const PartWeight = { subject: 1, own: 0.5, quote: 0.2 } as const;
/** Weight factor for a term that only starts with the typed word. */
const COMPLETION_FACTOR = 0.8;
/** Strength factor for the recipients of a sent message, relative to the sender of a received one. */
const RECIPIENT_FACTOR = 0.9;
const ALPHABETS = ["abcdefghijklmnopqrstuvwxyz", "абвгдежзиклмнопрстуфхцчшщъыьэюяієјљњћђџ", "αβγδεζηθικλμνξοπρστυφχψω"];
const MIN_TYPED_WORD_LENGTH = 3;
const MIN_SUBJECT_WORD_LENGTH = 4;
const MAX_WORDS = 8;
const MAX_SCORED_MESSAGES = 100;
/** Words are no topic if they occur in more messages than both this count and this share of the index. */
const MAX_TYPED_FREQUENCY = { count: 50, share: 0.1 };
const MAX_SUBJECT_FREQUENCY = { count: 20, share: 0.05 };
/** A word in at most this many messages identifies one of them without a second word. */
const MAX_UNIQUE_FREQUENCY = 5;
/** Subject words that match more messages equally well belong to a recurring topic, which the network ranks. */
const MAX_SUBJECT_MESSAGES = 12;
const MAX_SUBJECT_SENDERS = 2;
const MAX_CACHED_SUBJECTS = 4;

function getFrequencyLimit({ size }: MailIndex, { count, share }: typeof MAX_TYPED_FREQUENCY): number {
  return Math.max(count, share * size);
}

/** A word in a script without spaces has about two characters, so the limit does not apply to it. */
function hasMinLength(word: string, minLength: number): boolean {
  return word.length >= (HAS_UNSPACED_LETTER.test(word) ? 2 : minLength);
}

function getPartWeight(posting: number): number {
  if (posting & IN_SUBJECT) return PartWeight.subject;
  return posting & IN_OWN ? PartWeight.own : posting & IN_QUOTE ? PartWeight.quote : 0;
}

/** Returns the stems that start with `prefix`. The index has only hashes, so completions have to be enumerated. */
function enumerateCompletions(prefix: string): string[] {
  const alphabet = ALPHABETS.find((letters) => letters.includes(prefix.at(-1)!));
  if (!alphabet || prefix.length >= STEM_LENGTH) return [];
  return [...alphabet].flatMap((letter) => [prefix + letter, ...enumerateCompletions(prefix + letter)]);
}

interface RowWeights {
  /** Indexed by global row number. */
  weights: Float32Array;
  /** The global row numbers with a positive weight. */
  rows: number[];
}

/** Returns the weight of `word`, or else of one of its `completions`, in each message. */
function computeRowWeights(index: MailIndex, word: string, completions: string[] = []): RowWeights {
  const weights = new Float32Array(index.size);
  const rows: number[] = [];
  for (const stem of [word, ...completions]) {
    const [term, factor] = [hashWord(stem), stem === word ? 1 : COMPLETION_FACTOR];
    for (const { segment, offset } of index.loadedSegments) {
      const termIndex = findTerm(segment, term);
      if (termIndex < 0) continue;
      for (const posting of decodePostings(segment, termIndex)) {
        const row = offset + (posting >> WEIGHT_BITS);
        const weight = factor * getPartWeight(posting);
        if (weight > 0 && weights[row] === 0) rows.push(row);
        if (weight > weights[row]!) weights[row] = weight;
      }
    }
  }
  return { weights, rows };
}

/** Returns the messages of those global `rows` for which `getStrength` is positive, or [] if they exceed `maxCount`. */
function collectMatches(
  index: MailIndex,
  rows: number[],
  maxCount: number,
  getStrength: (row: number) => number,
): TopicMatch[] {
  const matchingRows = rows.filter((row) => getStrength(row) > 0);
  if (matchingRows.length > maxCount) return [];
  const matches = matchingRows.map((row) => ({
    strength: getStrength(row),
    message: index.getMessageByRank(index.order.ranks[row]!),
  }));
  return selectTopK(
    matches,
    MAX_SCORED_MESSAGES,
    ({ strength }) => strength,
    (a, b) => compareByDate(a.message, b.message),
  );
}

/**
 * Maps the senders and To recipients of the messages with all of the folded `typedWords` to their best message, the
 * latest first among equals. The last word may be incomplete.
 */
export function findTopicMatches(
  index: MailIndex,
  typedWords: string[],
  { isSubjectOnly }: { isSubjectOnly: boolean },
): Map<Correspondent, TopicMatch> {
  const matches = new Map<Correspondent, TopicMatch>();
  const words = typedWords.filter((word) => hasMinLength(word, MIN_TYPED_WORD_LENGTH)).slice(-MAX_WORDS);
  if (words.length === 0) return matches;
  // A single short word is more often the start of a name, so it has to be a whole word of a subject.
  const isShort = words.length === 1 && !hasMinLength(words[0]!, MIN_SUBJECT_WORD_LENGTH);
  const wordWeights = words.map((word) =>
    computeRowWeights(index, word, !isShort && word === typedWords.at(-1) ? enumerateCompletions(word) : []),
  );
  const excludedWeight = isShort || isSubjectOnly ? PartWeight.own : 0;
  const getStrength = (row: number): number => {
    let sum = 0;
    for (const { weights } of wordWeights) {
      if (weights[row]! <= excludedWeight) return 0;
      sum += weights[row]!;
    }
    return sum / words.length;
  };
  for (const match of collectMatches(
    index,
    wordWeights[0]!.rows,
    getFrequencyLimit(index, MAX_TYPED_FREQUENCY),
    getStrength,
  )) {
    const { message } = match;
    const people = message.sent ? message.recipients.slice(0, message.toCount) : [message.author];
    const strength = match.strength * (message.sent ? RECIPIENT_FACTOR / Math.sqrt(people.length) : 1);
    for (const person of people)
      if (strength > (matches.get(person)?.strength ?? 0)) matches.set(person, { strength, message });
  }
  return matches;
}

function searchSubjectSenders({ index, directory }: DraftContext, words: string[]): Map<Correspondent, Message> {
  const senders = new Map<Correspondent, Message>();
  const maxFrequency = getFrequencyLimit(index, MAX_SUBJECT_FREQUENCY);
  const indexedWords = words
    .map((word) => ({ word, frequency: lookUpTerm(index, hashWord(word)).frequency }))
    .filter(({ frequency }) => frequency > 0)
    .sort((a, b) => a.frequency - b.frequency)
    .slice(0, MAX_WORDS);
  if (!indexedWords.some(({ frequency }) => frequency <= maxFrequency)) return senders;
  const queries = indexedWords.map(({ word, frequency }) => ({
    ...computeRowWeights(index, word),
    isRare: frequency <= maxFrequency,
    isUnique: frequency <= MAX_UNIQUE_FREQUENCY && directory.findByWord(word).length === 0,
  }));
  // A match needs two words, one of them rare, and half of the subject's indexed words. A unique word counts twice.
  const minEvidence = Math.max(2, queries.length / 2);
  const getStrength = (row: number): number => {
    let [evidence, sum, hasRareWord] = [0, 0, false];
    for (const { weights, isRare, isUnique } of queries) {
      const weight = weights[row]!;
      if (weight < (isUnique ? PartWeight.own : PartWeight.subject)) continue;
      evidence += isUnique ? 2 * weight : weight;
      sum += weight;
      hasRareWord ||= isRare;
    }
    return hasRareWord && evidence >= minEvidence ? sum / queries.length : 0;
  };
  const rareRows = uniq(queries.flatMap(({ rows, isRare }) => (isRare ? rows : [])));
  const matches = collectMatches(index, rareRows, maxFrequency, getStrength);
  const best = matches.filter(({ strength }) => strength === matches[0]!.strength).map(({ message }) => message);
  if (best.length > MAX_SUBJECT_MESSAGES) return senders;
  // The oldest message comes first, since its sender started the thread.
  for (const message of best.toSorted(compareByDate)) {
    if (!message.sent && senders.size < MAX_SUBJECT_SENDERS) senders.set(message.author, message);
  }
  return senders;
}

const getCachedSubjectSenders = createIndexCache<Map<Correspondent, Message>>(MAX_CACHED_SUBJECTS);

/** Maps the sender of the received message whose rare words a new draft's subject repeats to that message. */
export function findSubjectSenders(context: DraftContext): Map<Correspondent, Message> {
  // A forward repeats the subject too, but goes to someone else.
  if (context.content.kind !== "new") return new Map();
  const words = uniq(context.cues.subject.words.filter((word) => hasMinLength(word, MIN_SUBJECT_WORD_LENGTH)));
  return getCachedSubjectSenders(context, words.join(" "), () => searchSubjectSenders(context, words));
}
