// Decides whether Send proceeds. The state is immutable, and `now` is a timestamp in milliseconds.
import type { Warning } from "./types.ts";

/** Minimum time to notice and read a warning. */
export const MIN_READING_TIME_MS = 1200;
/** Sends that follow each other within this time come from one double click or one held key. */
export const SEND_DEBOUNCE_MS = 600;

export interface SendGate {
  /** By key, the time since which a hint has been on screen without interruption. */
  readonly visibleSince: ReadonlyMap<string, number>;
  /** The keys of the hints that were on screen for `MIN_READING_TIME_MS`, and have left it since. */
  readonly readKeys: ReadonlySet<string>;
  /** By key, the warnings that have held a send, and whether they were stops then. */
  readonly heldKeys: ReadonlyMap<string, boolean>;
  /** Until this time, the user cannot have read the warnings that held the last send. */
  readonly unreadUntil: number;
}

export interface SendDecision {
  isHeld: boolean;
  /** The state to continue with. If `isHeld`, it assumes that the caller shows all the warnings. */
  gate: SendGate;
}

export const INITIAL_GATE: SendGate = {
  visibleSince: new Map(),
  readKeys: new Set(),
  heldKeys: new Map(),
  unreadUntil: Number.NEGATIVE_INFINITY,
};

function isRead({ readKeys, visibleSince }: SendGate, key: string, now: number): boolean {
  return readKeys.has(key) || now - (visibleSince.get(key) ?? now) >= MIN_READING_TIME_MS;
}

/** Records that exactly these warnings are on screen from `now` on. */
export function recordVisible(gate: SendGate, warnings: readonly Warning[], now: number): SendGate {
  const keys = warnings.flatMap((warning) => warning.keys);
  return {
    ...gate,
    readKeys: new Set([...gate.readKeys, ...[...gate.visibleSince.keys()].filter((key) => isRead(gate, key, now))]),
    visibleSince: new Map(keys.map((key) => [key, gate.visibleSince.get(key) ?? now])),
  };
}

/** Records that the user has acted on a warning, which proves that they have seen it. No key is marked as read. */
export function recordAction(gate: SendGate): SendGate {
  return { ...gate, unreadUntil: Number.NEGATIVE_INFINITY };
}

function addHeldKeys({ heldKeys }: SendGate, warnings: readonly Warning[]): SendGate["heldKeys"] {
  const entries = warnings.flatMap(({ keys, stops }) =>
    keys.map((key) => [key, stops || heldKeys.get(key) === true] as const),
  );
  return new Map([...heldKeys, ...entries]);
}

/** Records a click on Send anyway. Warnings that appeared after the hold count as held if they have been read. */
export function recordSendAnyway(gate: SendGate, warnings: readonly Warning[], now: number): SendGate {
  const read = warnings.filter(({ keys }) => keys.every((key) => isRead(gate, key, now)));
  return { ...recordAction(gate), heldKeys: addHeldKeys(gate, read) };
}

/** Returns true if one of these warnings has held a send. */
export function hasHeldSend({ heldKeys }: SendGate, warnings: readonly Warning[]): boolean {
  return warnings.some(({ keys }) => keys.some((key) => heldKeys.has(key)));
}

/**
 * Decides on one press of Send. A stop holds it once, and so does a hint about a recipient that has not been read. A
 * press that follows too soon is held again. With `areHintsHidden`, the user has opted out of unlocked hints.
 */
export function decideSend(
  gate: SendGate,
  warnings: readonly Warning[],
  now: number,
  areHintsHidden = false,
): SendDecision {
  const shouldHoldSend = ({ stops, isAboutRecipient, isLocked, keys }: Warning): boolean =>
    stops
      ? keys.some((key) => gate.heldKeys.get(key) !== true)
      : isAboutRecipient &&
        (isLocked || !areHintsHidden) &&
        keys.some((key) => !gate.heldKeys.has(key) && !isRead(gate, key, now));

  if (warnings.some(shouldHoldSend)) {
    return {
      isHeld: true,
      gate: { ...gate, heldKeys: addHeldKeys(gate, warnings), unreadUntil: now + MIN_READING_TIME_MS },
    };
  }
  if (now >= gate.unreadUntil || !hasHeldSend(gate, warnings)) return { isHeld: false, gate };
  return { isHeld: true, gate: { ...gate, unreadUntil: Math.max(gate.unreadUntil, now + SEND_DEBOUNCE_MS) } };
}
