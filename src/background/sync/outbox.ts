// With `mailnews.sendInBackground`, Thunderbird queues a message in the Outbox and never fires onAfterSend. It deletes
// the queued message once the server has accepted it and the copy is stored.
import { getAddresses, parseContacts } from "../../mail/address.ts";
import { getBaseSubject } from "../../mail/subject.ts";
import type { Mail } from "../../mail/types.ts";
import { type Header, iteratePages } from "./folders/listing.ts";

/** Calls `listener` for each message that has been sent from the Outbox. Call at the top level of the background. */
export function watchOutbox(listener: (header: Header) => Promise<void>): void {
  async function reportSent({ messages }: messenger.messages.MessageList): Promise<void> {
    // A queued message is unread. One that the user selects in order to delete it is read.
    for (const header of messages)
      if (header.folder?.specialUse?.includes("outbox") && !header.read) await listener(header);
  }
  messenger.messages.onDeleted.addListener((list) => void reportSent(list).catch(console.warn));
}

/** Whether `header` may be that of `mail`. An encrypted `mail` has no subject. */
export function matchesMailHeader(
  header: Header,
  mail: Pick<Mail, "to" | "cc" | "bcc" | "content" | "encrypted">,
): boolean {
  const listed = getAddresses([...header.recipients, ...header.ccList, ...header.bccList].flatMap(parseContacts));
  const hasSubject = mail.encrypted || getBaseSubject(header.subject) === getBaseSubject(mail.content.subject);
  return hasSubject && [...mail.to, ...mail.cc, ...mail.bcc].every(({ address }) => listed.includes(address));
}

/** Returns the copies of the message in Sent folders. */
export async function findSentCopies({ headerMessageId }: Header): Promise<Header[]> {
  const copies: Header[] = [];
  for (const { id: folderId } of await messenger.folders.query({ specialUse: ["sent"] })) {
    const firstPage = await messenger.messages.query({ folderId, headerMessageId });
    for await (const page of iteratePages(firstPage as messenger.messages.MessageList)) copies.push(...page);
  }
  return copies;
}
