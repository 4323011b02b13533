/**
 * Tracks whether the caret is in an address row. The script cannot see which header field has the focus, so focus
 * outside the editor counts as an address row until the subject changes.
 */
export class AddressFocusTracker {
  isActive = !document.hasFocus();
  /** True while the add-on edits the recipients; such a change does not indicate the caret position. */
  isEditing = false;
  private subject: string | undefined;
  private pills = 0;
  /** Input was reported since the last header read, so it may be newer than a subject change. */
  private hasNewInput = false;

  constructor(onChange: () => void) {
    const setActive = (isActive: boolean) => {
      if (isActive === this.isActive) return;
      this.isActive = isActive;
      onChange();
    };
    window.addEventListener("focus", () => setActive(false));
    // The focus also leaves the editor when the user switches to another window.
    window.addEventListener("blur", () => setTimeout(() => isWindowActive() && setActive(!document.hasFocus())));
  }

  onAddressTyped(): void {
    this.isActive = !document.hasFocus();
    this.hasNewInput = true;
  }

  isNewSubject(subject: string): boolean {
    return this.subject !== undefined && subject !== this.subject;
  }

  onHeaderRead({ subject, pills }: { subject: string; pills: number }): void {
    if (this.subject !== undefined && !document.hasFocus() && !this.hasNewInput) {
      if (this.isNewSubject(subject)) this.isActive = false;
      else if (pills !== this.pills && !this.isEditing) this.isActive = true;
    }
    this.subject = subject;
    this.pills = pills;
    this.hasNewInput = false;
  }
}

/** `:is()` is forgiving, so this does not throw if Thunderbird removes the pseudo-class. */
export function isWindowActive(): boolean {
  return !document.documentElement.matches(":is(:-moz-window-inactive)");
}
