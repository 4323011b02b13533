import type { Attachment, Email } from "postal-mime";
import { hasEncryptedArmour } from "./armour.ts";
import { getAttachmentBytes, getHeader } from "./parse.ts";
import { extractSignedMessage, isSmime } from "./signed.ts";

export function isEncrypted(email: Email, text: string): boolean {
  return (
    /^multipart\/encrypted/i.test(getHeader(email, "content-type")) ||
    email.attachments.some(isEncryptedPart) ||
    hasEncryptedArmour(text) ||
    hasEncryptedArmour(email.text ?? "")
  );
}

function isEncryptedPart(part: Attachment): boolean {
  if (part.mimeType === "application/pgp-encrypted") return true;
  if (isSmime(part)) return extractSignedMessage(part) === undefined;
  return hasEncryptedArmour(String.fromCharCode(...getAttachmentBytes(part).subarray(0, 40)));
}
