import fs from "node:fs";
import path from "node:path";
import type { Prefs } from "../harness/prefs.ts";
import { ADDON_ID } from "../harness/xpi.ts";

export const RANKED_AUTOCOMPLETE_PREFS: Prefs = {
  "mail.enable_autocomplete": false,
  // Otherwise Thunderbird assumes that a newly installed add-on has no storage file to migrate.
  "extensions.webextensions.keepStorageOnUninstall": true,
};

/**
 * Enables ranked autocomplete through the legacy file of `storage.local`, which Thunderbird migrates when the add-on
 * first starts. `profile` must have RANKED_AUTOCOMPLETE_PREFS.
 */
export function seedRankedAutocomplete(profile: string): void {
  const directory = path.join(profile, "browser-extension-data", ADDON_ID);
  fs.mkdirSync(directory, { recursive: true });
  const storage = { rankedAutocomplete: true, localCompletion: "off" };
  fs.writeFileSync(path.join(directory, "storage.js"), JSON.stringify(storage));
}
