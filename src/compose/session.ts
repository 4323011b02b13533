import { delay, isEqual } from "es-toolkit";
import { debounce } from "es-toolkit/compat";
import pTimeout from "p-timeout";
import { coalesce } from "../coalesce.ts";
import { type Advice, EMPTY_ADVICE, type Suggestion } from "../engine/types.ts";
import { t } from "../i18n.ts";
import type { Handlers } from "../messages/channel.ts";
import {
  backgroundChannel,
  type ComposeSandbox,
  type EditorState,
  type ScriptCalls,
  scriptChannel,
} from "../messages/compose.ts";
import { AddressFocusTracker } from "./address-focus.ts";
import { CheckScheduler, endsAtWordBoundary } from "./check-scheduler.ts";
import { ShadowHost } from "./editor/host.ts";
import { SignatureGuard } from "./editor/signature.ts";
import { serializeBody } from "./editor/snapshot.ts";
import { FlickerFilter } from "./flicker-filter.ts";
import { HeaderPoller } from "./header-poll.ts";
import { Mentions } from "./mentions/mentions.ts";
import { SendControl } from "./send-control.ts";
import { UserActions } from "./user-actions.ts";
import { Bar } from "./view/bar.ts";
import { selectBarContent } from "./view/content.ts";
import { WarningState } from "./warning-state.ts";

const ADVICE_DEBOUNCE_MS = 30;
/** Maximum debounce delay for advice during continuous typing. */
const MAX_ADVICE_DELAY_MS = 400;
/** A slower check counts as failed. The first check may have to load the index. */
const CHECK_TIMEOUT_MS = 10_000;
/** An address row searches 200 ms after the last key. Its timer runs on this thread, so it fires before this one. */
const SEARCH_DELAY_MS = 220;

export function startSession(sandbox: ComposeSandbox): void {
  const session = new Session();
  const handlers = session.createHandlers();
  scriptChannel.listen(() => handlers);
  sandbox.onSavedAdvice = () => session.showSavedAdvice(sandbox.savedAdvice);
  sandbox.onSavedAdvice();
}

/** Connects the editor, the bar and the background for one draft. */
class Session {
  private readonly warnings = new WarningState();
  private readonly actions = new UserActions({
    getBar: () => this.bar,
    warnings: this.warnings,
    editHeader: (edit) => this.editHeader(edit),
    refresh: () => this.refreshAll(),
  });
  private readonly bar: Bar = new Bar(this.actions, () => this.updateVisibility());
  private readonly mentions = new Mentions({
    findPeople: (letters) => this.findMentions(letters),
    onSelect: (person) => this.actions.add([person]),
    announceText: (text) => this.bar.announceText(text),
    onToggle: () => this.updateVisibility(),
  });
  private readonly host = new ShadowHost(...this.bar.parts, this.mentions.element);
  private readonly scheduleAdvice = coalesce(() => this.requestAdvice());
  private readonly scheduleCheck = coalesce(() => this.requestCheck());
  private readonly debounceAdvice = debounce(this.scheduleAdvice, ADVICE_DEBOUNCE_MS, { maxWait: MAX_ADVICE_DELAY_MS });
  private readonly checkScheduler = new CheckScheduler(() => {
    // A chip suppresses the hint about the same person, which would flash if it arrived first.
    this.debounceAdvice.flush();
    this.scheduleCheck();
  });
  private readonly flicker = new FlickerFilter((advice) => {
    this.advice = advice;
    this.renderBar();
  });
  private readonly header = new HeaderPoller(
    () => this.onHeaderChanged(),
    () => this.setProtected(false),
  );
  private readonly addressing = new AddressFocusTracker(this.scheduleAdvice);
  private readonly signature = new SignatureGuard();
  private readonly send = new SendControl({
    host: this.host,
    warnings: this.warnings,
    areHintsHidden: () => this.isBarHidden,
    onDetached: () => {
      this.mentions.close();
      this.updateVisibility();
    },
    onReattached: (sendMode) => {
      this.actions.sendMode = sendMode;
      this.renderBar();
    },
  });
  /** True if the latest check succeeded with the index available. */
  private isProtected = false;
  private advice: Advice | undefined;
  private hasAdviceResponse = false;
  private isBarHidden = false;
  private letters = "";
  /** True if the body has changed since the last advice request. */
  private hasNewText = false;

  constructor() {
    backgroundChannel.call("initializeEditor").then(({ shortcuts, showBar, isListWide, hasUncheckedSend }) => {
      this.bar.chips.layout.isListWide = isListWide;
      this.isBarHidden = !showBar;
      if (showBar) this.advice ??= EMPTY_ADVICE;
      this.bar.setShortcuts(shortcuts);
      this.renderBar();
      if (hasUncheckedSend) this.bar.showNotice(t("barSentUnchecked"));
    }, console.warn);
    document.addEventListener("input", (event) => {
      this.hasNewText = true;
      this.onTextChanged(endsAtWordBoundary(event as InputEvent));
    });
    // A body that another add-on sets fires no input event.
    new MutationObserver((changes) => {
      if (!changes.some(({ addedNodes }) => [...addedNodes].includes(document.body))) return;
      this.header.scheduleRead();
      this.onTextChanged(true);
    }).observe(document.documentElement, { childList: true });
  }

