// Invariant: a message is added to the index and to its FolderState in one step, so every save is consistent.

import { once } from "es-toolkit";
import type { LimitFunction } from "p-limit";
import { admitMail } from "../../../engine/admit.ts";
import { extractReports } from "../../../engine/reports.ts";
import { DAY, MINUTE } from "../../../engine/time.ts";
import { sanitizeText } from "../../../mail/address.ts";
import { hasAutomaticReplyPrefix } from "../../../mail/automatic-replies/subject.ts";
import type { Mail } from "../../../mail/types.ts";
import type { Problem, ProblemCause } from "../../../store/format.ts";
import { encodeStamp, Source } from "../../../store/stamp.ts";
import { computeFingerprint } from "../folders/fingerprint.ts";
import type { FolderState } from "../folders/folder-state.ts";
import { getHeaderDate, getHeaderFingerprint, type Header, listFingerprints } from "../folders/listing.ts";
import type { Folder, Plan } from "../folders/plan.ts";
import type { SyncedIndex } from "../folders/synced-index.ts";
import { buildRawFromListing, createFetchLimiter, fetchRaw, MAX_MESSAGE_BYTES, splitIntoBatches } from "./fetch.ts";
import type { RawMessage } from "./parse.ts";
import { parseInWorker } from "./parser-pool.ts";
import { hasKnownParticipant, isListedAsOwn, mayFetch } from "./policy.ts";
import { recordReports } from "./reports.ts";

const MAX_CONSECUTIVE_FAILURES = 8;
/** One failure of this duration marks the server as unreachable: eight would block other folders for minutes. */
const STALL_THRESHOLD_MS = 15_000;

/** Thrown to postpone a whole folder instead of failing on each of its messages. */
export class ServerUnreachableError extends Error {}

/** By id, the number of messages that the current listing has returned. */
export type CopyCounts = Map<number, number>;

interface ReadResult {
  header: Header;
  mail?: Mail;
  source?: Source;
  /** The message is also in a Drafts folder. */
  isDraft?: true;
  /** The cause of a failed read. */
  failure?: ProblemCause;
}

/** If `raw` is set, the message has not been parsed yet. */
type FetchResult = ReadResult & { raw?: RawMessage };

export function getNextRetryTime(attempts: number): number {
  return Date.now() + Math.min(MINUTE * 5 ** (attempts - 1), 7 * DAY);
}

/** Indexes the listed messages of one folder. */
export class Ingester {
  readonly state: FolderState;
  private readonly fetchLimiter: LimitFunction;
  private consecutiveFailures = 0;
  private readonly getDraftIds = once(() => listFingerprints(this.folder.mirroredDrafts));

  constructor(
    readonly synced: SyncedIndex,
    readonly folder: Folder,
    private readonly plan: Plan,
    private readonly signal: AbortSignal,
  ) {
    this.state = synced.ensureFolderState(folder);
    this.fetchLimiter = createFetchLimiter(folder);
  }

  /** Processes the `headers` that are missing from the folder's state, or whose retry is due before `retryBefore`. */
  async ingestHeaders(headers: Header[], seen: CopyCounts = new Map(), retryBefore = 0): Promise<void> {
    const commitBatch = async (batch: Header[], pendingResults: Promise<(ReadResult | undefined)[]>): Promise<void> => {
      const results = await pendingResults;
      await this.commitResults(results.filter((readResult) => readResult !== undefined));
      if (results.includes(undefined)) throw new ServerUnreachableError();
      for (const id of batch.map(getHeaderFingerprint)) {
        seen.set(id, (seen.get(id) ?? 0) + 1);
        this.state.setCopyCount(id, Math.max(this.state.getCopyCount(id), seen.get(id)!));
      }
    };
    // Pipelining: each batch is fetched while the previous one is parsed and indexed.
    let commitPreviousBatch = async (): Promise<void> => {};
    for (const batch of splitIntoBatches(headers)) {
      const pendingResults = this.readBatch(batch.filter((header) => this.needsIndexing(header, retryBefore)));
      // A rejection surfaces when the promise is awaited.
      pendingResults.catch(() => {});
      await commitPreviousBatch();
      commitPreviousBatch = () => commitBatch(batch, pendingResults);
    }
    await commitPreviousBatch();
  }

  /** Indexes the body of a remote received message, which Thunderbird has just downloaded for display. */
  async ingestOpened(header: Header): Promise<void> {
    const { folder, plan } = this;
    const isIndexable = plan.learnFromReceived && folder.remote && folder.role !== "trash" && !this.isJunk(header);
    if (!isIndexable || isListedAsOwn(header, folder, plan) || !mayFetch(header, folder, true, this.synced.index))
      return;
    const raw = this.shouldRead(header, false, Source.opened) && (await fetchRaw(header));
    const [parsed] = await parseInWorker(raw ? [raw] : []);
    if (parsed && "mail" in parsed) await this.commitResults([{ header, mail: parsed.mail, source: Source.opened }]);
  }

  /** Removes one copy of message `id` from the folder's state. */
  removeCopy(id: number, messageId?: string): void {
    const key = this.state.hasAlias(id) ? undefined : messageId;
    this.state.setCopyCount(id, Math.max(0, this.state.getCopyCount(id) - 1));
    this.synced.releaseMessage(id, key);
  }

  private needsIndexing(header: Header, retryBefore: number): boolean {
    const { state } = this;
    const id = getHeaderFingerprint(header);
    const isDue = (state.getProblem(id)?.retryAt ?? Infinity) < retryBefore;
    return state.getCopyCount(id) === 0 || state.isJunk(id) !== this.isJunk(header) || isDue;
  }

  private isJunk(header: Header): boolean {
    return header.junk && this.folder.role !== "sent";
  }

