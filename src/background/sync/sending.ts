// Indexes a mail at send time, because many accounts store no Sent copy or store it late.

import { delay } from "es-toolkit";
import { parseContacts } from "../../mail/address.ts";
import { createEmptyContent, readContent, toPlainText } from "../../mail/content.ts";
import { MAX_RECIPIENTS } from "../../mail/limits.ts";
import { hasEncryptedArmour } from "../../mail/mime/armour.ts";
import type { Contact, Mail } from "../../mail/types.ts";
import { OUTGOING_PREFIX } from "../../store/flags.ts";
import { createSessionValue, readSessionEntries } from "../../store/session-value.ts";
import { DEFERRED_KEY } from "./deferred-mail.ts";
import type { Header } from "./folders/listing.ts";
import type { MailIndexService } from "./index-service.ts";
import { findSentCopies, matchesMailHeader, watchOutbox } from "./outbox.ts";

type Details = messenger.compose.ComposeDetails;
type SendInfo = messenger.compose._OnAfterSendSendInfo;
type Outgoing = Omit<Mail, "key" | "date">;

/** Thunderbird reports recipients as strings. A mailing list has no address, and is indexed from the Sent copy. */
function parseRecipientField(field: Details["to"]): Contact[] {
  const entries = [field].flat().filter((entry) => typeof entry === "string");
  return entries.slice(0, MAX_RECIPIENTS).flatMap(parseContacts);
}

function readOutgoing(details: Details, attachments: string[]): Outgoing {
  const text = toPlainText(details.isPlainText ? { text: details.plainTextBody ?? "" } : { html: details.body ?? "" });
  const encrypted = details.selectedEncryptionTechnology?.encryptBody === true || hasEncryptedArmour(text);
  const content = readContent({
    subject: details.subject ?? "",
    body: { text },
    isReply: details.type === "reply",
    attachments,
  });
  const from = parseRecipientField(details.from)[0] ?? { address: "", name: "" };
  return {
    from,
    author: from,
    to: parseRecipientField(details.to),
    cc: parseRecipientField(details.cc),
    bcc: parseRecipientField(details.bcc),
    replyTo: [],
    deliveredTo: [],
    list: "",
    inReplyTo: "",
    body: "",
    content: encrypted ? createEmptyContent(content.kind) : content,
    encrypted,
    bulk: false,
    delivered: false,
    bounced: [],
    ...(details.type === "redirect" && { resent: true }),
  };
}

/** Uses `storage.session`, because the background may be suspended during a slow upload. */
const getOutgoingStore = (tabId: number) => createSessionValue<Outgoing>(OUTGOING_PREFIX + tabId);

/**
 * Called by the compose listeners. Both methods return immediately, never throw, and never access the compose window.
 */
export interface SendObserver {
  /**
   * Takes the `details` of onBeforeSend, which Thunderbird 140 omits from onAfterSend, and the attachment file names.
   */
  onBeforeSend(tabId: number, details: Details, attachments: string[]): void;
  onAfterSend(tabId: number, info: SendInfo): void;
}

/** Call at the top level of the background script. */
export function createSendObserver(
  service: Pick<MailIndexService, "markSending" | "indexSentMail" | "setUnlearned" | "notifyChange">,
): SendObserver {
  let pendingWrite: Promise<unknown> = Promise.resolve();

  // Thunderbird is waiting for the caller, so the work is deferred.
  function onBeforeSend(tabId: number, details: Details, attachments: string[]): void {
    const store = getOutgoingStore(tabId);
    pendingWrite = delay(0)
      .then(() => store.clear())
      .then(() => store.set(readOutgoing(details, attachments)))
      .catch(console.warn);
    void pendingWrite.then(() => service.markSending());
  }

  async function indexWithCopies(outgoing: Outgoing | undefined, key: string, headers: Header[]): Promise<void> {
    const copies = headers.flatMap((header) => (header.folder?.id ? { folderId: header.folder.id, header } : []));
    // A redirect is not the user's own writing, and its Sent copy does not always show that.
    if (outgoing?.resent) await service.setUnlearned(key, true);
    else if (outgoing) {
      await service.indexSentMail(
        { ...outgoing, key, date: Date.now() },
        copies.map(({ folderId }) => folderId),
      );
    }
    for (const { folderId, header } of copies)
      await service.notifyChange({ kind: "added", folderId, headers: [header] });
  }

  async function indexOutgoing(tabId: number, { error, headerMessageId, messages }: SendInfo): Promise<void> {
    await pendingWrite;
    const outgoing = await getOutgoingStore(tabId).get();
    void getOutgoingStore(tabId).clear();
    // A rejected mail has no `error`, but lacks a Message-ID. So does Send Later, which is indexed from its copy.
    if (!error && headerMessageId) await indexWithCopies(outgoing, headerMessageId, messages);
  }

  watchOutbox(async (header) => {
    const entries = await readSessionEntries<Outgoing>(OUTGOING_PREFIX);
    const [sessionKey, outgoing] =
      entries.find(([key, mail]) => key !== DEFERRED_KEY && matchesMailHeader(header, mail)) ?? [];
    if (!sessionKey) return;
    await createSessionValue(sessionKey).clear();
    await indexWithCopies(outgoing, header.headerMessageId, await findSentCopies(header));
  });

  return {
    onBeforeSend,
    onAfterSend: (tabId, info) => void indexOutgoing(tabId, info).catch(console.warn),
  };
}
