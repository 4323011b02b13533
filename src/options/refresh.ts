import { throttle } from "es-toolkit";
import { coalesce } from "../coalesce.ts";
import { optionsEventChannel } from "../messages/options.ts";
import { getById } from "./dom.ts";
import { showError } from "./feedback.ts";

/**
 * Runs `render` now and on index changes, at most once per `throttleMs`. Returns a function that schedules another run.
 */
export function renderOnIndexChange(render: () => Promise<void>, throttleMs = 0): () => void {
  const scheduleRefresh = coalesce(() => render().catch((error) => showError(getById("problem"), error)));
  // A hidden tab sends no requests, so that it does not slow down indexing.
  const refreshIfVisible = (): void => void (document.hidden || scheduleRefresh());
  const onIndexChanged = throttle(refreshIfVisible, throttleMs);
  optionsEventChannel.listen(() => ({ onIndexChanged }));
  document.addEventListener("visibilitychange", refreshIfVisible);
  scheduleRefresh();
  return scheduleRefresh;
}
