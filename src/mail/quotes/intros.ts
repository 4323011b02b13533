import { parseAttribution } from "./attribution.ts";
import { parseDivider, parseHeaderSeparator } from "./dividers.ts";
import { parseHeaderBlock, toIntro } from "./headers.ts";
import { parseLabelledLine, splitLabel } from "./labels.ts";
import { findNonBlankLine, type Intro, isFollowedByDeeperQuote, type Line } from "./lines.ts";
import { SENDER_NOTE } from "./lotus-notes.ts";
import { parseUnlabelledFields, type QuoteContext } from "./unlabelled.ts";

/** Returns all attributions, dividers and header blocks in `lines`, in order and without overlaps. */
export function findIntros(lines: Line[], context: QuoteContext = { topic: "", isReplyOrForward: false }): Intro[] {
  const intros: Intro[] = [];
  const hasQuoteMarkers = lines.some((line) => line.depth > 0);
  let minIndex = 0;
  let minHeaderIndex = 0;
  for (let index = 0; index < lines.length; index++) {
    const { text, depth } = lines[index]!;
    if (!text) continue;
    let intro: Intro | undefined;
    const label = splitLabel(text);
    if (text[0] === "-" || text[0] === "_") intro = parseDivider(lines, index);
    else if (label && index >= minHeaderIndex && parseLabelledLine(text) && !SENDER_NOTE.test(text)) {
      const block = parseHeadersWithSeparator(lines, index, minIndex);
      if (typeof block === "number") minHeaderIndex = block;
      // A block with both known and unknown labels is parsed completely only by its layout.
      else intro = selectLongerBlock(block, parseUnlabelledBlock(lines, index, minIndex, context));
    }
    if (label) intro ??= parseUnlabelledBlock(lines, index, minIndex, context);
    if (
      !intro &&
      (hasAttributionEnding(text) || (hasQuoteMarkers && isFollowedByDeeperQuote(lines, index + 1, depth)))
    ) {
      intro = parseAttribution(lines, index, minIndex);
    }
    if (!intro) continue;
    intros.push(intro);
    minIndex = intro.end;
    index = minIndex - 1;
  }
  return intros;
}

function selectLongerBlock(labelledBlock: Intro, layoutBlock: Intro | undefined): Intro {
  return layoutBlock && labelledBlock.to === undefined && layoutBlock.end > labelledBlock.end
    ? layoutBlock
    : labelledBlock;
}

function hasAttributionEnding(text: string): boolean {
  const lastCharacter = text[text.length - 1];
  return (
    lastCharacter === ":" ||
    lastCharacter === "：" ||
    text.endsWith(" wrote") ||
    (lastCharacter === "-" && text[0] === "-")
  );
}

function parseUnlabelledBlock(
  lines: Line[],
  start: number,
  minIndex: number,
  context: QuoteContext,
): Intro | undefined {
  const previousIndex = findNonBlankLine(lines, start - 1, -1, 3);
  if (!lines[start + 2]?.text || !splitLabel(lines[start + 1]!.text)) return undefined;
  const separator = previousIndex >= minIndex ? parseHeaderSeparator(lines[previousIndex]!.text) : undefined;
  const followsSeparator = separator !== undefined || (previousIndex >= 0 && previousIndex < minIndex);
  if (!followsSeparator && previousIndex >= 0 && previousIndex === start - 1) return undefined;
  const block = parseUnlabelledFields(lines, start, context, followsSeparator);
  return block && { ...toIntro(block.fields, separator ? previousIndex : start, block.end), ...separator };
}

function parseHeadersWithSeparator(lines: Line[], start: number, minIndex: number): Intro | number {
  const previousIndex = findNonBlankLine(lines, start - 1, -1, 3);
  const separator = previousIndex >= minIndex ? parseHeaderSeparator(lines[previousIndex]!.text) : undefined;
  const followsSeparator = previousIndex >= 0 && (previousIndex < minIndex || separator?.forward === true);
  const block = parseHeaderBlock(lines, start, minIndex, followsSeparator);
  return separator && typeof block !== "number" && previousIndex < block.start
    ? { ...block, ...separator, start: previousIndex }
    : block;
}
