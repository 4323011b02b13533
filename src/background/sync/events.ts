// A missed or duplicate event causes a count mismatch, which a listing of the folder corrects.
import { delay } from "es-toolkit";
import pLimit from "p-limit";
import { readPreferences, updatePreferences } from "../../store/preferences.ts";
import type { Change } from "./crawl/changes.ts";
import { iteratePages } from "./folders/listing.ts";
import { isInSubtree, isRemote } from "./folders/plan.ts";

type ChangeListener = (change: Change) => Promise<void>;

const RENAME_RETRY_DELAY_MS = 5000;

/** Updates `unusedFolders`, so that a disabled folder stays disabled after a rename. */
async function renameUnusedFolders(from: string, to: string): Promise<void> {
  if (!(await readPreferences()).unusedFolders.some((id) => isInSubtree(id, from))) return;
  await updatePreferences(({ unusedFolders }) => ({
    unusedFolders: unusedFolders.map((id) => (isInSubtree(id, from) ? to + id.slice(from.length) : id)),
  }));
}

/** Blocks the event queue until it succeeds, because a later event would have the renamed folder indexed. */
async function renameUnusedFoldersWithRetry(from: string, to: string): Promise<void> {
  for (;;) {
    try {
      return await renameUnusedFolders(from, to);
    } catch (error) {
      console.warn("The unusedFolders preference could not be updated.", error);
      await delay(RENAME_RETRY_DELAY_MS);
    }
  }
}

export function watchFolders(onChange: ChangeListener): void {
  const { accounts, folders, identities, messages } = messenger;
  // Message lists are paginated, so events are serialised to preserve their order.
  const queue = pLimit(1);
  const enqueueTask = (task: () => Promise<void>): void => void queue(task).catch(console.warn);

  const reportMessages = (kind: "added" | "removed", list: messenger.messages.MessageList): void =>
    enqueueTask(async () => {
      for await (const page of iteratePages(list)) {
        for (const folderId of new Set(page.flatMap(({ folder }) => folder?.id ?? [])))
          await onChange({ kind, folderId, headers: page.filter(({ folder }) => folder?.id === folderId) });
      }
    });

  messages.onNewMailReceived.addListener((_folder, list) => reportMessages("added", list), true);
  messages.onCopied.addListener((_originals, copies) => reportMessages("added", copies));
  messages.onDeleted.addListener((list) => reportMessages("removed", list));
  messages.onMoved.addListener((originals, moved) => {
    reportMessages("added", moved);
    reportMessages("removed", originals);
  });
  messages.onUpdated.addListener((header, { junk }) => {
    if (junk !== undefined) reportMessages("added", { messages: [header] });
  });

  messenger.messageDisplay.onMessagesDisplayed.addListener((_tab, list) =>
    enqueueTask(async () => {
      // The type package declares the Manifest V2 array here.
      const [header, ...others] = (list as unknown as messenger.messages.MessageList).messages;
      // For a multiple selection Thunderbird displays only a summary, and a message opened from a file has no folder.
      const { id: folderId, accountId } = header?.folder ?? {};
      if (!header || others.length > 0 || !folderId || !accountId) return;
      const account = await accounts.get(accountId, false);
      if (account && isRemote(account.type)) await onChange({ kind: "opened", folderId, header });
    }),
  );

  folders.onFolderInfoChanged.addListener(({ id: folderId, isVirtual }, { totalMessageCount }) => {
    if (folderId && !isVirtual && totalMessageCount !== undefined)
      enqueueTask(() => onChange({ kind: "count", folderId }));
  });
  for (const event of [folders.onRenamed, folders.onMoved]) {
    event.addListener(({ id: from = "" }, { id: to = "" }) =>
      enqueueTask(async () => {
        await renameUnusedFoldersWithRetry(from, to);
        await onChange({ kind: "renamed", from, to });
      }),
    );
  }

  const reportPlanChange = (): void => enqueueTask(() => onChange({ kind: "everything" }));
  for (const { onCreated, onDeleted, onUpdated } of [accounts, folders, identities])
    for (const event of [onCreated, onDeleted, onUpdated]) event.addListener(reportPlanChange);
  folders.onCopied.addListener(reportPlanChange);
}
