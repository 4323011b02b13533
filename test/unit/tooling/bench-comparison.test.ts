import fs from "node:fs";
import os from "node:os";
import path from "node:path";
import { expect, it, onTestFinished, vi } from "vitest";
import { ensureCacheEntry } from "../../../src/lab/bench/thunderbird/cache.ts";
import { formatComparison } from "../../../src/lab/bench/thunderbird/compare.ts";

it("prints medians and their ratio, and no ratio without baseline samples", () => {
  const table = formatComparison({
    noAddon: {},
    baseline: { chips: [100, 200, 900], welcome: [] },
    current: { chips: [50], welcome: [7] },
  });
  expect(table).toMatch(/First chips.*\| 200\.0 +\| 50\.0 +\| 0\.25/);
  expect(table).toMatch(/First-run page.*\| - +\| 7\.0 +\| -/);
});

it("populates a cache entry once, and leaves none after a failure", async () => {
  const cacheDirectory = fs.mkdtempSync(path.join(os.tmpdir(), "bench-cache-"));
  onTestFinished(() => fs.rmSync(cacheDirectory, { recursive: true }));
  const entry = path.join(cacheDirectory, "entry");
  await expect(ensureCacheEntry(entry, () => Promise.reject(new Error("disk full")))).rejects.toThrow("disk full");
  expect(fs.readdirSync(cacheDirectory)).toEqual([]);
  const populate = vi.fn();
  await ensureCacheEntry(entry, populate);
  await ensureCacheEntry(entry, populate);
  expect(populate).toHaveBeenCalledOnce();
});
