import fc from "fast-check";
import { expect, test } from "vitest";
import { formatDiagnostics } from "../../../src/options/diagnostics.ts";
import { parseManagedPolicy } from "../../../src/store/managed-policy.ts";
import { DEFAULT_PREFERENCES } from "../../../src/store/preferences.ts";

const versions = { addon: "1.2.3", thunderbird: "140.1.0", platform: "linux x86-64", language: "de" };

/** Returns an input in which every free-text field, list entry and record key contains `text` or `address`. */
function createInput(text, address) {
  const fillPreference = (value) =>
    typeof value === "boolean" ? value : Array.isArray(value) ? [text, [address, text]] : { [address]: text };
  return {
    versions,
    localCompletion: "off",
    status: {
      sent: 40,
      received: 7,
      people: 9,
      erased: false,
      progress: { done: 1, total: 2, reindexing: false, folder: text },
      folders: [{ id: text, accountId: text, account: address, path: text, role: "sent", used: true, messages: 40 }],
      skippedCount: 1,
      skipped: [{ folder: text, subject: address, date: 5, cause: text }],
      problem: text,
      faultCounts: { full: 1, "too-deep": 2, [text]: 1 },
      futureField: text,
    },
    preferences: {
      ...Object.fromEntries(Object.entries(DEFAULT_PREFERENCES).map(([key, value]) => [key, fillPreference(value)])),
      mutedWarnings: [text, "crowd"],
    },
    policy: parseManagedPolicy({ [text]: address, alwaysAsk: [address], lockedWarnings: [text, "leak"] }),
  };
}

test("reports versions, counts and faults", () => {
  expect(JSON.parse(formatDiagnostics(createInput("Payroll", "jo@example.org")))).toMatchObject({
    versions,
    index: { sent: 40, accounts: 1, usedFolders: { sent: 1 }, faults: { full: 1, "too-deep": 2 } },
    preferences: { sendCheck: true, blocked: 2, names: 1, mutedWarnings: ["crowd"] },
    policy: { alwaysAsk: 1, lockedWarnings: ["leak", "alwaysAsk"], errors: { "unknown-key": 1, "unknown-warning": 1 } },
  });
});

test("the report does not depend on any address, name or text", () => {
  const expected = formatDiagnostics(createInput("Payroll", "jo@example.org"));
  const property = fc.property(fc.string({ unit: "grapheme", minLength: 1 }), fc.emailAddress(), (text, address) => {
    expect(formatDiagnostics(createInput(text, address))).toBe(expected);
  });
  fc.assert(property, { seed: 1 });
});

test("marks the parts that could not be read", () => {
  expect(JSON.parse(formatDiagnostics({ versions, policy: parseManagedPolicy({}) }))).toMatchObject({
    versions,
    index: "unavailable",
    preferences: "unavailable",
  });
});
