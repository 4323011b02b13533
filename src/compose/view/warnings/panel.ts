import { WARNING_KINDS } from "../../../engine/warnings/kinds.ts";
import type { Warning } from "../../../engine/warnings/types.ts";
import { t } from "../../../i18n.ts";
import { createElement } from "../../../ui/element.ts";
import { renderWarningMessage } from "../../../ui/sentence.ts";
import { formatShortcut } from "../../../ui/shortcuts.ts";
import type { WarningActions } from "../actions.ts";
import { createButton, createIcon } from "../dom.ts";
import { getRemedyLabel } from "./remedies.ts";

type Severity = "hints" | "stop";

/** Hints are collapsed to the highest-priority one until the user expands them. A stop shows all warnings. */
export class WarningPanel {
  readonly element = createElement("div", { class: "warning", role: "group", tabindex: "-1", hidden: true });
  /** The shortcut that focuses the bar. */
  shortcut = "";
  private shown: { level: Severity; warnings: Warning[] } | undefined;
  private isExpanded = false;
  private readonly announced = new Set<string>();

  constructor(
    private readonly actions: WarningActions,
    private readonly bar: {
      onChange(): void;
      announceText(text: string, isUrgent: boolean): void;
      onBeforeRedraw(): void;
    },
  ) {}

  show(level: Severity, warnings: Warning[]): void {
    if (JSON.stringify({ level, warnings }) === JSON.stringify(this.shown)) return;
    const isNewStop = level === "stop" && this.shown?.level !== "stop";
    this.shown = { level, warnings };
    this.bar.onBeforeRedraw();
    this.renderPanel();
    const newWarnings = warnings.filter(({ waiver }) => isNewStop || !this.announced.has(waiver));
    for (const { waiver } of newWarnings) this.announced.add(waiver);
    const sentences = newWarnings.map(
      (warning) => createElement("p", {}, ...renderWarningMessage(warning)).textContent,
    );
    if (isNewStop) this.bar.announceText([t("barNotSent"), ...sentences, this.getShortcutHint()].join(" "), true);
    else if (newWarnings.length > 0) this.bar.announceText(sentences.join(" "), false);
  }

  hide(): void {
    if (!this.shown) return;
    this.bar.onBeforeRedraw();
    this.shown = undefined;
    this.isExpanded = false;
    this.element.hidden = true;
  }

  /** The warnings that are currently rendered. */
  get visibleWarnings(): Warning[] {
    const warnings = this.shown?.warnings ?? [];
    return this.isFull ? warnings : warnings.slice(0, 1);
  }

  private get isFull(): boolean {
    return this.shown?.level === "stop" || this.isExpanded;
  }

  private renderPanel(): void {
    const { level, warnings } = this.shown!;
    const { isFull } = this;
    const rows = this.visibleWarnings.map((warning) => this.renderWarning(warning, isFull));
    if (level === "stop") rows.unshift(this.renderHeading());
    else rows[0]!.append(this.createExpandButton(warnings.length));
    this.element.className = `warning ${level === "stop" ? "stop" : "hint"} ${isFull ? "full" : "folded"}`;
    this.element.ariaLabel = t(level === "stop" ? "barNotSent" : "barHints");
    this.element.replaceChildren(...rows);
    this.element.hidden = false;
  }

  private getShortcutHint(): string {
    return this.shortcut && t("barButtonsHint", formatShortcut(this.shortcut));
  }

  /** Rendered first but last in focus order, so that a remedy is focused before Send anyway. */
  private renderHeading(): HTMLElement {
    return createElement(
      "div",
      { class: "heading" },
      createIcon("warning"),
      createElement("strong", {}, t("barNotSent")),
      createElement("span", { class: "address" }, this.getShortcutHint()),
      createElement(
        "div",
        { class: "buttons" },
        createButton({ class: "last" }, () => this.actions.sendAnyway(), t("barSendAnyway")),
      ),
    );
  }

  private renderWarning(warning: Warning, isFull: boolean): HTMLElement {
    const { actions } = this;
    const remedies = (isFull ? warning.remedies : warning.remedies.slice(0, 1)).map((remedy, index) => {
      const { button: label, title } = getRemedyLabel(remedy, warning);
      return createButton(
        { class: index === 0 ? "primary" : undefined, title },
        () => actions.applyRemedy(warning, remedy),
        label,
      );
    });
    const sentence = createElement("p", {}, ...renderWarningMessage(warning));
    if (!isFull) sentence.title = sentence.textContent;
    const disableLabel = t("barSwitchOff", t(WARNING_KINDS[warning.kind]));
    const disableButton =
      isFull &&
      warning.canDisable &&
      createButton({ class: "link off last" }, () => actions.disableWarningKind(warning), disableLabel);
    const suppressButton = createButton(
      { class: "fine", title: t("barFineLabel") },
      () => actions.suppressWarning(warning),
      t("barFine"),
    );
    const buttons = createElement("div", { class: "buttons" }, ...remedies, !warning.isLocked && suppressButton);
    return createElement(
      "div",
      { class: "row" },
      createIcon("hint"),
      createElement("div", { class: "text" }, sentence, disableButton),
      buttons,
    );
  }

  private createExpandButton(count: number): HTMLElement {
    const toggleExpanded = () => {
      const hadFocus = this.element.matches(":focus-within");
      this.isExpanded = !this.isExpanded;
      this.renderPanel();
      if (hadFocus) this.element.querySelector<HTMLElement>(".more")!.focus({ preventScroll: true });
      this.bar.onChange();
    };
    const attributes = {
      class: "more",
      "aria-expanded": String(this.isExpanded),
      "aria-label": t("barHintsMore"),
      title: t("barHintsMore"),
    };
    return createButton(
      attributes,
      toggleExpanded,
      count > 1 && !this.isExpanded && `+${count - 1}`,
      createIcon("more"),
    );
  }
}
