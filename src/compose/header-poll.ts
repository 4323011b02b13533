// No event tells of a change to To, Cc or Subject, so they are polled. Each read makes Thunderbird copy the whole body
// and every recipient on the thread that also handles keys. So only a small draft is polled, and never while the user
// types its body. A large one is read when the user comes back to the editor.
import { coalesce } from "../coalesce.ts";
import { type HeaderSummary, toBackground } from "../messages/compose.ts";
import { isWindowActive } from "./addressing.ts";

const TICK_MS = 100;
const POLL_MS = 500;
/** Past these, one read would hold up a key for a good part of a frame. */
const MOST_POLLED_PILLS = 30;
const LONGEST_POLLED_BODY = 60_000;
const PAUSE_MS = 1000;
const RETRY_DELAY_MS = 2000;
const IDLE_MS = 15_000;

interface Situation extends Pick<HeaderSummary, "bodyLength" | "pills"> {
  inEditor: boolean;
  /** Since the last keystroke in the editor, or the last change of the header or the focus. */
  idleFor: number;
}

/** Returns the time between two reads of the header. */
export function pollInterval({ inEditor, bodyLength, pills, idleFor }: Situation): number {
  const size = Math.max(bodyLength / LONGEST_POLLED_BODY, pills / MOST_POLLED_PILLS);
  if (size > 1) return Number.POSITIVE_INFINITY;
  // In a pause, an address may be dropped on the header or set by another add-on.
  if (inEditor) return idleFor >= PAUSE_MS && idleFor < IDLE_MS ? PAUSE_MS : Number.POSITIVE_INFINITY;
  return (idleFor < IDLE_MS ? POLL_MS : PAUSE_MS) * (1 + size);
}

export class HeaderPoll {
  /** Absent until the first read. */
  current: HeaderSummary | undefined;
  readonly readSoon = coalesce(() => this.read());
  private readAt = 0;
  private activeAt = 0;
  private wasTypedIn = false;
  /** The background has refused a read. It calls when the window may be read again. */
  private isRefused = false;
  private hasFailed = false;
  /** The user has been outside the editor since the last read. */
  private isStale = false;

  constructor(
    private readonly changed: () => void,
    private readonly onFailed: () => void,
  ) {
    const catchUp = () => this.isStale && this.readSoon();
    window.addEventListener("focus", catchUp);
    window.addEventListener("blur", () => {
      this.isStale = true;
    });
    document.documentElement.addEventListener("pointerenter", catchUp);
    for (const type of ["input", "focus", "blur"]) {
      window.addEventListener(type, () => {
        this.activeAt = performance.now();
      });
    }
    const firstInput = () => {
      this.wasTypedIn = true;
      if (!this.current) this.readSoon();
    };
    document.addEventListener("input", firstInput, { once: true });
    setInterval(() => this.tick(), TICK_MS);
    this.readSoon();
  }

  async read(): Promise<void> {
    this.readAt = performance.now();
    const hasFocus = document.hasFocus();
    this.isStale = !hasFocus;
    const summary = await toBackground.call("readHeader", { hasFocus, wasTypedIn: this.wasTypedIn }).catch((error) => {
      this.hasFailed = true;
      this.onFailed();
      throw error;
    });
    this.isRefused = !summary;
    if (!summary) return;
    const isNew = summary.revision !== this.current?.revision || this.hasFailed;
    this.hasFailed = false;
    this.current = summary;
    if (!isNew) return;
    this.activeAt = performance.now();
    this.changed();
  }

  /** Reads the header, unless the draft is too large to be polled. */
  readIfSmall(): void {
    if (this.current && Number.isFinite(pollInterval({ ...this.current, inEditor: false, idleFor: 0 })))
      this.readSoon();
  }

  idleInEditor(): number {
    return document.hasFocus() ? performance.now() - this.activeAt : 0;
  }

  private tick(): void {
    const now = performance.now();
    if (!isWindowActive()) {
      this.activeAt = now;
      return;
    }
    const inEditor = document.hasFocus();
    this.isStale ||= !inEditor;
    if (this.hasFailed && now - this.readAt >= RETRY_DELAY_MS) this.readSoon();
    if (!this.current || this.isRefused) return;
    if (now - this.readAt >= pollInterval({ ...this.current, inEditor, idleFor: now - this.activeAt })) this.readSoon();
  }
}
