import { mapValues, pick } from "es-toolkit";
import { FIELDS, type OriginalHeader } from "../../../engine/types.ts";
import { parseContacts } from "../../../mail/address.ts";
import { type DraftHeader, toHeader } from "../draft.ts";
import { findMailingList, getMailingLists, getMemberAddresses } from "../mailing-lists.ts";
import { getRows } from "../rows.ts";

type Details = messenger.compose.ComposeDetails;

/**
 * Resolves the references in `ComposeDetails`: list members, attachments and the original message. Only successful
 * lookups are cached.
 */
export class HeaderReader {
  private attachments: Promise<string[]> | undefined;
  private originalMessage: OriginalHeader | undefined;

  constructor(private readonly tabId: number) {}

  invalidateAttachments(): void {
    this.attachments = undefined;
  }

  /** Starts a new listing of the attachments. If it fails, `read` repeats it or rejects. */
  reloadAttachments(): void {
    this.invalidateAttachments();
    this.getAttachmentNames().catch(() => {});
  }

  async read(details: Details): Promise<DraftHeader> {
    const rows = pick(getRows(details), FIELDS);
    const lists = Object.values(rows).flat().length > 0 ? await getMailingLists() : [];
    const getMembers = async (pills: string[]): Promise<string[]> => {
      const addressedLists = pills.flatMap((pill) => findMailingList(pill, lists) ?? []);
      return (await Promise.all(addressedLists.map((list) => getMemberAddresses(list, lists)))).flat();
    };
    const [attachments, answers, to, cc, bcc] = await Promise.all([
      this.getAttachmentNames(),
      this.originalMessage ?? fetchOriginalMessage(details),
      getMembers(rows.to),
      getMembers(rows.cc),
      getMembers(rows.bcc),
    ]);
    this.originalMessage = answers;
    // Excludes list pills: a list's description can parse as an address, but is not a recipient.
    const people = mapValues(rows, (pills) => pills.filter((pill) => !findMailingList(pill, lists)));
    return { ...toHeader({ ...details, ...people }, { to, cc, bcc }, attachments), ...(answers && { answers }) };
  }

  /** Unlike `getComposeDetails`, `listAttachments` has no side effects on the window. */
  private getAttachmentNames(): Promise<string[]> {
    this.attachments ??= messenger.compose.listAttachments(this.tabId).then(
      (files) => files.map(({ name }) => name ?? ""),
      (error) => {
        this.invalidateAttachments();
        throw error;
      },
    );
    return this.attachments;
  }
}

async function fetchOriginalMessage({ type, relatedMessageId }: Details): Promise<OriginalHeader | undefined> {
  if (!relatedMessageId || (type !== "reply" && type !== "forward")) return undefined;
  // The message may have been moved or deleted since the window opened.
  const header = await messenger.messages.get(relatedMessageId).catch(() => undefined);
  if (!header) return undefined;
  return {
    key: header.headerMessageId,
    from: parseContacts(header.author)[0] ?? { address: "", name: "" },
    to: header.recipients.flatMap(parseContacts),
    cc: header.ccList.flatMap(parseContacts),
  };
}
