import { isEqual, partition } from "es-toolkit";
import QuickLRU from "quick-lru";
import type { Contact } from "../mail/types.ts";
import { collectRowEvidence } from "./autocomplete/evidence.ts";
import { rerankMatches } from "./autocomplete/rerank.ts";
import { type AddressBook, type AutocompleteRow, buildAutocompleteRows } from "./autocomplete/rows.ts";
import { Directory } from "./contacts/directory.ts";
import { getGreetingName } from "./contacts/greeting-name.ts";
import { findCompletions } from "./contacts/lookup/completions.ts";
import { searchPeople } from "./contacts/lookup/search.ts";
import { findBestMatches } from "./contacts/lookup/typed-search.ts";
import { Correspondent } from "./index/graph.ts";
import type { MailIndex } from "./index/mail-index.ts";
import { type Models, SHIPPED_MODELS } from "./models.ts";
import { computeChipsScore, MAX_CHIPS, selectChips, selectRecipientGroup } from "./ranker/chips.ts";
import { loadNetwork } from "./ranker/model.ts";
import type { Network } from "./ranker/network.ts";
import { excludeAddresses, type Ranked, type Ranking, rankPool } from "./ranker/ranking.ts";
import { explainSuggestions } from "./ranker/reasons.ts";
import { createUsualBccTest, findUsualBccRecipients } from "./ranker/usual-bcc.ts";
import { analyseDraft, type DraftAnalysis, resolveDraftContent } from "./retrieval/analysis.ts";
import { buildCandidatePool, type PoolOptions } from "./retrieval/candidates.ts";
import { findAddressedCoOwner, getAddressedContact } from "./retrieval/co-owners.ts";
import { createRecipientLookup } from "./retrieval/draft-fields.ts";
import { findLooseMatches } from "./retrieval/loose-matches.ts";
import { MINUTE } from "./time.ts";
import type { Advice, Draft, ExplainedSuggestion, Field, Knowledge, Suggestion } from "./types.ts";
import { runRules } from "./warnings/check.ts";
import { buildCheckContext } from "./warnings/context.ts";
import { createDisclosureTest, isKeptApart } from "./warnings/disclosure.ts";
import { SlipClassifier } from "./warnings/model.ts";
import type { CheckContext } from "./warnings/rule.ts";
import type { Warning } from "./warnings/types.ts";

const MAX_SUGGESTIONS = 10;
const MAX_MENTIONS = 12;
/** Scores change slowly with time, so a cached analysis stays valid for this duration. */
const ANALYSIS_TTL_MS = MINUTE;
const MAX_CACHED_RANKINGS = 16;

/** The suggestions for a draft, before reasons are added. */
interface ChipSelection {
  /** Without the people who are proposed for Bcc, whether or not `bccChips` has them. */
  ranking: Ranking;
  rankedChips: Ranked[];
  bccChips: ExplainedSuggestion[];
  /** Returns false for a suggestion that is shown only on request. */
  isAllowedUnasked(suggestion: Pick<Suggestion, "address" | "field">): boolean;
  toSuggestion(candidate: Ranked): Suggestion;
}

/**
 * The engine's entry point for suggestions and warnings. It tracks index changes; a new `Knowledge` needs a new
 * instance.
 */
export class Advisor {
  private readonly directory: Directory;
  private readonly network: Network;
  private readonly slipClassifier: SlipClassifier;
  private cache: { analysis: DraftAnalysis; rankings: QuickLRU<string, Ranking> } | undefined;

  constructor(
    private readonly index: MailIndex,
    private readonly knowledge: Knowledge,
    private readonly models: Models = SHIPPED_MODELS,
  ) {
    this.directory = new Directory(index, knowledge);
    this.directory.refresh();
    this.network = loadNetwork(models.ranker);
    this.slipClassifier = new SlipClassifier(models.warnings);
  }

