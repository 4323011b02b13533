import { getComposeTabIds } from "./window/tab-ids.ts";

/** Thunderbird suspends the background 30 s after its last API call. */
export const KEEP_ALIVE_INTERVAL_MS = 20_000;

/**
 * Prevents suspension while a compose window is open, so that no search or send waits for a wake-up. Call at the top
 * level of the background script. Returns a function to call when a window opens.
 */
export function startKeepAlive(): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;

  function schedulePoll(): void {
    clearTimeout(timer);
    timer = setTimeout(pollWindows, KEEP_ALIVE_INTERVAL_MS);
  }

  function pollWindows(): void {
    getComposeTabIds().then((tabIds) => tabIds.length > 0 && schedulePoll(), console.warn);
  }

  pollWindows();
  return schedulePoll;
}
