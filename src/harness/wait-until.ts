import { setTimeout as sleep } from "node:timers/promises";

type Truthy<T> = Exclude<T, false | 0 | "" | null | undefined>;

/** Polls `condition` and returns its first truthy result. `description` completes "Timed out waiting for…". */
export async function waitUntil<T>(
  condition: () => T | Promise<T>,
  description: string,
  timeoutMs = 60_000,
  intervalMs = 50,
): Promise<Truthy<T>> {
  const deadline = Date.now() + timeoutMs;
  do {
    const result = await condition();
    if (result) return result as Truthy<T>;
    await sleep(intervalMs);
  } while (Date.now() < deadline);
  throw new Error(`Timed out waiting for ${description}.`);
}
