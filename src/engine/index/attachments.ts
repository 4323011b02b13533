// Attachment names are stored as term hashes, like words, so none remains readable after its message is deleted.
import { hashMetadataTerm } from "../text/terms.ts";
import { tokenizeText } from "../text/tokenizer.ts";

/** Tokenizes `name` without its extension: "AcmeAudit_2026.pdf" yields "acme", "audit" and "2026". */
export function tokenizeFileName(name: string): string[] {
  const stem = name.replace(/\.[a-z\d]{1,5}$/i, "");
  return tokenizeText(stem.replace(/_|(?<=\p{Ll})(?=\p{Lu})|(?<=\p{L})(?=\d)|(?<=\d)(?=\p{L})/gu, " "));
}

/** Returns the index term for `word`, a token from `tokenizeFileName`. */
export function getAttachmentWordTerm(word: string): number {
  return hashMetadataTerm("attachment", word);
}

/** Returns the index term for the full file `name`, ignoring case, punctuation and extension. */
export function getAttachmentNameTerm(name: string): number {
  return hashMetadataTerm("attachment", `=${tokenizeFileName(name).join(" ")}`);
}

export function getAttachmentTerms(name: string): number[] {
  return [getAttachmentNameTerm(name), ...tokenizeFileName(name).map(getAttachmentWordTerm)];
}
