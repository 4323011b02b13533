import { access, constants } from "node:fs/promises";
import { availableParallelism } from "node:os";
import { dirname } from "node:path";
import { parseArgs } from "node:util";
import { TASKS, type Task } from "../../evaluation/tasks.ts";
import { getMailboxName } from "../mailbox.ts";
import { findSources } from "../mailbox-files.ts";
import { readModels } from "../models.ts";
import { RANKERS } from "../rankers.ts";
import { parsePositiveInteger, UsageError } from "../usage.ts";
import { VARIANTS, type Variant } from "../variants/variants.ts";
import type { Job } from "./job.ts";

export const USAGE = `Usage: npm run evaluate -- <mailbox>... [options]

  --ranker NAME   may repeat; the first is tested against the others (default: default and frequency)
  --run FILE      write the first ranker's answers, one JSON line a query
  --json FILE     write every figure
  --tasks A,B     only these tasks
  --models DIR    score each mailbox with the weights in DIR/<mailbox name>.json
  --jobs N        how many mailboxes to replay at once
  --hide-received-text  know received mail only from its folder's listing, as on IMAP
  --rewrite-greetings   rewrite greetings and names into the forms of other customs and languages

Tasks: ${TASKS.join(", ")}
Rankers: ${Object.keys(RANKERS).join(", ")}`;

export interface Options {
  jobs: Job[];
  processes: number;
  run: string | undefined;
  json: string | undefined;
}

/** Parses and validates `args` before the replay starts. Returns undefined for `--help`. */
export async function readOptions(args: string[]): Promise<Options | undefined> {
  const { values, positionals: paths } = parseArgs({
    args,
    allowPositionals: true,
    options: {
      ranker: { type: "string", multiple: true, default: ["default", "frequency"] },
      run: { type: "string" },
      json: { type: "string" },
      tasks: { type: "string", default: TASKS.join() },
      models: { type: "string" },
      jobs: { type: "string", default: String(Math.min(4, availableParallelism())) },
      "hide-received-text": { type: "boolean" },
      "rewrite-greetings": { type: "boolean" },
      help: { type: "boolean", short: "h" },
    },
  });
  if (values.help) return undefined;
  if (paths.length === 0) throw new UsageError(`Name at least one mailbox.\n\n${USAGE}`);
  const rankers = validateChoices("ranker", values.ranker, Object.keys(RANKERS));
  const tasks = validateChoices<Task>("task", values.tasks.split(","), TASKS);
  for (const output of [values.run, values.json]) if (output) await access(dirname(output), constants.W_OK);

  const variants = (Object.keys(VARIANTS) as Variant[]).filter((name) => values[name]);
  const jobs: Job[] = [];
  for (const path of paths) {
    await findSources(path);
    const name = getMailboxName(path);
    if (jobs.some((job) => getMailboxName(job.path) === name)) throw new UsageError(`Two mailboxes are named ${name}.`);
    jobs.push({ path, rankers, tasks, variants, models: await readModels(values.models, name) });
  }
  return { jobs, processes: parsePositiveInteger("--jobs", values.jobs), run: values.run, json: values.json };
}

function validateChoices<Name extends string>(kind: string, names: string[], choices: readonly Name[]): Name[] {
  const invalidName = names.find((name) => !choices.includes(name as Name));
  if (invalidName !== undefined)
    throw new UsageError(`There is no ${kind} "${invalidName}". Choose from: ${choices.join(", ")}.`);
  return [...new Set(names)] as Name[];
}
