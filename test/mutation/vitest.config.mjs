// The tests that Stryker runs against each mutant.
//
// stryker.config.json names a `tsconfigFile` that does not exist, because Stryker would rewrite the real one through
// TypeScript's JavaScript API, which version 7 lacks.
import path from "node:path";
import { buildSync } from "esbuild";
import { defineConfig } from "vitest/config";
import { BaseSequencer } from "vitest/node";

const TEST_DIRECTORY = "test/unit/warnings";
const TEST_FILES = `${TEST_DIRECTORY}/**/*.test.ts`;
const BUNDLE_DIRECTORY = ".cache/test-bundles";

/** Each mutant imports the engine again in a new worker, and Node loads a bundle faster than Vite loads modules. */
const bundlePlugin = {
  name: "bundle-tests",
  config() {
    buildSync({
      entryPoints: [TEST_FILES],
      outbase: TEST_DIRECTORY,
      outdir: BUNDLE_DIRECTORY,
      bundle: true,
      splitting: true,
      format: "esm",
      platform: "node",
      external: ["vitest"],
    });
  },
  load(id) {
    if (!id.endsWith(".test.ts")) return undefined;
    const bundlePath = path.resolve(BUNDLE_DIRECTORY, path.relative(TEST_DIRECTORY, id)).replace(/ts$/, "js");
    return `import ${JSON.stringify(bundlePath)};`;
  },
};

/** A run ends at its first failure. The tests of single rules are the fastest, and the most likely to fail. */
class RulesFirstSequencer extends BaseSequencer {
  async sort(files) {
    const isRuleTest = ({ moduleId }) => moduleId.includes("/warnings/rules/");
    return files.toSorted((a, b) => isRuleTest(b) - isRuleTest(a));
  }
}

export default defineConfig({
  plugins: [bundlePlugin],
  test: {
    include: [TEST_FILES],
    testTimeout: 30_000,
    isolate: false,
    sequence: { sequencer: RulesFirstSequencer },
    server: { deps: { external: [/test-bundles/] } },
  },
});
