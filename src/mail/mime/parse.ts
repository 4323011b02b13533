import PostalMime, { type Attachment, type Email } from "postal-mime";
import { INITIAL_PARSE_BYTES, MAX_HEADER_BYTES, MAX_MIME_DEPTH, MAX_MIME_PARTS, MAX_RAW_BYTES } from "../limits.ts";
import { foldMalformedHeaderLines, REQUIRED_HEADERS } from "./malformed-headers.ts";
import { truncateFileParts } from "./parts.ts";

export type UnreadableCode = "not-mail" | "headers-too-large" | "too-deep" | "too-many-parts" | "malformed";

const ERROR_DETAILS: Record<UnreadableCode, string> = {
  "not-mail": "It has no mail headers.",
  "headers-too-large": `Its headers are larger than ${MAX_HEADER_BYTES / 1024} kB.`,
  "too-deep": `Its parts are nested more than ${MAX_MIME_DEPTH} deep.`,
  "too-many-parts": `It has more than ${MAX_MIME_PARTS} parts.`,
  malformed: "Its structure is damaged.",
};

export class UnreadableMail extends Error {
  override readonly name = "UnreadableMail";
  readonly code: UnreadableCode;

  constructor(code: UnreadableCode, options?: ErrorOptions) {
    super(`The message cannot be read. ${ERROR_DETAILS[code]}`, options);
    this.code = code;
  }
}

const PARSER_CODES: Record<string, UnreadableCode> = {
  EMAXHEADERSIZE: "headers-too-large",
  EMAXNESTINGDEPTH: "too-deep",
  EMAXPARTCOUNT: "too-many-parts",
};
const MEDIA_TYPE = /^(?:\([^()]*\)\s*)?[\w.+-]+\/[\w.+-]+\s*(?:[;(]|$)/;
const CR = 0x0d;
const LF = 0x0a;
const PARSER_OPTIONS = {
  maxHeadersSize: MAX_HEADER_BYTES,
  maxNestingDepth: MAX_MIME_DEPTH,
  maxPartCount: MAX_MIME_PARTS,
  forceRfc822Attachments: true,
};

/** Parses the shortest prefix of `raw` that contains the complete text body. */
export async function parseMessagePrefix(raw: Uint8Array): Promise<Email> {
  const email = await parseMime(raw.subarray(0, INITIAL_PARSE_BYTES));
  const folded = REQUIRED_HEADERS.some((key) => !getHeader(email, key)) && foldMalformedHeaderLines(raw);
  if (folded) return parseMessagePrefix(folded);
  const type = getHeader(email, "content-type");
  // RFC 2045: a body with an invalid media type, such as "text", is plain text.
  if (type && !MEDIA_TYPE.test(type)) {
    const charset = /charset\s*=\s*"?([\w-]+)/i.exec(type)?.[1] ?? "utf-8";
    const contentTypeHeader = `Content-Type: text/${/html/i.test(type) ? "html" : "plain"}; charset=${charset}\n`;
    return parseMime(new Blob([contentTypeHeader, raw.slice(0, MAX_RAW_BYTES)]));
  }
  if (raw.length <= INITIAL_PARSE_BYTES) return email;
  const truncated = /^multipart\//i.test(type) && truncateFileParts(raw);
  // On a parse error in a later part, fall back to the parsed prefix.
  if (truncated) return parseMime(truncated).catch(() => email);
  return isTextComplete(email) ? email : parseMime(raw.subarray(0, MAX_RAW_BYTES));
}

/** Converts CR (classic Mac OS) and CR CR LF line endings to LF. Other input is returned unchanged. */
export function normalizeLineEndings(raw: Uint8Array): Uint8Array {
  const end = raw.findIndex((byte) => byte === CR || byte === LF);
  if (raw[end] !== CR || raw[end + 1] === LF) return raw;
  // CR CR LF results from converting a file to CRLF twice.
  return raw[end + 2] === LF ? raw.filter((byte) => byte !== CR) : raw.map((byte) => (byte === CR ? LF : byte));
}

/** Whether `email` has text followed by an attachment or by its HTML alternative, so that no text is truncated. */
export function isTextComplete(email: Email): boolean {
  if (email.attachments.length > 0) return Boolean(email.text?.trim() || email.html);
  return Boolean(email.text?.trim() && email.html) && /^multipart\/alternative/i.test(getHeader(email, "content-type"));
}

export async function parseMime(raw: Uint8Array | string | Blob): Promise<Email> {
  try {
    return await PostalMime.parse(raw, PARSER_OPTIONS);
  } catch (cause) {
    throw new UnreadableMail(PARSER_CODES[(cause as { code?: string }).code ?? ""] ?? "malformed", { cause });
  }
}

/** Returns the value of the first header named `key` (lower case), or "". */
export function getHeader(email: Email, key: string): string {
  return email.headers.find((entry) => entry.key === key)?.value ?? "";
}

export function getAttachmentBytes(attachment: Attachment): Uint8Array {
  return new Uint8Array(attachment.content as ArrayBuffer);
}
