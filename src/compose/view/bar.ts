import type { Warning } from "../../engine/warnings/types.ts";
import { t } from "../../i18n.ts";
import type { Shortcuts } from "../../messages/compose.ts";
import { createElement } from "../../ui/element.ts";
import { keepCaretBelow } from "../editor/caret.ts";
import { BAR_HEIGHT, reserveSpace } from "../editor/reserved-space.ts";
import type { ChipActions, WarningActions } from "./actions.ts";
import { ChipRow } from "./chips/row.ts";
import type { BarContent } from "./content.ts";
import { getVisibleWidth } from "./dom.ts";
import { KeyboardNavigation } from "./keyboard.ts";
import { Notice, type NoticeAction } from "./notice.ts";
import { WarningPanel } from "./warnings/panel.ts";

/** Screen readers miss a change to a live region that has only just appeared. */
const ANNOUNCE_DELAY_MS = 100;

/** The bar at the top of the editor: suggestions or warnings, and a transient notice. */
export class Bar {
  readonly parts: HTMLElement[];
  readonly chips: ChipRow;
  private readonly warnings: WarningPanel;
  private readonly notice = new Notice("notice", () => this.updateLayout());
  private readonly fault = new Notice("notice fault", () => this.updateLayout());
  private readonly status = createElement("div", { class: "status", role: "status" });
  private readonly alert = createElement("div", { class: "status", role: "alert" });
  private readonly element: HTMLElement;
  private readonly keyboard: KeyboardNavigation;
  private content: BarContent = { kind: "hidden" };
  /** Hints that are deferred while the chips are locked. */
  private deferredContent: BarContent | undefined;

  constructor(
    actions: ChipActions & WarningActions,
    private readonly onChange: () => void,
  ) {
    this.chips = new ChipRow(actions, () =>
      this.deferredContent && !this.chips.isLocked ? this.show(this.deferredContent) : this.updateLayout(),
    );
    this.warnings = new WarningPanel(actions, {
      onChange: () => this.updateLayout(),
      announceText: (text, isUrgent) => this.announceText(text, isUrgent),
      onBeforeRedraw: () => this.keyboard.focusEditor(),
    });
    const sections = [this.warnings, this.chips, this.notice, this.fault].map((section) => section.element);
    this.element = createElement("div", { class: "bar" }, ...sections);
    this.keyboard = new KeyboardNavigation(this.element, this.chips.card);
    this.parts = [this.element, this.chips.card.element, this.status, this.alert];
    const updateMaxWidth = () => {
      this.element.style.maxWidth = `${getVisibleWidth()}px`;
      // A right-to-left window clips the editor on the left.
      if (this.chips.layout.isRightToLeft) this.element.style.left = `${innerWidth - getVisibleWidth()}px`;
    };
    updateMaxWidth();
    window.addEventListener("resize", () => {
      updateMaxWidth();
      this.updateLayout();
    });
  }

  get hasContent(): boolean {
    return this.element.querySelector(":scope > :not([hidden])") !== null;
  }

  get visibleWarnings(): Warning[] {
    return this.warnings.visibleWarnings;
  }

  setShortcuts(shortcuts: Shortcuts): void {
    this.warnings.shortcut = shortcuts.bar;
    this.chips.setShortcuts(shortcuts);
  }

  show(content: BarContent): void {
    // Defers hints, so that a click aimed at a chip cannot hit a remedy button.
    this.deferredContent = content.kind === "hints" && this.chips.isLocked ? content : undefined;
    if (this.deferredContent) return;
    if (content.kind !== this.content.kind) this.keyboard.focusEditor();
    if (content.kind === "stop" && this.content.kind !== "stop") this.notice.hide();
    this.content = content;
    if ("warnings" in content) this.warnings.show(content.kind, content.warnings);
    else this.warnings.hide();
    if (content.kind === "suggestions") this.chips.show(content.advice, content.letters);
    else this.chips.hide();
    this.updateLayout();
  }

  /** No-op while a warning hides the chips. */
  runShortcut(target: number | "group"): void {
    if (this.content.kind !== "suggestions") return;
    this.keyboard.focusEditor();
    if (target === "group") this.chips.runGroupShortcut();
    else this.chips.runShortcut(target);
  }

  focus(): void {
    if (this.hasContent) this.keyboard.focus();
  }

  showNotice(text: string, undo?: () => void): void {
    this.notice.showBriefly(text, undo && [{ label: t("barUndo"), run: undo }]);
    this.announceText(text);
  }

  /** Shows a question, and moves the focus to its first answer. */
  showPrompt(text: string, answers: NoticeAction[]): void {
    this.notice.showBriefly(text, answers);
    this.announceText(text, true);
    this.keyboard.focus(this.notice.element);
  }

  /** Shows `text` persistently. Undefined hides it. */
  setFault(text: string | undefined): void {
    if (text === undefined) this.fault.hide();
    else if (this.fault.element.hidden) {
      this.fault.show(text);
      this.announceText(text, true);
    }
  }

  /** Writes `text` to a live region for screen readers. */
  announceText(text: string, isUrgent = false): void {
    setTimeout(() => (isUrgent ? this.alert : this.status).replaceChildren(text), ANNOUNCE_DELAY_MS);
  }

  /** Reserves extra height only after a user action: a held send, a notice, or an expanded section. */
  private updateLayout(): void {
    this.onChange();
    const isExpanded = this.element.querySelector(
      ".warning.full:not([hidden]), .suggestions:has(.rest > *), .notice:not([hidden])",
    );
    const defaultHeight = this.content.kind === "hidden" ? 0 : BAR_HEIGHT;
    const height = isExpanded ? Math.max(defaultHeight, this.element.offsetHeight) : defaultHeight;
    reserveSpace(height);
    if (isExpanded) keepCaretBelow(height);
  }
}
