import fs from "node:fs";
import fc from "fast-check";
import { afterEach, describe, expect, test, vi } from "vitest";
import { MailIndex } from "../../../src/engine/index/mail-index.ts";
import { WARNING_KINDS } from "../../../src/engine/warnings/kinds.ts";
import { ADDON_ID } from "../../../src/harness/xpi.ts";
import { applyManagedPolicy, POLICY_KEYS, parseManagedPolicy } from "../../../src/store/managed-policy.ts";
import { DEFAULT_PREFERENCES } from "../../../src/store/preferences.ts";
import { installFakeMessenger } from "./fake-messenger.ts";

const KINDS = Object.keys(WARNING_KINDS);
const EMPTY_POLICY = { ownDomains: [], alwaysAsk: [], keepApart: [], lockedWarnings: [], errors: [] };

afterEach(() => vi.restoreAllMocks());

describe("parseManagedPolicy", () => {
  test("normalises and deduplicates entries, and locks the kinds that report them", () => {
    const policy = parseManagedPolicy({
      ownDomains: ["Works.example", "@mail.works.example"],
      alwaysAsk: ["*@Press.example", "press.example"],
      keepApart: [
        ["a.example", "Jo@B.example"],
        ["jo@b.example", "a.example"],
      ],
      lockedWarnings: ["leak", "alwaysAsk"],
    });
    expect(policy).toEqual({
      ownDomains: ["works.example"],
      alwaysAsk: ["press.example"],
      keepApart: [["a.example", "jo@b.example"]],
      lockedWarnings: ["leak", "alwaysAsk", "keepApart"],
      errors: [],
    });
  });

  test.each([
    [{ owndomains: ["a.example"] }, "owndomains", "unknown-key"],
    [{ ownDomains: "a.example" }, "ownDomains", "not-list"],
    [{ alwaysAsk: null }, "alwaysAsk", "not-list"],
    [{ ownDomains: ["gmail.com"] }, "ownDomains[0]", "webmail"],
    [{ alwaysAsk: [7] }, "alwaysAsk[0]", "not-pattern"],
    [{ keepApart: ["a.example"] }, "keepApart[0]", "not-pair"],
    [{ keepApart: [["a.example", "b"]] }, "keepApart[0][1]", "not-pattern"],
    [{ keepApart: [["a.example", "jo@a.example"]] }, "keepApart[0]", "nested-parties"],
    [{ lockedWarnings: ["Leak"] }, "lockedWarnings[0]", "unknown-warning"],
  ])("ignores %j and reports %s", (data, path, code) => {
    expect(parseManagedPolicy(data)).toEqual({ ...EMPTY_POLICY, errors: [{ path, code }] });
  });

  test("applies a valid entry beside arbitrary JSON, and gives each error a code", () => {
    const values = fc.array(fc.oneof(fc.jsonValue(), fc.array(fc.jsonValue())));
    const property = fc.property(fc.dictionary(fc.constantFrom(...POLICY_KEYS, "x"), values), (data) => {
      const policy = parseManagedPolicy({ ...data, alwaysAsk: [...(data.alwaysAsk ?? []), "press.example"] });
      expect(policy.alwaysAsk).toContain("press.example");
      for (const { code } of policy.errors) expect(code).toMatch(/^[a-z-]+$/);
    });
    fc.assert(property, { seed: 1 });
  });

  test("accepts the example in docs/administration.md", () => {
    const [, json] = /```json\n(.*?)```/s.exec(fs.readFileSync("docs/administration.md", "utf8"));
    const data = JSON.parse(json).policies["3rdparty"].Extensions[ADDON_ID];
    expect(parseManagedPolicy(data)).toMatchObject({ errors: [], ownDomains: data.ownDomains });
    expect(Object.keys(data)).toEqual(POLICY_KEYS);
  });
});

