import { getEntries } from "../lexicon/lexicon.ts";
import { getLocalPart, splitLocalPart } from "./email-address.ts";

/**
 * Address category, derived from the address text only. Only "person" addresses are suggested. A mailing list is
 * classified as "person"; `Mail.list` and `Mail.bulk` identify it from the headers.
 */
export type AddressKind =
  | "person"
  /** Automated sender that accepts no replies. */
  | "no-reply"
  /** Mail server address that sends delivery reports. */
  | "daemon"
  /** Reply address for a single ticket or message; not valid for new mail. */
  | "ticket"
  /** Exchange encapsulation of a non-SMTP address. */
  | "internal";

/** Matches one of `phrases` as whole words of a local part. A space matches any separator, or none. */
function compileLocalPartPattern(phrases: string[]): RegExp {
  const alternatives = phrases.map((phrase) => phrase.replaceAll(" ", "[-_.]?"));
  return new RegExp(`(?:^|[-_.+=])(?:${alternatives.join("|")})(?:$|[-_.+=\\d])`);
}

const DAEMON_LOCAL_PART = compileLocalPartPattern([
  "mail(?:er)? daemon",
  "post master",
  "microsoftexchange[\\da-f]*",
  "mail delivery (?:sub)?system",
]);
const NO_REPLY_PHRASES = getEntries("senders", "noReplyLocalParts");
const NO_REPLY_MAILBOX = compileLocalPartPattern(NO_REPLY_PHRASES);
/** People use single words as tags of their own, as in "jo+newsletters", so only phrases such as "no reply" count. */
const NO_REPLY_TAG = compileLocalPartPattern(NO_REPLY_PHRASES.filter((phrase) => phrase.includes(" ")));
/** Exchange format: "IMCEA", the address type, a hyphen and the escaped address. */
const EXCHANGE_INTERNAL_LOCAL_PART = /^imcea[a-z\d]{2,12}-|^"?\/o=/;
const TICKET_ADDRESS = new RegExp(
  [
    "^(?:reply|replies|comments?|incoming)(?:[-_.]?to)?[-+=][^@]*\\d",
    "^(?:reply|replies|incoming)\\+",
    "(?:^|[-_.+])(?:ticket|case|issue|bug|request|conversation|thread|msg)s?[-_.+#]?\\d{3}",
    "^(?:support|help|helpdesk|service)[-+](?:id[a-z\\d-]{3}|\\d{3})",
    "^\\d+(?:-[a-z]+)?@(?:bugs|tickets?|issues|cases)\\.",
    "^[^@]*\\d[^@]*@(?:reply|replies)\\.",
  ].join("|"),
);
/** Alphanumeric run of 16 or more characters, which is too long for a name. */
const LONG_ALPHANUMERIC_RUN = /[a-z\d]{16,}/g;

/** Classifies a normalized `address`. A bare local part, such as "mailer-daemon", is accepted too. */
export function getAddressKind(address: string): AddressKind {
  const localPart = getLocalPart(address);
  if (EXCHANGE_INTERNAL_LOCAL_PART.test(localPart)) return "internal";
  if (DAEMON_LOCAL_PART.test(localPart)) return "daemon";
  const { mailbox, tag } = splitLocalPart(address);
  if (TICKET_ADDRESS.test(address)) return "ticket";
  if (NO_REPLY_MAILBOX.test(mailbox) || NO_REPLY_TAG.test(tag) || /@no-?reply\./.test(address)) return "no-reply";
  return hasRandomToken(localPart) ? "ticket" : "person";
}

/** Detects a generated token: a long run with at least 4 digit groups. Personal addresses have 1 or 2. */
function hasRandomToken(localPart: string): boolean {
  return (
    localPart.length >= 16 && (localPart.match(LONG_ALPHANUMERIC_RUN) ?? []).some((run) => run.split(/\d+/).length > 4)
  );
}
