// Cosine similarity between the draft and each indexed message. IDF is applied to the query only, so a message's stored
// data does not change when other messages are added.
import type { Content } from "../../../mail/types.ts";
import type { Message } from "../../index/graph.ts";
import type { MailIndex } from "../../index/mail-index.ts";
import { WEIGHT_BITS, WEIGHT_MASK } from "../../index/postings.ts";
import { computeIdf, containsTerm, lookUpTerm, type QueryTerm, TermPostings } from "../../index/query.ts";
import { OWN_TERM_COUNT, SIZES_PER_ROW, SQUARED_NORM, SUBJECT_TERM_COUNT } from "../../index/segment.ts";
import { getSignOffName, type Opening } from "../../text/opening.ts";
import {
  COUNT_MASK,
  getSingleValuedMetadata,
  hashMetadataTerm,
  hashWord,
  IN_OWN,
  IN_QUOTE,
  IN_SUBJECT,
  LOG_TERM_FREQUENCY,
  METADATA_FIELDS,
} from "../../text/terms.ts";

/**
 * The compared text parts. `quote` compares the draft's quote with a message's whole text; the rest compare equal
 * parts.
 */
export const View = { whole: 0, own: 1, subject: 2, quote: 3 } as const;
export const VIEW_COUNT = 4;
/** Per view, the offset of the squared vector norm in a row's `sizes`. */
const VIEW_NORM_OFFSETS = [SQUARED_NORM, OWN_TERM_COUNT, SUBJECT_TERM_COUNT, SQUARED_NORM];

/**
 * Bit flags for the metadata terms that a message shares with the draft. `signedSo` and `holdsOpening` mean that the
 * draft's opening word is the message's sign-off, or occurs in its text.
 */
export const SharedTerm = {
  thread: 1,
  opening: 2,
  openingPair: 4,
  closing: 8,
  signature: 16,
  quotedSender: 32,
  signedSo: 64,
  holdsOpening: 128,
} as const;
type SharedTermName = keyof typeof SharedTerm;

/** Returns the draft's term for each `SharedTerm` that applies to it. */
function getDraftMetadataTerms(content: Content, { indexWord, greeted }: Opening): [SharedTermName, number][] {
  const values = { ...getSingleValuedMetadata(content), opening: indexWord, closing: getSignOffName(content) };
  const terms = new Map<SharedTermName, number>();
  for (const field of METADATA_FIELDS) if (values[field]) terms.set(field, hashMetadataTerm(field, values[field]));
  if (!indexWord) return [...terms];
  terms.set("signedSo", hashMetadataTerm("closing", indexWord)).set("holdsOpening", hashWord(indexWord));
  // The pair "Hi Ravi" identifies the recipient. "Dear Mr" does not, so the name's term replaces it.
  if (greeted.length > 0 && !values.openingPair?.includes(indexWord)) terms.set("openingPair", terms.get("opening")!);
  return [...terms];
}

/** A metadata term with more postings, such as the user's signature, is looked up per message instead of scanned. */
const MAX_SCANNED_POSTINGS = 2000;

/** Returns the query weight of `term` in each view. */
function computeViewWeights(index: MailIndex, term: QueryTerm): number[] {
  const squaredIdf = computeIdf(index, term) ** 2;
  const { weight } = term;
  const whole = squaredIdf * LOG_TERM_FREQUENCY[weight & COUNT_MASK]!;
  return [whole, weight & IN_OWN ? squaredIdf : 0, weight & IN_SUBJECT ? squaredIdf : 0, weight & IN_QUOTE ? whole : 0];
}

export class Similarity {
  /** Indexed by `slot * VIEW_COUNT + view`. Each message that shares a term with the draft has a slot. */
  readonly cosines: Float32Array;
  /** Per slot, the message's row in its segment. */
  readonly rows: Uint16Array;
  /** Per segment, its first slot. The last entry is the end of all slots. */
  readonly slotStarts = [1];
  /** The highest cosine in each view. */
  readonly maxCosines = new Float32Array(VIEW_COUNT);
  /** The draft's query term for each `SharedTerm`. */
  readonly metadata: Partial<Record<SharedTermName, QueryTerm>> = {};
  /** Maps a global row to its slot. Slot 0 represents all rows that share no term with the draft. */
  readonly slots: Uint16Array;
  /** Per global row, the `SharedTerm` flags of the scanned terms. */
  private readonly sharedTerms: Uint8Array;
  /** The terms above MAX_SCANNED_POSTINGS, indexed by their `SharedTerm` flag. */
  private readonly frequentTerms: (QueryTerm | undefined)[] = new Array(SharedTerm.holdsOpening + 1);

  /** `termPostings` covers the rarest `terms`. Its posting count must fit in 16 bits. */
  constructor(index: MailIndex, content: Content, opening: Opening, terms: QueryTerm[], termPostings: TermPostings) {
    const maxSlots = 1 + Math.min(termPostings.postings.length, index.size);
    this.slots = new Uint16Array(index.size);
    this.rows = new Uint16Array(maxSlots);
    this.cosines = new Float32Array(maxSlots * VIEW_COUNT);
    this.sharedTerms = new Uint8Array(index.size);
    const squaredNorms = new Float64Array(VIEW_COUNT);
    for (const term of terms) {
      const weights = computeViewWeights(index, term);
      for (let view = 0; view < VIEW_COUNT; view++) squaredNorms[view]! += weights[view]! ** 2;
    }
    const weights = new Float64Array(termPostings.terms.flatMap((term) => computeViewWeights(index, term)));
    // Process one segment at a time for CPU cache locality.
    for (let segmentIndex = 0; segmentIndex < termPostings.segments.length; segmentIndex++) {
      this.accumulateDotProducts(termPostings, segmentIndex, weights);
      this.normaliseToCosines(termPostings.segments[segmentIndex]!.segment.sizes, segmentIndex, squaredNorms);
    }
    this.findSharedTerms(index, content, opening);
  }

