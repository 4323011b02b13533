// Checks the built .xpi with addons-linter and against the review rules of addons.thunderbird.net.
import { spawnSync } from "node:child_process";
import fs from "node:fs";
import { strFromU8, unzipSync } from "fflate";
import { describe, expect, it } from "vitest";
import project from "../../package.json" with { type: "json" };
import { XPI } from "../../src/harness/xpi.ts";

const files = new Map(Object.entries(unzipSync(fs.readFileSync(XPI))).map(([name, data]) => [name, strFromU8(data)]));
const manifest = JSON.parse(files.get("manifest.json"));
const findFiles = (pattern) => [...files].filter(([name]) => pattern.test(name));
const scripts = findFiles(/\.js$/);
const findMatchingLines = (pattern, searchedFiles = scripts) =>
  searchedFiles.flatMap(([name, text]) =>
    text.split("\n").flatMap((line) => (pattern.test(line) ? `${name}: ${line}` : [])),
  );

/** For each permission, a pattern for an API call that requires it. */
const PERMISSION_PATTERNS = {
  accountsRead: /\.(accounts|folders|identities)\.(list|query)\(/,
  addressBooks: /\.addressBooks\./,
  alarms: /\.alarms\.create\(/,
  compose: /\.compose\.getComposeDetails\(/,
  "compose.send": /\.compose\.sendMessage\(/,
  idle: /\.idle\./,
  messagesRead: /\.messages\.getRaw\(/,
  scripting: /\.scripting\./,
  storage: /\.storage\.local\./,
};

/** addons-linter targets Firefox: it rejects Thunderbird's permissions, and expects an Android version. */
const isThunderbirdFalsePositive = ({ code, message }) =>
  code === "KEY_FIREFOX_ANDROID_UNSUPPORTED_BY_MIN_VERSION" ||
  (code === "MANIFEST_PERMISSIONS" && /"(accountsRead|addressBooks|compose|compose\.send|messagesRead)"/.test(message));

describe("the .xpi", () => {
  it("passes addons-linter with only the warnings that every Thunderbird add-on gets", () => {
    const linter = "node_modules/addons-linter/bin/addons-linter";
    const { stdout } = spawnSync(process.execPath, [linter, "--output=json", XPI], { encoding: "utf8" });
    const { errors, warnings, notices } = JSON.parse(stdout);
    expect([...errors, ...notices, ...warnings.filter((warning) => !isThunderbirdFalsePositive(warning))]).toEqual([]);
  });

  it("is a Manifest V3 add-on for 140 and every later version, with no Experiment and no access to sites", () => {
    expect(manifest).toMatchObject({ manifest_version: 3, version: project.version });
    expect(manifest.browser_specific_settings.gecko.strict_min_version).toBe("140.0");
    expect(files.get("manifest.json")).not.toMatch(/strict_max_version|experiment_apis|host_permissions|update_url/);
  });

  it.each([
    ["HTML injection sink", /\b(innerHTML|outerHTML|insertAdjacentHTML|createContextualFragment|document\.write)\b/],
    ["dynamic code evaluation", /\b(eval|Function|importScripts)\(/],
    ["network call", /\b(fetch\(|XMLHttpRequest|WebSocket|EventSource|sendBeacon|RTCPeerConnection)/],
    ["async onMessage listener", /onMessage\.addListener\(\s*async\b/],
  ])("has no %s, in its libraries either", (_, pattern) => {
    expect(findMatchingLines(pattern)).toEqual([]);
  });

  it("loads no remote resource", () => {
    expect(
      findMatchingLines(/(src=|<link.*href=|url\(|@import )["']?(https?:)?\/\//, findFiles(/\.(html|css|js)$/)),
    ).toEqual([]);
  });

  it.each(scripts)("ships %s unminified", (_, text) => {
    // The few long lines are data tables, such as weights and public suffixes.
    const lines = text.split("\n");
    expect(lines.filter((line) => line.length > 300).length / lines.length).toBeLessThan(0.01);
    expect(text).toMatch(/^ *\/\/ src\//m);
  });

  it.each(manifest.permissions)("uses its permission %s", (permission) => {
    expect(PERMISSION_PATTERNS).toHaveProperty([permission]);
    expect(findMatchingLines(PERMISSION_PATTERNS[permission])).not.toEqual([]);
  });

  it("contains no unreferenced file", () => {
    const isReferenced = (name) =>
      /^(manifest\.json|_locales\/)|LICENSE/.test(name) ||
      [...files.values()].some((text) => text.includes(`${name}"`));
    expect([...files.keys()].filter((name) => !isReferenced(name))).toEqual([]);
  });

  it("defines each locale key that the manifest references", () => {
    const keys = [...files.get("manifest.json").matchAll(/__MSG_(\w+?)__/g)].map((match) => match[1]);
    expect(Object.keys(JSON.parse(files.get("_locales/en/messages.json")))).toEqual(expect.arrayContaining(keys));
  });

  it("bundles the declared libraries, with their licences, and nothing from the lab or the demo", () => {
    expect(files.get("LICENSE")).toContain("Mozilla Public License Version 2.0");
    for (const [name, version] of Object.entries(project.dependencies)) {
      expect(files.get("THIRD-PARTY-LICENSES.txt")).toContain(`${name} ${version} (`);
    }
    const tools = Object.keys(project.devDependencies).join("|");
    expect(findMatchingLines(new RegExp(`// (src/(lab|demo|release)|node_modules/(${tools}))/`))).toEqual([]);
  });
});
