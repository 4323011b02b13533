import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import manifest from "../../manifest.json" with { type: "json" };
import { getLaunchEnvironment, getLocalFolderUri } from "../harness/profile.ts";
import { UsageError } from "../lab/usage.ts";

const MIN_THUNDERBIRD_VERSION = Number.parseInt(manifest.browser_specific_settings.gecko.strict_min_version, 10);
const MAX_STDERR_CHARS = 1000;

export function checkThunderbirdVersion(program: string): void {
  const { stdout, error } = spawnSync(program, ["--version"], { encoding: "utf8" });
  if (error) throw new UsageError(`${program} cannot be run: ${error.message}.`);
  const version = Number(/(\d+)\.\d/.exec(stdout)?.[1]);
  if (version < MIN_THUNDERBIRD_VERSION) {
    throw new UsageError(
      `${program} is version ${version}. Get ${MIN_THUNDERBIRD_VERSION} or later from https://www.thunderbird.net.`,
    );
  }
}

/** Returns the parent directory for profiles. A Snap or Flatpak has a private /tmp, and cannot read the host's. */
export function getProfilesDirectory(program: string): string {
  const isSnap = /^\/(snap|usr)\/bin\//.test(program) && fs.existsSync("/snap/bin/thunderbird");
  const isFlatpak = program.includes("/flatpak/");
  if (!isSnap && !isFlatpak) return os.tmpdir();
  const directory = path.join(
    os.homedir(),
    isSnap ? "snap/thunderbird/common" : `.var/app/${path.basename(program)}/cache`,
  );
  fs.mkdirSync(directory, { recursive: true });
  return directory;
}

/** Writes a session that selects `folder`. Without one, Thunderbird opens its account setup page. */
export function setStartupFolder(profile: string, folder: string): void {
  const state = {
    firstTab: true,
    folderPaneVisible: true,
    messagePaneVisible: true,
    folderURI: getLocalFolderUri(folder),
  };
  const tabs = { rev: 0, selectedIndex: 0, tabs: [{ mode: "mail3PaneTab", state, ext: {} }] };
  fs.writeFileSync(path.join(profile, "session.json"), JSON.stringify({ rev: 0, windows: [{ type: "3pane", tabs }] }));
}

/** On Linux, Thunderbird creates empty directories in HOME regardless of the profile, so HOME is set to `profile`. */
function createEnvironment(program: string, profile: string): Record<string, string> {
  if (process.platform !== "linux" || getProfilesDirectory(program) !== os.tmpdir()) return getLaunchEnvironment();
  return { XAUTHORITY: path.join(os.homedir(), ".Xauthority"), ...getLaunchEnvironment(), HOME: profile };
}

/** Resolves when Thunderbird exits. SIGINT, SIGTERM and SIGHUP terminate it first, so that the caller can clean up. */
export async function runThunderbird(program: string, profile: string, extraArgs: string[] = []): Promise<void> {
  // Without these flags, a running instance would handle the command, and the Windows launcher would exit immediately.
  const instanceArgs = ["--new-instance", ...(process.platform === "win32" ? ["--wait-for-browser"] : [])];
  const child = spawn(program, ["--profile", profile, ...instanceArgs, ...extraArgs], {
    env: createEnvironment(program, profile),
    stdio: ["ignore", "ignore", "pipe"],
  });
  let stderrTail = "";
  child.stderr.on("data", (text) => {
    stderrTail = (stderrTail + text).slice(-MAX_STDERR_CHARS);
  });
  for (const signal of ["SIGINT", "SIGTERM", "SIGHUP"]) process.on(signal, () => child.kill());
  const [exitCode] = await once(child, "close");
  if (exitCode && !child.killed)
    throw new UsageError(`Thunderbird stopped with status ${exitCode}:\n${stderrTail.trim()}`);
}
