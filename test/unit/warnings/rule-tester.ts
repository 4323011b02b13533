import { expect } from "vitest";
import { Advisor } from "../../../src/engine/advisor.ts";
import { WARNING_KINDS } from "../../../src/engine/warnings/kinds.ts";
import { buildDraft, NOW } from "./fixtures.ts";

/** Runs one rule and the policy, with all other rules disabled. */
export function createRuleTester(ruleId) {
  const mutedWarnings = Object.keys(WARNING_KINDS).filter((id) => id !== ruleId);

  function runRule(world, draft, { waivers = [], models = undefined, shown = [], now = NOW } = {}) {
    const advisor = new Advisor(world.index, { ...world.knowledge, mutedWarnings, waivers }, models);
    return advisor.check(buildDraft(draft), now, shown);
  }

  /** Returns "none", or "hint" or "stop" for each warning. */
  function getSeverity(world, draft, options = {}) {
    const severities = runRule(world, draft, options).map(({ stops }) => (stops ? "stop" : "hint"));
    return severities.join(" ") || "none";
  }

  /** Returns whether waiving the warning on `waivedDraft` suppresses the warning on `draft`. */
  function isSuppressed(world, waivedDraft, draft, options = {}) {
    expect(runRule(world, draft, options)).toHaveLength(1);
    const [{ waiver }] = runRule(world, waivedDraft);
    return runRule(world, draft, { ...options, waivers: [waiver] }).length === 0;
  }

  return { runRule, getSeverity, isSuppressed };
}
