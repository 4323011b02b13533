// Schedules draft checks. A partial word is unreliable input, so a check runs at a word boundary or after a pause.
import { clamp } from "es-toolkit";

/** A pause is this many times the interval between the last two edits, within the two limits. */
const PAUSE_FACTOR = 3;
export const MIN_PAUSE_MS = 300;
export const MAX_PAUSE_MS = 700;
export const MIN_CHECK_INTERVAL_MS = 500;
/** Maximum delay of a check for text without word boundaries, such as Chinese or Japanese. */
export const MAX_CHECK_DELAY_MS = 2000;

const WORD_BOUNDARY = /[\s.,;:!?、。，！？]$/;
const COMPLETE_INPUT_TYPE = /^(?:insert(?:Paragraph|LineBreak|From|Replacement)|deleteBy|history)/;

/** False for an edit that may leave a partial word: a typed letter, an input method's text, or a deletion by key. */
export function endsAtWordBoundary({ inputType, data }: Pick<InputEvent, "inputType" | "data">): boolean {
  const text = data ?? "";
  // Dictation and text expanders insert several words in one `insertText` event.
  const hasSeveralWords = inputType === "insertText" && /\s/.test(text);
  return COMPLETE_INPUT_TYPE.test(inputType) || hasSeveralWords || WORD_BOUNDARY.test(text);
}

export class CheckScheduler {
  private lastCheckAt = Number.NEGATIVE_INFINITY;
  private lastEditAt = Number.NEGATIVE_INFINITY;
  /** The latest time for the pending check. Undefined if none is pending. */
  private deadline: number | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(private readonly check: () => void) {}

  recordEdit(isAtWordBoundary = false): void {
    const now = performance.now();
    const pauseMs = isAtWordBoundary ? 0 : clamp(PAUSE_FACTOR * (now - this.lastEditAt), MIN_PAUSE_MS, MAX_PAUSE_MS);
    this.lastEditAt = now;
    this.deadline ??= now + MAX_CHECK_DELAY_MS;
    const checkAt = clamp(now + pauseMs, this.lastCheckAt + MIN_CHECK_INTERVAL_MS, this.deadline);
    clearTimeout(this.timer);
    // Even a check that is due is deferred, so that the keystroke renders first.
    this.timer = setTimeout(() => this.runCheck(), checkAt - now);
  }

  private runCheck(): void {
    this.deadline = undefined;
    this.lastCheckAt = performance.now();
    this.check();
  }
}
