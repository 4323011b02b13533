// Candidate generation: selects the messages and correspondents that the ranker scores, given the current recipients.

import { getDomain } from "../../mail/email-address.ts";
import { selectBestAccepted } from "../contacts/lookup/select-best.ts";
import { findBestMatches } from "../contacts/lookup/typed-search.ts";
import type { Organisation } from "../contacts/organisations.ts";
import type { Correspondent, Message } from "../index/graph.ts";
import { compareByDate } from "../index/history.ts";
import { computeDecay } from "../math/graus.ts";
import { selectTopK } from "../math/top-k.ts";
import type { DraftAnalysis } from "./analysis.ts";
import { getActivityScore } from "./context.ts";
import { createIndexCache } from "./index-cache.ts";
import { findLooseMatches, type LooseMatch, type LooseScope } from "./loose-matches.ts";
import { Neighbourhood } from "./neighbourhood.ts";
import { MAX_RECIPIENTS_PER_MESSAGE, Prior } from "./prior.ts";
import { View } from "./words/similarity.ts";

/** A candidate's role in a retrieved message. */
export const Role = { first: 0, to: 1, cc: 2, sender: 3, copied: 4 } as const;

/** Co-occurrence of a candidate with the draft's recipients in sent messages. */
export interface CoRecipientStats {
  /** Maximum and mean, over the recipients, of the share of their recent messages that include the candidate. */
  best: number;
  sum: number;
  /** Decayed count of recent messages that include the candidate and all seed recipients. */
  withAll: number;
}

export interface CandidatePool {
  analysis: DraftAnalysis;
  /** See `PoolOptions.typed`. */
  typed: string | undefined;
  /** All recipient addresses of the draft, including those that are not indexed. */
  addresses: readonly string[];
  addressedCount: number;
  addressed: Correspondent[];
  addressedSet: ReadonlySet<Correspondent>;
  addressedDomains: ReadonlySet<string>;
  addressedOrganisations: Organisation[];
  messages: Message[];
  candidates: Correspondent[];
  /** The candidates that `typed` matches other than as a prefix. */
  looseMatches: ReadonlyMap<Correspondent, LooseMatch>;
  coRecipients: Map<Correspondent, CoRecipientStats>;
  /** The graph neighbourhood of the draft's recipients. */
  neighbourhood: Neighbourhood;
  /** Flattened triples of message index, candidate index and `Role`. */
  links: number[];
  /** The maximum email likelihood (Graus et al.) over all candidates. */
  bestLikelihood: { whole: number; own: number };
}

export interface PoolOptions {
  /** Included as candidates unconditionally. The caller decides whether they may be offered. */
  required?: readonly Correspondent[];
  /** The text in the address row that has the caret. If non-empty, only matching contacts are candidates. */
  typed?: string;
  /** If set, the loose matches of `typed` in this scope are candidates too. */
  looseScope?: LooseScope;
}

const TARGET_CANDIDATE_COUNT = 64;
const MAX_TYPED_CANDIDATES = 20;
const MAX_LOOSE_CANDIDATES = 8;
/** Maximum count of recipients whose histories are searched. */
const MAX_SEED_RECIPIENTS = 4;
/** Enough for the rankings of one draft: its chips, and each recipient that the slip rule examines. */
const MAX_CACHED_SEED_GRAPHS = 8;

export function hasParticipant(message: Message, correspondent: Correspondent): boolean {
  return message.author === correspondent || message.recipients.includes(correspondent);
}

function retrieveMessagesWith(analysis: DraftAnalysis, correspondent: Correspondent, limit: number): Message[][] {
  const getCosine = (message: Message): number => analysis.similarity.getCosine(message, View.whole);
  return [
    correspondent.sent.getLatest(limit).reverse(),
    selectTopK(correspondent.sent.getLatest(300), limit, getCosine, compareByDate),
    correspondent.received.getLatest(3).reverse(),
    correspondent.copied.getLatest(3).reverse(),
  ];
}

