// Locates the MIME parts of a large message without parsing it. Base64 contains no "-", so the scan skips it quickly.
import { INITIAL_PARSE_BYTES, MAX_MIME_PARTS, MAX_PART_HEADER_BYTES, MAX_RAW_BYTES } from "../limits.ts";

const PART_HEADERS = /^--[^\r\n]+\r?\n(?:[\w-]+:.*\r?\n(?:[ \t].*\r?\n)*)+/;
const TEXT_CONTENT_TYPE = /^content-type:\s*text\/(?:plain|html)/im;
const ATTACHMENT_DISPOSITION = /^content-disposition:\s*attachment/im;
/** Excludes S/MIME parts, which can contain the text body. */
const FILE_CONTENT_TYPE = /^content-type:\s*(?:image|audio|video|application)\/(?!(?:x-)?pkcs7)/im;
const DASH = 0x2d;
const NEWLINE = 0x0a;

export interface Boundary {
  offset: number;
  /** The boundary line and the part headers. Empty for a closing boundary, and for text that starts with "--". */
  headers: string;
}

export function findBoundaries(raw: Uint8Array): Boundary[] {
  const decoder = new TextDecoder();
  const boundaries: Boundary[] = [];
  for (
    let offset = raw.indexOf(DASH);
    offset >= 0 && boundaries.length < MAX_MIME_PARTS;
    offset = raw.indexOf(DASH, offset + 1)
  ) {
    if (raw[offset - 1] !== NEWLINE || raw[offset + 1] !== DASH) continue;
    const [headers = ""] =
      PART_HEADERS.exec(decoder.decode(raw.subarray(offset, offset + MAX_PART_HEADER_BYTES))) ?? [];
    boundaries.push({ offset, headers });
  }
  return boundaries;
}

/** Returns `raw` with truncated file parts if a text part follows a large file, as with Apple Mail's inline images. */
export function truncateFileParts(raw: Uint8Array): Blob | undefined {
  const boundaries = findBoundaries(raw);
  const firstFileIndex = boundaries.findIndex(({ headers }) => FILE_CONTENT_TYPE.test(headers));
  const laterBoundaries =
    firstFileIndex < 0 ? [] : boundaries.slice(firstFileIndex).filter(({ offset }) => offset > INITIAL_PARSE_BYTES);
  if (!laterBoundaries.some(({ headers }) => TEXT_CONTENT_TYPE.test(headers) && !ATTACHMENT_DISPOSITION.test(headers)))
    return undefined;
  const chunks = boundaries.flatMap(({ offset, headers }, index) => {
    const part = raw.subarray(offset, boundaries[index + 1]?.offset);
    // The prefix of a file is kept for encryption detection.
    const maxBytes = FILE_CONTENT_TYPE.test(headers) ? 2 * MAX_PART_HEADER_BYTES : MAX_RAW_BYTES;
    return part.length > maxBytes ? [part.slice(0, maxBytes), "\n"] : [part.slice()];
  });
  return new Blob([raw.slice(0, boundaries[0]!.offset), ...chunks]).slice(0, MAX_RAW_BYTES);
}
