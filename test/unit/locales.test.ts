import fs from "node:fs";
import path from "node:path";
import { describe, expect, test } from "vitest";

const LANGUAGES = ["de", "en", "es", "fr", "ja"];
const TRANSLATIONS = LANGUAGES.filter((language) => language !== "en");
/** The common prefix of the keys that name the warning rules. */
const RULE_NAME_PREFIX = "warningKind";

const readText = (file) => fs.readFileSync(file, "utf8");
const files = fs.readdirSync("src", { recursive: true }).map((file) => `src/${file.replaceAll(path.sep, "/")}`);
const localeDirectories = files.filter((file) => file.endsWith("/locales"));
const readMessages = (directory, language) => JSON.parse(readText(`${directory}/${language}.json`));
const readAllMessages = (language) =>
  Object.assign({}, ...localeDirectories.map((directory) => readMessages(directory, language)));
const shipped = files.filter((file) => /\.(ts|html)$/.test(file) && !/^src\/(lab|demo|release)\//.test(file));
const source = ["manifest.json", ...shipped].map(readText).join("\n");
const findMatches = (pattern) => [...source.matchAll(pattern)].map((match) => match[1]);

function getPlaceholdersByKey(messages) {
  const extractPlaceholders = (message) => [
    ...new Set(message.match(/\$\w+\$?/g)?.map((placeholder) => placeholder.match(/\$\d|.+/)[0])),
  ];
  return Object.fromEntries(
    Object.entries(messages).map(([key, { message }]) => [key, extractPlaceholders(message).sort()]),
  );
}

describe.each(localeDirectories)("%s", (directory) => {
  test("has the five languages, and no empty message", () => {
    expect(fs.readdirSync(directory).sort()).toEqual(LANGUAGES.map((language) => `${language}.json`));
    const messages = LANGUAGES.flatMap((language) => Object.entries(readMessages(directory, language)));
    expect(messages.filter(([, { message }]) => !message.trim())).toEqual([]);
  });

  test.each(TRANSLATIONS)("%s has the keys and placeholders of English", (language) => {
    expect(getPlaceholdersByKey(readMessages(directory, language))).toEqual(
      getPlaceholdersByKey(readMessages(directory, "en")),
    );
  });
});

test("every message is used", () => {
  const named = new Set([...findMatches(/"(\w+)"/g), ...findMatches(/__MSG_(\w+)__/g)]);
  expect(Object.keys(readAllMessages("en")).filter((key) => !named.has(key))).toEqual([]);
});

test("every message that is used is defined", () => {
  const defined = readAllMessages("en");
  // Keys also occur in tables and conditions, where they are matched by prefix.
  const prefixes = new Set(Object.keys(defined).map((key) => key.match(/^[a-z]+/)[0]));
  const used = [
    ...findMatches(/\bt\(\s*"(\w+)"/g),
    ...findMatches(/__MSG_(\w+)__/g),
    ...findMatches(/data-(?:text|label)="(\w+)"/g),
    ...findMatches(new RegExp(`"((?:${[...prefixes].join("|")})[A-Z]\\w*)"`, "g")),
  ];
  expect(used.length).toBeGreaterThan(100);
  expect(used.filter((key) => !(key in defined) && key !== RULE_NAME_PREFIX)).toEqual([]);
});

test.each(TRANSLATIONS)("%s is marked as model-made, in its file and on the options page", (language) => {
  const messages = readAllMessages(language);
  expect(messages.extensionDescription.description).toContain("model-made");
  expect(messages.optionsTranslations.message).toMatch(/Sprachmodell|modèle de langage|modelo de lenguaje|言語モデル/);
  expect(messages.optionsLanguage.message).toBe(language);
  expect(readText("src/options/options.html")).toContain('data-text="optionsTranslations"');
});
