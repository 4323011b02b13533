import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { buildMbox } from "../../src/harness/mbox.ts";
import { waitUntil } from "../../src/harness/wait-until.ts";
import { ADDON_ID } from "../../src/harness/xpi.ts";

const tempDirectory = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-start-"));
afterAll(() => fs.rmSync(tempDirectory, { recursive: true }));

it("npm start opens a copy of a Sent file with the add-on, and removes its temporary files", async () => {
  const sent = buildMbox([
    { from: "Jo Doe <jo@example.org>", to: "odile@example.org", subject: "Permit", body: "Hello" },
  ]);
  fs.writeFileSync(path.join(tempDirectory, "My Sent"), sent);
  const child = spawn(process.execPath, ["src/demo/start.mjs", "My Sent"], {
    env: { ...process.env, HOME: tempDirectory, INIT_CWD: tempDirectory, MOZ_HEADLESS: "1" },
    stdio: ["ignore", "pipe", "inherit"],
  });
  onTestFinished(() => child.kill());
  let output = "";
  child.stdout.on("data", (text) => {
    output += text;
  });

  const profile = await waitUntil(() => /when you quit: (.+)\n/.exec(output)?.[1], "the profile");
  const storage = path.join(profile, "storage", "default");
  const hasStored = () =>
    fs.existsSync(storage) && fs.readdirSync(storage).some((name) => name.startsWith("moz-extension"));
  await waitUntil(hasStored, "the add-on to store something");
  const prefs = fs.readFileSync(path.join(profile, "prefs.js"), "utf8");
  expect(prefs).toContain('useremail", "jo@example.org"');
  expect(prefs).toContain('"mail.enable_autocomplete", false');
  // Thunderbird renames the file once it has imported the preferences in it.
  const migratedFile = path.join(profile, "browser-extension-data", ADDON_ID, "storage.js.migrated");
  await waitUntil(() => fs.existsSync(migratedFile), "the seeded preferences to be migrated");

  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([0, null]);
  expect(fs.existsSync(profile)).toBe(false);
  expect(fs.readdirSync(tempDirectory)).toEqual(["My Sent"]);
  expect(fs.readFileSync(path.join(tempDirectory, "My Sent"), "utf8")).toBe(sent);
});
