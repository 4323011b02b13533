import fs from "node:fs";
import { kebabCase } from "es-toolkit";
import { expect, test } from "vitest";
import { WARNING_KINDS } from "../../../src/engine/warnings/kinds.ts";
import * as registry from "../../../src/engine/warnings/rules/index.ts";

const rules = Object.values(registry).sort((a, b) => b.priority - a.priority);

test("the locale names exactly the registered rules, by descending priority", () => {
  expect(Object.entries(WARNING_KINDS)).toEqual(rules.map(({ id, nameKey }) => [id, nameKey]));
});

test("priorities are unique", () => expect(new Set(rules.map(({ priority }) => priority)).size).toBe(rules.length));

test.each([
  ["src/engine/warnings/rules", ".ts"],
  ["test/unit/warnings/rules", ".test.ts"],
])("%s has one file for each rule, named after its id", (directory, extension) => {
  const fileNames = fs.readdirSync(directory).filter((name) => name !== "index.ts");
  expect(fileNames.sort()).toEqual(rules.map(({ id }) => kebabCase(id) + extension).sort());
});
