// Builds a segment from new messages. This is the only index module that reads their text.
import type { Contact } from "../../mail/types.ts";
import { isQuotingContact, startsWithContactName } from "../text/boundary-words.ts";
import {
  COUNT_MASK,
  getIndexedParts,
  getMetadataTerms,
  hashMetadataTerm,
  hashWords,
  IN_OWN,
  IN_SUBJECT,
  LOG_TERM_FREQUENCY,
} from "../text/terms.ts";
import type { MailRecord } from "../types.ts";
import { getAttachmentTerms } from "./attachments.ts";
import { Inverter } from "./inverter.ts";
import { compareByDateAndKey, packSegment } from "./pack.ts";
import { WEIGHT_BITS } from "./postings.ts";
import {
  encodePartyName,
  GREETS_FIRST,
  HAS_ATTACHMENT,
  KIND_SHIFT,
  KINDS,
  NOT_TO_USER,
  OWN_TERM_COUNT,
  type Party,
  QUOTES_FIRST,
  Role,
  SENT,
  type Segment,
  SIZES_PER_ROW,
  SQUARED_NORM,
  SUBJECT_TERM_COUNT,
  VIA_LIST,
  WORD_COUNT,
} from "./segment.ts";

function computeFirstRecipientTraits({ content, to: [first] }: MailRecord): number {
  if (!first) return 0;
  return (
    (startsWithContactName(content.own, first) ? GREETS_FIRST : 0) |
    (isQuotingContact(content, first) ? QUOTES_FIRST : 0)
  );
}

function computeTraits(record: MailRecord): number {
  const { content, sent, toUser, list } = record;
  return (
    (sent ? SENT | computeFirstRecipientTraits(record) : 0) |
    (KINDS.indexOf(content.kind) << KIND_SHIFT) |
    (sent || toUser ? 0 : NOT_TO_USER) |
    (list ? VIA_LIST : 0) |
    (content.attachments.length > 0 ? HAS_ATTACHMENT : 0)
  );
}

function addParties(parties: Party[], role: number, contacts: Contact[]): void {
  for (const contact of contacts) parties.push({ address: contact.address, name: encodePartyName(contact), role });
}

function collectParties({ from, to, cc, bcc, replyTo, deliveredTo, list, mentioned = [] }: MailRecord): Party[] {
  const parties: Party[] = [];
  addParties(parties, Role.from, [from]);
  addParties(parties, Role.to, to);
  addParties(parties, Role.cc, cc);
  addParties(parties, Role.bcc, bcc);
  if (replyTo) addParties(parties, Role.replyTo, [replyTo]);
  for (const address of new Set(deliveredTo)) parties.push({ address, name: "", role: Role.deliveredTo });
  if (list) parties.push({ address: list, name: "", role: Role.list });
  addParties(parties, Role.mentioned, mentioned);
  return parties;
}

/** Multiples of 1/16 sum without rounding error, so a row's sizes do not depend on term order. */
const DAMPED_SQUARES = LOG_TERM_FREQUENCY.map((damped) => Math.round(16 * damped * damped) / 16);

function computeRowSizes(postings: Int32Array, rowCount: number): Float32Array {
  const sizes = new Float32Array(rowCount * SIZES_PER_ROW);
  for (let index = 0; index < postings.length; index++) {
    const posting = postings[index]!;
    const base = (posting >> WEIGHT_BITS) * SIZES_PER_ROW;
    sizes[base + WORD_COUNT]! += posting & COUNT_MASK;
    sizes[base + SQUARED_NORM]! += DAMPED_SQUARES[posting & COUNT_MASK]!;
    if (posting & IN_OWN) sizes[base + OWN_TERM_COUNT]!++;
    if (posting & IN_SUBJECT) sizes[base + SUBJECT_TERM_COUNT]!++;
  }
  return sizes;
}

export function buildSegment(id: number, unsorted: readonly MailRecord[]): Segment {
  const records = unsorted.toSorted(compareByDateAndKey);
  const inverter = new Inverter(records.length);
  for (const [row, { key, content }] of records.entries()) {
    for (const { text, part } of getIndexedParts(content)) inverter.add(hashWords(text), row, part);
    const metadata = getMetadataTerms(content).concat(
      hashMetadataTerm("key", key),
      ...content.attachments.map(getAttachmentTerms),
    );
    inverter.add(new Int32Array(metadata), row, 0);
  }
  const sizes = computeRowSizes(inverter.postings, records.length);
  const rows = records.map((record, row) => ({
    key: record.key,
    date: record.date,
    traits: computeTraits(record),
    stamp: record.stamp ?? 0,
    sizes: sizes.subarray(row * SIZES_PER_ROW, (row + 1) * SIZES_PER_ROW),
    parties: collectParties(record),
  }));
  return packSegment(id, rows, inverter.finish());
}