  createHandlers(): Handlers<ScriptCalls> {
    return {
      onDataChanged: () => {
        this.warnings.invalidateCheck();
        this.refreshAll();
      },
      onHeaderChanged: this.header.scheduleRead,
      onAddressTyped: () => {
        this.addressing.onAddressTyped();
        this.scheduleAdvice();
        this.send.watch.recordEdit();
        // This read records the pill count, so the background can detect a pill created from the typed text.
        this.header.readIfSmall();
      },
      runShortcut: (target) => {
        if (this.host.isAttached) this.bar.runShortcut(target);
      },
      focusBar: () => this.bar.focus(),
      focusEditor: () => window.focus(),
      protectSignature: () => this.signature.protectSignature(),
      captureSignature: () => this.signature.captureSignature(),
      removeOldSignature: () => this.signature.removeOldSignature(),
      restoreBody: () => this.signature.restoreBody(),
      prepareSend: () => {
        if (this.send.holdRepeatedSend()) return "unread";
        this.send.detachBar();
        return this.actions.queue(() => {
          const editor = this.getEditorState();
          return {
            editor,
            checked: this.warnings.getCachedCheck(JSON.stringify(editor.body)),
            idleMs: this.header.getEditorIdleMs(),
            mayHaveSpellingDialog: this.send.watch.mayHaveSpellingDialog,
          };
        });
      },
      detachBar: () => this.send.detachBar(),
      holdSend: (warnings) => this.send.holdSend(warnings),
      onSendAborted: (mode) => {
        this.send.reattachBar(mode);
        this.header.scheduleRead();
        this.scheduleCheck();
      },
    };
  }

  showSavedAdvice(saved: ComposeSandbox["savedAdvice"]): void {
    if (!saved || this.hasAdviceResponse) return;
    if (isEqual(serializeBody(document.body, "text" in saved.body), saved.body))
      this.flicker.submitAdvice(saved.advice, false);
  }

  /** Runs `edit` once Thunderbird has reported all that was typed in an address row. */
  private async editHeader<T>(edit: (isCaretInEditor: boolean) => Promise<T>): Promise<T> {
    this.addressing.isEditing = true;
    try {
      if (!document.hasFocus()) await delay(SEARCH_DELAY_MS);
      const result = await edit(document.hasFocus());
      await this.header.read();
      return result;
    } finally {
      this.addressing.isEditing = false;
      this.scheduleAdvice();
    }
  }

  private onTextChanged(isAtWordBoundary: boolean): void {
    this.debounceAdvice();
    this.checkScheduler.recordEdit(isAtWordBoundary);
  }

  private onHeaderChanged(): void {
    const { isPlainText, subject, pills } = this.header.current!;
    this.bar.chips.layout.isPlainText = isPlainText;
    const isNewSubject = this.addressing.isNewSubject(subject);
    this.addressing.onHeaderRead({ subject, pills });
    this.scheduleAdvice();
    if (isNewSubject) this.checkScheduler.recordEdit();
    else this.scheduleCheck();
  }

  private refreshAll(): void {
    this.renderBar();
    this.scheduleAdvice();
    this.scheduleCheck();
  }

  private getEditorState(): EditorState {
    const body = serializeBody(document.body, this.header.current?.isPlainText ?? false);
    const doubted = this.warnings.warnings.map(({ about }) => about);
    return { body, dismissed: [...this.actions.dismissed], isAddressing: this.addressing.isActive, doubted };
  }

  private async requestAdvice(): Promise<void> {
    if (!this.header.current) return;
    const fromTyping = this.hasNewText;
    this.hasNewText = false;
    const response = await backgroundChannel.call("advise", this.getEditorState());
    if (!response) return;
    this.hasAdviceResponse = true;
    this.mentions.enabled = response.mentions;
    this.letters = response.letters;
    this.isBarHidden = !response.advice;
    this.flicker.submitAdvice(response.advice, fromTyping);
  }

  private async requestCheck(): Promise<void> {
    const { current } = this.header;
    if (!current || (current.pills === 0 && this.warnings.warnings.length === 0 && this.isProtected)) return;
    const editor = this.getEditorState();
    try {
      const result = await pTimeout(backgroundChannel.call("check", editor), { milliseconds: CHECK_TIMEOUT_MS });
      if (!result) return;
      this.warnings.recordCheck(JSON.stringify(editor.body), result);
      this.setProtected(!result.isDegraded);
    } catch (error) {
      console.warn("Draft check failed or timed out.", error);
      this.setProtected(false);
    }
    this.renderBar();
  }

  private setProtected(isProtected: boolean): void {
    this.isProtected = isProtected;
    this.bar.setFault(isProtected ? undefined : t("barProtectionOff"));
  }

  private async findMentions(letters: string): Promise<Suggestion[]> {
    return this.header.current ? backgroundChannel.call("completeMention", this.getEditorState(), letters) : [];
  }

  private renderBar(): void {
    const { warnings, isStopped } = this.warnings;
    this.bar.show(selectBarContent({ advice: this.advice, letters: this.letters, warnings, isStopped }));
  }

  private updateVisibility(): void {
    this.host.hasContent = this.bar.hasContent || this.mentions.isOpen;
    this.warnings.recordVisible(this.host.isAttached ? this.bar.visibleWarnings : [], performance.now());
  }
}