  /** Returns all candidates, best first. */
  rank(draft: Draft, now: number): Suggestion[] {
    return this.getRanking(draft, now).ranked.map(this.createSuggestionMapper(draft, now));
  }

  /** Returns the chips of `advise` without computing their reasons. */
  getChips(draft: Draft, now: number): Suggestion[] {
    const { rankedChips, bccChips, toSuggestion } = this.selectSuggestions(draft, now);
    return [...rankedChips.map(toSuggestion), ...bccChips];
  }

  advise(draft: Draft, now: number): Advice {
    const { ranking, rankedChips, bccChips, isAllowedUnasked, toSuggestion } = this.selectSuggestions(draft, now);
    const shown = ranking.ranked.slice(0, MAX_SUGGESTIONS);
    const reasons = explainSuggestions(shown, ranking, this.network);
    const explained = shown.map((candidate, index) => ({ ...toSuggestion(candidate), reason: reasons[index]! }));
    const [chips, more] = partition(explained, ({ address }) =>
      rankedChips.some(({ correspondent }) => correspondent.address === address),
    );
    const group =
      chips.length > 0 && !ranking.pool.typed
        ? selectRecipientGroup(ranking).map(toSuggestion).filter(isAllowedUnasked)
        : [];
    return { chips: [...chips, ...bccChips], more, group: group.length > 1 ? group : [] };
  }

  /**
   * Returns the people with a name or address that starts with `letters`, best first. Those on the draft come first,
   * with the address and the field that they have there, so that mentioning them adds no recipient. Loose matches of a name
   * follow, and topics are not searched.
   */
  completeMention(draft: Draft, letters: string, now: number): Suggestion[] {
    const { index, directory } = this;
    const query = { ...draft, typed: letters, dismissed: [] };
    const options: PoolOptions = { looseScope: "names" };
    const absent = this.getRanking(query, now, options).ranked;
    const findRecipient = createRecipientLookup(draft, directory);
    const toSuggestion = this.createSuggestionMapper(query, now);
    const { analysis } = this.getCachedAnalysis(query, now);
    const toMention = (candidate: Ranked): Suggestion => ({
      ...toSuggestion(candidate),
      ...findRecipient(candidate.correspondent.address),
      callName: getGreetingName(
        index,
        directory,
        candidate.correspondent,
        findAddressedCoOwner(analysis, candidate.correspondent, letters),
      ),
    });
    const present = this.getCachedRanking({ ...query, addressed: [] }, now, options).ranked.filter(
      ({ correspondent }) => findRecipient(correspondent.address),
    );
    const [looseMatches, prefixMatches] = partition(
      [...present, ...absent],
      ({ looseMatch }) => looseMatch !== undefined,
    );
    return [...prefixMatches, ...looseMatches].slice(0, MAX_MENTIONS).map(toMention);
  }

  /**
   * Returns rows for Thunderbird's autocomplete, best first: addresses that match `letters` and have no card. Enter and
   * Tab accept the first row unseen, so only addresses that the user has chosen are returned.
   */
  completeAddress(letters: string, now: number): Contact[] {
    this.directory.refresh();
    return findCompletions(this.directory, letters.trim(), now);
  }

  /** Returns the whole autocomplete list for `draft.typed`. Without `book`, it has the cards of `Knowledge`. */
  getAutocompleteRows(
    draft: Draft,
    now: number,
    book: AddressBook = { cards: this.knowledge.cards, lists: [] },
  ): AutocompleteRow[] {
    const typed = draft.typed?.trim();
    if (!typed) return [];
    // Typing a name asks for that person, also after they were dismissed for this draft.
    const ranking = rerankMatches(this.getRanking({ ...draft, dismissed: [] }, now), this.models.rows);
    const evidence = collectRowEvidence(draft, ranking, this.createWithholdingTest(draft, now));
    return buildAutocompleteRows(typed, book, evidence);
  }

