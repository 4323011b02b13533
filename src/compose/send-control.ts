// The compose script's side of a send: detaches the bar, and reattaches it if the send is cancelled or fails.
import type { Warning } from "../engine/warnings/types.ts";
import { backgroundChannel, type SendMode } from "../messages/compose.ts";
import type { ShadowHost } from "./editor/host.ts";
import { SendWatch } from "./send-watch.ts";
import type { WarningState } from "./warning-state.ts";

interface SendSession {
  host: ShadowHost;
  warnings: WarningState;
  areHintsHidden(): boolean;
  onDetached(): void;
  /** `sendMode` is the mode that Send anyway must use. */
  onReattached(sendMode: SendMode): void;
}

export class SendControl {
  readonly watch = new SendWatch(() => backgroundChannel.call("onEditedAfterSend").catch(console.warn));

  constructor(private readonly session: SendSession) {}

  detachBar(): void {
    this.session.host.isSuspended = true;
    this.session.warnings.isStopped = false;
    this.watch.start();
    this.session.onDetached();
  }

  reattachBar(sendMode: SendMode): void {
    this.session.host.isSuspended = false;
    this.watch.stop();
    this.session.onReattached(sendMode);
  }

  /** Runs the send gate, and returns true if it holds the send with `warnings` on screen. */
  holdSend(warnings: Warning[]): boolean {
    const { host, warnings: state, areHintsHidden } = this.session;
    if (!state.holdSend(warnings, performance.now(), areHintsHidden())) return false;
    this.reattachBar("default");
    // A send is never held without a visible reason.
    if (!host.isAttached) this.detachBar();
    return host.isAttached;
  }

  /** Evaluates a repeated Send against the visible warnings, without detaching the bar, to avoid flicker. */
  holdRepeatedSend(): boolean {
    const { isStopped, warnings } = this.session.warnings;
    return isStopped && this.holdSend(warnings);
  }
}
