// MiniSearch and FlexSearch, configured for speed. They retrieve messages only, and do not rank recipients.
import { Index } from "flexsearch";
import MiniSearch from "minisearch";
import type { Mail } from "../../mail/types.ts";
import type { Contender, Workload } from "./contenders.ts";

const WORD_PATTERN = /[a-z\d\u00c0-\uffff]+/g;
/** Equal to Addressee's stem length, so that all three indexes hold about the same terms. */
const STEM_LENGTH = 5;
const MAX_QUERY_TERMS = 25;
const MAX_RESULTS = 100;

function tokenizeText(text: string): string[] {
  return (text.toLowerCase().match(WORD_PATTERN) ?? []).map((word) => word.slice(0, STEM_LENGTH));
}

function getSearchText({ content, body }: Mail): string {
  return `${content.subject} ${body}`;
}

/**
 * Returns a function that builds a query from a draft's rarest terms. The document frequencies are excluded from each
 * library's build time and memory.
 */
export function createQueryBuilder({ messages }: Workload): (draft: Mail) => string {
  const documentFrequencies = new Map<string, number>();
  for (const { mail } of messages) {
    for (const word of new Set(tokenizeText(getSearchText(mail))))
      documentFrequencies.set(word, (documentFrequencies.get(word) ?? 0) + 1);
  }
  return (draft) =>
    [...new Set(tokenizeText(getSearchText(draft)))]
      .filter((word) => documentFrequencies.has(word))
      .sort((a, b) => documentFrequencies.get(a)! - documentFrequencies.get(b)!)
      .slice(0, MAX_QUERY_TERMS)
      .join(" ");
}

export function createMiniSearchContender(
  { messages }: Workload,
  buildQuery: (draft: Mail) => string,
): Contender<MiniSearch> {
  return {
    buildIndex() {
      const search = new MiniSearch({ fields: ["text"], tokenize: tokenizeText, processTerm: (term) => term });
      for (const [id, { mail }] of messages.entries()) search.add({ id, text: getSearchText(mail) });
      return search;
    },
    runQuery: (search, draft) => search.search(buildQuery(draft)).slice(0, MAX_RESULTS),
  };
}

/** With `suggest`, a message need not match every term. FlexSearch returns no scores. */
export function createFlexSearchContender(
  { messages }: Workload,
  buildQuery: (draft: Mail) => string,
): Contender<Index> {
  return {
    buildIndex() {
      const index = new Index({ tokenize: "strict", encode: tokenizeText });
      for (const [id, { mail }] of messages.entries()) index.add(id, getSearchText(mail));
      return index;
    },
    runQuery: (index, draft) => index.search(buildQuery(draft), { suggest: true, limit: MAX_RESULTS }),
  };
}
