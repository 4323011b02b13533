/** An address and a display name from a header. */
export interface Contact {
  /** Normalized (see `normalizeAddress`). Empty only for a quoted header that has a name and no address. */
  address: string;
  /** The address as it was written, if that differs from `address`. Read it with `getWrittenAddress`. */
  writtenAddress?: string;
  /** Decoded and sanitized (see `sanitizeText`). Empty if the header has no display name. */
  name: string;
}

export type Kind = "new" | "reply" | "forward";

/** The text of a stored message or a draft, partitioned into own text, quoted text and signature. */
export interface Content {
  subject: string;
  kind: Kind;
  own: string;
  /** Quoted and forwarded text, without its attribution lines and header blocks. */
  quoted: string;
  signature: string;
  /** Authors of the quoted or forwarded messages, in order of appearance. */
  quotedFrom: Contact[];
  /** Recipients in the quoted headers. */
  quotedTo: Contact[];
  /** Attachment file names, excluding inline images and cryptographic signatures. */
  attachments: string[];
}

/** What an automatic reply says about its sender. Without any field, they are away for an unknown period. */
export interface AbsenceNotice {
  /** The sender has left permanently. */
  hasLeft?: true;
  /** The timestamp at which the absence starts, if that is after the reply. */
  from?: number;
  /** The timestamp at which the absence ends: the start of the day of return, in the local time zone. */
  until?: number;
}

/** A parsed message, as returned by `readMail`. */
export interface Mail {
  /** The Message-ID without angle brackets, or a digest of the headers when there is none. */
  key: string;
  /** The Message-ID that the client had set, if the server has replaced it. */
  originalKey?: string;
  /** Epoch milliseconds of the Date header; if that is invalid, of the latest Received header; otherwise 0. */
  date: number;
  from: Contact;
  /**
   * The author and their individual address. Equals `from` unless a list, service or web form sent the message on their
   * behalf; then the address is empty if no header contains it. For a privacy relay, it has the relay's address and the
   * author's name. It is unauthenticated, like `from`.
   */
  author: Contact;
  to: Contact[];
  cc: Contact[];
  bcc: Contact[];
  replyTo: Contact[];
  /** Delivery addresses recorded by the receiving servers, latest first, excluding the list address. */
  deliveredTo: string[];
  /** The posting address of the mailing list, or else its List-Id, which has no "@". Empty for non-list mail. */
  list: string;
  /** The In-Reply-To Message-ID without angle brackets, or "". */
  inReplyTo: string;
  /** The truncated plain-text body, with `>` quote markers. Empty for encrypted mail. */
  body: string;
  /** For encrypted mail, all text fields are empty, including the subject. */
  content: Content;
  encrypted: boolean;
  /** True for newsletters, automated messages and messages flagged as spam. */
  bulk: boolean;
  /** True if a server accepted the message from an unauthenticated client, so `from` can be forged. */
  delivered: boolean;
  /** Set if the headers identify an unsent draft. */
  draft?: true;
  /** Set if someone has redirected the message, so it is not their own writing. */
  resent?: true;
  /** For a delivery report, the addresses that failed permanently. */
  bounced: string[];
  /** Set for an automatic reply that announces an absence. */
  absence?: AbsenceNotice;
  /** The limit that truncated the text or the recipients. Attachment content is not read, so it never sets this. */
  cut?: "size" | "recipients";
}
