import type { Models } from "../../engine/models.ts";
import { addPrivateIdentity } from "../../evaluation/mistakes.ts";
import type { Ranker } from "../../evaluation/ranker.ts";
import { type Answer, type ReplayOptions, replayMailbox } from "../../evaluation/replay.ts";
import { isSendCheckTask, type Task } from "../../evaluation/tasks.ts";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { loadMailbox } from "../mailbox.ts";
import { RANKERS } from "../rankers.ts";
import { VARIANTS, type Variant } from "../variants/variants.ts";

/** One mailbox, loaded once and replayed for each of `rankers`. */
export interface Job {
  path: string;
  rankers: string[];
  tasks: Task[];
  variants: Variant[];
  models: Models | undefined;
}

async function replayWithNewRanker(
  mailbox: Mailbox,
  createRanker: (own: string[]) => Ranker & { close?(): void },
  options: ReplayOptions & { tasks: Task[] },
): Promise<Answer[]> {
  if (options.tasks.length === 0) return [];
  const ranker = createRanker(mailbox.own);
  try {
    return ranker.check || !options.tasks.every(isSendCheckTask) ? await replayMailbox(mailbox, ranker, options) : [];
  } finally {
    ranker.close?.();
  }
}

/** Returns the answers of each ranker, in the order of `job.rankers`. */
export async function runJob(job: Job, onProgress: (fraction: number) => void): Promise<Answer[][]> {
  const { path, rankers, tasks, models } = job;
  const loaded = await loadMailbox(path);
  if (loaded.unreadable > 0) console.error(`${path}: left out ${loaded.unreadable} unreadable message(s).`);
  const mailbox = job.variants.reduce<Mailbox>((transformed, name) => VARIANTS[name](transformed), loaded);
  const answers: Answer[][] = [];
  for (const [rankerIndex, name] of rankers.entries()) {
    const reportProgress = (fraction: number) => onProgress((rankerIndex + fraction) / rankers.length);
    const createRanker = (own: string[]) => RANKERS[name]!(own, models);
    answers.push([
      ...(await replayWithNewRanker(mailbox, createRanker, {
        tasks: tasks.filter((task) => task !== "identity"),
        onProgress: reportProgress,
      })),
      ...(await replayWithNewRanker(addPrivateIdentity(mailbox), createRanker, {
        tasks: tasks.filter((task) => task === "identity"),
      })),
    ]);
  }
  return answers;
}
