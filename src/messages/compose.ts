// The message protocol between the compose script and the background. The script can access only the editor. The
// background reads and writes the rest of the window.
import type { Advice, Field, Suggestion } from "../engine/types.ts";
import type { Remedy, Warning } from "../engine/warnings/types.ts";
import type { Body } from "../mail/content.ts";
import type { Contact } from "../mail/types.ts";
import { Channel } from "./channel.ts";

/** Draft state that only the compose script can read. */
export interface EditorState {
  body: Body;
  /** Addresses that the user dismissed for this draft. */
  dismissed: string[];
  /** True if the caret is presumed to be in an address row. */
  isAddressing: boolean;
  /** The addresses of the current warnings, for hysteresis: clearing a warning takes more than raising it. */
  doubted: string[];
}

/** The header fields that the script needs. Its size is independent of the recipient count. */
export interface HeaderSummary {
  /** Hash of the header. */
  revision: number;
  subject: string;
  isPlainText: boolean;
  /** `bodyLength` (including inline images) and `pills` determine the cost of the next read. */
  bodyLength: number;
  pills: number;
}

export interface AdviceResponse {
  /** Undefined while the bar is hidden. */
  advice?: Advice;
  /** The address row prefix for which `advice` was computed. */
  letters: string;
  mentions: boolean;
}

export interface CheckResult {
  /** The `HeaderSummary.revision` that was checked. */
  revision: number;
  warnings: Warning[];
  /** True if the index could not be loaded, so most rules had no data. */
  isDegraded: boolean;
}

export interface PreparedSend {
  editor: EditorState;
  /** The cached check result, if the body is unchanged since. */
  checked: CheckResult | undefined;
  /** Time since the last keystroke while the editor has the focus. */
  idleMs: number;
  /** An earlier send may be waiting in Thunderbird's spelling dialog. */
  mayHaveSpellingDialog: boolean;
}

/** The list preferences that the bar can modify. */
export type ChoiceList = "blocked" | "waivers" | "mutedWarnings";

export interface Recipient extends Contact {
  field: Field;
}

export interface RecipientRequest extends Contact {
  /** The field on the chip's label. If undefined, the target is the row of the typed prefix. */
  field?: Field | undefined;
}

export type RowName = Field | "replyTo" | "newsgroups";

/** The text of each pill, by row. */
export type Rows = Record<RowName, string[]>;

export interface RowChange {
  kind: "added" | "removed" | "moved";
  /** For `moved`, the destination. */
  row: RowName;
  /** A list or a newsgroup is given by its name. */
  pills: (Contact | string)[];
}

/** The parts of a compose window that an action can change. */
export interface DraftState {
  rows: Rows;
  /** All recipient addresses, including mailing list members. */
  addressed: string[];
  /** The text of the From field. */
  from: string;
  fromAddress: string;
  identityId: string;
  isEncrypted: boolean;
}

/** `kept`: the old signature had been edited, so it stays in the text beside the new one. */
export type SignatureOutcome = "unchanged" | "replaced" | "kept";

/** The result of an action. The script stores it for Undo, since the background may be suspended meanwhile. */
export interface DraftChange {
  before: DraftState;
  after: DraftState;
  rowChanges: RowChange[];
  removedFile?: { name: string; file: File };
  signature?: SignatureOutcome;
}

/** The configured shortcuts, such as `Ctrl+Shift+F1`. An unassigned shortcut is an empty string. */
export interface Shortcuts {
  chips: string[];
  group: string;
  bar: string;
}

export type SendMode = "default" | "sendNow" | "sendLater";

/** From the compose script to the background. */
export interface BackgroundCalls {
  /** Injects the editor's CSS, and returns the script's initial settings. */
  initializeEditor(): { shortcuts: Shortcuts; showBar: boolean; isListWide: boolean; hasUncheckedSend: boolean };
  /** Returns undefined while the window must not be read. */
  readHeader(editor: { hasFocus: boolean; wasTypedIn: boolean }): HeaderSummary | undefined;
  advise(editor: EditorState): AdviceResponse | undefined;
  completeMention(editor: EditorState, letters: string): Suggestion[];
  check(editor: EditorState): CheckResult | undefined;
  /** If `needsField` is true, the target row is unknown and no recipient was added. */
  addPeople(people: RecipientRequest[], isCaretInEditor: boolean): { change: DraftChange; needsField: boolean };
  applyRemedy(remedy: Remedy, isCaretInEditor: boolean): DraftChange;
  undoChange(change: DraftChange, isCaretInEditor: boolean): void;
  /** The user is editing the draft again, though the end of its send has not been reported. */
  onEditedAfterSend(): void;
  setListEntry(list: ChoiceList, entry: string, isChosen: boolean): void;
  /** Returns undefined if the message no longer exists. The index stores no subjects. */
  getSubject(key: string): string | undefined;
  setUnlearned(key: string, isUnlearned: boolean): void;
  /** Returns false if the message no longer exists. */
  openMessage(key: string): boolean;
  sendMessage(mode: SendMode): void;
}

/** From the background to the compose script. */
export interface ScriptCalls {
  /** The index, the settings or the address books have changed. */
  onDataChanged(): void;
  /** The header has probably changed, or may be read again. */
  onHeaderChanged(): void;
  onAddressTyped(): void;
  runShortcut(target: number | "group"): void;
  focusBar(): void;
  focusEditor(): void;
  /** The three steps of an identity switch. The first returns whether the text has a signature. */
  protectSignature(): boolean;
  captureSignature(): void;
  removeOldSignature(): SignatureOutcome;
  /** After a switch back, restores the text from before the first switch, unless it was edited in between. */
  restoreBody(): void;
  /**
   * Waits for queued user actions, and detaches the bar. Returns `unread`, and keeps the bar attached, if a warning has
   * not been visible long enough to be read.
   */
  prepareSend(): PreparedSend | "unread";
  /** Detaches the bar immediately. */
  detachBar(): void;
  /** Runs the send gate. Returns true if it holds this send, with the warnings on screen. */
  holdSend(warnings: Warning[]): boolean;
  /** No send is in progress any more, and the window is still open. */
  onSendAborted(mode: SendMode): void;
}

/** The global object that the add-on's scripts in one editor share. Other add-ons and the mail cannot access it. */
export interface ComposeSandbox {
  addresseeStarted?: boolean;
  /** Is shown until the first response to `advise`, if the editor contains `body`. */
  savedAdvice?: { advice: Advice; body: Body } | undefined;
  onSavedAdvice?(): void;
}

/** Above either limit, one read of the window would delay a keystroke by a large fraction of a frame. */
const MAX_SMALL_DRAFT_PILLS = 30;
const MAX_SMALL_DRAFT_BODY_LENGTH = 60_000;

/** Returns the cost of one read, as a share of the most that typing tolerates. */
export function getReadCost({ bodyLength, pills }: Pick<HeaderSummary, "bodyLength" | "pills">): number {
  return Math.max(bodyLength / MAX_SMALL_DRAFT_BODY_LENGTH, pills / MAX_SMALL_DRAFT_PILLS);
}

export function isSmallDraft(summary: Pick<HeaderSummary, "bodyLength" | "pills">): boolean {
  return getReadCost(summary) <= 1;
}

export const backgroundChannel = new Channel<BackgroundCalls>("compose");
export const scriptChannel = new Channel<ScriptCalls>("compose-script");
