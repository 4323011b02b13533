// Hashes what the analysis stores for the sample messages. Only values are hashed, never identifiers, file names or
// the layout of a segment, so a refactoring leaves the digests unchanged.
import { createHash } from "node:crypto";
import { admitMail } from "../../engine/admit.ts";
import { buildSegment } from "../../engine/index/build.ts";
import { decodePostings } from "../../engine/index/postings.ts";
import { readRow } from "../../engine/index/segment.ts";
import type { MailRecord } from "../../engine/types.ts";
import { getEntries } from "../../lexicon/lexicon.ts";
import schema from "../../lexicon/schema.json" with { type: "json" };
import { readMail, UnreadableMail } from "../../mail/read.ts";
import { MESSAGE_SAMPLES, OWN_ADDRESS } from "./message-samples.ts";

/** By group name, the hash of the samples and the hash of their stored output. */
export type Digests = Record<string, { input: string; output: string }>;

const NOW = Date.UTC(2026, 5, 1);
/** The lexicon sections that are used to parse and index a message. The others are used only at query time. */
const INDEXING_SECTIONS = [
  "subject",
  "quotes",
  "headerLabels",
  "signature",
  "banners",
  "legalNotices",
  "senders",
  "bounces",
] as const;

function hashJson(value: unknown): string {
  return createHash("sha256").update(JSON.stringify(value)).digest("hex").slice(0, 16);
}

function getStoredValues(record: MailRecord): unknown[] {
  const segment = buildSegment(1, [record]);
  const { key, date, traits, sizes, parties } = readRow(segment, 0);
  const postings = Array.from(segment.terms, (term, index) => [term, ...decodePostings(segment, index)]);
  return [key, date, traits, [...sizes], parties.map(({ role, address, name }) => [role, address, name]), postings];
}

/** Returns the bounced addresses of `rawMessage`, and its row both inside and outside a Sent folder. */
async function analyseMessage(rawMessage: string): Promise<unknown[]> {
  try {
    const mail = await readMail(new TextEncoder().encode(rawMessage));
    const records = [true, false].map((inSent) => admitMail(mail, { inSent, own: [OWN_ADDRESS], now: NOW }));
    return [mail.bounced, ...records.map((record) => record && getStoredValues(record))];
  } catch (error) {
    if (error instanceof UnreadableMail) return [];
    throw error;
  }
}

function getIndexingLists(): string[][] {
  return INDEXING_SECTIONS.flatMap((section) =>
    Object.keys(schema.properties[section].properties).map((key) => getEntries(section, key as never)),
  );
}

export async function computeDigests(): Promise<Digests> {
  const digests: Digests = {};
  for (const [group, rawMessages] of Object.entries(MESSAGE_SAMPLES)) {
    const outputs = await Promise.all(rawMessages.map(analyseMessage));
    digests[group] = { input: hashJson(rawMessages), output: hashJson(outputs) };
  }
  // The samples cannot cover every entry. `input` is constant, so that any edited list requires a new version.
  digests.lexicon = { input: "", output: hashJson(getIndexingLists()) };
  return digests;
}
