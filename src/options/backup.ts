// Export and import of settings. Folder selections are excluded, because folder ids differ between profiles.
import { differenceBy, union, unionBy } from "es-toolkit";
import * as v from "valibot";
import { canonicalizeDomain } from "../engine/contacts/address-pattern.ts";
import type { AddressPair } from "../engine/types.ts";
import { t } from "../i18n.ts";
import { normalizeAddress, sanitizeText } from "../mail/address.ts";
import { getKeepApartKey, KeepApartPairSchema, OwnDomainSchema } from "../store/list-entries.ts";
import type { Preferences } from "../store/preferences.ts";
import { describeEntryError } from "./entry-errors.ts";
import { UserFacingError } from "./feedback.ts";

const BACKUP_FORMAT = "addressee-settings";
/** Older releases ignore unknown fields and reject a higher version, so a new optional field keeps the version. */
const BACKUP_VERSION = 1;
/** Enough for about 100,000 addresses. */
export const MAX_BACKUP_MEGABYTES = 5;

const AddressSchema = v.pipe(v.string(), v.transform(normalizeAddress), v.nonEmpty());
const DomainSchema = v.pipe(v.string(), v.transform(canonicalizeDomain), v.nonEmpty());
const TimestampSchema = v.pipe(v.string(), v.isoTimestamp(), v.transform(Date.parse), v.finite());
const AddressPairsSchema = v.optional(v.array(v.tuple([AddressSchema, AddressSchema])), []);

const EnvelopeSchema = v.object({
  format: v.literal(BACKUP_FORMAT),
  version: v.pipe(v.number(), v.integer(), v.minValue(1)),
});
const BackupSchema = v.object({
  settings: v.object({
    showBar: v.boolean(),
    sendCheck: v.boolean(),
    // Files from before release 2.2.0 lack it.
    stopOnHints: v.exactOptional(v.boolean()),
    mentions: v.boolean(),
    learnFromReceived: v.boolean(),
  }),
  blocked: v.array(AddressSchema),
  blockedDomains: v.array(DomainSchema),
  forgotten: v.array(v.object({ address: AddressSchema, until: TimestampSchema })),
  // The remaining fields are absent from files written by release 1.0.0.
  joins: AddressPairsSchema,
  splits: AddressPairsSchema,
  unlearned: v.optional(v.array(v.string()), []),
  waivers: v.optional(v.array(v.string()), []),
  mutedWarnings: v.optional(v.array(v.string())),
  alwaysAsk: v.optional(v.array(v.union([AddressSchema, DomainSchema])), []),
  // These are absent up to release 2.3.0.
  keepApart: v.optional(v.array(KeepApartPairSchema), []),
  ownDomains: v.optional(v.array(OwnDomainSchema), []),
  names: v.optional(v.record(AddressSchema, v.pipe(v.string(), v.transform(sanitizeText))), {}),
});

export type Backup = v.InferOutput<typeof BackupSchema>;

export function serializeBackup(preferences: Preferences): string {
  const { showBar, sendCheck, mentions, learnFromReceived, blocked, blockedDomains, forgotten } = preferences;
  const backup: v.InferInput<typeof BackupSchema> = {
    settings: { showBar, sendCheck, stopOnHints: preferences.stopOnHints, mentions, learnFromReceived },
    blocked,
    blockedDomains,
    joins: preferences.joins,
    splits: preferences.splits,
    unlearned: preferences.unlearned,
    waivers: preferences.waivers,
    mutedWarnings: preferences.mutedWarnings,
    alwaysAsk: preferences.alwaysAsk,
    keepApart: preferences.keepApart,
    ownDomains: preferences.ownDomains,
    names: preferences.names,
    forgotten: Object.entries(forgotten).map(([address, until]) => ({ address, until: new Date(until).toISOString() })),
  };
  return `${JSON.stringify({ format: BACKUP_FORMAT, version: BACKUP_VERSION, ...backup }, null, 2)}\n`;
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new UserFacingError(t("optionsImportNotJson"));
  }
}

/** Parses and validates `file`. Throws a `UserFacingError` with the cause if any part is invalid. */
export async function readBackup(file: Blob): Promise<Backup> {
  if (file.size > MAX_BACKUP_MEGABYTES * 1e6)
    throw new UserFacingError(t("optionsImportTooLarge", MAX_BACKUP_MEGABYTES));
  const json = parseJson(await file.text());
  if (!v.is(EnvelopeSchema, json)) throw new UserFacingError(t("optionsImportForeign"));
  if (json.version > BACKUP_VERSION) throw new UserFacingError(t("optionsImportNewer"));
  const result = v.safeParse(BackupSchema, json, { abortEarly: true });
  if (result.success) return result.output;
  const [issue] = result.issues;
  const location = t("optionsImportDamaged", v.getDotPath(issue) ?? "");
  throw new UserFacingError(`${location} ${describeEntryError(issue.message)}`.trim());
}

/** Returns the union of `current` and `imported`, without the imported pairs that occur in `opposite`. */
function mergePairs(current: AddressPair[], imported: AddressPair[], opposite: AddressPair[]): AddressPair[] {
  const getPairKey = (pair: AddressPair): string => pair.toSorted().join(" ");
  return unionBy(current, differenceBy(imported, opposite, getPairKey), getPairKey);
}

/** Settings in `backup` overwrite those in `current`. Lists are merged, so an import removes no entry or name. */
export function mergeBackup(current: Preferences, backup: Backup, now: number): Partial<Preferences> {
  const forgotten = { ...current.forgotten };
  for (const { address, until } of backup.forgotten) {
    // A future timestamp would exclude new messages from the index.
    forgotten[address] = Math.max(forgotten[address] ?? 0, Math.min(until, now));
  }
  return {
    ...backup.settings,
    blocked: union(current.blocked, backup.blocked),
    blockedDomains: union(current.blockedDomains, backup.blockedDomains),
    forgotten,
    joins: mergePairs(current.joins, backup.joins, current.splits),
    splits: mergePairs(current.splits, backup.splits, current.joins),
    unlearned: union(current.unlearned, backup.unlearned),
    waivers: union(current.waivers, backup.waivers),
    mutedWarnings: backup.mutedWarnings ?? current.mutedWarnings,
    alwaysAsk: union(current.alwaysAsk, backup.alwaysAsk),
    keepApart: unionBy(current.keepApart, backup.keepApart, getKeepApartKey),
    ownDomains: union(current.ownDomains, backup.ownDomains),
    names: { ...backup.names, ...current.names },
  };
}
