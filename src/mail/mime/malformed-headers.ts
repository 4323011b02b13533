// A malformed header line, usually an unindented continuation, makes the parser treat all later headers as body text.
import { INITIAL_PARSE_BYTES } from "../limits.ts";

/** Headers that are required to parse a message correctly. */
export const REQUIRED_HEADERS = ["from", "to", "date", "subject", "message-id", "content-type"];
const REQUIRED_HEADER = new RegExp(`^(?:cc|${REQUIRED_HEADERS.join("|")}):`, "gim");
const MALFORMED_LINE = /\n(?![!-9;-~]+[ \t]*:|[ \t])/g;

/** Returns `raw` with each malformed line folded into the preceding header, or undefined if there is none. */
export function foldMalformedHeaderLines(raw: Uint8Array): Uint8Array | undefined {
  // Latin-1 maps each byte to one character, so string offsets equal byte offsets.
  const [headerSection = ""] = new TextDecoder("latin1")
    .decode(raw.subarray(0, INITIAL_PARSE_BYTES))
    .split(/\n\r?\n/, 1);
  const end = [...headerSection.matchAll(REQUIRED_HEADER)].at(-1)?.index ?? 0;
  const starts = Array.from(headerSection.matchAll(MALFORMED_LINE), ({ index }) => index + 1).filter(
    (start) => start < end,
  );
  if (starts.length === 0) return undefined;
  const folded = new Uint8Array(raw.length + starts.length).fill(0x20);
  for (const [lineIndex, start] of [0, ...starts].entries())
    folded.set(raw.subarray(start, starts[lineIndex]), start + lineIndex);
  return folded;
}
