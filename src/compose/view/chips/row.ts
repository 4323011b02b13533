import { isEqual } from "es-toolkit";
import { type Advice, EMPTY_ADVICE, type Suggestion } from "../../../engine/types.ts";
import { t } from "../../../i18n.ts";
import { getAddresses } from "../../../mail/address.ts";
import type { RecipientRequest, Shortcuts } from "../../../messages/compose.ts";
import { createElement } from "../../../ui/element.ts";
import { formatShortcut, getSharedModifiers } from "../../../ui/shortcuts.ts";
import type { ChipActions } from "../actions.ts";
import { createButton, createIcon, getVisibleWidth, setChildren } from "../dom.ts";
import { Card } from "./card.ts";
import type { Chip, ChipKind } from "./chip.ts";
import { InteractionLock } from "./interaction-lock.ts";
import { CHIP_KINDS } from "./kinds.ts";
import { findPlacement, type Placement, type WindowLayout } from "./placement.ts";
import { RenderHistory } from "./render-history.ts";

export type ChipUsage = "added" | "dismissed";

interface Frame {
  hasBest: boolean;
  hasRest: boolean;
  expanded: boolean;
  letters: string;
}

/** The row of top suggestions, and the expandable list below it. */
export class ChipRow {
  readonly card = new Card();
  readonly layout: WindowLayout = {
    isPlainText: false,
    isListWide: true,
    isRightToLeft: messenger.i18n.getMessage("@@bidi_dir") === "rtl",
  };
  private readonly best = createElement("div", { class: "chips best" });
  private readonly rest = createElement("div", { class: "chips rest", id: "rest", tabindex: "-1" });
  private readonly modifiers = createElement("kbd", { class: "modifiers", "aria-hidden": "true" });
  private readonly toggleLabel = createElement("span");
  private readonly toggle = createButton(
    { class: "more", "aria-controls": "rest", title: t("barMoreLabel") },
    () => this.setExpanded(!this.expanded),
    this.toggleLabel,
    createIcon("more"),
  );
  readonly element = createElement(
    "div",
    { class: "suggestions", role: "toolbar", "aria-label": t("barLabel"), hidden: true },
    this.best,
    this.modifiers,
    this.toggle,
    this.rest,
  );
  private readonly lock = new InteractionLock([this.best, this.rest, this.toggle, this.card.element], () =>
    this.renderUnlessLocked(),
  );
  private readonly history = new RenderHistory<RecipientRequest>();
  private readonly groupHistory = new RenderHistory<RecipientRequest[]>();
  private readonly dismissedKinds = new Set<ChipKind>();
  private latest = EMPTY_ADVICE;
  private shown = EMPTY_ADVICE;
  private letters = "";
  private shortcuts: string[] = [];
  private groupShortcut = "";
  private expanded = false;
  private frame: Frame | undefined;
  /** Keyed by displayed content, so that an unchanged chip reuses its element. */
  private renderedChips = new Map<string, { node: HTMLElement; chip: Chip }>();

  constructor(
    private readonly actions: ChipActions,
    private readonly onChange: () => void,
  ) {
    // Typing collapses the expanded list at the next render.
    document.addEventListener("input", () => {
      this.card.close();
      this.expanded = false;
    });
  }

  setShortcuts({ chips, group }: Shortcuts): void {
    this.shortcuts = chips;
    this.groupShortcut = group;
    const shared = getSharedModifiers(chips);
    this.modifiers.textContent = shared && formatShortcut(`${shared}…`);
    this.renderUnlessLocked();
  }

  show(advice: Advice, letters: string): void {
    // A new prefix releases the lock, regardless of the pointer position.
    if (letters && letters !== this.letters) this.lock.release();
    this.letters = letters;
    this.latest = advice;
    this.renderUnlessLocked();
  }

  hide(): void {
    this.latest = EMPTY_ADVICE;
    this.renderChips(EMPTY_ADVICE);
  }

  /** True while chips are visible and locked by the pointer or the keyboard. */
  get isLocked(): boolean {
    return this.lock.isActive && this.shown.chips.length > 0;
  }

  runShortcut(index: number): void {
    const person = this.history.getVisibleItem(index, performance.now());
    const isUsed = [...this.renderedChips.values()].some(
      ({ node, chip }) => node.matches(".person[data-spent]") && chip.people[0]!.address === person?.address,
    );
    // A prefix typed within `REACTION_TIME_MS` still determines the target row.
    if (person && !isUsed) this.actions.add([this.frame?.letters ? omitField(person) : person]);
  }

  runGroupShortcut(): void {
    const group = this.groupHistory.getVisibleItem(0, performance.now());
    if (group && !this.best.querySelector(".group[data-spent]")) this.actions.add(group);
  }

