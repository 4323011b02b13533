import fs from "node:fs";
import Ajv from "ajv";
import { describe, expect, test } from "vitest";
import * as languages from "../../src/lexicon/languages.ts";
import { getEntries, getNicknameEntries } from "../../src/lexicon/lexicon.ts";
import { toFragmentPattern, toLiteralPattern, toWholeWordPattern } from "../../src/lexicon/patterns.ts";
import schema from "../../src/lexicon/schema.json" with { type: "json" };

const LEXICON_DIRECTORY = new URL("../../src/lexicon/", import.meta.url);
const validateLexicon = new Ajv({ allErrors: true }).compile(schema);
const schemaKeys = Object.entries(schema.properties).flatMap(([section, { properties = {} }]) =>
  Object.entries(properties).map(([key, { description }]) => ({ section, key, description })),
);

describe("language files", () => {
  test("languages.ts exports each file under its language code", () => {
    const files = fs.readdirSync(LEXICON_DIRECTORY).filter((name) => name.endsWith(".json") && name !== "schema.json");
    const readLexicon = (name) => JSON.parse(fs.readFileSync(new URL(name, LEXICON_DIRECTORY), "utf8"));
    const expected = Object.fromEntries(files.map((name) => [name.replace(".json", ""), readLexicon(name)]));
    expect({ ...languages }).toEqual(expected);
  });

  test.each(Object.entries(languages))("%s.json conforms to the schema and is in Unicode NFC", (_, lexicon) => {
    validateLexicon(lexicon);
    expect(validateLexicon.errors).toBeNull();
    const json = JSON.stringify(lexicon);
    expect(json).toBe(json.normalize("NFC"));
  });

  test("each device line pattern is a valid regular expression that rejects an empty line", () => {
    for (const pattern of getEntries("signature", "deviceLinePatterns")) expect("").not.toMatch(new RegExp(pattern));
  });
});

describe("schema", () => {
  test("each key has a description and at least one entry", () => {
    expect(schemaKeys.length).toBeGreaterThan(0);
    expect(
      schemaKeys.filter(({ section, key, description }) => !description || getEntries(section, key).length === 0),
    ).toEqual([]);
  });

  test.each([
    ["an unknown section", { greeting: { salutations: ["hi"] } }],
    ["an unknown key", { greetings: { salutation: ["hi"] } }],
    ["a string instead of a list", { greetings: { salutations: "hi" } }],
    ["a duplicate entry", { greetings: { salutations: ["hi", "hi"] } }],
    ["a phrase in a word list", { greetings: { salutations: ["good morning"] } }],
    ["an empty entry", { signature: { closings: [""] } }],
    ["a fragment of wildcards only", { quotes: { forwardMarkers: ["_*"] } }],
    ["upper case in a lower-case list", { headerLabels: { from: ["Från"] } }],
    ["a regular expression as a local part", { senders: { noReplyLocalParts: ["no repl(y"] } }],
  ])("rejects %s", (_, sections) => {
    expect(validateLexicon({ language: "Example" })).toBe(true);
    expect(validateLexicon({ language: "Example", ...sections })).toBe(false);
  });
});

describe("merging", () => {
  test("entries follow mergeOrder, not the language code", () => {
    const titles = getEntries("names", "mentionTitlesBeforeName");
    expect(titles.filter((title) => ["Frau", "Dr.", "Prof."].includes(title))).toEqual(["Prof.", "Dr.", "Frau"]);
  });

  test("a language without mergeOrder follows those that have one", () => {
    const entries = getNicknameEntries().filter(([name]) => name === "barbara");
    expect(entries.map(([, nicknames]) => nicknames)).toEqual([["babs"], ["basia"]]);
  });

  test("an entry of several languages is returned once", () => {
    expect(getEntries("quotes", "attributionVerbs").filter((verb) => verb === "skrev")).toEqual(["skrev"]);
  });
});

describe("patterns", () => {
  const findMatch = (pattern, text) => new RegExp(pattern, "u").exec(text)?.[0];

  test.each([toLiteralPattern, toFragmentPattern, toWholeWordPattern])(
    "%o never matches without entries",
    (toPattern) => {
      expect(findMatch(toPattern([]), "any text")).toBeUndefined();
    },
  );

  test("a literal pattern escapes metacharacters and prefers the longest entry", () => {
    const pattern = toLiteralPattern(["kopie", "kopie (cc)", "t.a.v."]);
    expect(findMatch(pattern, "kopie (cc):")).toBe("kopie (cc)");
    expect(findMatch(pattern, "tiaivi")).toBeUndefined();
  });

  test.each([
    ["link", "hyperlinks", "link"],
    ["_link_", "a link.", "link"],
    ["_link_", "hyperlink", undefined],
    ["_link_", "linked", undefined],
    ["intended * for", "intended only for", "intended only for"],
    ["intended * for", "intended for", undefined],
    ["d?origine", "d’origine", "d’origine"],
    ["d?origine", "dorigine", undefined],
  ])("the fragment %j in %j matches %j", (fragment, text, expected) => {
    expect(findMatch(toFragmentPattern([fragment]), text)).toBe(expected);
  });

  test.each([
    ["ihr", "habt ihr Zeit", "ihr"],
    ["ihr", "ihre Zeit", undefined],
    ["各位", "関係者各位へ", "各位"],
  ])("the whole word %j in %j matches %j", (word, text, expected) => {
    expect(findMatch(toWholeWordPattern([word]), text)).toBe(expected);
  });
});
