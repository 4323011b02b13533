import fs from "node:fs";
import path from "node:path";
import { fileURLToPath } from "node:url";
import manifest from "../../manifest.json" with { type: "json" };

export const ADDON_ID = manifest.browser_specific_settings.gecko.id;
export const XPI = fileURLToPath(new URL(`../../dist/addressee-${manifest.version}.xpi`, import.meta.url));

/** Thunderbird installs the packages in the profile's `extensions` directory at startup. */
export function copyAddonToProfile(profile: string): void {
  fs.mkdirSync(path.join(profile, "extensions"));
  fs.copyFileSync(XPI, path.join(profile, "extensions", `${ADDON_ID}.xpi`));
}
