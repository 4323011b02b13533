import { execFile } from "node:child_process";
import { mkdirSync, mkdtempSync, realpathSync, writeFileSync } from "node:fs";
import { rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";

/** Creates a temporary directory with `files`, which is deleted when the test finishes. */
export function createTempDirectory(files) {
  // The temporary path may be an 8.3 short name on Windows, and is a symbolic link on macOS.
  const directory = realpathSync.native(mkdtempSync(join(tmpdir(), "addressee-")));
  // Windows cannot delete a directory until its files are closed, which needs the event loop to run.
  onTestFinished(() => rm(directory, { recursive: true, maxRetries: 10 }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(directory, name)), { recursive: true });
    writeFileSync(join(directory, name), content);
  }
  return directory;
}

/** Runs `src/lab/<script>` with tsx, like its npm script. */
export function runLabCommand(script, args, env = {}) {
  const options = { env: { ...process.env, ...env } };
  return new Promise((resolve) => {
    execFile(process.execPath, ["--import", "tsx", `src/lab/${script}`, ...args], options, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}