  private isServerUnreachable(): boolean {
    return this.folder.remote && this.consecutiveFailures >= MAX_CONSECUTIVE_FAILURES;
  }

  /** Sent mail is never reread from a copy that is not `own`, such as the one that a mailing list sends back. */
  private shouldRead({ headerMessageId: key }: Header, own: boolean, source: Source): boolean {
    const { synced } = this;
    if (!synced.index.has(key, "sent")) return own || synced.needsUpdate(key, source);
    return own && (synced.isUnfiled(key) || synced.needsUpdate(key, source));
  }

  /** Fetches and parses `headers`. A result is undefined if the fetch was not attempted. */
  private async readBatch(headers: Header[]): Promise<(ReadResult | undefined)[]> {
    const fetched = await this.fetchLimiter.map(headers, (header) => this.fetchMessage(header));
    const parsed = await parseInWorker(fetched.flatMap((fetchResult) => fetchResult?.raw ?? []));
    return fetched.map((fetchResult) => {
      if (!fetchResult?.raw) return fetchResult;
      const { header, source } = fetchResult;
      const result = parsed.shift()!;
      return source === Source.listing && "mail" in result
        ? this.toListingResult(header, result.mail)
        : { header, ...result };
    });
  }

  private async fetchMessage(header: Header): Promise<FetchResult | undefined> {
    const { folder, plan } = this;
    if (this.signal.aborted || this.isServerUnreachable()) return undefined;
    const own = isListedAsOwn(header, folder, plan);
    const source = mayFetch(header, folder, own, this.synced.index) ? Source.file : Source.listing;
    const isIndexable = folder.role !== "trash" && !this.isJunk(header) && (own || plan.learnFromReceived);
    if (!isIndexable || !this.shouldRead(header, own, source)) return { header };
    if (own && (await this.getDraftIds()).has(getHeaderFingerprint(header))) return { header, isDraft: true };
    if (source === Source.listing) return { header, source, raw: buildRawFromListing(header) };

    const startedAt = Date.now();
    const raw = await fetchRaw(header);
    if (raw) {
      this.consecutiveFailures = 0;
      return { header, raw };
    }
    this.consecutiveFailures += Date.now() - startedAt > STALL_THRESHOLD_MS ? MAX_CONSECUTIVE_FAILURES : 1;
    return { header, failure: "unavailable" };
  }

  /** Builds the result for a `mail` that was parsed from the listing. */
  private toListingResult(header: Header, mail: Mail): ReadResult {
    const own = isListedAsOwn(header, this.folder, this.plan);
    if (header.size > MAX_MESSAGE_BYTES && (own || !this.folder.remote)) mail.cut = "size";
    if (!own && !hasKnownParticipant(mail, this.synced.index, this.plan.organisations)) return { header };
    return {
      header,
      mail: { ...mail, bulk: mail.bulk || (!own && hasAutomaticReplyPrefix(header.subject)) },
      source: Source.listing,
    };
  }

  /** Writes `results` to the index and the folder's state. */
  private async commitResults(results: ReadResult[]): Promise<void> {
    const { synced, folder, state, plan } = this;
    const now = Date.now();
    this.signal.throwIfAborted();
    if (state.size === 0 && results.length > 0) state.updateProgress({ sentKnown: synced.index.timeline.sent.size });

    const context = { inSent: folder.role === "sent", own: plan.own, forgotten: synced.forgotten, now };
    const records = results.map(({ mail, source = Source.file }) => {
      const record = mail && admitMail(mail, context);
      return record && (record.sent || plan.learnFromReceived) ? { ...record, stamp: encodeStamp(source) } : undefined;
    });
    synced.index.remove(
      results.flatMap((readResult, index) => (records[index] ? [] : this.getOutdatedKeys(readResult))),
    );
    synced.addFiled(records.filter((record) => record !== undefined));
    for (const [index, { header, mail, failure }] of results.entries()) {
      const junk = this.isJunk(header);
      const cause = failure ?? (records[index] && mail?.cut);
      const problem = cause && this.createProblem(header, cause, failure !== undefined);
      if (junk && state.getCopyCount(getHeaderFingerprint(header)) > 0) synced.requestFullSweep();
      state.recordResult(getHeaderFingerprint(header), {
        junk,
        key: mail && computeFingerprint((records[index] ?? mail).key),
        problem,
      });
    }

    const mails = results.flatMap(({ mail }) => mail ?? []);
    const reports = extractReports(mails, now);
    if (reports.length === 0) return;
    synced.addReports(reports);
    await recordReports(synced);
  }

  /** For a message that is not admitted: returns its key if the index has an outdated row for it. */
  private getOutdatedKeys({ header, mail, isDraft, source = Source.file }: ReadResult): string[] {
    const key = isDraft ? header.headerMessageId : mail?.key;
    if (key === undefined || !this.synced.index.has(key) || !this.synced.needsUpdate(key, source)) return [];
    return this.folder.role !== "sent" && this.synced.isProvenSent(key) ? [] : [key];
  }

  private createProblem(header: Header, cause: ProblemCause, isRetryable: boolean): Problem {
    const [id, date] = [getHeaderFingerprint(header), getHeaderDate(header)];
    const attempts = (this.state.getProblem(id)?.attempts ?? 0) + 1;
    const listedPerson = sanitizeText(
      (isListedAsOwn(header, this.folder, this.plan) ? header.recipients[0] : header.author) ?? "",
    );
    const person = this.synced.isPersonForgotten({ person: listedPerson, date }) ? null : listedPerson;
    const problem = { id, number: header.id, date, person, cause, attempts };
    return isRetryable ? { ...problem, retryAt: getNextRetryTime(attempts) } : problem;
  }
}
