// Parsing dominates indexing time. In workers it runs in parallel, and never blocks a suggestion.
import { debounce } from "es-toolkit";
import type { ParseResult, RawMessage } from "./parse.ts";

const MAX_WORKERS = 2;
const IDLE_TIMEOUT_MS = 5000;

const parsers = new Set<Parser>();

class Parser {
  readonly pendingRequests = new Map<number, (parsed?: ParseResult[]) => void>();
  private readonly worker = new Worker("parse.worker.js");
  private nextId = 0;
  private readonly terminateWhenIdle = debounce(() => this.terminateWorker(), IDLE_TIMEOUT_MS);

  constructor() {
    parsers.add(this);
    this.worker.onerror = () => this.terminateWorker();
    this.worker.onmessage = ({ data: { id, parsed } }: MessageEvent<{ id: number; parsed: ParseResult[] }>) => {
      this.pendingRequests.get(id)?.(parsed);
      this.pendingRequests.delete(id);
      if (this.pendingRequests.size === 0) this.terminateWhenIdle();
    };
  }

  /** Resolves to undefined if the worker has failed. */
  parse(raws: RawMessage[]): Promise<ParseResult[] | undefined> {
    this.terminateWhenIdle.cancel();
    const id = this.nextId++;
    this.worker.postMessage({ id, raws });
    return new Promise((resolve) => this.pendingRequests.set(id, resolve));
  }

  private terminateWorker(): void {
    parsers.delete(this);
    this.worker.terminate();
    for (const resolve of this.pendingRequests.values()) resolve();
  }
}

export async function parseInWorker(raws: RawMessage[]): Promise<ParseResult[]> {
  if (raws.length === 0) return [];
  const [leastBusy] = [...parsers].sort((a, b) => a.pendingRequests.size - b.pendingRequests.size);
  // Two cores are reserved for Thunderbird's UI and the background page.
  const canAddWorker = parsers.size < Math.min(MAX_WORKERS, navigator.hardwareConcurrency - 2);
  const parser = !leastBusy || (canAddWorker && leastBusy.pendingRequests.size > 0) ? new Parser() : leastBusy;
  return (await parser.parse(raws)) ?? raws.map(() => ({ failure: "malformed" }));
}
