/** Beyond this offset only attachment names are read. A caller that does not need them can truncate here. */
export const MAX_RAW_BYTES = 512 * 1024;
/** Size of the prefix that is parsed first. In most messages, only attachments follow it. */
export const INITIAL_PARSE_BYTES = 32 * 1024;
export const MAX_HEADER_BYTES = 256 * 1024;
export const MAX_MIME_DEPTH = 32;
export const MAX_MIME_PARTS = 1000;
export const MAX_PART_HEADER_BYTES = 4096;
/** Maximum number of attachment names for a message. */
export const MAX_ATTACHMENTS = 50;
/** Maximum recursion depth for attached messages. */
export const MAX_ATTACHED_DEPTH = 3;
/** Maximum total of To, Cc and Bcc recipients. */
export const MAX_RECIPIENTS = 1000;

/** Input limits for an HTML body and a plain-text body. */
export const MAX_HTML_CHARS = 256 * 1024;
export const MAX_BODY_CHARS = 64 * 1024;
export const MAX_HTML_DEPTH = 500;
/** Maximum length of the own text, and separately of the quoted text. */
export const MAX_TEXT_CHARS = 4000;
export const MAX_SIGNATURE_CHARS = 1000;
export const MAX_SUBJECT_CHARS = 500;
export const MAX_NAME_CHARS = 200;
export const MAX_ADDRESS_CHARS = 320;
/** Maximum number of quoted authors, and separately of quoted recipients. */
export const MAX_QUOTED_PEOPLE = 40;
