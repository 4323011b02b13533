import { parseMessages, type RawMessage } from "./parse.ts";

self.onmessage = async ({ data: { id, raws } }: MessageEvent<{ id: number; raws: RawMessage[] }>) => {
  self.postMessage({ id, parsed: await parseMessages(raws) });
};
