import { getEntries } from "../../lexicon/lexicon.ts";
import { toLiteralPattern } from "../../lexicon/patterns.ts";

const FIELD_NAMES = ["from", "to", "cc", "date", "subject", "other"] as const;
export type Field = (typeof FIELD_NAMES)[number];

const LABELS = FIELD_NAMES.flatMap((field) => getEntries("headerLabels", field).map((label) => ({ label, field })));
const FIELD_BY_LABEL = new Map(LABELS.map(({ label, field }) => [label.replaceAll(" ", ""), field]));
const MAX_LABEL_LENGTH = 20;
const TABLE_ROW = /^\|([^|:：]{1,20})[:：]? ?\|(.*)\|$/;

/** Splits a line such as "Von: Jo Doe", or a table row such as "| Von | Jo Doe |", into label and value. */
export function splitLabel(text: string): { label: string; value: string } | undefined {
  const row = text[0] === "|" && TABLE_ROW.exec(text);
  if (row) return { label: row[1]!, value: row[2]! };
  // Hot path: runs on every line, and most lines have no colon.
  let colonIndex = text.indexOf(":");
  const fullWidthColonIndex = text.indexOf("：");
  if (fullWidthColonIndex >= 0 && (colonIndex < 0 || fullWidthColonIndex < colonIndex))
    colonIndex = fullWidthColonIndex;
  if (colonIndex < 1 || colonIndex > MAX_LABEL_LENGTH) return undefined;
  return { label: text.slice(0, colonIndex), value: text.slice(colonIndex + 1) };
}

export function getLabelField(label: string): Field | undefined {
  // Asterisks are bold markup, and Chinese clients pad short labels with spaces.
  return FIELD_BY_LABEL.get(label.replace(/[\s*]/g, "").toLowerCase());
}

/** Returns the field and value of `text`, or undefined if its label is not in the lexicon. */
export function parseLabelledLine(text: string): { field: Field; value: string } | undefined {
  const split = splitLabel(text);
  const field = split && getLabelField(split.label);
  return field && { field, value: split.value };
}

const CAPITALISED_LABELS = LABELS.flatMap(({ label }) => [
  label[0]!.toUpperCase() + label.slice(1),
  ...(label.length === 2 ? [label.toUpperCase()] : []),
]);
const INLINE_LABEL_BOUNDARY = new RegExp(
  `(?<!\\p{Lu}(?=\\p{Lu}[^\\p{Ll}])|Reply-|\\p{L}(?=\\p{Ll}))(?=${toLiteralPattern(CAPITALISED_LABELS)}\\s?:)`,
  "u",
);

/** Splits `text` before each label. Yahoo's plain text concatenates a header block into one line. */
export function splitAtLabels(text: string): string[] {
  // Yahoo's Polish Cc label has no colon.
  return text.replace(">Dw ", ">Dw: ").split(INLINE_LABEL_BOUNDARY);
}
