import type { Correspondent } from "../../index/graph.ts";
import { buildQueryTerms, containsTerm, type QueryTerm } from "../../index/query.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import { hashWord } from "../../text/terms.ts";

const MAX_RECENT_MESSAGES = 40;
const MAX_TERM_COUNT = 30;
/** A term is typical of a contact if their recent messages account for this share of its document frequency. */
const MIN_TYPICAL_SHARE = 0.25;

/** Returns the draft's rarest terms, without the greeting. A term with document frequency 1 is treated as noise. */
export function getTopicTerms({ index, content, cues: { opening } }: DraftAnalysis): QueryTerm[] {
  const greetingTerms = new Set(
    [...opening.salutationWords, ...opening.greeted.flatMap(({ words }) => words)].map((word) => hashWord(word)),
  );
  const maxFrequency = MAX_RECENT_MESSAGES / MIN_TYPICAL_SHARE;
  return buildQueryTerms(index, content)
    .filter(({ term, frequency }) => frequency > 1 && frequency <= maxFrequency && !greetingTerms.has(term))
    .slice(0, MAX_TERM_COUNT);
}

/** Returns the `terms` that are typical of the user's messages to the correspondent. */
export function filterTypicalTerms({ sent }: Correspondent, terms: QueryTerm[]): QueryTerm[] {
  const messages = sent.getLatest(MAX_RECENT_MESSAGES);
  return terms.filter(
    (term) =>
      messages.filter((message) => containsTerm(term, message)).length >=
      Math.max(2, MIN_TYPICAL_SHARE * term.frequency),
  );
}
