import { createSessionValue, readSessionEntries } from "../../../store/session-value.ts";
import type { Phase } from "./phase.ts";
import type { TypedText } from "./typed-text.ts";

/** Per-window state that must survive suspension of the background script. */
export interface WindowState {
  phase: Phase;
  /** The recipients that the window opened with. Absent until it has been read. */
  initial?: string[];
  /** The latest text that was typed in an address row. It may have become a pill or been deleted since. */
  typed?: TypedText | undefined;
}

const KEY_PREFIX = "compose-window-";
const INITIAL_STATE: WindowState = { phase: { kind: "unknown" } };

export async function getTabIdsWithState(): Promise<number[]> {
  return (await readSessionEntries(KEY_PREFIX)).map(([key]) => Number(key.slice(KEY_PREFIX.length)));
}

/** Persists a window's state in `storage.session`. Updates apply in call order, also during the initial load. */
export class WindowStateStore {
  private readonly stored: ReturnType<typeof createSessionValue<WindowState>>;
  private latest: Promise<WindowState>;

  constructor(tabId: number) {
    this.stored = createSessionValue<WindowState>(KEY_PREFIX + tabId);
    this.latest = this.stored.get().then(
      (state) => state ?? INITIAL_STATE,
      () => INITIAL_STATE,
    );
  }

  /** Calls `callback` with the current state. Unlike after `await get()`, no update can intervene. */
  async withState<T>(callback: (state: WindowState) => T): Promise<Awaited<T>> {
    const awaited = this.latest;
    const state = await awaited;
    return await (awaited === this.latest ? callback(state) : this.withState(callback));
  }

  get(): Promise<WindowState> {
    return this.withState((state) => state);
  }

  update(getChanges: (state: WindowState) => Partial<WindowState>): void {
    this.latest = this.latest.then((state) => {
      const changed = { ...state, ...getChanges(state) };
      this.stored.set(changed).catch(console.warn);
      return changed;
    });
  }

  async clear(): Promise<void> {
    await this.latest;
    await this.stored.clear();
  }
}