  getCosine({ loaded, row }: Message, view: number): number {
    return this.cosines[this.slots[loaded.offset + row]! * VIEW_COUNT + view]!;
  }

  /** Returns the cosine of `message` divided by the highest cosine in `view`. */
  getRelativeCosine(message: Message, view: number): number {
    return this.getCosine(message, view) / (this.maxCosines[view]! || 1);
  }

  has(message: Message, sharedTerm: number): boolean {
    const term = this.frequentTerms[sharedTerm];
    return term
      ? containsTerm(term, message)
      : (this.sharedTerms[message.loaded.offset + message.row]! & sharedTerm) !== 0;
  }

  /** Returns the count of `messages` that have `sharedTerm`. `rows` has their global row numbers. */
  countWithSharedTerm(sharedTerm: number, messages: readonly Message[], rows: readonly number[]): number {
    const term = this.frequentTerms[sharedTerm];
    let count = 0;
    for (let messageIndex = 0; messageIndex < rows.length; messageIndex++) {
      if (term ? containsTerm(term, messages[messageIndex]!) : this.sharedTerms[rows[messageIndex]!]! & sharedTerm)
        count++;
    }
    return count;
  }

  private accumulateDotProducts(
    { postings, starts, segments }: TermPostings,
    segmentIndex: number,
    weights: Float64Array,
  ): void {
    const { cosines, slots, rows } = this;
    const { offset } = segments[segmentIndex]!;
    let nextSlot = this.slotStarts[segmentIndex]!;
    for (
      let weightOffset = 0, run = segmentIndex;
      weightOffset < weights.length;
      weightOffset += VIEW_COUNT, run += segments.length
    ) {
      const whole = weights[weightOffset + View.whole]!;
      const own = weights[weightOffset + View.own]!;
      const subject = weights[weightOffset + View.subject]!;
      const quote = weights[weightOffset + View.quote]!;
      for (let postingIndex = starts[run]!, end = starts[run + 1]!; postingIndex < end; postingIndex++) {
        const posting = postings[postingIndex]!;
        // Skip a metadata term whose hash collides with a word's. Its weight is 0.
        if ((posting & WEIGHT_MASK) === 0) continue;
        const row = posting >> WEIGHT_BITS;
        let slot = slots[offset + row]!;
        if (slot === 0) {
          slot = slots[offset + row] = nextSlot++;
          rows[slot] = row;
        }
        const base = slot * VIEW_COUNT;
        const damped = LOG_TERM_FREQUENCY[posting & COUNT_MASK]!;
        cosines[base]! += whole * damped;
        if (own && posting & IN_OWN) cosines[base + 1]! += own;
        if (subject && posting & IN_SUBJECT) cosines[base + 2]! += subject;
        if (quote) cosines[base + 3]! += quote * damped;
      }
    }
    this.slotStarts.push(nextSlot);
  }

  private normaliseToCosines(sizes: Float32Array, segmentIndex: number, squaredNorms: Float64Array): void {
    const { cosines, rows, maxCosines } = this;
    const { sqrt } = Math;
    const end = this.slotStarts[segmentIndex + 1]!;
    for (let view = 0; view < VIEW_COUNT; view++) {
      const squaredNorm = squaredNorms[view]!;
      const normOffset = VIEW_NORM_OFFSETS[view]!;
      let maxCosine = maxCosines[view]!;
      for (let slot = this.slotStarts[segmentIndex]!; squaredNorm > 0 && slot < end; slot++) {
        const product = cosines[slot * VIEW_COUNT + view]!;
        if (product === 0) continue;
        const cosine = product / sqrt(squaredNorm * sizes[rows[slot]! * SIZES_PER_ROW + normOffset]!);
        cosines[slot * VIEW_COUNT + view] = cosine;
        if (cosine > maxCosine) maxCosine = cosine;
      }
      maxCosines[view] = maxCosine;
    }
  }

  private findSharedTerms(index: MailIndex, content: Content, opening: Opening): void {
    for (const [name, term] of getDraftMetadataTerms(content, opening)) {
      const queryTerm = lookUpTerm(index, term);
      this.metadata[name] = queryTerm;
      if (queryTerm.frequency <= MAX_SCANNED_POSTINGS)
        this.markSharedTerm(new TermPostings(index, [queryTerm]), SharedTerm[name]);
      // An opening word such as "the" occurs in half of all messages and carries no signal.
      else if (name !== "holdsOpening") this.frequentTerms[SharedTerm[name]] = queryTerm;
    }
  }

  private markSharedTerm({ postings, starts, segments }: TermPostings, bit: number): void {
    for (let segmentIndex = 0; segmentIndex < segments.length; segmentIndex++) {
      const { offset } = segments[segmentIndex]!;
      for (let postingIndex = starts[segmentIndex]!; postingIndex < starts[segmentIndex + 1]!; postingIndex++) {
        this.sharedTerms[offset + (postings[postingIndex]! >> WEIGHT_BITS)]! |= bit;
      }
    }
  }
}
