import type { Answer } from "../../evaluation/replay.ts";
import { UsageError } from "../usage.ts";
import { type Job, runJob } from "./job.ts";

export type WorkerMessage = { share: number } | { answers: Answer[][] } | { fault: string };

function sendToParent(message: WorkerMessage): void {
  process.send!(message);
}

process.on("message", async (job: Job) => {
  let lastReported = 0;
  try {
    const answers = await runJob(job, (share) => {
      if (share - lastReported < 0.01) return;
      lastReported = share;
      sendToParent({ share });
    });
    sendToParent({ answers });
  } catch (error) {
    if (!(error instanceof UsageError)) throw error;
    sendToParent({ fault: error.message });
  }
});
