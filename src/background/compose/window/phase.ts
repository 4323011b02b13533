// `getComposeDetails` copies the pills into the outgoing mail again, and during a send that undoes Thunderbird's
// expansion of mailing lists. The phase says when the window may be read or written.

export type Phase =
  /** The window was open before the add-on started, so a send may be in progress. */
  | { kind: "unknown" }
  | { kind: "writing" }
  /** Thunderbird has locked the window and waits for `onBeforeSend`. It reads the pills again after that. */
  | { kind: "checking"; earlierSends: number }
  /** Thunderbird's spelling dialog leaves Send enabled, so sends can be concurrent. */
  | { kind: "sending"; sends: number; latest?: AllowedSend; editCount?: number };

export interface AllowedSend {
  /** The message is encrypted or signed. If a key is missing, Thunderbird aborts without `onAfterSend`. */
  mayEndSilently: boolean;
  hasList: boolean;
}

export type PhaseEvent =
  /** The window is new, or the user has typed in it. */
  | "seenIdle"
  | "sendStarted"
  /** The two results of `onBeforeSend`: allowed or cancelled. */
  | AllowedSend
  | "sendStopped"
  /** `onAfterSend` has reported a send that left the window open. */
  | "sendFailed"
  /** The user has edited the draft well after Send or the last such event, with no spelling dialog open. */
  | "editedAfterSend";

/** The `editedAfterSend` events that end a send, unless one suffices. Thunderbird locks the editor long before. */
export const MIN_EDIT_COUNT = 3;

export function getNextPhase(phase: Phase, event: PhaseEvent): Phase {
  const sends = countSends(phase);
  const latest = phase.kind === "sending" ? phase.latest : undefined;
  switch (event) {
    case "seenIdle":
      return phase.kind === "unknown" ? { kind: "writing" } : phase;
    case "sendStarted":
      return { kind: "checking", earlierSends: latest?.mayEndSilently ? sends - 1 : sends };
    case "sendStopped":
      return { kind: "writing" };
    case "sendFailed":
      return phase.kind === "checking" ? { ...phase, earlierSends: Math.max(0, sends - 1) } : toIdlePhase(sends - 1);
    case "editedAfterSend": {
      if (phase.kind !== "sending" || !latest) return phase;
      const editCount = (phase.editCount ?? 0) + 1;
      // One edit suffices if a silent end is likely, and a false positive could not undo the expansion of a list.
      const hasEnded = editCount >= MIN_EDIT_COUNT || (latest.mayEndSilently && !latest.hasList);
      return hasEnded ? toIdlePhase(sends - 1) : { ...phase, editCount };
    }
    default:
      return { kind: "sending", sends: sends + 1, latest: event };
  }
}

export function isAccessible({ kind }: Phase): boolean {
  return kind === "writing" || kind === "checking";
}

/** Counts the sends that have passed `onBeforeSend` and have not been reported as failed. */
export function countSends(phase: Phase): number {
  if (phase.kind === "sending") return phase.sends;
  return phase.kind === "checking" ? phase.earlierSends : 0;
}

function toIdlePhase(remainingSends: number): Phase {
  return remainingSends > 0 ? { kind: "sending", sends: remainingSends } : { kind: "writing" };
}
