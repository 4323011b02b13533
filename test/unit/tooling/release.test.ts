import fs from "node:fs";
import path from "node:path";
import { expect, test } from "vitest";
import { writeListingTexts } from "../../../src/release/listing.ts";
import { assertVersion, getReleaseNotes } from "../../../src/release/version.ts";
import { createTempDirectory } from "../lab/cli-helpers.ts";

test("equal versions pass, and each different one is named", () => {
  expect(() => assertVersion("2.10.0", { a: "2.10.0" })).not.toThrow();
  expect(() => assertVersion("2.10.0", { a: "2.9.0", b: "2.10.0", c: "2.1.0" })).toThrow(/a has 2.9.0.\n.*c has 2.1.0/);
});

test.each(["2.1", "2.01.0", "v2.1.0", "2.1.0-beta"])("the version %s is rejected", (version) => {
  expect(() => assertVersion(version, {})).toThrow(`got "${version}"`);
});

test.each(["\n", "\r\n"])("the release notes are the first section, with %j as the line end", (lineEnd) => {
  const changelog = ["# Changelog", "## 2.10.0", "", "### New", "- A", "", "## 2.9.0", "- B"].join(lineEnd);
  expect(getReleaseNotes(changelog, "2.10.0")).toBe("### New\n- A");
});

test.each([
  ["no section", "# Changelog", /must be "## 2.4.0"/],
  ["another first section", "## Unreleased\n- A\n## 2.4.0\n- B", /but is "Unreleased"/],
  ["only headings", "## 2.4.0\n\n### New\n\n## 2.3.0\n- B", /has no text/],
  ["a repeated version", "## 2.4.0\n- A\n## 2.4.0\n- B", /higher than 2.4.0/],
  ["a higher version", "## 2.4.0\n- A\n## 2.10.0\n- B", /higher than 2.10.0/],
])("a changelog with %s is rejected", (_, changelog, expectedMessage) => {
  expect(() => getReleaseNotes(changelog, "2.4.0")).toThrow(expectedMessage);
});

test.each(["en", "de", "es", "fr", "ja"])(
  "the %s listing has a summary, a description and every caption",
  (language) => {
    const directory = createTempDirectory({});
    writeListingTexts(directory, "- A");
    const listing = fs.readFileSync(path.join(directory, `${language}.txt`), "utf8");
    expect(listing).toMatch(/^\[Name\]\nAddressee\n\n\[Summary\]\n.{20,250}\n\n\[Description\]\n.{20}/);
    expect(listing.match(/^\w+(?=\.png: .)/gm)).toEqual(["suggestions", "warning", "mention", "options"]);
    expect(fs.readFileSync(path.join(directory, "release-notes.md"), "utf8")).toBe("- A\n");
  },
);
