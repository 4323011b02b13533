// Reports addresses whose spelling indicates an unmonitored mailbox.
import { getAddressKind } from "../../../mail/address-kind.ts";
import { getAnsweredMessage } from "../recipients.ts";
import { createRecipientRemedies } from "../remedies.ts";
import type { CheckContext, Finding, Rule } from "../rule.ts";

/** An address with this many sent messages is assumed to be monitored, regardless of its spelling. */
const MIN_MONITORED_SENT_COUNT = 2;

function detectNoReplyAddresses(context: CheckContext): Finding[] {
  const { draft, analysis, recipients } = context;
  const { directory } = analysis;
  // A new message to a postmaster is valid, but a reply to a delivery report is not read.
  const unmonitored = recipients.filter(({ address, prefilled }) => {
    const kind = getAddressKind(address);
    return kind === "no-reply" || (kind === "daemon" && prefilled);
  });
  const answered = getAnsweredMessage(draft, analysis);
  const author = [answered?.replyTo, answered?.author].find(
    (candidate) => candidate && directory.getKind(candidate) === "person",
  );
  return unmonitored.map(({ address, correspondent, prefilled }) => ({
    about: address,
    // Another recipient may be the one who is to read the message.
    likelihood:
      unmonitored.length === recipients.length && (correspondent?.sent.size ?? 0) < MIN_MONITORED_SENT_COUNT
        ? "certain"
        : "likely",
    message: "warningNoReply",
    facts: [{ address }],
    remedies: createRecipientRemedies(address, prefilled && author ? directory.getContact(author) : undefined, context),
  }));
}

export const noReplyRule: Rule<"noReply"> = {
  id: "noReply",
  priority: 100,
  concern: "fact",
  nameKey: "warningKindNoReply",
  detect: detectNoReplyAddresses,
};
