import type { FiledMail } from "../../evaluation/timeline.ts";
import type { TrialPortMessage } from "../../messages/options.ts";
import { type Comparison, compareRankers } from "./compare.ts";

export type TrialUpdate = { type: "progress"; percent: number } | { type: "result"; comparison: Comparison };

const messages: FiledMail[] = [];
const postUpdate = (update: TrialUpdate) => self.postMessage(update);
let percent = -1;

function reportProgress(fraction: number): void {
  if (Math.floor(fraction * 100) === percent) return;
  percent = Math.floor(fraction * 100);
  postUpdate({ type: "progress", percent });
}

self.onmessage = ({ data }: MessageEvent<TrialPortMessage>) => {
  if (data.type === "mail") messages.push(...data.messages);
  if (data.type !== "end") return;
  // An unhandled rejection does not trigger `worker.onerror`, so it is passed to `reportError`.
  compareRankers(messages, data, reportProgress).then(
    (comparison) => postUpdate({ type: "result", comparison }),
    reportError,
  );
};
