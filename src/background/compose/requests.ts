import { createOwnAddressTest } from "../../engine/contacts/own-addresses.ts";
import { EMPTY_ADVICE } from "../../engine/types.ts";
import type { Handlers } from "../../messages/channel.ts";
import type { BackgroundCalls, EditorState } from "../../messages/compose.ts";
import { setListEntry } from "../../store/preferences.ts";
import type { Sync } from "../sync/start.ts";
import { addPeople } from "./actions/add.ts";
import { applyRemedy, type RemedyContext } from "./actions/remedies.ts";
import { undoChange } from "./actions/undo.ts";
import { waitForTypedText } from "./address-rows/provider.ts";
import type { BlankAdviceWriter } from "./blank-advice.ts";
import { checkDraft } from "./check.ts";
import { buildCurrentDraft, type Services } from "./current-draft.ts";
import { insertEditorCss } from "./script.ts";
import { resumeIfWriting } from "./sending.ts";
import { consumeUncheckedSend } from "./unchecked-send.ts";
import type { ComposeWindow } from "./window/compose-window.ts";

const MAX_MENTION_RESULTS = 5;
/** In Thunderbird 140, the autocomplete popup spans the whole address row. */
const MIN_NARROW_POPUP_VERSION = 153;

/** Returns the handlers for calls from the compose script of `window`. */
export function createRequestHandlers(
  window: ComposeWindow,
  services: Services,
  sync: Sync,
  blankAdvice: BlankAdviceWriter,
): Handlers<BackgroundCalls> {
  const { tabId } = window;

  async function buildDraft(editor: EditorState) {
    const snapshot = await window.getCachedSnapshot();
    return snapshot && { ...snapshot, ...(await buildCurrentDraft(window, snapshot.header, editor, services)) };
  }

  async function getActionContext(isCaretInEditor: boolean): Promise<RemedyContext> {
    const [{ own, cards }] = await Promise.all([services.advisors.getKnowledge(), waitForTypedText()]);
    const hasCard = (address: string): boolean => cards.some(({ addresses }) => addresses.includes(address));
    return { isCaretInEditor, hasCard, isOwn: createOwnAddressTest(own) };
  }

  return {
    async initializeEditor() {
      const [commands, { showBar, sendCheck }, { version }, hasUncheckedSend] = await Promise.all([
        messenger.commands.getAll(),
        services.getPreferences(),
        messenger.runtime.getBrowserInfo(),
        consumeUncheckedSend(),
        insertEditorCss(tabId),
      ]);
      const getShortcut = (command: string) => commands.find(({ name }) => name === command)?.shortcut ?? "";
      const shortcuts = {
        chips: ["add-1", "add-2", "add-3"].map(getShortcut),
        group: getShortcut("add-group"),
        bar: getShortcut("focus-bar"),
      };
      const isListWide = Number.parseInt(version, 10) < MIN_NARROW_POPUP_VERSION;
      return { shortcuts, showBar, isListWide, hasUncheckedSend: sendCheck && hasUncheckedSend };
    },
    async readHeader({ hasFocus, wasTypedIn }) {
      const { phase, typed } = await window.memory.get();
      if (wasTypedIn && phase.kind === "unknown") window.dispatchEvent("seenIdle");
      // Blurring an address row converts its typed text to a pill.
      if (hasFocus && typed) window.memory.update(() => ({ typed: undefined }));
      return (await window.read())?.summary;
    },
    async advise(editor) {
      window.editorState = editor;
      const [{ showBar, mentions, rankedAutocomplete }, current] = await Promise.all([
        services.getPreferences(),
        buildDraft(editor),
      ]);
      if (!current) return undefined;
      const { advisor, draft, headerKey } = current;
      const letters = draft.typed ?? "";
      if (!showBar) return { mentions, letters };
      if (editor.dismissed.length === 0) void blankAdvice.recordDraft(draft, { headerKey, body: editor.body });
      // Chips for typed letters would repeat the ranked list.
      return {
        mentions,
        letters,
        advice: rankedAutocomplete && letters ? EMPTY_ADVICE : advisor.advise(draft, Date.now()),
      };
    },
    async completeMention(editor, letters) {
      const current = await buildDraft(editor);
      return current
        ? current.advisor.completeMention(current.draft, letters, Date.now()).slice(0, MAX_MENTION_RESULTS)
        : [];
    },
    async check(editor) {
      const snapshot = await window.getCachedSnapshot();
      return snapshot && checkDraft(window, snapshot, editor, services);
    },
    async addPeople(people, isCaretInEditor) {
      const context = await getActionContext(isCaretInEditor);
      return window.runTransaction((access) => addPeople(access, people, context));
    },
    async applyRemedy(remedy, isCaretInEditor) {
      const context = await getActionContext(isCaretInEditor);
      return window.runTransaction((access) => applyRemedy(access, remedy, context));
    },
    async undoChange(change, isCaretInEditor) {
      const context = await getActionContext(isCaretInEditor);
      await window.runTransaction((access) => undoChange(access, change, context));
    },
    onEditedAfterSend() {
      window.dispatchEvent("editedAfterSend");
      resumeIfWriting(window, "default");
    },
    setListEntry,
    getSubject: async (key) => (await sync.findMessage(key))?.subject,
    setUnlearned: (key, isUnlearned) => sync.indexService.setUnlearned(key, isUnlearned),
    async openMessage(key) {
      const message = await sync.findMessage(key);
      // A tab would open behind the compose window.
      if (message) await messenger.messageDisplay.open({ messageId: message.id, location: "window" });
      return message !== undefined;
    },
    sendMessage(mode) {
      // Thunderbird reports a failed send itself, and never settles the promise for some cancelled ones.
      messenger.compose.sendMessage(tabId, { mode }).catch(console.warn);
    },
  };
}
