import { hasKnownParticipant } from "../../background/sync/ingest/policy.ts";
import { Organisations } from "../../engine/contacts/organisations.ts";
import { buildTimeline, type FiledMail, getVisibleRecipients, type Mailbox } from "../../evaluation/timeline.ts";
import { createEmptyContent } from "../../mail/content.ts";

/**
 * Simulates an IMAP account in which the user opens no message. Received messages have only sender, recipients and
 * date, and are indexed only if a contact or colleague is a participant.
 */
export function hideReceivedText(mailbox: Mailbox): Mailbox {
  const sentRecipients = new Set<string>();
  const index = { hasSentTo: (address: string) => sentRecipients.has(address) };
  const organisations = new Organisations(mailbox.own);
  const messages = buildTimeline(mailbox).map(({ mail, inSent }): FiledMail => {
    if (inSent) {
      for (const address of getVisibleRecipients(mail, mailbox.own)) sentRecipients.add(address);
      return { mail, inSent };
    }
    // Messages that are not indexed are marked as bulk instead of removed, so that the queries stay the same.
    const bulk = !hasKnownParticipant(mail, index, organisations);
    const headerOnlyFields = {
      content: createEmptyContent("new"),
      author: mail.from,
      replyTo: [],
      deliveredTo: [],
      list: "",
    };
    return { mail: { ...mail, ...headerOnlyFields, bulk }, inSent };
  });
  return { ...mailbox, messages };
}
