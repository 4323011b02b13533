import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { UsageError } from "../lab/usage.ts";

const isFile = (file: string): boolean => fs.statSync(file, { throwIfNoEntry: false })?.isFile() ?? false;

function listPathCandidates(name: string): string[] {
  const file = process.platform === "win32" ? `${name}.exe` : name;
  return (process.env.PATH ?? "").split(path.delimiter).map((directory) => path.join(directory, file));
}

function listDefaultInstallPaths(): string[] {
  if (process.platform === "darwin") {
    return ["/", os.homedir()].map((root) =>
      path.join(root, "Applications/Thunderbird.app/Contents/MacOS/thunderbird"),
    );
  }
  if (process.platform === "win32") {
    const roots = ["ProgramFiles", "ProgramFiles(x86)", "LOCALAPPDATA"].flatMap((name) => process.env[name] ?? []);
    return roots.map((root) => path.join(root, "Mozilla Thunderbird", "thunderbird.exe"));
  }
  // These come before PATH, where distributions put a shell wrapper that geckodriver cannot drive.
  return ["/usr/lib", "/usr/lib64", "/opt"].map((root) => `${root}/thunderbird/thunderbird-bin`);
}

function listFlatpakPaths(): string[] {
  const roots = ["/var/lib", path.join(os.homedir(), ".local/share")];
  return roots.map((root) => `${root}/flatpak/exports/bin/org.mozilla.Thunderbird`);
}

/** Returns the executable path in `THUNDERBIRD`, or else that of the installed Thunderbird. */
export function findThunderbird(): string {
  const configuredPath = process.env.THUNDERBIRD;
  if (configuredPath && !isFile(configuredPath))
    throw new UsageError(`THUNDERBIRD is set to ${configuredPath}, but there is no such program.`);
  const executablePath =
    configuredPath ||
    [...listDefaultInstallPaths(), ...listPathCandidates("thunderbird"), ...listFlatpakPaths()].find(isFile);
  if (executablePath) return executablePath;
  throw new UsageError(
    "Thunderbird was not found. Get version 140 or later from https://www.thunderbird.net or your package manager.\n" +
      "If it is installed in an unusual place, set THUNDERBIRD to the program's path.",
  );
}

export function findGeckodriver(): string {
  const executablePath = listPathCandidates("geckodriver").find(isFile);
  if (executablePath) return executablePath;
  throw new UsageError(
    "geckodriver is not on PATH. Get it from conda-forge or https://github.com/mozilla/geckodriver.",
  );
}