  /** Returns true if these letters find anyone who may be offered, also by a loose match. */
  hasMatch(letters: string): boolean {
    const { index, directory } = this;
    const choice = { limit: 1, score: () => 1, accepts: (match: Correspondent) => directory.isOfferable(match) };
    directory.refresh();
    return (
      findBestMatches(directory, letters, choice).length > 0 ||
      [...findLooseMatches({ index, directory }, letters, "all").keys()].some((match) =>
        directory.isOfferable(directory.getCurrentAddress(match)),
      )
    );
  }

  predictField(draft: Draft, address: string, now: number): Field {
    const { analysis } = this.getCachedAnalysis(draft, now);
    const { directory } = analysis;
    const correspondent = directory.getCurrentAddress(directory.find(address) ?? new Correspondent(address, -1));
    const recipient = createRecipientLookup(draft, directory)(address);
    if (recipient) return recipient.field;
    if (createUsualBccTest(analysis, draft.addressed)(address)) return "bcc";
    const findField = ({ ranked }: Ranking): Field | undefined =>
      ranked
        .find((candidate) => directory.getPerson(candidate.correspondent) === directory.getPerson(correspondent))
        ?.getField();
    return draft.addressed.length === 0
      ? "to"
      : (findField(this.getRanking(draft, now)) ??
          findField(this.getCachedRanking({ ...draft, typed: undefined }, now, { required: [correspondent] }))!);
  }

  /**
   * Returns the warnings by descending severity, without waived or muted ones. `shown` has the `about` of each visible
   * warning, and applies hysteresis so that they do not flicker during typing.
   */
  check(draft: Draft, now: number, shown: readonly string[] = []): Warning[] {
    return runRules(this.createCheckContext(draft, now, shown));
  }

  /** Searches the people list of the options page. */
  searchPeople(query: string, limit: number): ReturnType<typeof searchPeople> {
    this.directory.refresh();
    return searchPeople(this.index, this.directory, query, limit);
  }

  /** Returns the chips' score before the threshold is applied, for training. */
  getChipsScore(draft: Draft, now: number): number {
    return computeChipsScore(this.getRanking(draft, now));
  }

  /** Returns the input of the warning rules. Training uses it too. */
  createCheckContext(draft: Draft, now: number, warnedAddresses: readonly string[] = []): CheckContext {
    const { knowledge, network, slipClassifier } = this;
    const { analysis } = this.getCachedAnalysis(draft, now);
    return buildCheckContext(draft, analysis, { knowledge, network, slipClassifier, warnedAddresses });
  }

  /** Caches the last analysis and its rankings until the content, the sender or the index version changes. */
  private getCachedAnalysis(draft: Draft, now: number): NonNullable<Advisor["cache"]> {
    const [content, from] = [resolveDraftContent(draft), draft.from];
    const { index, directory } = this;
    const cached = this.cache?.analysis;
    const reusableAnalysis =
      cached?.version === index.version && Math.abs(cached.now - now) < ANALYSIS_TTL_MS ? cached : undefined;
    if (reusableAnalysis?.from !== from || !isEqual(reusableAnalysis.content, content)) {
      directory.refresh();
      // Reusing `now` keeps the cached per-correspondent statistics valid.
      const analysis = analyseDraft({ index, directory, content, from, now: reusableAnalysis?.now ?? now });
      this.cache = { analysis, rankings: new QuickLRU({ maxSize: MAX_CACHED_RANKINGS }) };
    }
    return this.cache!;
  }

  private getCachedRanking(
    draft: Draft,
    now: number,
    { required = [], looseScope = "all" }: PoolOptions = {},
  ): Ranking {
    const { analysis, rankings } = this.getCachedAnalysis(draft, now);
    const typed = draft.typed?.trim();
    const key = JSON.stringify([draft.addressed, typed, looseScope, required.map(({ address }) => address)]);
    const ranking =
      rankings.get(key) ??
      rankPool(buildCandidatePool(analysis, draft.addressed, { required, typed, looseScope }), this.network);
    rankings.set(key, ranking);
    return ranking;
  }

