// Finds the contacts that autocomplete lists together with a recipient. They do not depend on the draft.
import { memoize } from "es-toolkit";
import { type CorrespondentPredicate, selectBestAccepted } from "../../contacts/lookup/select-best.ts";
import { createNameSearch } from "../../contacts/lookup/typed-search.ts";
import type { Correspondent } from "../../index/graph.ts";
import type { DraftAnalysis } from "../../retrieval/analysis.ts";
import { getActivityScore } from "../../retrieval/context.ts";
import { createIndexCache } from "../../retrieval/index-cache.ts";
import { TYPED_PREFIX_LENGTH } from "./features.ts";

interface LookAlikes {
  /** At most `MAX_LOOK_ALIKES`, by descending activity score. May include the recipient. */
  mostActive: Correspondent[];
  isLookAlike: CorrespondentPredicate;
}

const MAX_LOOK_ALIKES = 16;
const MAX_CACHED_RECIPIENTS = 16;

function findLookAlikes(analysis: DraftAnalysis, recipient: Correspondent): LookAlikes {
  const { directory } = analysis;
  const { first, last } = directory.getParsedName(recipient);
  const prefixes = new Set([recipient.address, first].map((text) => text.slice(0, TYPED_PREFIX_LENGTH)));
  const searches = [...prefixes].filter(Boolean).map((prefix) => createNameSearch(directory, prefix));
  const namesakes = new Set(directory.findBySurname(last));
  const candidates = new Set([...searches.flatMap((search) => search.candidates), ...namesakes]);
  const isLookAlike = memoize(
    (candidate: Correspondent) =>
      namesakes.has(candidate) || (candidates.has(candidate) && searches.some((search) => search.fits(candidate))),
  );
  const mostActive = selectBestAccepted(candidates, {
    limit: MAX_LOOK_ALIKES,
    // A closure over `analysis` would share its scope with `isLookAlike`, and retain the draft in the cache.
    score: getActivityScore.bind(undefined, analysis),
    accepts: isLookAlike,
  });
  return { mostActive, isLookAlike };
}

const getCachedLookAlikes = createIndexCache<LookAlikes>(MAX_CACHED_RECIPIENTS);

export function getLookAlikes(analysis: DraftAnalysis, recipient: Correspondent): LookAlikes {
  return getCachedLookAlikes(analysis, recipient.address, () => findLookAlikes(analysis, recipient));
}
