// Caches generated mailboxes and indexed profiles between benchmark runs.
import { createHash } from "node:crypto";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { launchThunderbird, Thunderbird } from "../../../harness/launch.ts";
import { OptionsPage } from "../../../harness/options-page.ts";
import type { Prefs } from "../../../harness/prefs.ts";
import { Session } from "../../../harness/session.ts";
import { startSmtp } from "../../../harness/smtp.ts";
import { type Mailbox, writeMailbox } from "./mailbox.ts";
import { closeOptions, waitUntilIndexed } from "./page-probes.ts";

const STORE_DIRECTORY = "src/store";

export function hashFiles(files: string[]): string {
  const hash = createHash("sha256");
  for (const file of files) hash.update(fs.readFileSync(file));
  return hash.digest("hex").slice(0, 12);
}

/** The current build's cached index is valid while the code that reads and writes it is unchanged. */
export function hashStoreSources(): string {
  const files = fs.readdirSync(STORE_DIRECTORY, { recursive: true, encoding: "utf8" });
  return hashFiles(
    files
      .filter((file) => path.extname(file))
      .sort()
      .map((file) => path.join(STORE_DIRECTORY, file)),
  );
}

/** Calls `populate` unless `directory` exists. The entry is renamed into place, so concurrent runs can share a cache. */
export async function ensureCacheEntry(directory: string, populate: (directory: string) => unknown): Promise<void> {
  if (fs.existsSync(directory)) return;
  fs.mkdirSync(path.dirname(directory), { recursive: true });
  const tempDirectory = fs.mkdtempSync(`${directory}.tmp-`);
  try {
    await populate(tempDirectory);
    if (!fs.existsSync(directory)) fs.renameSync(tempDirectory, directory);
  } finally {
    fs.rmSync(tempDirectory, { recursive: true, force: true });
  }
}

export async function loadCachedMailbox(messageCount: number, directory: string): Promise<Mailbox> {
  await ensureCacheEntry(directory, (tempDirectory) =>
    fs.writeFileSync(
      path.join(tempDirectory, "mailbox.json"),
      JSON.stringify(writeMailbox(messageCount, tempDirectory)),
    ),
  );
  const mailbox: Mailbox = JSON.parse(fs.readFileSync(path.join(directory, "mailbox.json"), "utf8"));
  for (const folder of Object.values(mailbox.folders)) folder.file = path.join(directory, path.basename(folder.file));
  return mailbox;
}

/** Installs `xpi`, and waits until it has indexed `mailbox`. Leaves no page of the add-on open. */
export async function installAndIndex(thunderbird: Thunderbird, xpi: string, mailbox: Mailbox): Promise<void> {
  await thunderbird.addon.install(xpi);
  await waitUntilIndexed(await OptionsPage.open(thunderbird), mailbox.messages);
  await closeOptions(thunderbird);
}

/** Indexes `mailbox` in a new profile, caches that in `directory` if absent, and returns the indexing time in ms. */
export async function indexProfile(xpi: string, mailbox: Mailbox, prefs: Prefs, directory: string): Promise<number> {
  const thunderbird = await launchThunderbird({ install: false, folders: { Archives: "", ...mailbox.folders }, prefs });
  try {
    const startTime = performance.now();
    await installAndIndex(thunderbird, xpi, mailbox);
    const durationMs = performance.now() - startTime;
    await thunderbird.stop();
    await ensureCacheEntry(directory, (tempDirectory) => copyProfile(thunderbird.profile, tempDirectory));
    return durationMs;
  } finally {
    await thunderbird.quit();
  }
}

/** Thunderbird rebuilds a summary if the modification time of its mbox has changed. */
function copyProfile(source: string, destination: string): void {
  const filter = (file: string): boolean => path.basename(file) !== "lock";
  fs.cpSync(source, destination, { recursive: true, preserveTimestamps: true, filter });
}

/** Starts Thunderbird on a temporary copy of the profile in `directory`. */
export async function launchCachedProfile(directory: string, prefs: Prefs): Promise<Thunderbird> {
  const profile = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-profile-"));
  copyProfile(directory, profile);
  const smtp = await startSmtp();
  const ports = { "mail.smtpserver.smtp1.port": smtp.port, "mail.server.server2.port": smtp.port };
  for (const [name, value] of Object.entries({ ...prefs, ...ports }))
    fs.appendFileSync(path.join(profile, "prefs.js"), `user_pref("${name}", ${JSON.stringify(value)});\n`);
  try {
    return new Thunderbird(await Session.start(profile, []), profile, smtp);
  } catch (error) {
    await smtp.close();
    fs.rmSync(profile, { recursive: true });
    throw error;
  }
}
