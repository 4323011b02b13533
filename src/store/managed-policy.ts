// The settings that an administrator supplies through `storage.managed`. See docs/administration.md.
import { difference, once, union, unionBy, uniq, uniqBy } from "es-toolkit";
import * as v from "valibot";
import type { AddressPair } from "../engine/types.ts";
import { WARNING_KINDS } from "../engine/warnings/kinds.ts";
import {
  AddressPatternSchema,
  type EntryErrorCode,
  getKeepApartKey,
  KeepApartPairSchema,
  OwnDomainSchema,
} from "./list-entries.ts";
import { type Preferences, readPreferences } from "./preferences.ts";

export type PolicyErrorCode = EntryErrorCode | "unknown-key" | "not-list" | "unknown-warning";

export interface PolicyError {
  /** The key, followed by the zero-based indices of the invalid value: `keepApart[2][0]`. */
  path: string;
  code: PolicyErrorCode;
}

export interface ManagedPolicy {
  ownDomains: string[];
  alwaysAsk: string[];
  keepApart: AddressPair[];
  /** Includes the kinds that report the entries of `alwaysAsk` and `keepApart`, if those have any. */
  lockedWarnings: string[];
  /** The keys and entries that were ignored. */
  errors: PolicyError[];
}

export type EffectivePreferences = Preferences & Pick<ManagedPolicy, "lockedWarnings">;

export const POLICY_KEYS = ["ownDomains", "alwaysAsk", "keepApart", "lockedWarnings"] as const;

const WarningKindSchema = v.picklist(Object.keys(WARNING_KINDS), "unknown-warning");
/** Thunderbird rejects with this message if the add-on has no policy. */
const NO_POLICY_MESSAGE = "Managed storage manifest not found";

/** Validates each entry separately, so that an invalid one does not disable the others. */
export function parseManagedPolicy(data: Record<string, unknown>): ManagedPolicy {
  const errors = difference(Object.keys(data), POLICY_KEYS).map((path): PolicyError => ({ path, code: "unknown-key" }));

  function parseList<Entry>(key: (typeof POLICY_KEYS)[number], schema: v.GenericSchema<unknown, Entry>): Entry[] {
    const { [key]: values = [] } = data;
    if (!Array.isArray(values)) {
      errors.push({ path: key, code: "not-list" });
      return [];
    }
    return values.flatMap((value, index) => {
      const result = v.safeParse(schema, value);
      if (result.success) return [result.output];
      const [{ path = [], message }] = result.issues;
      const indices = [index, ...path.map((item) => item.key)];
      errors.push({ path: `${key}[${indices.join("][")}]`, code: message as PolicyErrorCode });
      return [];
    });
  }

  const lists = {
    ownDomains: uniq(parseList("ownDomains", OwnDomainSchema)),
    alwaysAsk: uniq(parseList("alwaysAsk", AddressPatternSchema)),
    keepApart: uniqBy(parseList("keepApart", KeepApartPairSchema), getKeepApartKey),
  };
  // These two keys are also the ids of the rules that read them.
  const impliedLocks = (["alwaysAsk", "keepApart"] as const).filter((key) => lists[key].length > 0);
  return { ...lists, lockedWarnings: union(parseList("lockedWarnings", WarningKindSchema), impliedLocks), errors };
}

/** Never rejects. The result is cached, because Thunderbird reads policies only at start-up. */
export const readManagedPolicy = once(async (): Promise<ManagedPolicy> => {
  const data = await messenger.storage.managed.get().catch((error: Error) => {
    if (error.message !== NO_POLICY_MESSAGE) console.warn("Failed to read storage.managed.", error);
    return {};
  });
  const policy = parseManagedPolicy(data);
  for (const { path, code } of policy.errors) console.warn(`Ignored ${path} in the managed policy: ${code}.`);
  return policy;
});

/** Adds the managed entries to `preferences`, and overrides every choice that would suppress a locked warning. */
export function applyManagedPolicy(preferences: Preferences, policy: ManagedPolicy): EffectivePreferences {
  const { lockedWarnings } = policy;
  const isCheckForced = !preferences.sendCheck && lockedWarnings.length > 0;
  return {
    ...preferences,
    ownDomains: union(policy.ownDomains, preferences.ownDomains),
    alwaysAsk: union(policy.alwaysAsk, preferences.alwaysAsk),
    keepApart: unionBy(policy.keepApart, preferences.keepApart, getKeepApartKey),
    lockedWarnings,
    sendCheck: preferences.sendCheck || isCheckForced,
    mutedWarnings: difference(isCheckForced ? Object.keys(WARNING_KINDS) : preferences.mutedWarnings, lockedWarnings),
    waivers: preferences.waivers.filter((waiver) => !isWaiverLocked(waiver, policy)),
  };
}

export function isWaiverLocked(waiver: string, { lockedWarnings }: ManagedPolicy): boolean {
  return lockedWarnings.some((kind) => waiver.startsWith(`${kind} `));
}

/** Returns the preferences that are in effect. They must not be stored, or the policy would outlive its removal. */
export async function readEffectivePreferences(): Promise<EffectivePreferences> {
  return applyManagedPolicy(...(await Promise.all([readPreferences(), readManagedPolicy()])));
}
