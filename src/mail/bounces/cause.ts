import { getEntries } from "../../lexicon/lexicon.ts";
import { toFragmentPattern } from "../../lexicon/patterns.ts";

/** Failure cause for one recipient. Undefined if the server's explanation is inconclusive. */
export type BounceCause = "invalid-address" | "other" | undefined;

const STATUS = /(?<![\d.])([45])\.(\d{1,3}\.\d{1,3})(?!\.?\d)/g;
/** RFC 3463 and 7505: unknown mailbox or domain, bad syntax, moved mailbox, null MX, or no route to the domain. */
const INVALID_ADDRESS_STATUS = /^(?:1\.(?:[1236]|10)|4\.4)$/;
/** A disabled mailbox. Servers also return it for a temporary refusal, so it needs a matching diagnostic text. */
const DISABLED_MAILBOX_STATUS = /^2\.1$/;
/** Invalid sender, full mailbox, size limit, routing loop, or too many recipients. */
const OTHER_STATUS = /^(?:1\.[78]|2\.[23]|3\.4|4\.(?:6|14)|5\.3)$/;
/** Servers also return a policy status for unknown addresses, so the diagnostic text takes precedence. */
const POLICY_STATUS = /^7\./;

const ADDRESS_NOUN = "(?:user(?:id|name)?|recipient|mailbox|address|account|alias|host|domain|local[ -]part)s?";
const NO_SUCH_ADDRESS = compileAlternatives(
  `(?:unknown|invalid|no such|bad|illegal|unroute?able|non-?existent|inactive|disabled|deactivated|not an? (?:valid|known|active)|no valid) (?:[\\w-]+ ){0,2}${ADDRESS_NOUN}\\b`,
  `${ADDRESS_NOUN}(?: name)?[ :]{0,3}(?:is |was |has been )?(?:unknown|not ?found|invalid|disabled|deactivated|discontinued|suspended|inactive|not (?:recogni[sz]ed|known|valid|active|present))`,
  "(?:user|recipient|mailbox) \\S+ (?:is |was )?(?:unknown|not found)|(?:account|mailbox) (?:closed|deleted|(?:\\w+ ){0,5}(?:is|was|has been) (?:closed|deleted|disabled|inactive))",
  "(?:does(?: not|n't)|not|no longer) exists?|no longer (?:in use|active|valid|on (?:the )?(?:server|system))|no (?:mail ?box|account)\\b",
  "not listed in|(?:doesn't|does not) have an? (?:\\S+ )?account|(?:couldn't|could not|cannot) be found|wasn't found at",
  "(?:couldn't|could not|unable to) find (?:any host|the (?:domain|recipient))|no mx (?:record|host)|null mx|nxdomain|name or service not known",
  "no smtp service|couldn't find a mail exchanger|(?:host|domain) does not accept mail|not our customer",
);
const NO_SUCH_ADDRESS_TRANSLATED = new RegExp(toFragmentPattern(getEntries("bounces", "unknownAddress")), "i");
/** Marks generic advice, which lists an unknown address as only one of the possible causes. */
const UNCERTAINTY_TRANSLATED = new RegExp(toFragmentPattern(getEntries("bounces", "uncertainty")), "i");
const OTHER_CAUSE_TRANSLATED = new RegExp(toFragmentPattern(getEntries("bounces", "otherCauses")), "i");
/** Indicates an invalid address unless the status contradicts it. 5.4.1 is Microsoft 365's unknown-address reply. */
const PROBABLY_NO_SUCH_ADDRESS =
  /mailbox (?:is )?unavailable|5\.1\.0 address rejected|5\.4\.1 :? ?recipient address rejected: access denied/i;
/** Words that also occur in the general advice after a definite reply. */
const OTHER_CAUSE = compileAlternatives(
  "quota|\\bfull\\b|too (?:large|big|many|much|fast)|size limit|\\brate\\b|throttl|limit (?:exceeded|reached)|exceeded",
  "spam|virus|policy|block(?:ed|list)|blacklist|dnsbl|reputation|\\b(?:spf|dkim|dmarc|ptr|rdns|helo|ehlo)\\b|reverse (?:dns|lookup|hostname)",
  "\\blater\\b",
);
/** The invalid address is the sender's, or the statement is not definite. */
const CONTRADICTION = compileAlternatives(
  "(?:invalid|unknown|bad|of|unroute?able) sender|sender(?:'s)? (?:address|domain|verif|reject|denied|unknown|invalid)|client host",
  "(?:after|to|our) (?:pipelined )?mail from|valid from\\b|from (?:address|header)|authenticat|not authori[sz]ed|temporar|(?:may|might) not exist",
  // A failed DNS lookup does not prove that the domain is missing.
  "not found, try again|name server (?:reply|failure)|servfail",
  // qmail's wording for a rejected HELO or MAIL FROM.
  "(?:my name|sender) was rejected",
);
/** After DATA the server has already accepted the address, so "unknown user" is a filter rejection. */
const AFTER_DATA = /(?:end of|after|to) data\b/i;

