import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { afterAll, expect, it, onTestFinished } from "vitest";
import { waitUntil } from "../../src/harness/wait-until.ts";

// The test edits the sources, so it runs in a copy of the project.
const projectCopy = fs.mkdtempSync(path.join(os.tmpdir(), "addressee-watch-"));
afterAll(() => fs.rmSync(projectCopy, { recursive: true }));

/** Background code that sends a message to `<name><number of probe runs>@example.org`, which the command prints. */
const createProbe = (name) => `
  void (async () => {
    const { probeCount = 0 } = await messenger.storage.local.get("probeCount");
    await messenger.storage.local.set({ probeCount: probeCount + 1, sendCheck: false });
    const tab = await messenger.compose.beginNew({ to: "${name}" + (probeCount + 1) + "@example.org", subject: "Probe" });
    await messenger.compose.sendMessage(tab.id, { mode: "sendNow" });
  })();`;

it("npm run watch reloads the add-on with its data after each change, and continues after a build error", async () => {
  for (const name of ["src", "icons", "build.mjs", "manifest.json", "package.json", "tsconfig.json", "LICENSE"]) {
    fs.cpSync(name, path.join(projectCopy, name), { recursive: true });
  }
  fs.symlinkSync(path.resolve("node_modules"), path.join(projectCopy, "node_modules"), "junction");
  const entryPoint = path.join(projectCopy, "src/background/main.ts");
  const source = fs.readFileSync(entryPoint, "utf8");
  const child = spawn(process.execPath, [path.join(projectCopy, "src/demo/start.mjs"), "--watch"], {
    env: { ...process.env, MOZ_HEADLESS: "1" },
  });
  onTestFinished(() => child.kill());
  let output = "";
  for (const stream of [child.stdout, child.stderr]) {
    stream.on("data", (text) => {
      output += text;
    });
  }
  const waitForOutput = (text) =>
    waitUntil(() => output.includes(text), text).catch((error) => expect.fail(`${error.message}\n${output}`));

  await waitForOutput("Loaded the add-on.");
  fs.writeFileSync(entryPoint, source + createProbe("first"));
  await waitForOutput("Discarded a mail to first1@example.org.");

  fs.writeFileSync(entryPoint, `${source}const = ;`);
  await waitForOutput("The build failed.");
  expect(output).toMatch(/src\/background\/main\.ts:\d+/);

  fs.writeFileSync(entryPoint, source + createProbe("second"));
  await waitForOutput("Discarded a mail to second2@example.org.");

  child.kill("SIGINT");
  expect(await once(child, "close")).toEqual([0, null]);
  expect(fs.existsSync(/when you quit: (.+)\n/.exec(output)[1])).toBe(false);
});
