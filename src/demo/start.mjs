// Plain JavaScript without dependencies, because it must run before `npm ci` in a fresh clone.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { fileURLToPath } from "node:url";

process.chdir(fileURLToPath(new URL("../..", import.meta.url)));
const { engines, dependencies, devDependencies } = JSON.parse(fs.readFileSync("package.json", "utf8"));

function exitWithError(message) {
  console.error(message);
  process.exit(1);
}

const minNodeVersion = engines.node.replace(">=", "");
if (process.versions.node.localeCompare(minNodeVersion, "en", { numeric: true }) < 0) {
  exitWithError(
    `This needs Node ${minNodeVersion} or later, not ${process.versions.node}. Get it from https://nodejs.org.`,
  );
}

const isInstalled = (name) => fs.existsSync(`node_modules/${name}/package.json`);
if (!Object.keys({ ...dependencies, ...devDependencies }).every(isInstalled)) {
  console.log("Installing dependencies…");
  const { status } = spawnSync("npm ci --include=dev --no-audit --no-fund", { shell: true, stdio: "inherit" });
  if (status !== 0) exitWithError("The dependencies could not be installed; npm gives the cause above.");
}

const { register } = await import("tsx/esm/api");
register();
await import("./main.ts");
