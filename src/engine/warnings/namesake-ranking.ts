import type { Contact } from "../../mail/types.ts";
import { selectBestAccepted } from "../contacts/lookup/select-best.ts";
import type { Correspondent } from "../index/graph.ts";
import { rankPool } from "../ranker/ranking.ts";
import { buildCandidatePool, createOfferFilter } from "../retrieval/candidates.ts";
import { getActivityScore } from "../retrieval/context.ts";
import type { CheckContext } from "./rule.ts";

const MAX_RANKED_NAMESAKES = 6;
const MAX_LOGIT_GAP = 1.5;

/** Returns the likeliest of `namesakes` given `otherRecipients`, and the second if it is within `MAX_LOGIT_GAP`. */
export function rankNamesakes(
  namesakes: Correspondent[],
  otherRecipients: string[],
  { analysis, network, draft }: CheckContext,
): Contact[] {
  const required = selectBestAccepted(namesakes, {
    limit: MAX_RANKED_NAMESAKES,
    score: (candidate) => getActivityScore(analysis, candidate),
    accepts: createOfferFilter(analysis, draft.addressed),
  });
  if (required.length === 0) return [];
  const { ranked, pool } = rankPool(buildCandidatePool(analysis, otherRecipients, { required }), network);
  const rankedNamesakes = ranked.filter((entry) => required.includes(pool.candidates[entry.candidateIndex]!));
  return rankedNamesakes
    .filter(({ logit }) => logit > rankedNamesakes[0]!.logit - MAX_LOGIT_GAP)
    .slice(0, 2)
    .map(({ correspondent }) => analysis.directory.getContact(correspondent));
}