  /** Marks the chips for `addresses` as used. They stay in position, dimmed, until the lock is released. */
  markUsed(addresses: string[], usage: ChipUsage): void {
    for (const { node, chip } of this.renderedChips.values()) {
      if (getAddresses(chip.people).every((address) => addresses.includes(address))) setUsedState(node, usage);
    }
    const isRemaining = ({ address }: Suggestion) => !addresses.includes(address);
    const { chips, more, group } = this.latest;
    this.latest = {
      chips: chips.filter(isRemaining),
      more: more.filter(isRemaining),
      group: group.every(isRemaining) ? group : [],
    };
    this.card.close();
    this.lock.recordUse();
  }

  clearUsed(): void {
    for (const { node } of this.renderedChips.values()) if (node.dataset.spent) setUsedState(node, undefined);
  }

  private setExpanded(expanded: boolean): void {
    this.expanded = expanded;
    this.renderChips(this.shown);
  }

  private renderUnlessLocked(): void {
    if (!this.lock.isActive) this.renderChips(this.latest);
  }

  private createChips(advice: Advice): Chip[] {
    const { actions, shortcuts, groupShortcut } = this;
    return CHIP_KINDS.filter((kind) => !this.dismissedKinds.has(kind)).flatMap((kind) => {
      const dismissKind = (node: HTMLElement) => {
        this.dismissedKinds.add(kind);
        setUsedState(node, "dismissed");
        this.markUsed([], "dismissed");
      };
      return kind(advice, { actions, shortcuts, groupShortcut, hasLetters: this.letters !== "", dismissKind });
    });
  }

  private renderChips(advice: Advice): void {
    this.shown = advice;
    const chips = this.createChips(advice);
    const [best, rest] = [chips.filter(({ isBest }) => isBest), chips.filter(({ isBest }) => !isBest)];
    if (rest.length === 0 || this.letters) this.expanded = false;
    const previousChips = this.renderedChips;
    this.renderedChips = new Map();
    setChildren(
      this.best,
      best.map((chip) => this.getChipElement(chip, previousChips)),
    );
    setChildren(this.rest, this.expanded ? rest.map((chip) => this.getChipElement(chip, previousChips)) : []);

    if (!this.lock.isActive) this.clearUsed();
    if (!this.card.chip?.isConnected) this.card.close();
    this.history.recordItems(this.letters ? advice.chips.map(omitField) : advice.chips, performance.now());
    const groups = best.flatMap(({ people }) => (people.length > 1 ? [people] : []));
    this.groupHistory.recordItems(groups, performance.now());
    this.renderFrame({
      hasBest: best.length > 0,
      hasRest: rest.length > 0,
      expanded: this.expanded,
      letters: this.letters,
    });
    this.onChange();
  }

  /** Skips an unchanged `frame`, which avoids a style recalculation for most keystrokes. */
  private renderFrame(frame: Frame): void {
    if (isEqual(frame, this.frame)) return;
    this.frame = frame;
    const { hasBest, hasRest, expanded, letters } = frame;
    const isQuiet = !hasBest && !expanded;
    this.toggleLabel.textContent = t(isQuiet ? "barSuggest" : "barMore");
    this.toggle.hidden = !hasRest || letters !== "";
    this.toggle.ariaExpanded = String(expanded);
    this.element.hidden = !hasBest && this.toggle.hidden;
    this.element.classList.toggle("quiet", isQuiet);
    this.element.classList.toggle("mirrored", letters !== "" && this.layout.isRightToLeft);
    this.applyPlacement(letters ? findPlacement(getVisibleWidth(), this.layout) : { kind: "row" });
  }

  private getChipElement(chip: Chip, previousChips: ChipRow["renderedChips"]): HTMLElement {
    const key = JSON.stringify([
      chip.shortcut,
      this.letters !== "",
      chip.people.map((person) => [person.address, person.name, person.field, person.neverWritten]),
    ]);
    let node = previousChips.get(key)?.node;
    if (!node) {
      node = chip.render();
      // Looked up lazily, because the reason can change while the element is reused.
      this.card.attach(node, () => (this.renderedChips.get(key)?.chip ?? chip).renderCard());
    }
    this.renderedChips.set(key, { node, chip });
    return node;
  }

  private applyPlacement(placement: Placement): void {
    const { style, dataset } = this.element;
    dataset.place = placement.kind;
    style.width = "width" in placement ? `${placement.width}px` : "";
    style.top = "top" in placement ? `${placement.top}px` : "";
  }
}

function omitField(person: RecipientRequest): RecipientRequest {
  return { ...person, field: undefined };
}

function setUsedState(node: HTMLElement, usage: ChipUsage | undefined): void {
  if (usage) node.dataset.spent = usage;
  else delete node.dataset.spent;
  for (const control of node.querySelectorAll("button")) control.ariaDisabled = usage ? "true" : null;
}
