import type { Advice, Suggestion } from "../engine/types.ts";
import { getAddresses } from "../mail/address.ts";

/** Chips below this probability are unstable: nearly every typed word would replace them. */
const MIN_STABLE_PROBABILITY = 0.25;
const DEBOUNCE_MS = 300;
const MAX_DELAY_MS = 3000;

/** Returns true if `before` and `after` differ only in chips below `MIN_STABLE_PROBABILITY`. */
function isMinorChange(before: Advice, after: Advice): boolean {
  const createStabilityTest = (others: Suggestion[]) => (person: Suggestion, index: number) =>
    person.probability < MIN_STABLE_PROBABILITY || others[index]?.address === person.address;
  return (
    before.chips.length > 0 &&
    after.chips.length > 0 &&
    before.chips.every(createStabilityTest(after.chips)) &&
    after.chips.every(createStabilityTest(before.chips)) &&
    getAddresses(before.group).join() === getAddresses(after.group).join()
  );
}

/** Debounces low-probability chip changes during typing to prevent flicker. Other changes render immediately. */
export class FlickerFilter {
  private readonly renderAdvice: (advice: Advice | undefined) => void;
  private shown: Advice | undefined;
  private shownAt = 0;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(renderAdvice: (advice: Advice | undefined) => void) {
    this.renderAdvice = renderAdvice;
  }

  submitAdvice(advice: Advice | undefined, fromTyping: boolean): void {
    clearTimeout(this.timer);
    const canDefer = fromTyping && performance.now() - this.shownAt < MAX_DELAY_MS;
    if (canDefer && advice && this.shown && isMinorChange(this.shown, advice)) {
      this.timer = setTimeout(() => this.submitAdvice(advice, false), DEBOUNCE_MS);
      return;
    }
    this.shown = advice;
    this.shownAt = performance.now();
    this.renderAdvice(advice);
  }
}
