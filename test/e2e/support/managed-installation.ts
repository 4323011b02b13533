import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { findThunderbird } from "../../../src/harness/programs.ts";
import { ADDON_ID } from "../../../src/harness/xpi.ts";

/**
 * Mirrors the Linux installation of Thunderbird in a temporary directory, so that it can have its own
 * `distribution/policies.json`. Only the executable is copied, because its real path determines that directory.
 */
export function createManagedInstallation() {
  const original = fs.realpathSync(findThunderbird());
  const directory = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-installation-"));
  const executable = path.join(directory, path.basename(original));
  const policyFile = path.join(directory, "distribution", "policies.json");
  fs.copyFileSync(original, executable);
  fs.mkdirSync(path.dirname(policyFile));
  for (const name of fs.readdirSync(path.dirname(original))) {
    const link = path.join(directory, name);
    if (!fs.existsSync(link)) fs.symlinkSync(path.join(path.dirname(original), name), link);
  }
  return {
    executable,
    writePolicy: (policy) =>
      fs.writeFileSync(
        policyFile,
        JSON.stringify({ policies: { "3rdparty": { Extensions: { [ADDON_ID]: policy } } } }),
      ),
    removePolicy: () => fs.rmSync(policyFile),
    remove: () => fs.rmSync(directory, { recursive: true }),
  };
}
