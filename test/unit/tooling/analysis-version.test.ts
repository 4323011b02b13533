import { describe, expect, it } from "vitest";
import recordedBaseline from "../../../src/lab/analysis-version/baseline.json" with { type: "json" };
import { describeMismatch, updateBaseline } from "../../../src/lab/analysis-version/baseline.ts";
import { computeDigests } from "../../../src/lab/analysis-version/digests.ts";
import { ANALYSIS_VERSION } from "../../../src/store/analysis-version.ts";

it("stores the output that is recorded for ANALYSIS_VERSION", async () => {
  const mismatch = describeMismatch(recordedBaseline, { version: ANALYSIS_VERSION, digests: await computeDigests() });
  expect(mismatch, mismatch).toBeUndefined();
});

describe("the baseline", () => {
  const html = { input: "a", output: "b" };
  const baseline = { version: 7, digests: { html } };

  it("keeps its version when no digest has changed, unless forced", () => {
    expect(describeMismatch(baseline, baseline)).toBeUndefined();
    expect(updateBaseline(baseline, { html })).toEqual(baseline);
    expect(updateBaseline(baseline, { html }, true).version).toBe(8);
  });

  it("requires a new version when an output changes, also beside a new group", () => {
    const digests = { html: { input: "a", output: "c" }, dates: { input: "d", output: "e" } };
    expect(describeMismatch(baseline, { version: 7, digests })).toMatch(
      /changed for: html\. .* raise ANALYSIS_VERSION/,
    );
    expect(updateBaseline(baseline, digests)).toEqual({ version: 8, digests });
  });

  it.each([
    ["added", { html, dates: { input: "c", output: "d" } }],
    ["edited", { html: { input: "c", output: "d" } }],
    ["removed", {}],
  ])("keeps its version when a sample group is %s", (_, digests) => {
    expect(describeMismatch(baseline, { version: 7, digests })).toMatch(/samples have changed/);
    expect(updateBaseline(baseline, digests)).toEqual({ version: 7, digests });
  });

  it("rejects a manually edited version", () => {
    expect(describeMismatch(baseline, { ...baseline, version: 8 })).toMatch(/is 8, but baseline\.json has 7/);
  });
});
