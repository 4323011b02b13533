import type { Organisation } from "../contacts/organisations.ts";
import type { Correspondent, Message } from "../index/graph.ts";
import type { DraftAnalysis } from "../retrieval/analysis.ts";
import { getBestNameMatch } from "../retrieval/context.ts";
import { isQuotedPerson } from "../text/cues.ts";
import type { ParsedName } from "../text/name-parser.ts";
import { computeRecipientStats, getRecentMailStats, type RecipientStats } from "./recipient-stats.ts";

/** Inputs of one candidate's features for one draft. */
export interface Profile {
  correspondent: Correspondent;
  naming: ParsedName;
  organisation: Organisation;
  /** Recent sent messages to the candidate, oldest first. */
  sent: readonly Message[];
  stats: RecipientStats;
  /** See `RecentMailStats`. */
  weeklyReceivedCount: number;
  weeklyCopiedCount: number;
  /** `NameMatch` levels of the draft's first word, the rest of its greeting, and the vocatives in its body. */
  greeted: number;
  alsoGreeted: number;
  vocativeMatch: number;
  /** Index of the candidate in `cues.quotedFrom`, or -1. */
  quotedSenderIndex: number;
}

/** Returns the parsed name of `correspondent`. An address book nickname in the draft replaces the first name. */
function resolveNaming({ directory, cues }: DraftAnalysis, correspondent: Correspondent): ParsedName {
  const naming = directory.getParsedName(correspondent);
  const first = directory.getNicknames(correspondent).find((nickname) => cues.own.has(nickname));
  return first ? { ...naming, first, words: [first, ...naming.words] } : naming;
}

const profileCache = new WeakMap<DraftAnalysis, Map<Correspondent, Profile>>();

/** Returns the profile of `correspondent`, memoized per `analysis`. */
export function getProfile(analysis: DraftAnalysis, correspondent: Correspondent): Profile {
  const cached = profileCache.get(analysis)?.get(correspondent);
  if (cached) return cached;
  if (!profileCache.has(analysis)) profileCache.set(analysis, new Map());
  const profiles = profileCache.get(analysis)!;
  profiles.set(correspondent, computeProfile(analysis, correspondent));
  return profiles.get(correspondent)!;
}

function computeProfile(analysis: DraftAnalysis, correspondent: Correspondent): Profile {
  const { opening, vocatives, quotedFrom } = analysis.cues;
  const naming = resolveNaming(analysis, correspondent);
  const recent = getRecentMailStats(analysis, correspondent);
  return {
    correspondent,
    naming,
    organisation: analysis.directory.getOrganisation(correspondent),
    sent: recent.messages,
    stats: computeRecipientStats(analysis, recent),
    weeklyReceivedCount: recent.weeklyReceivedCount,
    weeklyCopiedCount: recent.weeklyCopiedCount,
    greeted: getBestNameMatch(analysis, correspondent, opening.words.slice(0, 1)),
    alsoGreeted: getBestNameMatch(analysis, correspondent, opening.words.slice(1, opening.addressingWordCount)),
    vocativeMatch: getBestNameMatch(analysis, correspondent, vocatives),
    quotedSenderIndex: quotedFrom.findIndex((quoted) => isQuotedPerson(quoted, correspondent.address, naming)),
  };
}
