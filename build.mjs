// Writes dist/addressee-<version>.xpi. The output is reproducible on any machine and in any time zone. With --source,
// also writes the source archive that addons.thunderbird.net requires.
import { execFileSync } from "node:child_process";
import fs from "node:fs";
import path from "node:path";
import { build } from "esbuild";
import { zipSync } from "fflate";

process.chdir(import.meta.dirname);

const readJson = (file) => JSON.parse(fs.readFileSync(file, "utf8"));
const listFiles = (directory) =>
  fs
    .readdirSync(directory, { recursive: true })
    .map((file) => `${directory}/${file.replaceAll(path.sep, "/")}`)
    .sort();

const manifest = readJson("manifest.json");
const sourceFiles = listFiles("src");

/** Thunderbird compiles all of a script at every wake-up, and a string costs far less than a literal of that size. */
const jsonAsString = {
  name: "json-as-string",
  setup({ onLoad }) {
    onLoad({ filter: /\.json$/ }, (file) => {
      const escaped = fs.readFileSync(file.path, "utf8").replace(/[\\`$]/g, "\\$&");
      return { contents: `export default JSON.parse(\`${escaped}\`);` };
    });
  },
};

function bundleScripts(options) {
  return build({
    ...options,
    bundle: true,
    format: "iife",
    target: "firefox140",
    charset: "utf8",
    plugins: [jsonAsString],
    loader: { ".css": "text" },
    // The bundle contains each module's path, which must not depend on the real path of node_modules.
    preserveSymlinks: true,
    outdir: "dist",
    write: false,
    metafile: true,
  });
}

/** Merges the locale files of all directories, because Thunderbird requires one messages.json per language. */
function mergeLocales() {
  const locales = {};
  for (const file of sourceFiles.filter((source) => /\/locales\/[^/]+\.json$/.test(source))) {
    const target = `_locales/${path.basename(file, ".json")}/messages.json`;
    locales[target] ??= {};
    for (const [key, message] of Object.entries(readJson(file))) {
      if (key in locales[target]) throw new Error(`${file} defines the duplicate locale key "${key}".`);
      locales[target][key] = message;
    }
  }
  return Object.entries(locales).map(([file, messages]) => [file, `${JSON.stringify(messages, null, 2)}\n`]);
}

function readLicence(directory) {
  const { name, version, license } = readJson(`${directory}/package.json`);
  const file = fs.readdirSync(directory).find((entry) => /^licen[cs]e/i.test(entry));
  if (!file) throw new Error(`${name} is bundled but has no licence file.`);
  return `${name} ${version} (${license})\n\n${fs.readFileSync(`${directory}/${file}`, "utf8").trim()}\n`;
}

function collectLicences(inputs) {
  const directories = Object.keys(inputs).flatMap(
    (input) => input.match(/^.*node_modules\/(@[^/]+\/)?[^/]+/)?.[0] ?? [],
  );
  return [...new Set(directories)]
    .sort()
    .map(readLicence)
    .join(`\n${"=".repeat(80)}\n\n`);
}

function writeZip(file, entries) {
  const contents = Object.fromEntries(entries.map(([name, content]) => [name, Buffer.from(content)]));
  // Zip entries store local time, so a local `mtime` gives the same bytes in every time zone.
  const archive = zipSync(contents, { level: 9, mtime: new Date(2000, 0, 1, 12) });
  fs.mkdirSync("dist", { recursive: true });
  fs.writeFileSync(file, archive);
  console.log(`${file}  ${Math.round(archive.length / 1024)} kB`);
}

const scripts = await bundleScripts({
  entryPoints: [
    { in: "src/background/first-stage.ts", out: "first-stage" },
    ...["background", "compose", "options", "welcome"].map((name) => ({ in: `src/${name}/main.ts`, out: name })),
  ],
  inject: ["src/messenger.ts"],
});
// A worker has no extension APIs, and the polyfill would throw there.
const workers = await bundleScripts({
  entryPoints: sourceFiles.filter((file) => file.endsWith(".worker.ts")),
  entryNames: "[name]",
});

const readZipEntry = (file, name = file) => [name, fs.readFileSync(file)];
const entries = [
  ...["manifest.json", "LICENSE", ...listFiles("icons").filter((file) => file.endsWith(".svg"))].map((file) =>
    readZipEntry(file),
  ),
  ...["options", "welcome"].flatMap((page) =>
    [`${page}.html`, `${page}.css`].map((name) => readZipEntry(`src/${page}/${name}`, name)),
  ),
  ...[...scripts.outputFiles, ...workers.outputFiles].map((file) => [path.basename(file.path), file.contents]),
  ...mergeLocales(),
  ["THIRD-PARTY-LICENSES.txt", collectLicences({ ...scripts.metafile.inputs, ...workers.metafile.inputs })],
];

writeZip(`dist/addressee-${manifest.version}.xpi`, entries);

if (process.argv.includes("--source")) {
  const tracked = execFileSync("git", ["ls-files", "-z"], { encoding: "utf8" }).split("\0").filter(fs.existsSync);
  writeZip(
    `dist/addressee-${manifest.version}-source.zip`,
    tracked.map((file) => readZipEntry(file)),
  );
}