/** A host name with a domain, or before its IP address. Exchange's "DNS.NonExistentDomain" has mixed case. */
const HOST_NAME =
  /(?<![\w.-])(?:(?:[\w-]+\.)+(?:[a-z]{2,24}|[A-Z]{2,6})(?![\w-]|\.\w)|[\w-]+(?=\[[\d.]{7,15}\])|(?<=host )[\w-]+(?= \[| said))/g;
/**
 * Addresses and URLs can contain any keyword. Cisco gateways label every rejection "unknown address error", and
 * "bad destination mailbox address" after status 5.1.1 is only its title in RFC 3463.
 */
const IGNORED_TEXT =
  /<?(?<![^\s<:])[^\s<:@]*@\S*|https?:\S*|unknown address error|(?<=5\.1\.1 )\(bad destination mailbox address\)/gi;

function compileAlternatives(...patterns: string[]): RegExp {
  return new RegExp(patterns.join("|"), "i");
}

export function hasStatusCode(text: string): boolean {
  return text.search(STATUS) >= 0 || /(?<![\d.:-])[45][0-7]\d[ -]\D/.test(text);
}

function hasTranslatedInvalidAddressPhrase(text: string, quotesServerReply: boolean): boolean {
  if (quotesServerReply) return NO_SUCH_ADDRESS_TRANSLATED.test(text);
  const uncertaintyOffset = text.search(UNCERTAINTY_TRANSLATED);
  // Advice extends to the end of the notice, often as a list, so only the preceding sentences are tested.
  const definiteText =
    uncertaintyOffset < 0
      ? text
      : text.slice(0, Math.max(0, ...[...".!。"].map((terminator) => text.lastIndexOf(terminator, uncertaintyOffset))));
  return NO_SUCH_ADDRESS_TRANSLATED.test(definiteText) && !OTHER_CAUSE_TRANSLATED.test(definiteText);
}

export function classifyBounceCause(explanation: string): BounceCause {
  const text = explanation.replace(IGNORED_TEXT, "").replace(HOST_NAME, "").replace(/\s+/g, " ").replaceAll("’", "'");
  const statuses = [...text.matchAll(STATUS)];
  const hasMatchingStatus = (pattern: RegExp): boolean => statuses.some((status) => pattern.test(status[2]!));
  // A multiline SMTP reply repeats its status code on each line.
  const messageText = text.replace(/ 5\d\d[- ]5\.\d+\.\d+/g, "");
  if (CONTRADICTION.test(messageText) || hasMatchingStatus(OTHER_STATUS)) return "other";
  const isStated =
    NO_SUCH_ADDRESS.test(messageText) || hasTranslatedInvalidAddressPhrase(messageText, hasStatusCode(text));
  const isConfirmedByStatus = isStated && hasMatchingStatus(INVALID_ADDRESS_STATUS);
  if (OTHER_CAUSE.test(messageText) && !isConfirmedByStatus) return "other";
  // A 4.x.x status is accepted only for an unknown mailbox (4.1.1) or for Gmail's NXDOMAIN and null MX replies.
  if (statuses[0]?.[1] === "4" && statuses[0][2] !== "1.1" && !/nxdomain|null mx/i.test(text)) return "other";
  if (isStated) {
    const hasAddressStatus = isConfirmedByStatus || hasMatchingStatus(DISABLED_MAILBOX_STATUS);
    return AFTER_DATA.test(text) && /unknown user/i.test(text) && !hasAddressStatus ? "other" : "invalid-address";
  }
  if (hasMatchingStatus(POLICY_STATUS)) return "other";
  return hasMatchingStatus(INVALID_ADDRESS_STATUS) || PROBABLY_NO_SUCH_ADDRESS.test(text)
    ? "invalid-address"
    : undefined;
}
