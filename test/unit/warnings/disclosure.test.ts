import { expect, test } from "vitest";
import { createDisclosureTest } from "../../../src/engine/warnings/disclosure.ts";
import { buildDraft, ME, REYES, TOM, World } from "./fixtures.ts";

test.each([
  ["Confidential", `${TOM}, ${REYES}`, "odile@quarry.example", true],
  ["Lunch", REYES, "odile@quarry.example", false],
  ["Confidential", `${TOM}, ${REYES}`, "clerk@law.example", false],
  ["Confidential", ME, "odile@quarry.example", false],
  ["Confidential", `${ME}, ${REYES}`, "tom@work.example", true],
  ["Confidential", "jo@gmail.com", "al@gmail.com", true],
  ["Confidential", `${TOM}, jo@gmail.com`, "jo@gmail.com", false],
])("subject %j to %s is disclosed by adding %s: %s", (subject, to, address, expected) => {
  expect(createDisclosureTest(buildDraft({ subject, to }), new World().directory)(address)).toBe(expected);
});
