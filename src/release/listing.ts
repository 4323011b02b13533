// The texts of the listing on addons.thunderbird.net.
import fs from "node:fs";
import path from "node:path";
import manifest from "../../manifest.json" with { type: "json" };
import type english from "./listing/en.json";

export type ScreenshotName = keyof typeof english.captions;

const readJson = (file: string) => JSON.parse(fs.readFileSync(new URL(file, import.meta.url), "utf8"));

function formatListing(language: string): string {
  const { description, captions }: typeof english = readJson(`listing/${language}.json`);
  const fields = {
    Name: manifest.name,
    Summary: readJson(`../locales/${language}.json`).extensionDescription.message,
    Description: description.join("\n\n"),
    Captions: Object.entries(captions)
      .map(([name, caption]) => `${name}.png: ${caption}`)
      .join("\n"),
  };
  return Object.entries(fields)
    .map(([field, value]) => `[${field}]\n${value}\n`)
    .join("\n");
}

/** Writes one file for each language of the add-on, the release notes, the notes for reviewers and the privacy policy. */
export function writeListingTexts(outputDirectory: string, releaseNotes: string): void {
  const writeFile = (name: string, text: string) => fs.writeFileSync(path.join(outputDirectory, name), text);
  for (const file of fs.readdirSync(new URL("../locales", import.meta.url))) {
    const language = path.basename(file, ".json");
    writeFile(`${language}.txt`, formatListing(language));
  }
  writeFile("release-notes.md", `${releaseNotes}\n`);
  fs.copyFileSync(
    new URL("listing/reviewer-notes.txt", import.meta.url),
    path.join(outputDirectory, "reviewer-notes.txt"),
  );
  fs.copyFileSync(new URL("../../docs/privacy.md", import.meta.url), path.join(outputDirectory, "privacy.md"));
}
