import type { Estimate } from "../statistics.ts";

export interface Row {
  ranker: string;
  /** One entry per task. */
  figures: (Estimate | undefined)[];
}

const LABEL_WIDTH_PX = 200;
const PANEL_WIDTH_PX = 220;
const MAX_BAR_WIDTH_PX = 160;
const HEADER_HEIGHT_PX = 40;
const ROW_HEIGHT_PX = 24;

// The SVG has its own background, because the page's theme may differ from `prefers-color-scheme`.
const STYLE = `
  text { font-family: sans-serif; font-size: 13px } .ours text, .head { font-weight: 700 }
  ${formatColourRules("#fff", "#1f2328", "#afb8c1", "#54aeff")}
  @media (prefers-color-scheme: dark) { ${formatColourRules("#0d1117", "#e6edf3", "#57606a", "#1f6feb")} }`;

function formatColourRules(background: string, foreground: string, bar: string, highlight: string): string {
  return `.paper { fill: ${background} } text { fill: ${foreground} } path { stroke: ${foreground} } .bar { fill: ${bar} } .ours .bar { fill: ${highlight} }`;
}

/** Returns an SVG bar chart of MAP@10 with confidence intervals: one panel per task, on a shared zero-based scale. */
export function renderPlot(tasks: string[], rows: Row[]): string {
  const upperBounds = rows.flatMap(({ figures }) =>
    figures.map((estimate) => (estimate?.mean ?? 0) + (estimate?.margin ?? 0)),
  );
  const scale = MAX_BAR_WIDTH_PX / Math.max(0.01, ...upperBounds);
  const [width, height] = [
    LABEL_WIDTH_PX + tasks.length * PANEL_WIDTH_PX,
    HEADER_HEIGHT_PX + rows.length * ROW_HEIGHT_PX + 32,
  ];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${height}" viewBox="0 0 ${width} ${height}" role="img">`,
    "<title>MAP@10 by ranker and task</title>",
    `<style>${STYLE}</style>`,
    `<rect class="paper" width="${width}" height="${height}" rx="6"/>`,
    ...tasks.map(
      (task, panel) => `<text class="head" x="${LABEL_WIDTH_PX + panel * PANEL_WIDTH_PX}" y="26">${task}</text>`,
    ),
    ...rows.map((row, index) => drawRow(row, HEADER_HEIGHT_PX + index * ROW_HEIGHT_PX, scale)),
    `<text x="${LABEL_WIDTH_PX}" y="${height - 12}">MAP@10; lines: 95% confidence</text>`,
    "</svg>\n",
  ].join("\n");
}

function drawRow({ ranker, figures }: Row, top: number, scale: number): string {
  const name = ranker.replace(/[<>&]/g, (character) => `&#${character.charCodeAt(0)};`);
  const label = `<text x="${LABEL_WIDTH_PX - 10}" y="13" text-anchor="end">${name}</text>`;
  const bars = figures.map((estimate, panel) =>
    estimate ? drawBar(estimate, LABEL_WIDTH_PX + panel * PANEL_WIDTH_PX, scale) : "",
  );
  return `<g${ranker === "default" ? ' class="ours"' : ""} transform="translate(0 ${top})">${label}${bars.join("")}</g>`;
}

function drawBar({ mean, margin }: Estimate, left: number, scale: number): string {
  const [low, high] = [-1, 1].map((side) => (left + Math.max(0, mean + side * (margin ?? 0)) * scale).toFixed(1));
  return (
    `<rect class="bar" x="${left}" width="${(mean * scale).toFixed(1)}" height="17"/>` +
    `<path d="M${low} 8.5H${high}"/><text x="${high}" dx="5" y="13">${mean.toFixed(3)}</text>`
  );
}
