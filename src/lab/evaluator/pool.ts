import { type ChildProcess, fork } from "node:child_process";
import { on } from "node:events";
import { mean } from "simple-statistics";
import type { Answer } from "../../evaluation/replay.ts";
import { startProgress } from "../progress.ts";
import { UsageError } from "../usage.ts";
import { type Job, runJob } from "./job.ts";
import type { WorkerMessage } from "./worker.ts";

/** Runs `jobs` in up to `maxProcesses` processes. Returns each ranker's answers in job order. */
export async function runJobs(jobs: Job[], maxProcesses: number): Promise<Map<string, Answer[]>> {
  const workerCount = Math.min(maxProcesses, jobs.length);
  const workers =
    workerCount > 1 ? Array.from({ length: workerCount }, () => fork(new URL("worker.ts", import.meta.url))) : [];
  const runners = workerCount > 1 ? workers.map((worker) => runInWorker.bind(null, worker)) : [runJob];
  const progress = startProgress("Replaying");
  const jobProgress = jobs.map(() => 0);
  const results: Answer[][][] = [];
  const queue = jobs.entries();
  const drainQueue = async (executeJob: typeof runJob): Promise<void> => {
    for (const [index, job] of queue) {
      results[index] = await executeJob(job, (fraction) => {
        jobProgress[index] = fraction;
        progress.update(mean(jobProgress));
      });
    }
  };
  try {
    await Promise.all(runners.map(drainQueue));
  } finally {
    progress.end();
    for (const worker of workers) worker.kill();
  }
  return new Map(jobs[0]!.rankers.map((name, index) => [name, results.flatMap((answers) => answers[index]!)]));
}

async function runInWorker(
  worker: ChildProcess,
  job: Job,
  onProgress: (fraction: number) => void,
): Promise<Answer[][]> {
  worker.send(job);
  for await (const [message] of on(worker, "message", { close: ["exit"] }) as AsyncIterable<[WorkerMessage]>) {
    if ("answers" in message) return message.answers;
    if ("fault" in message) throw new UsageError(message.fault);
    onProgress(message.share);
  }
  throw new UsageError(`The replay of ${job.path} stopped before its end.`);
}
