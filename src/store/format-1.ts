// Reads the database of release 1.0, and converts it to the current format.
import { openDB } from "idb";
import { repackSegments } from "../engine/index/pack.ts";
import { type Row, type Segment, WORD_COUNT } from "../engine/index/segment.ts";
import { assertObjectStores, decodeStoredData } from "./corruption.ts";
import {
  assertChecksum,
  type FolderError,
  type Rules,
  type Scan,
  type Snapshot,
  type StoredFolder,
  type SyncState,
} from "./format.ts";
import { compressPostings, type PlainPostings } from "./format-2.ts";
import { encodeStamp, Source, UNKNOWN_ANALYSIS_VERSION } from "./stamp.ts";

interface Folder1 extends Omit<StoredFolder, "rules" | "scan" | "loadAttempts" | "error" | "retained"> {
  /** "sent", "trash", or the fingerprint of the user's addresses, a space, and "own" or "all". */
  recipe: string;
  /** The oldest date scanned: Infinity before the scan starts, and absent once it is complete. */
  reached?: number;
  shown: number;
  trouble?: FolderError;
  carried: Float64Array;
}

interface Segment1 extends PlainPostings {
  id: number;
  dates: Float64Array;
  traits: Uint8Array;
  sizes: Float32Array;
  /** For each row, the JSON of [key, subject] in UTF-8. */
  labels: Uint8Array;
  labelStarts: Uint32Array;
  /** Each entry is `address + "\n" + name`. */
  contacts: string[];
  /** For each row, its parties, each encoded as 4 × index in `contacts` + role (From, To, Cc or Bcc). */
  parties: Uint32Array;
  partyStarts: Uint32Array;
}

/** Drops only the subjects. Roles, traits, sizes and terms have the same meaning in format 1 as in the current one. */
function convertSegment(legacySegment: Segment1): Segment {
  const decoder = new TextDecoder();
  const contacts = legacySegment.contacts.map((contact) => {
    const separatorIndex = contact.indexOf("\n");
    return { address: contact.slice(0, separatorIndex), name: contact.slice(separatorIndex + 1) };
  });
  const rows = Array.from(legacySegment.dates, (date, row): Row => {
    const label = legacySegment.labels.subarray(legacySegment.labelStarts[row], legacySegment.labelStarts[row + 1]);
    const parties = legacySegment.parties.subarray(legacySegment.partyStarts[row], legacySegment.partyStarts[row + 1]);
    const sizes = legacySegment.sizes.subarray(row * 4, (row + 1) * 4);
    return {
      key: JSON.parse(decoder.decode(label))[0],
      date,
      traits: legacySegment.traits[row]!,
      stamp: encodeStamp(sizes[WORD_COUNT] === 0 ? Source.listing : Source.file, UNKNOWN_ANALYSIS_VERSION),
      sizes,
      parties: Array.from(parties, (party) => ({ ...contacts[party >> 2]!, role: party & 3 })),
    };
  });
  return repackSegments(legacySegment.id, [{ postings: compressPostings(legacySegment), rows }]);
}

function parseRecipe(recipe: string): Rules {
  const analysis = UNKNOWN_ANALYSIS_VERSION;
  if (recipe === "sent") return { learn: "sent", own: 0, analysis };
  if (recipe === "trash") return { learn: "nothing", own: 0, analysis };
  return { learn: recipe.endsWith("all") ? "all" : "own", own: Number.parseInt(recipe, 10), analysis };
}

function toScan(reached: number | undefined): Scan {
  if (reached === undefined) return { kind: "complete" };
  return reached === Infinity ? { kind: "pending" } : { kind: "partial", backTo: reached };
}

function convertFolder({ recipe, reached, shown, trouble, carried, ids, ...unchangedFields }: Folder1): StoredFolder {
  const progress = { rules: parseRecipe(recipe), scan: toScan(reached), loadAttempts: shown, error: trouble };
  return { ...unchangedFields, ...progress, ids: ids.toSorted(), retained: carried };
}

/** Does not modify the database. Returns undefined if it is empty. Throws a CorruptIndexError for invalid data. */
export async function loadFormat1(name: string): Promise<Snapshot | undefined> {
  const database = await openDB(name, 1);
  try {
    assertObjectStores(database.objectStoreNames, ["segments", "ledgers", "summary"]);
    const segments: Segment1[] = await database.getAll("segments");
    const folders: Folder1[] = await database.getAll("ledgers");
    const summary: { notes: Omit<SyncState, "unlearned" | "setAside" | "reports">; size: number } | undefined =
      await database.get("summary", "summary");
    assertChecksum([...segments, ...folders], summary?.size);
    if (!summary) return undefined;
    const state = { ...summary.notes, unlearned: [], setAside: [], reports: [] };
    return decodeStoredData(() => ({
      segments: segments.map(convertSegment),
      folders: folders.map(convertFolder),
      state,
    }));
  } finally {
    database.close();
  }
}
