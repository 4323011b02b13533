import pLimit from "p-limit";

/** Returns a function that schedules `task`. Runs never overlap, and calls during a run coalesce into one more run. */
export function coalesce(task: () => Promise<void>): () => void {
  const queue = pLimit(1);
  return () => {
    if (queue.pendingCount === 0) queue(task).catch(console.warn);
  };
}
