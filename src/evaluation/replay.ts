import { memoize } from "es-toolkit";
import type { Warning } from "../engine/warnings/types.ts";
import { type EntryResult, simulateEntry } from "./keystrokes.ts";
import { generateSteps, type StepOptions } from "./protocol.ts";
import type { Ranker } from "./ranker.ts";
import { isSendCheckTask, type Query, type Task } from "./tasks.ts";
import { isThreadStart, type Mailbox } from "./timeline.ts";

/** A ranker's result for one query, with the expected result. The keys tasks add an `EntryResult`. */
export interface Answer extends Partial<EntryResult> {
  mailbox: string;
  task: Task;
  /** The message's key. */
  id: string;
  date: number;
  fresh: boolean;
  ranking: string[];
  right: string[];
  /** For the send check tasks, all warnings. `ranking` has only the addresses of blocking warnings. */
  warnings?: Warning[];
}

export interface ReplayOptions extends StepOptions {
  /** Called with the completed fraction after each message, and awaited so that a page can render. */
  onProgress?: (fraction: number) => void | Promise<void>;
  signal?: AbortSignal;
}

/** Queries an untrained `ranker` for each test message before it learns it. Skips tasks that it does not implement. */
export async function replayMailbox(mailbox: Mailbox, ranker: Ranker, options: ReplayOptions = {}): Promise<Answer[]> {
  const answers: Answer[] = [];
  for (const { mail, record, queries, progress } of generateSteps(mailbox, options)) {
    options.signal?.throwIfAborted();
    const getEnteredAddresses = memoize((_task: Task) => new Set<string>());
    for (const query of queries) {
      const warnings = isSendCheckTask(query.task) ? ranker.check?.(query.draft, mail.date) : undefined;
      const ranking =
        warnings?.flatMap(({ about, stops }) => (stops ? about : [])) ?? (await runQuery(ranker, query, mail.date));
      if (!ranking) continue;
      const { task, right, draft, entry } = query;
      const getRows = (typed: string): string[][] => ranker.getAutocompleteRows!({ ...draft, typed }, mail.date);
      answers.push({
        mailbox: mailbox.name,
        task,
        id: mail.key,
        date: mail.date,
        fresh: isThreadStart(mail),
        ranking,
        right,
        ...(warnings && { warnings }),
        ...(entry && simulateEntry(entry, getEnteredAddresses(task), getRows)),
      });
    }
    if (record) ranker.learn(record);
    for (const address of mail.bounced) ranker.recordBounce?.(address, mail.date);
    await options.onProgress?.(progress);
  }
  return answers;
}

function runQuery(ranker: Ranker, { task, draft, about }: Query, now: number): ReturnType<Ranker["rank"]> | undefined {
  switch (task) {
    case "compose":
    case "early":
    case "complete":
      return ranker.rank(draft, now);
    case "forgotten":
    case "settled":
      return ranker.getChips?.(draft, now);
    case "keys":
    case "keysTextFirst":
      return ranker.getAutocompleteRows && [];
    case "mention1":
    case "mention2":
    case "mention3":
      return ranker.completeMention?.(draft, about!, now);
    case "field":
      return ranker.predictField && [ranker.predictField(draft, about!, now)];
    default:
      return undefined;
  }
}
