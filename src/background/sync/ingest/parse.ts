import { readMail, type UnreadableCode, UnreadableMail } from "../../../mail/read.ts";
import type { Mail } from "../../../mail/types.ts";

/** The bytes of a message, or a binary string with one character per byte. */
export type RawMessage = Uint8Array | string;
export type ParseResult = { mail: Mail } | { failure: UnreadableCode };

const CHUNK_LENGTH = 16_384;
const encoder = new TextEncoder();

/** Most of a large message is ASCII, which TextEncoder copies many times faster than a loop. */
function toBytes(raw: RawMessage): Uint8Array {
  if (typeof raw !== "string") return raw;
  const bytes = new Uint8Array(raw.length);
  for (let start = 0; start < raw.length; start += CHUNK_LENGTH) {
    const chunk = raw.slice(start, start + CHUNK_LENGTH);
    const target = bytes.subarray(start, start + chunk.length);
    const isAscii = encoder.encodeInto(chunk, target).read === chunk.length;
    if (!isAscii) for (let index = 0; index < chunk.length; index++) target[index] = chunk.charCodeAt(index);
  }
  return bytes;
}

function parseMessage(raw: RawMessage): Promise<ParseResult> {
  return readMail(toBytes(raw)).then(
    // `content` holds the same text, so the body is not copied out of the worker.
    (mail) => ({ mail: { ...mail, body: "" } }),
    (error) => ({ failure: error instanceof UnreadableMail ? error.code : "malformed" }),
  );
}

export async function parseMessages(rawMessages: RawMessage[]): Promise<ParseResult[]> {
  const parsed: ParseResult[] = [];
  for (const raw of rawMessages) parsed.push(await parseMessage(raw));
  return parsed;
}
