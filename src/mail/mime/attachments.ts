import type { Attachment, Email } from "postal-mime";
import { INITIAL_PARSE_BYTES } from "../limits.ts";
import { getHeader, parseMime } from "./parse.ts";
import { findBoundaries } from "./parts.ts";

/** MIME types of parts that the mail client generates. */
const CLIENT_GENERATED_TYPE = /^application\/(?:(?:x-)?pkcs7-|pgp-|(?:vnd\.)?ms-tnef)/;

/** Returns the names of the user-attached files. `email` is the result of `parseMessagePrefix(raw)`. */
export async function readAttachmentNames(email: Email, raw: Uint8Array): Promise<string[]> {
  const type = getHeader(email, "content-type");
  const needsPartHeaders = raw.length > INITIAL_PARSE_BYTES && /^multipart\//i.test(type);
  // On a parse error in a later part, fall back to the parsed prefix.
  const { attachments } = needsPartHeaders ? await parseMime(stripPartBodies(raw, type)).catch(() => email) : email;
  return attachments.filter(isUserAttachment).map((part) => part.filename!);
}

function isUserAttachment({ filename, mimeType, disposition, related, contentId }: Attachment): boolean {
  const isInlineImage = disposition !== "attachment" && mimeType.startsWith("image/") && (related || contentId);
  return Boolean(filename) && !isInlineImage && !CLIENT_GENERATED_TYPE.test(mimeType);
}

/** Returns the message with only the boundaries and headers of its parts. */
function stripPartBodies(raw: Uint8Array, type: string): string {
  const parts = findBoundaries(raw).flatMap(({ headers }) => (headers ? `${headers}\n\n` : []));
  return `Content-Type: ${type}\n\n${parts.join("")}`;
}
