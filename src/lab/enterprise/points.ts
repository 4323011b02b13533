import { mean, standardDeviation } from "simple-statistics";
import { getVisibleRecipients, type Mailbox } from "../../evaluation/timeline.ts";
import type { Mail } from "../../mail/types.ts";
import { UsageError } from "../usage.ts";

export const GROUPS = ["LOW", "MED", "HIGH"] as const;
const MIN_SENT_COUNT = 100;

/** A test message whose recipients are predicted. */
export interface EvaluationPoint {
  mail: Mail;
  mailbox: Mailbox;
  group: (typeof GROUPS)[number];
  right: string[];
}

/**
 * Section 4 of Graus et al.: groups users with at least MIN_SENT_COUNT sent messages by the logarithm of that count,
 * and samples `pointsPerUser` messages evenly from each user's last third. Only addresses of mailbox owners are users,
 * because the pool has only part of other senders' mail. The result is in the order of `mails`.
 */
export function selectEvaluationPoints(mailboxes: Mailbox[], mails: Mail[], pointsPerUser: number): EvaluationPoint[] {
  const users = mailboxes
    .flatMap((mailbox) =>
      mailbox.own.map((own) => ({ mailbox, sent: mails.filter(({ from }) => from.address === own) })),
    )
    .filter(({ sent }) => sent.length >= MIN_SENT_COUNT);
  if (users.length === 0) throw new UsageError(`No owner of these mailboxes has sent ${MIN_SENT_COUNT} mails.`);
  const activity = users.map(({ sent }) => Math.log(sent.length));
  const [meanActivity, halfDeviation] = [mean(activity), standardDeviation(activity) / 2];

  const points = new Map<Mail, EvaluationPoint>();
  for (const [userIndex, { mailbox, sent }] of users.entries()) {
    const offset = activity[userIndex]! - meanActivity;
    const group = GROUPS[Math.abs(offset) <= halfDeviation ? 1 : 1 + Math.sign(offset)]!;
    const testMails = sent
      .slice(Math.floor((sent.length * 2) / 3))
      .filter((mail) => getVisibleRecipients(mail, mailbox.own).length);
    for (const mail of sampleEvenly(testMails, pointsPerUser)) {
      points.set(mail, { mail, mailbox, group, right: getVisibleRecipients(mail, mailbox.own) });
    }
  }
  return mails.flatMap((mail) => points.get(mail) ?? []);
}

function sampleEvenly<Item>(items: Item[], maxCount: number): Item[] {
  const length = Math.min(maxCount, items.length);
  return Array.from({ length }, (_, step) => items[Math.floor(((step + 0.5) * items.length) / length)]!);
}