describe("applyManagedPolicy", () => {
  const choices = fc.record({
    sendCheck: fc.boolean(),
    mutedWarnings: fc.subarray(KINDS),
    waivers: fc.subarray(KINDS.map((kind) => `${kind} jo@example.org`)),
  });
  const isEnabled = ({ sendCheck, mutedWarnings }, kind) => sendCheck && !mutedWarnings.includes(kind);
  const isWaived = ({ waivers }, kind) => waivers.includes(`${kind} jo@example.org`);

  test("no choice suppresses a locked kind, and every choice holds for the other kinds", () => {
    const property = fc.property(choices, fc.subarray(KINDS), (stored, lockedWarnings) => {
      const effective = applyManagedPolicy(
        { ...DEFAULT_PREFERENCES, ...stored },
        parseManagedPolicy({ lockedWarnings }),
      );
      for (const kind of KINDS) {
        const isLocked = lockedWarnings.includes(kind);
        expect(isEnabled(effective, kind)).toBe(isLocked || isEnabled(stored, kind));
        expect(isWaived(effective, kind)).toBe(!isLocked && isWaived(stored, kind));
      }
    });
    fc.assert(property, { seed: 1 });
  });

  test("an empty policy changes no preference", () => {
    const property = fc.property(choices, (stored) => {
      const preferences = { ...DEFAULT_PREFERENCES, ...stored };
      expect(applyManagedPolicy(preferences, EMPTY_POLICY)).toEqual({ ...preferences, lockedWarnings: [] });
    });
    fc.assert(property, { seed: 1 });
  });
});

describe("the background", () => {
  /** Reloads the modules, because the policy is cached per page load. */
  async function startAdvisors(options) {
    vi.resetModules();
    const messenger = installFakeMessenger(options);
    const warn = vi.spyOn(console, "warn").mockImplementation(() => {});
    const { createAdvisors } = await import("../../../src/background/advisors.ts");
    return { messenger, warn, advisors: createAdvisors({ getIndex: async () => new MailIndex() }) };
  }

  test("passes managed and own entries to the engine, stores none, and logs an invalid one", async () => {
    const local = { alwaysAsk: ["jo@example.org"], mutedWarnings: ["alwaysAsk", "crowd"] };
    const { advisors, warn } = await startAdvisors({ local, managed: { alwaysAsk: ["press", "press.example"] } });
    expect(await advisors.getKnowledge()).toMatchObject({
      alwaysAsk: ["press.example", "jo@example.org"],
      mutedWarnings: ["crowd"],
      lockedWarnings: ["alwaysAsk"],
    });
    expect(local.alwaysAsk).toEqual(["jo@example.org"]);
    expect(warn.mock.calls).toEqual([["Ignored alwaysAsk[0] in the managed policy: not-pattern."]]);
  });

  test("mutes only the unlocked kinds when the send check is switched off", async () => {
    const local = {};
    const { advisors, messenger } = await startAdvisors({ local, managed: { lockedWarnings: ["leak"] } });
    expect((await advisors.getKnowledge()).mutedWarnings).toEqual([]);
    local.sendCheck = false;
    messenger.storage.onChanged.fire({ sendCheck: {} });
    expect((await advisors.getKnowledge()).mutedWarnings).toEqual(KINDS.filter((kind) => kind !== "leak"));
  });

  test("without a policy, reads storage.managed once and logs nothing", async () => {
    const { advisors, messenger, warn } = await startAdvisors();
    await advisors.getKnowledge();
    messenger.storage.onChanged.fire({ waivers: {} });
    await advisors.getKnowledge();
    expect(messenger.storage.managed.get).toHaveBeenCalledOnce();
    expect(warn).not.toHaveBeenCalled();
  });

  test("logs another failure of storage.managed, and keeps the user's preferences", async () => {
    const managed = new Error("An unexpected error occurred");
    const { advisors, warn } = await startAdvisors({ local: { alwaysAsk: ["a.example"] }, managed });
    expect((await advisors.getKnowledge()).alwaysAsk).toEqual(["a.example"]);
    expect(warn).toHaveBeenCalledOnce();
  });
});
