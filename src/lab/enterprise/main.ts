import { parseArgs } from "node:util";
import type { Mailbox } from "../../evaluation/timeline.ts";
import { getMailboxName, loadMailbox } from "../mailbox.ts";
import { readModels } from "../models.ts";
import { startProgress } from "../progress.ts";
import { parsePositiveInteger, runCommand, UsageError } from "../usage.ts";
import { selectEvaluationPoints } from "./points.ts";
import { poolMailboxes } from "./pool.ts";
import { TABLE_2, TABLE_3, TABLE_4 } from "./published.ts";
import { rankWithGrausModel, rankWithShippedModel } from "./rankings.ts";
import { formatReport } from "./report.ts";

const USAGE = "Usage: npm run evaluate:enterprise -- <mailbox>... [--models DIR] [--per-user N]";

await runCommand(async () => {
  const { values, positionals: paths } = parseArgs({
    allowPositionals: true,
    options: { models: { type: "string" }, "per-user": { type: "string", default: "10" }, help: { type: "boolean" } },
  });
  if (values.help) return console.log(USAGE);
  if (paths.length === 0) throw new UsageError(`Name the mailboxes to pool.\n\n${USAGE}`);
  const pointsPerUser = parsePositiveInteger("--per-user", values["per-user"]);
  const models = await Promise.all(paths.map((path) => readModels(values.models, getMailboxName(path))));

  const progress = startProgress("Replaying");
  const reportProgress = (phaseIndex: number, fraction: number) => progress.update((phaseIndex + fraction) / 3);
  const mailboxes: Mailbox[] = [];
  for (const path of paths) reportProgress(0, mailboxes.push(await loadMailbox(path)) / paths.length);
  const mails = poolMailboxes(mailboxes);
  const variants = Object.keys({ ...TABLE_2, ...TABLE_3, ...TABLE_4 });
  const points = rankWithGrausModel(
    mails,
    selectEvaluationPoints(mailboxes, mails, pointsPerUser),
    variants,
    (fraction) => reportProgress(1, fraction),
  );
  for (const [index, mailbox] of mailboxes.entries()) {
    rankWithShippedModel(mailbox, mails, points, models[index]);
    reportProgress(2, (index + 1) / mailboxes.length);
  }
  progress.end();
  console.log(formatReport(points, mails.length));
});
