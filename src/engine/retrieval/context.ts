import type { Content } from "../../mail/types.ts";
import type { Directory } from "../contacts/directory.ts";
import type { Organisation } from "../contacts/organisations.ts";
import type { Correspondent, Message } from "../index/graph.ts";
import type { MailIndex } from "../index/mail-index.ts";
import { buildQueryTerms, selectTermsWithinBudget, TermPostings } from "../index/query.ts";
import { Relation } from "../index/segment.ts";
import { computeDecay } from "../math/graus.ts";
import { type Cues, extractCues } from "../text/cues.ts";
import { matchGreetedName, matchName, NameMatch } from "../text/greeting.ts";
import { type ParsedName, parseName } from "../text/name-parser.ts";
import { hashWord } from "../text/terms.ts";
import { getAttachmentWords } from "./attachments.ts";
import { createVocabulary } from "./vocabulary.ts";
import { computeEmailLikelihoods } from "./words/language-model.ts";
import { PostingParties } from "./words/posting-parties.ts";
import { Similarity } from "./words/similarity.ts";
import { computeWordAssociations, type WordAssociations } from "./words/word-associations.ts";

/** A draft's content, sender and time, with the index and directory to query. */
export interface DraftInput {
  index: MailIndex;
  directory: Directory;
  content: Content;
  from: string;
  now: number;
}

/** First stage of the analysis: the results of the draft's term queries. */
export interface DraftContext extends DraftInput {
  /** The index version at the time of the queries. */
  version: number;
  timeline: MailIndex["timeline"];
  /** The correspondent of the From address, if indexed. */
  identity: Correspondent | undefined;
  sender: ParsedName;
  /** The organisation of the From address. */
  organisation: Organisation;
  cues: Cues;
  similarity: Similarity;
  likelihoods: { whole: Float32Array; own: Float32Array };
  associations: WordAssociations;
  /** Returns the count of newer messages of the same direction as `message`. */
  countMessagesSince(message: Message): number;
}

/** Maximum postings decoded per query, rarest terms first. Keeps query cost nearly independent of mailbox size. */
const POSTINGS_BUDGET = 16_000;
/** Maximum postings for which the message's parties are also read. */
const PARTIES_BUDGET = 6000;

export function buildDraftContext(input: DraftInput): DraftContext {
  const { index, content, from } = input;
  const { timeline, version } = index;
  const cues = extractCues(content, createVocabulary(index, input.directory));
  // Salutation words such as "Dear Mr" are excluded: they match every formal message, regardless of recipient.
  const formulaTerms = new Set(cues.opening.salutationWords.map((word) => hashWord(word)));
  // Attachment names may contain the topic. They are added to the quoted part, because they are not own text.
  const quoted = [content.quoted, ...getAttachmentWords(content.attachments).flat()].join(" ");
  const terms = buildQueryTerms(index, { ...content, quoted }).filter(({ term }) => !formulaTerms.has(term));
  const termPostings = new TermPostings(index, selectTermsWithinBudget(terms, POSTINGS_BUDGET));
  const parties = new PostingParties(termPostings, selectTermsWithinBudget(terms, PARTIES_BUDGET).length);
  const identity = index.getCorrespondent(from);
  return {
    ...input,
    version,
    timeline,
    identity,
    sender: identity?.naming ?? parseName({ address: from, name: "" }),
    organisation: input.directory.getOrganisation(from),
    cues,
    similarity: new Similarity(index, content, cues.opening, terms, termPostings),
    likelihoods: computeEmailLikelihoods(index, parties),
    associations: computeWordAssociations(index, parties),
    countMessagesSince: ({ sent, position }) => (sent ? timeline.sent : timeline.received).size - 1 - position,
  };
}

/** Returns a score from the frequency and recency of messages with `correspondent`, used to rank namesakes. */
export function getActivityScore({ index, timeline }: DraftContext, correspondent: Correspondent): number {
  const sentCount = correspondent.countMessages(Relation.sent);
  const recency =
    sentCount > 0 ? computeDecay(timeline.sent.size - 1 - correspondent.getLastSentPosition(index.order), 100) : 0;
  const receivedScore = 0.05 * Math.sqrt(correspondent.countMessages(Relation.received));
  return (
    Math.sqrt(sentCount) * (0.1 + recency) +
    receivedScore +
    0.005 * Math.sqrt(correspondent.countMessages(Relation.copied) + 1)
  );
}

/**
 * Returns the best `NameMatch` between a name of `correspondent` and any of `words`, using a word's greeting forms
 * if it has any. An address book nickname counts as a first name.
 */
export function getBestNameMatch(
  context: DraftContext,
  correspondent: Correspondent,
  words: readonly string[],
): number {
  const namings = context.directory.getNames(correspondent);
  const nicknames = context.directory.getNicknames(correspondent);
  let best: number = NameMatch.none;
  for (const word of words) {
    const greeted = context.cues.opening.greeted.find((name) => name.words[0] === word);
    for (const naming of namings) {
      if (greeted) best = Math.max(best, matchGreetedName(greeted, naming, nicknames));
      else best = Math.max(best, nicknames.includes(word) ? NameMatch.firstName : matchName(word, naming));
    }
  }
  return best;
}
