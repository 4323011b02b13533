// `npm run release`: validates the version and the changelog, and writes everything to upload into dist.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { parseArgs } from "node:util";
import manifest from "../../manifest.json" with { type: "json" };
import project from "../../package.json" with { type: "json" };
import lockfile from "../../package-lock.json" with { type: "json" };
import { findGeckodriver, findThunderbird } from "../harness/programs.ts";
import { runCommand, UsageError } from "../lab/usage.ts";
import { writeListingTexts } from "./listing.ts";
import { saveListingScreenshots } from "./screenshots.ts";
import { assertVersion, getReleaseNotes } from "./version.ts";

const LISTING_DIRECTORY = path.resolve("dist", "listing");

/** The source archive has only tracked files, so it could not rebuild an .xpi that includes an untracked one. */
function assertSourcesTracked(): void {
  if (!fs.existsSync(".git")) throw new UsageError("The source archive requires a Git checkout, but .git is missing.");
  const args = ["ls-files", "--others", "--exclude-standard", "src", "icons"];
  const untrackedFiles = execFileSync("git", args, { encoding: "utf8" }).trim();
  if (untrackedFiles) throw new UsageError(`The source archive would lack these untracked files:\n${untrackedFiles}`);
}

await runCommand(async () => {
  // Rejects any argument.
  parseArgs({});
  assertVersion(manifest.version, { "package.json": project.version, "package-lock.json": lockfile.version });
  const releaseNotes = getReleaseNotes(fs.readFileSync("CHANGELOG.md", "utf8"), manifest.version);
  assertSourcesTracked();
  // These throw if a program is missing, before any output is written.
  findThunderbird();
  findGeckodriver();

  execFileSync(process.execPath, ["build.mjs", "--source"], { stdio: "inherit" });
  fs.rmSync(LISTING_DIRECTORY, { recursive: true, force: true });
  fs.mkdirSync(LISTING_DIRECTORY);
  writeListingTexts(LISTING_DIRECTORY, releaseNotes);
  await saveListingScreenshots(LISTING_DIRECTORY);
  console.log(`dist/listing  ${fs.readdirSync(LISTING_DIRECTORY).join(" ")}`);
});
