import { expect, test } from "vitest";
import { foldText } from "../../../src/engine/text/tokenizer.ts";
import { romaniseName, transliterateWord } from "../../../src/engine/text/transliteration.ts";

test.each([
  ["Јован", "jovan"],
  ["Љиљана", "ljiljana"],
  ["Ђорђе", "djordje"],
  ["Михаил", "mikhail"],
  ["Михаил", "mihail"],
  ["Цветан", "tsvetan"],
  ["Сергей", "sergey"],
  ["Максим", "maxim"],
  ["Мария", "maria"],
  ["Ольга", "olga"],
  ["Юлия", "yuliya"],
])("romanises %s as %s", (name, expected) => {
  expect(romaniseName(foldText(name))).toContain(expected);
});

test("romaniseName returns no spelling for a name that is not Cyrillic", () => {
  expect(["jovan", "建国"].flatMap(romaniseName)).toEqual([]);
});

test("transliterateWord converts any script, and leaves Latin words unchanged", () => {
  expect(["νικοσ", "建国", "さとう", "r2d2"].map(transliterateWord)).toEqual(["nikos", "jianguo", "satou", "r2d2"]);
});
