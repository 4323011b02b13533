// All access to a compose window, except for the one read in first-advice.ts. One operation runs at a time, and each
// call to Thunderbird is made only if the window's phase allows it at that moment.

import { difference } from "es-toolkit";
import pLimit from "p-limit";
import { FIELDS } from "../../../engine/types.ts";
import { t } from "../../../i18n.ts";
import type { EditorState, HeaderSummary, Rows } from "../../../messages/compose.ts";
import { computeFingerprint } from "../../sync/folders/fingerprint.ts";
import { type DraftHeader, getPillRecipients } from "../draft.ts";
import { getRows } from "../rows.ts";
import { waitForAutosave } from "./autosave.ts";
import { getHeaderKey } from "./header-key.ts";
import { HeaderReader } from "./header-reader.ts";
import { getNextPhase, isAccessible, type PhaseEvent } from "./phase.ts";
import { WindowStateStore } from "./state-store.ts";
import { trackTypedText } from "./typed-text.ts";

type Details = messenger.compose.ComposeDetails;

export interface WindowSnapshot {
  details: Details;
  rows: Rows;
  header: DraftHeader;
  headerKey: string;
  summary: HeaderSummary;
}

/** Omits `details`, which contains the whole body. */
type CachedSnapshot = Omit<WindowSnapshot, "details" | "rows">;

/** Exclusive access to a window, for the duration of one transaction. */
export interface WindowAccess {
  tabId: number;
  memory: WindowStateStore;
  read(): Promise<WindowSnapshot>;
  setDetails(details: Details): Promise<void>;
  /** Runs a call that adds or removes an attachment. */
  changeAttachments(call: () => Promise<unknown>): Promise<void>;
}

class WindowBusyError extends Error {}

export class ComposeWindow {
  readonly memory: WindowStateStore;
  /** The state that the script sent last. Autocomplete uses it, since asking the script would delay the rows. */
  editorState: EditorState | undefined;
  private readonly queue = pLimit(1);
  private readonly reader: HeaderReader;
  private cachedSnapshot: CachedSnapshot | undefined;
  private pills: string[] | undefined;
  private editCount = 0;

  constructor(readonly tabId: number) {
    this.memory = new WindowStateStore(tabId);
    this.reader = new HeaderReader(tabId);
  }

  dispatchEvent(event: PhaseEvent): void {
    this.memory.update(({ phase }) => ({ phase: getNextPhase(phase, event) }));
  }

  invalidateAttachments(): void {
    this.reader.invalidateAttachments();
  }

  /** Returns undefined while the window must not be read. */
  read(): Promise<WindowSnapshot | undefined> {
    return this.queue(() => this.readSnapshot()).catch((error) => {
      if (error instanceof WindowBusyError) return undefined;
      throw error;
    });
  }

  /** Returns the cached snapshot, or reads a new one if the background has been suspended since. */
  async getCachedSnapshot(): Promise<CachedSnapshot | undefined> {
    return this.cachedSnapshot ?? this.read();
  }

  /** Runs `operation` with exclusive access. Its calls reject while a send is in progress. */
  runTransaction<T>(operation: (access: WindowAccess) => Promise<T>): Promise<T> {
    const { tabId, memory } = this;
    return this.queue(operation, {
      tabId,
      memory,
      read: () => this.readSnapshot(),
      setDetails: (details) => this.runEdit(() => messenger.compose.setComposeDetails(tabId, details)),
      changeAttachments: (call) => this.runEdit(call).finally(() => this.invalidateAttachments()),
    });
  }

  /**
   * Starts a send check. Returns a function that resolves to the snapshot to be sent: that of `details`, or a new read
   * if a pending edit has completed since.
   */
  beginCheck(details: Details): () => Promise<WindowSnapshot> {
    this.dispatchEvent("sendStarted");
    // Renaming an attachment fires no event. The listing runs concurrently with `prepareSend`.
    this.reader.reloadAttachments();
    const { editCount } = this;
    return () => this.queue(() => (this.editCount === editCount ? this.updateSnapshot(details) : this.readSnapshot()));
  }

  /** Must be the last step in the check of a send to a mailing list. */
  waitForAutosave(details: Details, idleMs: number): Promise<void> {
    const isModified = () => this.queue(async () => (await this.getDetails()).isModified);
    return waitForAutosave({ tabId: this.tabId, details, idleMs, isModified });
  }

  private callIfAccessible<T>(call: () => Promise<T>): Promise<T> {
    return this.memory.withState(({ phase }) => {
      if (!isAccessible(phase)) throw new WindowBusyError(t("barBusySending"));
      return call();
    });
  }

  private async runEdit(call: () => Promise<unknown>): Promise<void> {
    await this.callIfAccessible(call);
    this.editCount++;
  }

  private getDetails(): Promise<Details> {
    return this.callIfAccessible(() => messenger.compose.getComposeDetails(this.tabId));
  }

  private async readSnapshot(): Promise<WindowSnapshot> {
    const { typed: reported } = await this.memory.get();
    const earlierPills = this.pills;
    const snapshot = await this.updateSnapshot(await this.getDetails());
    const { pills } = snapshot.summary;
    if (reported && reported.pillCount !== pills) {
      const newPills = earlierPills ? difference(this.pills ?? [], earlierPills) : [];
      this.memory.update(({ typed }) =>
        typed?.text === reported.text ? { typed: trackTypedText(typed, pills, newPills) } : {},
      );
    }
    return snapshot;
  }

  private async updateSnapshot(details: Details): Promise<WindowSnapshot> {
    const header = await this.reader.read(details);
    if (!this.cachedSnapshot) this.memory.update(({ initial = getPillRecipients(header) }) => ({ initial }));
    const rows = getRows(details);
    this.pills = FIELDS.flatMap((field) => rows[field]);
    const summary = {
      revision: computeFingerprint(JSON.stringify(header)),
      subject: header.subject,
      isPlainText: details.isPlainText ?? false,
      bodyLength: details.body?.length ?? 0,
      pills: this.pills.length,
    };
    this.cachedSnapshot = { header, headerKey: getHeaderKey(details), summary };
    return { details, rows, ...this.cachedSnapshot };
  }
}
