import * as v from "valibot";

/** Thunderbird's "Local Address Books" setting (`mail.enable_autocomplete`), as measured by the latest check. */
const LocalCompletionSchema = v.fallback(v.picklist(["on", "off", "unknown"]), "unknown");

export type LocalCompletion = v.InferOutput<typeof LocalCompletionSchema>;

export async function readLocalCompletion(): Promise<LocalCompletion> {
  const { localCompletion } = await messenger.storage.local.get("localCompletion");
  return v.parse(LocalCompletionSchema, localCompletion);
}

export function writeLocalCompletion(localCompletion: LocalCompletion): Promise<void> {
  return messenger.storage.local.set({ localCompletion });
}
