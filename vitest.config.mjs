import { defineConfig } from "vitest/config";

/** Reporter that fails the CI run if any test is skipped. */
const failOnSkipReporter = {
  onTestRunEnd(modules) {
    for (const test of modules.flatMap((module) => [...module.children.allTests("skipped")])) {
      console.error(`Skipped: ${test.fullName}`);
      process.exitCode = 1;
    }
  },
};

const createProject = (name, options) => ({ test: { name, include: [`test/${name}/**/*.test.ts`], ...options } });

export default defineConfig({
  test: {
    reporters: process.env.CI ? ["default", failOnSkipReporter] : ["default"],
    projects: [
      createProject("unit", { testTimeout: 30_000 }),
      createProject("package", { testTimeout: 120_000 }),
      createProject("python", { testTimeout: 120_000 }),
      createProject("e2e", { fileParallelism: false, testTimeout: 120_000, hookTimeout: 120_000 }),
    ],
  },
});
