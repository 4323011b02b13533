import type { Attachment } from "postal-mime";
import { getAttachmentBytes } from "./parse.ts";

/** Object identifiers of PKCS #7 signed data and of its content. */
const SIGNED_DATA_OID = "\x2a\x86\x48\x86\xf7\x0d\x01\x07\x02";
const DATA_OID = "\x2a\x86\x48\x86\xf7\x0d\x01\x07\x01";
const OCTET_STRING = 0x04;
const CONSTRUCTED = 0x20;

/** Matches both signed and encrypted S/MIME data, which share one MIME type. */
export function isSmime(part: Attachment): boolean {
  return /^application\/(?:x-)?pkcs7-mime$/.test(part.mimeType) || /^smime\.p7m$/i.test(part.filename ?? "");
}

/** Returns the message inside an opaque S/MIME signature, or undefined for any other `part`. */
export function extractSignedMessage(part: Attachment): Uint8Array | undefined {
  if (!isSmime(part)) return undefined;
  const bytes = getAttachmentBytes(part);
  const prefix = String.fromCharCode(...bytes.subarray(0, 200));
  if (!prefix.slice(0, 40).includes(SIGNED_DATA_OID)) return undefined;
  const dataOffset = prefix.indexOf(DATA_OID);
  return dataOffset < 0 ? new Uint8Array() : readOctetStrings(bytes, dataOffset + DATA_OID.length);
}

/** Concatenates the consecutive BER octet strings from offset `start`, descending into constructed values. */
function readOctetStrings(bytes: Uint8Array, start: number): Uint8Array {
  const octets = new Uint8Array(bytes.length);
  let size = 0;
  for (let offset = start; offset + 1 < bytes.length; ) {
    const tag = bytes[offset++]!;
    const lengthByte = bytes[offset++]!;
    let length = lengthByte < 0x80 ? lengthByte : 0;
    for (let count = lengthByte - 0x80; count > 0; count--) length = length * 256 + (bytes[offset++] ?? 0);
    if (tag & CONSTRUCTED && size === 0) continue;
    if (tag !== OCTET_STRING) break;
    const chunk = bytes.subarray(offset, offset + length);
    octets.set(chunk, size);
    size += chunk.length;
    offset += length;
  }
  return octets.subarray(0, size);
}
