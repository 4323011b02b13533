import { mkdir, readdir } from "node:fs/promises";
import { join } from "node:path";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { loadMailbox } from "../mailbox.ts";
import { UsageError } from "../usage.ts";
import { writeExamples } from "./examples.ts";

/** Assigns `mailboxes` to `foldCount` folds in serpentine order of size, so that the folds are balanced. */
function splitIntoFolds(mailboxes: Mailbox[], foldCount: number): Mailbox[][] {
  const countSent = ({ messages }: Mailbox): number => messages.filter(({ inSent }) => inSent).length;
  const bySize = mailboxes.toSorted((a, b) => countSent(b) - countSent(a));
  return Array.from({ length: foldCount }, (_, fold) =>
    bySize.filter((_mailbox, index) => [fold, 2 * foldCount - 1 - fold].includes(index % (2 * foldCount))),
  );
}

export async function listMailboxPaths(directory: string): Promise<string[]> {
  const entries = await readdir(directory, { withFileTypes: true });
  return entries.flatMap((entry) => (entry.isFile() ? [] : join(directory, entry.name))).sort();
}

/** Loads the mailboxes at `paths` and splits them into `foldCount` cross-validation folds. */
export async function loadFolds(paths: string[], foldCount: number): Promise<Mailbox[][]> {
  if (!Number.isInteger(foldCount) || foldCount < 2 || foldCount > paths.length) {
    throw new UsageError(`The number of folds must be from 2 up to the number of mailboxes, which is ${paths.length}.`);
  }
  const mailboxes: Mailbox[] = [];
  for (const path of paths) mailboxes.push(await loadMailbox(path));
  return splitIntoFolds(mailboxes, foldCount);
}

/** Returns the items of all folds except `foldIndex`. An index past the last fold excludes nothing. */
export function excludeFold<Item>(foldIndex: number, byFold: Item[][]): Item[] {
  return byFold.toSpliced(foldIndex, 1).flat();
}

/** Writes examples to `workDirectory`. Returns a function that lists the example paths, minus `excluded` mailboxes. */
export async function writeAllExamples(
  mailboxes: Mailbox[],
  workDirectory: string,
): Promise<(excluded: Mailbox[]) => string[]> {
  await mkdir(workDirectory, { recursive: true });
  for (const mailbox of mailboxes) {
    console.error(`Making examples from ${mailbox.name}`);
    writeExamples(mailbox, join(workDirectory, mailbox.name));
  }
  return (excluded) =>
    mailboxes.flatMap((mailbox) => (excluded.includes(mailbox) ? [] : join(workDirectory, mailbox.name))).sort();
}