function computeCoRecipientStats(
  analysis: DraftAnalysis,
  seeds: Correspondent[],
): Map<Correspondent, CoRecipientStats> {
  const coRecipients = new Map<Correspondent, CoRecipientStats>();
  const getOrCreateStats = (correspondent: Correspondent): CoRecipientStats => {
    if (!coRecipients.has(correspondent)) coRecipients.set(correspondent, { best: 0, sum: 0, withAll: 0 });
    return coRecipients.get(correspondent)!;
  };
  for (const correspondent of seeds) {
    const shares = new Map<Correspondent, number>();
    let total = 0.25;
    for (const message of correspondent.sent.getLatest(60)) {
      const weight = 0.05 + computeDecay(analysis.countMessagesSince(message), 100);
      const hasAll = correspondent === seeds[0] && seeds.every((other) => message.recipients.includes(other));
      total += weight;
      for (const other of message.recipients.length > MAX_RECIPIENTS_PER_MESSAGE ? [] : message.recipients) {
        shares.set(other, (shares.get(other) ?? 0) + weight);
        if (hasAll) getOrCreateStats(other).withAll += weight;
      }
    }
    for (const [other, weight] of shares) {
      const entry = getOrCreateStats(other);
      entry.best = Math.max(entry.best, weight / total);
      entry.sum += weight / total / seeds.length;
    }
  }
  return coRecipients;
}

/** The part of a pool that depends on the seed recipients and not on the text. */
type SeedGraph = Pick<CandidatePool, "coRecipients" | "neighbourhood">;

const getCachedSeedGraph = createIndexCache<SeedGraph>(MAX_CACHED_SEED_GRAPHS);

function getSeedGraph(analysis: DraftAnalysis, seeds: Correspondent[]): SeedGraph {
  return getCachedSeedGraph(analysis, JSON.stringify(seeds.map(({ address }) => address)), () => ({
    coRecipients: computeCoRecipientStats(analysis, seeds),
    neighbourhood: new Neighbourhood(analysis.index, seeds),
  }));
}

function buildLinks(messages: Message[], candidates: Correspondent[]): number[] {
  const candidateIndexes = new Map(candidates.map((correspondent, candidateIndex) => [correspondent, candidateIndex]));
  const links: number[] = [];
  for (let messageIndex = 0; messageIndex < messages.length; messageIndex++) {
    const { sent, author, recipients, toCount } = messages[messageIndex]!;
    if (!sent && candidateIndexes.has(author)) links.push(messageIndex, candidateIndexes.get(author)!, Role.sender);
    for (let recipientIndex = 0; recipientIndex < recipients.length; recipientIndex++) {
      const candidateIndex = candidateIndexes.get(recipients[recipientIndex]!);
      if (candidateIndex === undefined) continue;
      links.push(
        messageIndex,
        candidateIndex,
        !sent ? Role.copied : recipientIndex >= toCount ? Role.cc : recipientIndex === 0 ? Role.first : Role.to,
      );
    }
  }
  return links;
}

/** Returns a predicate for whether a correspondent may be offered on a draft that already has `addresses`. */
export function createOfferFilter(
  { directory, cues }: DraftAnalysis,
  addresses: readonly string[],
): (correspondent: Correspondent) => boolean {
  const recipients = addresses.flatMap((address) => directory.find(address) ?? []);
  const excludedAddresses = new Set([
    ...addresses,
    ...recipients.map((member) => directory.getCurrentAddress(member).address),
    ...recipients.flatMap((member) => directory.getPerson(member).addresses.map(({ address }) => address)),
  ]);
  return (correspondent) => {
    const current = directory.getCurrentAddress(correspondent);
    if (excludedAddresses.has(current.address)) return false;
    return (
      directory.isOfferable(current) ||
      (cues.ownAddresses.has(current.address) && directory.isOfferableWhenWritten(current))
    );
  };
}

/** Returns the contacts that match `typed`, ranked by prior and activity, with a bonus if named in the draft. */
function selectTypedCandidates(
  analysis: DraftAnalysis,
  typed: string,
  prior: Prior,
  canOffer: (correspondent: Correspondent) => boolean,
): Correspondent[] {
  const { directory, matches } = analysis;
  const named = new Set(matches.named);
  const getScore = (correspondent: Correspondent): number =>
    (named.has(correspondent) ? 1 : 0) +
    prior.getScore(correspondent.id) +
    getActivityScore(analysis, correspondent) / 50;
  return findBestMatches(directory, typed, { limit: MAX_TYPED_CANDIDATES, score: getScore, accepts: canOffer });
}