  /**
   * Returns the ranking without the dismissed people, and without anyone who is on the draft under any address. People
   * from whom the text is to be kept remain only if the typed text matches their name.
   */
  private getRanking(draft: Draft, now: number, options?: PoolOptions): Ranking {
    const ranking = excludeAddresses(this.getCachedRanking(draft, now, options), draft.dismissed ?? []);
    const { typed, analysis } = ranking.pool;
    const isExcluded = ({ correspondent, looseMatch }: Ranked): boolean =>
      (!typed || looseMatch?.message !== undefined) && analysis.matches.findExcludedName(correspondent) !== undefined;
    const findRecipient = createRecipientLookup(draft, this.directory);
    const ranked = ranking.ranked.filter(
      (candidate) => !findRecipient(candidate.correspondent.address) && !isExcluded(candidate),
    );
    return { ...ranking, ranked };
  }

  /** Returns a predicate for the addresses that the draft is confidential towards, or is to be kept from or apart from. */
  private createWithholdingTest(draft: Draft, now: number): (address: string) => boolean {
    const { findExcludedName } = this.getCachedAnalysis(draft, now).analysis.matches;
    const isDisclosure = createDisclosureTest(draft, this.directory);
    return (address) => {
      const correspondent = this.directory.find(address);
      return (
        isDisclosure(address) ||
        isKeptApart(address, draft.addressed, this.directory) ||
        (correspondent !== undefined && findExcludedName(correspondent) !== undefined)
      );
    };
  }

  private selectSuggestions(draft: Draft, now: number): ChipSelection {
    const { directory } = this;
    const fullRanking = this.getRanking(draft, now);
    const hasLetters = Boolean(fullRanking.pool.typed);
    const usual = hasLetters
      ? []
      : findUsualBccRecipients(fullRanking.pool).map((member) => directory.getContact(member));
    const ranking = excludeAddresses(
      fullRanking,
      usual.map(({ address }) => address),
    );
    const toSuggestion = this.createSuggestionMapper(draft, now);
    const isWithheld = this.createWithholdingTest(draft, now);
    const isAllowedUnasked: ChipSelection["isAllowedUnasked"] = ({ address, field }) =>
      hasLetters || !((field === "bcc" && draft.isEncrypted) || isWithheld(address));
    const isMissing = ({ address }: Contact): boolean =>
      !createRecipientLookup(draft, directory)(address) &&
      !draft.dismissed?.some((dismissed) => directory.isSamePerson(address, dismissed));
    // While the caret is in an address row, the user is choosing a recipient for that row.
    const bccChips = (draft.typed === undefined ? usual.filter(isMissing) : [])
      .map(
        (contact): ExplainedSuggestion => ({
          ...contact,
          field: "bcc",
          probability: 1,
          neverWritten: false,
          reason: { kind: "usuallyBcc" },
        }),
      )
      .filter(isAllowedUnasked)
      .slice(0, MAX_CHIPS - 1);
    const rankedChips = selectChips(ranking, this.models.ranker.chipsThreshold)
      .filter((candidate) => isAllowedUnasked(toSuggestion(candidate)))
      .slice(0, MAX_CHIPS - bccChips.length);
    return { ranking, rankedChips, bccChips, isAllowedUnasked, toSuggestion };
  }

  /** Every ranked suggestion goes through this mapper, so nobody who is usually in Bcc gets To or Cc. */
  private createSuggestionMapper(draft: Draft, now: number): (candidate: Ranked) => Suggestion {
    const { analysis } = this.getCachedAnalysis(draft, now);
    const isUsuallyBcc = createUsualBccTest(analysis, draft.addressed);
    return ({ correspondent, probability, getField }) => ({
      ...getAddressedContact(analysis, correspondent, draft.typed?.trim()),
      probability,
      field: isUsuallyBcc(correspondent.address) ? "bcc" : getField(),
      neverWritten: correspondent.sent.size === 0,
    });
  }
}
