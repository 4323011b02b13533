// Parses the human-readable part of a delivery report, whose layout is server-specific.
import { normalizeAddress } from "../address.ts";
import { getAddressKind } from "../address-kind.ts";
import { type BounceCause, classifyBounceCause, hasStatusCode } from "./cause.ts";

const MAX_NOTICE_CHARS = 12_000;
const RETURNED_MESSAGE =
  /^[ \t|]{0,9}(?:[-=]{2,80} ?(?:this is a copy|below this line|(?:original|returned|unsent) (?:message|mail)|the header of)|(?:received|return-path|dkim-signature):|(?:original )?message (?:headers|follows))/im;
const DELAYED = /delayed|will (?:be )?(?:retr|keep trying|continue)|not yet been delivered|warning (?:message )?only/i;
/** The returned message's subject is the user's text, and can contain any keyword. */
const SUBJECT_LINE = /^[ \t]{0,9}subject:.*/gim;
/** Sendmail's transcript of the remote reply. Its own summary below says "User unknown" whatever the cause. */
const TRANSCRIPT_REPLY = /^<<< 5.*/gm;
const ADDRESS = /(?<![^\s<>("'[:;,*])[^\s<>()"'[\]:;,*@][^\s<>()"[\]:;,@]{0,63}@[\p{L}\p{N}-]+(?:\.[\p{L}\p{N}-]+)+/gu;
/** Text that precedes a sender address, a support address or a Message-ID. */
const NON_RECIPIENT_PREFIX = /(?:from|sender|contact|(?:send|write) (?:\S+ )?to|\bid|new address(?: is)?)[\s:=<("]*$/i;

/** Maps each recipient in `text` to its cause. `knownRecipients` is empty if the report lists no recipients. */
export function parseNoticeCauses(
  text: string,
  knownRecipients: string[],
  senders: string[],
): Map<string, BounceCause> {
  const notice = text.slice(0, MAX_NOTICE_CHARS).split(RETURNED_MESSAGE, 1)[0]!.replace(SUBJECT_LINE, "");
  if (DELAYED.test(notice)) return new Map();
  const isRecipient = (address: string): boolean =>
    knownRecipients.length > 0
      ? knownRecipients.includes(address)
      : !senders.includes(address) && getAddressKind(address) !== "daemon";
  const passages = groupLinesByRecipient(notice, isRecipient);
  const recipients = knownRecipients.length > 0 ? knownRecipients : [...passages.keys()];
  // With a single recipient the cause can precede the address, so the entire notice is classified.
  if (recipients.length === 1) return new Map([[recipients[0]!, classifyPassage(notice)]]);
  return new Map([...passages].map(([address, passage]) => [address, classifyPassage(passage)]));
}

/** Assigns each line to the first recipient in it, or else to the most recently matched recipient. */
function groupLinesByRecipient(notice: string, isRecipient: (address: string) => boolean): Map<string, string> {
  const passages = new Map<string, string>();
  let currentRecipient: string | undefined;
  for (const line of notice.split("\n")) {
    const lineRecipient = [...line.matchAll(ADDRESS)]
      .filter(({ index }) => !NON_RECIPIENT_PREFIX.test(line.slice(Math.max(0, index - 30), index)))
      .map(([address]) => normalizeAddress(address))
      .find((address) => address && isRecipient(address));
    currentRecipient = lineRecipient ?? currentRecipient;
    if (currentRecipient) passages.set(currentRecipient, `${passages.get(currentRecipient) ?? ""}${line}\n`);
  }
  return passages;
}

/** Paragraphs with a status code take precedence, because the surrounding advice lists every possible cause. */
function classifyPassage(passage: string): BounceCause {
  const serverReplies = passage.split(/\n\s*\n/).filter(hasStatusCode);
  return (
    classifyBounceCause(passage.match(TRANSCRIPT_REPLY)?.join("\n") ?? "") ??
    classifyBounceCause(serverReplies.join("\n")) ??
    classifyBounceCause(passage)
  );
}
