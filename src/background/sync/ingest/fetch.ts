import pLimit, { type LimitFunction } from "p-limit";
import pTimeout from "p-timeout";
import { sanitizeText } from "../../../mail/address.ts";
import { getHeaderDate, type Header } from "../folders/listing.ts";
import type { Folder } from "../folders/plan.ts";

/** Thunderbird returns only whole messages, and a larger one blocks its UI for over 100 ms. */
export const MAX_MESSAGE_BYTES = 8 * 1024 * 1024;
const MAX_BATCH_SIZE = 60;
/** A whole batch is held in memory. */
const MAX_BATCH_BYTES = MAX_MESSAGE_BYTES;
/** Less than the 30 s after which an idle background is suspended. */
const FETCH_TIMEOUT_MS = 25_000;

/**
 * Returns the raw message, or undefined if Thunderbird is offline, the server fails, or the message has moved. `getRaw`
 * never prompts for a passphrase, and is several times faster with a binary string than with a File.
 */
export async function fetchRaw(header: Header): Promise<string | undefined> {
  const fetching = messenger.messages.getRaw(header.id, { data_format: "BinaryString", decrypt: false });
  const raw = await pTimeout(fetching, { milliseconds: FETCH_TIMEOUT_MS }).catch(() => "");
  return (raw as string) || undefined;
}

/**
 * Builds a raw message from `header` alone. It has a Received header, because it may be forged. It has no subject,
 * because Thunderbird lists the decrypted subject of an encrypted message that has been opened.
 */
export function buildRawFromListing(header: Header): Uint8Array {
  const fields = {
    "Message-ID": `<${header.headerMessageId}>`,
    Received: "from unknown by unknown",
    Date: new Date(getHeaderDate(header)).toUTCString(),
    From: header.author,
    To: header.recipients.join(", "),
    Cc: header.ccList.join(", "),
    Bcc: header.bccList.join(", "),
  };
  const lines = Object.entries(fields).map(([name, value]) => `${name}: ${sanitizeText(value)}\n`);
  return new TextEncoder().encode(`${lines.join("")}\n`);
}

/** Creates the concurrency limiter for fetches from `folder`. A remote folder has a single connection. */
export function createFetchLimiter(folder: Folder): LimitFunction {
  return pLimit(folder.remote ? 4 : 16);
}

/** Splits `headers` into small batches, because the background cannot answer requests while it indexes one. */
export function splitIntoBatches(headers: Header[]): Header[][] {
  const batches: Header[][] = [];
  let bytes = Infinity;
  for (const header of headers) {
    bytes += header.size;
    if (bytes > MAX_BATCH_BYTES || batches.at(-1)!.length === MAX_BATCH_SIZE) {
      batches.push([]);
      bytes = header.size;
    }
    batches.at(-1)!.push(header);
  }
  return batches;
}
