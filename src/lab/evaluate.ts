import { writeFile } from "node:fs/promises";
import { readOptions, USAGE } from "./evaluator/options.ts";
import { runJobs } from "./evaluator/pool.ts";
import { formatReport } from "./evaluator/report.ts";
import { formatRunFile, summariseAnswers } from "./evaluator/summary.ts";
import { runCommand, UsageError } from "./usage.ts";

await runCommand(async () => {
  const options = await readOptions(process.argv.slice(2));
  if (!options) return console.log(USAGE);
  const answers = await runJobs(options.jobs, options.processes);
  const firstRankerAnswers = answers.values().next().value!;
  if ([...answers.values()].every((rankerAnswers) => rankerAnswers.length === 0)) {
    throw new UsageError(
      "Nothing to score. A mailbox needs more than 20 sent messages, and a ranker that answers the chosen tasks.",
    );
  }
  const summary = summariseAnswers(answers);
  console.log(formatReport(summary));
  if (options.run) await writeFile(options.run, formatRunFile(firstRankerAnswers));
  if (options.json) await writeFile(options.json, `${JSON.stringify(summary, null, 1)}\n`);
});
