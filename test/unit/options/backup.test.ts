import fc from "fast-check";
import { expect, test } from "vitest";
import { mergeBackup, readBackup, serializeBackup } from "../../../src/options/backup.ts";
import { DEFAULT_PREFERENCES } from "../../../src/store/preferences.ts";
import { installFakeMessenger } from "./fake-messenger.ts";

installFakeMessenger();
const NOW = Date.UTC(2026, 0, 1);
const parseBackupText = (text) => readBackup(new Blob([text]));
/** A backup in format 1, which every later release must import. */
const FORMAT_1 = {
  format: "addressee-settings",
  version: 1,
  settings: { showBar: true, sendCheck: false, mentions: true, learnFromReceived: true },
  blocked: ["Jo@Example.org"],
  blockedDomains: ["bücher.example"],
  forgotten: [{ address: "ex@example.org", until: "2099-01-01T00:00:00.000Z" }],
};
const createBackupText = (overrides) => JSON.stringify({ ...FORMAT_1, ...overrides });

test("export and import round-trip all preferences", async () => {
  const preferencesArbitrary = fc.record({
    showBar: fc.boolean(),
    sendCheck: fc.boolean(),
    stopOnHints: fc.boolean(),
    mentions: fc.boolean(),
    learnFromReceived: fc.boolean(),
    blocked: fc.uniqueArray(fc.emailAddress()),
    blockedDomains: fc.uniqueArray(fc.domain().filter((domain) => domain.length <= 253)),
    forgotten: fc.dictionary(fc.emailAddress(), fc.integer({ min: 0, max: NOW })),
    joins: fc.subarray([["a@example.org", "b@example.org"]]),
    splits: fc.subarray([["a@example.org", "c@example.org"]]),
    unlearned: fc.uniqueArray(fc.string()),
    waivers: fc.uniqueArray(fc.string()),
    mutedWarnings: fc.subarray(["slip", "crowd"]),
    alwaysAsk: fc.subarray(["jo@example.org", "press.example"]),
    keepApart: fc.subarray([
      ["jo@example.org", "press.example"],
      ["buyer.example", "seller.example"],
    ]),
    ownDomains: fc.subarray(["works.example", "xn--bcher-kva.example"]),
    names: fc.dictionary(fc.emailAddress(), fc.constantFrom("Jo Doe", "田中 由紀", 'Doe, "Jo"')),
  });
  const property = fc.asyncProperty(preferencesArbitrary, async (preferences) => {
    const backup = await parseBackupText(serializeBackup({ ...DEFAULT_PREFERENCES, ...preferences }));
    expect(mergeBackup(DEFAULT_PREFERENCES, backup, NOW)).toEqual(preferences);
  });
  await fc.assert(property, { seed: 1, numRuns: 30 });
});

test("import merges canonical entries into the current preferences, and clamps future timestamps", async () => {
  const current = {
    ...DEFAULT_PREFERENCES,
    blocked: ["al@example.org", "jo@example.org"],
    forgotten: { "b@c.example": 5 },
    mutedWarnings: ["crowd"],
  };
  expect(mergeBackup(current, await parseBackupText(`\ufeff${createBackupText({})}`), NOW)).toEqual({
    ...FORMAT_1.settings,
    joins: [],
    splits: [],
    unlearned: [],
    blocked: ["al@example.org", "jo@example.org"],
    blockedDomains: ["xn--bcher-kva.example"],
    forgotten: { "b@c.example": 5, "ex@example.org": NOW },
    waivers: [],
    mutedWarnings: ["crowd"],
    alwaysAsk: [],
    keepApart: [],
    ownDomains: [],
    names: {},
  });
});

test.each([
  ["an empty file", "", /not JSON/],
  ["a truncated file", createBackupText({}).slice(0, -9), /incomplete/],
  ["other JSON", "null", /not exported by Addressee/],
  ["a newer format", createBackupText({ version: 2, blocked: 7 }), /newer version/],
  ["a missing list", createBackupText({ blocked: undefined }), /“blocked”/],
  ["an invalid address", createBackupText({ blocked: ["jo@example.org", "jo"] }), /“blocked\.1”/],
  ["an invalid domain", createBackupText({ blockedDomains: ["a b"] }), /“blockedDomains\.0”/],
  [
    "an invalid date",
    createBackupText({ forgotten: [{ address: "a@b.example", until: "May" }] }),
    /“forgotten\.0\.until”/,
  ],
  [
    "an invalid setting",
    createBackupText({ settings: { ...FORMAT_1.settings, mentions: "no" } }),
    /“settings\.mentions”/,
  ],
  [
    "a pair of nested parties",
    createBackupText({ keepApart: [["a.example", "jo@a.example"]] }),
    /“keepApart\.0”.* contains/,
  ],
  ["a webmail domain", createBackupText({ ownDomains: ["a.example", "gmail.com"] }), /“ownDomains\.1”.* webmail/],
  ["a name without an address", createBackupText({ names: { jo: "Jo" } }), /“names\.jo” is missing or not valid\.$/],
  ["an oversized file", createBackupText({}) + " ".repeat(5e6), /larger than 5 MB/],
])("%s is rejected with its cause", async (_, text, cause) => {
  await expect(parseBackupText(text)).rejects.toThrow(cause);
});

test("import skips joins and splits that duplicate or contradict current ones", async () => {
  const [a, b, c] = ["a@example.org", "b@example.org", "c@example.org"];
  const current = { ...DEFAULT_PREFERENCES, joins: [[a, c]], splits: [[a, b]] };
  const backup = await parseBackupText(
    createBackupText({
      joins: [
        [b, a],
        [c, a],
        [b, c],
      ],
      splits: [[c, a]],
    }),
  );
  expect(mergeBackup(current, backup, NOW)).toMatchObject({
    joins: [
      [a, c],
      [b, c],
    ],
    splits: [[a, b]],
  });
});

test("import keeps the current pairs, domains and names, and adds the normalised new ones", async () => {
  const current = {
    ...DEFAULT_PREFERENCES,
    keepApart: [["a.example", "jo@b.example"]],
    ownDomains: ["works.example"],
    names: { "jo@b.example": "Jo Doe" },
  };
  const text = createBackupText({
    keepApart: [
      ["Jo+case@B.example", "@a.example"],
      ["a.example", "C.example"],
    ],
    ownDomains: ["mail.works.example", "yard.example"],
    names: { "Jo@B.example": "Joanna", "Al@B.example": "Al\r\n\u202eRoe" },
  });
  const { keepApart, ownDomains, names } = mergeBackup(current, await parseBackupText(text), NOW);
  expect(keepApart).toEqual([...current.keepApart, ["a.example", "c.example"]]);
  expect(ownDomains).toEqual(["works.example", "yard.example"]);
  expect(names).toEqual({ "jo@b.example": "Jo Doe", "al@b.example": "Al Roe" });
});

test("an export has the version and the fields that older releases require", () => {
  const exported = JSON.parse(serializeBackup({ ...DEFAULT_PREFERENCES, sendCheck: false }));
  expect(exported).toMatchObject({ ...FORMAT_1, blocked: [], blockedDomains: [], forgotten: [] });
});
