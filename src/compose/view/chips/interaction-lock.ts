import { hasFocus, isHovered } from "../dom.ts";

/** Lock duration after a chip is used, so that a second shortcut still targets the chip that was displayed. */
const LOCK_AFTER_USE_MS = 700;

/** Locks the chips against re-rendering while the pointer, the focus or a modifier key indicates a selection. */
export class InteractionLock {
  private readonly areas: HTMLElement[];
  private readonly onRelease: () => void;
  private isPointerActive = false;
  private isModifierDown = false;
  private wasUsed = false;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(areas: HTMLElement[], onRelease: () => void) {
    this.areas = areas;
    this.onRelease = onRelease;
    for (const area of areas) {
      area.addEventListener("pointermove", () => this.onPointerActivity());
      area.addEventListener("pointerdown", () => this.onPointerActivity());
      // This delay lets the pointer cross the gap between a chip and its card.
      area.addEventListener("pointerleave", () => this.extendLock(150));
      area.addEventListener("focusout", () => this.extendLock(0));
    }
    const trackModifier = ({ altKey, ctrlKey, metaKey, type }: KeyboardEvent) =>
      this.setModifier(altKey || ctrlKey || metaKey, type);
    window.addEventListener("keydown", trackModifier, true);
    window.addEventListener("keyup", trackModifier, true);
    window.addEventListener("blur", () => this.setModifier(false, "blur"));
    document.addEventListener("input", () => this.onInput());
  }

  get isActive(): boolean {
    const isPointedAt = this.isPointerActive && this.areas.some(isHovered);
    return isPointedAt || this.isModifierDown || this.timer !== undefined || this.areas.some(hasFocus);
  }

  recordUse(): void {
    this.wasUsed = true;
    this.extendLock(LOCK_AFTER_USE_MS);
  }

  release(): void {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.isPointerActive = false;
    this.wasUsed = false;
  }

  private onPointerActivity(): void {
    if (!this.isPointerActive) this.wasUsed = false;
    this.isPointerActive = true;
  }

  /** Typing releases the lock of a pointer that has not left the chip it clicked. */
  private onInput(): void {
    this.isModifierDown = false;
    if (!this.wasUsed) return;
    this.release();
    this.extendLock(0);
  }

  private setModifier(isDown: boolean, eventType: string): void {
    const wasDown = this.isModifierDown;
    this.isModifierDown = isDown && (wasDown || eventType === "keydown");
    if (wasDown && !isDown) this.onRelease();
  }

  private extendLock(durationMs: number): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => {
      this.timer = undefined;
      if (!this.areas.some(isHovered)) this.isPointerActive = false;
      this.onRelease();
    }, durationMs);
  }
}
