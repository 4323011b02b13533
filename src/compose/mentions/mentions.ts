import { delay } from "es-toolkit";
import { coalesce } from "../../coalesce.ts";
import type { Suggestion } from "../../engine/types.ts";
import { t } from "../../i18n.ts";
import { formatNameAndAddress, getDisplayName } from "../../ui/wording.ts";
import { MentionList } from "./list.ts";
import { findMentionAtCaret, getMentionRange, replaceMention, type TypedMention } from "./text.ts";

interface MentionCallbacks {
  findPeople(letters: string): Promise<Suggestion[]>;
  onSelect(person: Suggestion): void;
  announceText(text: string): void;
  onToggle(): void;
}

/**
 * Autocomplete for `@` mentions. Enter accepts only after an arrow key has selected an option, because after a handle
 * such as `@odile` it must insert a line break.
 */
export class Mentions {
  enabled = false;
  private readonly callbacks: MentionCallbacks;
  private readonly list = new MentionList((person) => this.acceptSuggestion(person));
  private readonly scheduleSearch = coalesce(() => this.searchPeople());
  readonly element = this.list.element;
  private typed: TypedMention | undefined;
  /** The mention that the user closed with Escape. */
  private dismissedMention: TypedMention | undefined;
  private people: Suggestion[] = [];
  private selected: number | undefined;

  constructor(callbacks: MentionCallbacks) {
    this.callbacks = callbacks;
    document.addEventListener("input", (event) => this.onInput(event as InputEvent));
    document.addEventListener("selectionchange", () => {
      if (this.typed && !isSameMention(this.typed, findMentionAtCaret())) this.close();
    });
    window.addEventListener("keydown", (event) => this.onKeyDown(event), true);
    window.addEventListener("blur", () => this.close());
    document.addEventListener("scroll", () => this.isOpen && this.renderList());
  }

  get isOpen(): boolean {
    return this.people.length > 0;
  }

  close(): void {
    this.typed = undefined;
    if (this.isOpen) this.showSuggestions([]);
  }

  private onInput({ isComposing, inputType }: InputEvent): void {
    const isUserInput = /^(insertText|insertCompositionText|deleteContent)/.test(inputType);
    const typed = this.enabled && isUserInput && !isComposing ? findMentionAtCaret() : undefined;
    if (!isSameMention(typed, this.dismissedMention)) this.dismissedMention = undefined;
    this.typed = this.dismissedMention ? undefined : typed;
    if (this.typed) this.scheduleSearch();
    else this.close();
  }

  private async searchPeople(): Promise<void> {
    // Yields, so that the keystroke renders first.
    await delay(0);
    const typed = this.typed;
    if (!typed) return;
    const people = await this.callbacks.findPeople(typed.letters);
    if (typed !== this.typed) return;
    this.showSuggestions(people);
    if (people[0]) this.callbacks.announceText(`${formatNameAndAddress(people[0])}. ${t("barMentionHint")}`);
  }

  private onKeyDown(event: KeyboardEvent): void {
    if (!this.isOpen || event.isComposing || event.ctrlKey || event.altKey || event.metaKey || event.shiftKey) return;
    if (event.key === "ArrowDown") this.selectOption((this.selected ?? -1) + 1);
    else if (event.key === "ArrowUp") this.selectOption((this.selected ?? 0) - 1);
    else if (event.key === "Tab" || (event.key === "Enter" && this.selected !== undefined)) {
      this.acceptSuggestion(this.people[this.selected ?? 0]!);
    } else if (event.key === "Escape") {
      this.dismissedMention = this.typed;
      this.close();
    } else return;
    event.preventDefault();
    event.stopPropagation();
  }

  private selectOption(index: number): void {
    this.selected = (index + this.people.length) % this.people.length;
    this.renderList();
    this.callbacks.announceText(formatNameAndAddress(this.people[this.selected]!));
  }

  private acceptSuggestion(person: Suggestion): void {
    const typed = findMentionAtCaret();
    if (typed) {
      replaceMention(typed, person.callName || getDisplayName(person));
      this.callbacks.onSelect(person);
    }
    this.close();
  }

  private showSuggestions(people: Suggestion[]): void {
    this.people = people;
    this.selected = undefined;
    this.callbacks.onToggle();
    this.renderList();
  }

  private renderList(): void {
    if (!this.isOpen || !this.typed) this.list.hide();
    else this.list.show(this.people, this.selected, getMentionRange(this.typed).getBoundingClientRect());
  }
}

function isSameMention(a: TypedMention | undefined, b: TypedMention | undefined): boolean {
  return a !== undefined && a.node === b?.node && a.start === b.start;
}
