import {
  decideSend,
  hasHeldSend,
  INITIAL_GATE,
  recordAction,
  recordSendAnyway,
  recordVisible,
} from "../engine/warnings/send-gate.ts";
import type { Warning } from "../engine/warnings/types.ts";
import type { CheckResult } from "../messages/compose.ts";

/** The warnings of one draft, and the state of its send gate. */
export class WarningState {
  warnings: Warning[] = [];
  /** A send was held, and a warning that was shown then still stands. */
  isStopped = false;
  private gate = INITIAL_GATE;
  private latest: { text: string; result: CheckResult } | undefined;

  recordCheck(text: string, result: CheckResult): void {
    this.latest = { text, result };
    this.setWarnings(result.warnings);
  }

  /** Returns the latest check, if it was of `text` and has not been invalidated. */
  getCachedCheck(text: string): CheckResult | undefined {
    return this.latest?.text === text ? this.latest.result : undefined;
  }

  invalidateCheck(): void {
    this.latest = undefined;
  }

  recordVisible(warnings: Warning[], now: number): void {
    this.gate = recordVisible(this.gate, warnings, now);
  }

  /** Runs the gate for one press of Send. If it returns true, the caller must show `warnings`. */
  holdSend(warnings: Warning[], now: number, areHintsHidden: boolean): boolean {
    const { isHeld, gate } = decideSend(this.gate, warnings, now, areHintsHidden);
    this.gate = gate;
    this.isStopped = isHeld;
    if (isHeld) this.warnings = warnings;
    return isHeld;
  }

  recordSendAnyway(now: number): void {
    this.gate = recordSendAnyway(this.gate, this.warnings, now);
    this.isStopped = false;
  }

  /** Removes the warnings that the user has acted on, without waiting for the next check. */
  resolve(isResolved: (warning: Warning) => boolean): void {
    this.gate = recordAction(this.gate);
    this.invalidateCheck();
    this.setWarnings(this.warnings.filter((warning) => !isResolved(warning)));
  }

  private setWarnings(warnings: Warning[]): void {
    this.warnings = warnings;
    this.isStopped &&= hasHeldSend(this.gate, warnings);
  }
}