/** Returns the strongest loose matches of `typed` that are not the same person as one of `prefixMatches`. */
function selectLooseMatches(
  analysis: DraftAnalysis,
  { typed, looseScope }: PoolOptions,
  prefixMatches: Correspondent[],
  canOffer: (correspondent: Correspondent) => boolean,
): Map<Correspondent, LooseMatch> {
  if (!typed || !looseScope || prefixMatches.length >= MAX_TYPED_CANDIDATES) return new Map();
  const { directory } = analysis;
  const matches = findLooseMatches(analysis, typed, looseScope);
  const matchedPeople = new Set(prefixMatches.map((match) => directory.getPerson(match)));
  const selected = selectBestAccepted(matches.keys(), {
    limit: MAX_LOOSE_CANDIDATES,
    // Activity only breaks ties.
    score: (match) => matches.get(match)!.strength + getActivityScore(analysis, match) / 1e4,
    accepts: (match) => canOffer(match) && !matchedPeople.has(directory.getPerson(match)),
  });
  return new Map(selected.map((match) => [match, matches.get(match)!]));
}

/** Returns `required`, the contacts named in the draft, and then the contacts with the highest prior. */
function selectLikelyCandidates(
  { matches }: DraftAnalysis,
  required: readonly Correspondent[],
  prior: Prior,
  canOffer: (correspondent: Correspondent) => boolean,
  extraCount: number,
): Correspondent[] {
  const selected = new Set([...required, ...matches.named.filter(canOffer)]);
  const maxCount = Math.max(TARGET_CANDIDATE_COUNT, selected.size + TARGET_CANDIDATE_COUNT / 2);
  for (const correspondent of prior.getTopCorrespondents(2 * TARGET_CANDIDATE_COUNT + extraCount)) {
    if (selected.size < maxCount && canOffer(correspondent)) selected.add(correspondent);
  }
  for (const sender of matches.subjectSenders.keys()) if (canOffer(sender)) selected.add(sender);
  return [...selected];
}

export function buildCandidatePool(
  analysis: DraftAnalysis,
  addresses: readonly string[],
  { required = [], typed, looseScope }: PoolOptions = {},
): CandidatePool {
  const { directory, matches, likelihoods } = analysis;
  const addressed = addresses.flatMap((address) => directory.find(address) ?? []);
  const seeds = addressed.slice(0, MAX_SEED_RECIPIENTS);
  const { coRecipients, neighbourhood } = getSeedGraph(analysis, seeds);
  const limit = Math.ceil(14 / Math.sqrt(seeds.length));
  const lists = [
    ...matches.messages,
    ...seeds.flatMap((correspondent) => retrieveMessagesWith(analysis, correspondent, limit)),
  ];
  const messages = [...new Set(lists.flat())];

  const canOffer = createOfferFilter(analysis, addresses);
  const prior = new Prior(analysis.index);
  for (const list of lists) prior.addMessages(list);
  prior.addRecentMail();
  prior.addAssociations(analysis.associations);
  for (const [{ id }, { best }] of coRecipients) prior.add(id, best);
  for (const member of neighbourhood.members) prior.add(member.id, 1.5 * neighbourhood.getCloseness(member));
  const selected = typed
    ? selectTypedCandidates(analysis, typed, prior, canOffer)
    : selectLikelyCandidates(analysis, required, prior, canOffer, addresses.length);
  const looseMatches = selectLooseMatches(analysis, { typed, looseScope }, selected, canOffer);
  const candidates = [...selected, ...looseMatches.keys()];
  const getMaxOverCandidates = (values: Float32Array): number =>
    Math.max(0, ...candidates.map(({ id }) => values[id] ?? 0));
  return {
    analysis,
    typed,
    addresses,
    addressedCount: addresses.length,
    addressed,
    addressedSet: new Set(addressed),
    addressedOrganisations: [...new Set(addresses.map((address) => directory.getOrganisation(address)))],
    addressedDomains: new Set(addresses.map(getDomain)),
    messages,
    candidates,
    looseMatches,
    coRecipients,
    neighbourhood,
    links: buildLinks(messages, candidates),
    bestLikelihood: { whole: getMaxOverCandidates(likelihoods.whole), own: getMaxOverCandidates(likelihoods.own) },
  };
}
