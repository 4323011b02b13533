import type { Estimate } from "./statistics.ts";

/** Formats `rows` as a Markdown table with aligned columns. The first row is the header. */
export function formatTable(rows: string[][]): string {
  const widths = rows[0]!.map((_, column) => Math.max(3, ...rows.map((row) => row[column]?.length ?? 0)));
  const formatRow = (row: string[]) =>
    `| ${widths.map((width, column) => (row[column] ?? "").padEnd(width)).join(" | ")} |`;
  return rows
    .toSpliced(
      1,
      0,
      widths.map((width) => "-".repeat(width)),
    )
    .map(formatRow)
    .join("\n");
}

export function formatEstimate(estimate: Estimate | undefined): string {
  if (!estimate) return "";
  return estimate.margin === null
    ? estimate.mean.toFixed(3)
    : `${estimate.mean.toFixed(3)} ±${estimate.margin.toFixed(3)}`;
}

export function formatPValue(p: number): string {
  return p < 0.001 ? "<0.001" : p.toFixed(3);
}

export function getDistinctKeys<Item, Key>(items: Item[], getKey: (item: Item) => Key): Key[] {
  return [...new Set(items.map(getKey))];
}
