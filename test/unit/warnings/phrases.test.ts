import { expect, test } from "vitest";
import { PhraseSet } from "../../../src/engine/warnings/phrases.ts";

const phrases = new PhraseSet(["off list", "privé", "社外秘", "top 機密"]);

test.each([
  ["off list", true, true],
  [" [OFF--List] ", true, true],
  ["Prive", true, true],
  ["taking this off-list now", true, false],
  ["off listing", false, false],
  ["kickoff list", false, false],
  ["offlist", false, false],
  ["これは社外秘です", true, false],
  ["stop 機密", false, false],
  ["", false, false],
])("text %j contains a phrase: %s, and is a phrase: %s", (text, isFound, isEqual) => {
  expect([phrases.isFoundIn(text), phrases.has(text)]).toEqual([isFound, isEqual]);
});
