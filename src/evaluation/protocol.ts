import { intersection } from "es-toolkit";
import { admitMail } from "../engine/admit.ts";
import type { MailRecord } from "../engine/types.ts";
import type { Mail } from "../mail/types.ts";
import { ReplayHistory } from "./replay-history.ts";
import { findResends } from "./resends.ts";
import { buildQueries, type Query, RESEND_TASKS, TASKS, type Task } from "./tasks.ts";
import { buildTimeline, getVisibleRecipients, type Mailbox } from "./timeline.ts";

/** One replay step. Run `queries` at `mail.date` before learning `record`. */
export interface Step {
  mail: Mail;
  /** Undefined if the add-on would not index the message. */
  record: MailRecord | undefined;
  queries: Query[];
  /** Fraction of the mailbox processed after this step. */
  progress: number;
}

export interface StepOptions {
  tasks?: readonly Task[];
  /** Count of sent messages before the first query. Defaults to a third of them, and at least 20. */
  warmUp?: number;
}

/** Yields one step per message in date order. Queries depend only on the messages, not on which are indexed. */
export function* generateSteps(mailbox: Mailbox, { tasks = TASKS, warmUp }: StepOptions = {}): Generator<Step> {
  const { own } = mailbox;
  const messages = buildTimeline(mailbox);
  const sentMails = messages.flatMap(({ mail, inSent }) => (inSent ? mail : []));
  const warmUpCount = warmUp ?? Math.max(20, Math.floor(sentMails.length / 3));
  // Resends are rare, so those in the warm-up count too.
  const warmUpTasks = intersection<Task>(tasks, RESEND_TASKS);
  const resends = findResends(warmUpTasks.length > 0 ? sentMails : [], own);
  const past = new ReplayHistory();
  let sentCount = 0;
  for (const [index, { mail, inSent }] of messages.entries()) {
    const people = inSent ? getVisibleRecipients(mail, own) : [];
    const dueTasks = sentCount >= warmUpCount ? tasks : warmUpTasks;
    const queries = people.length > 0 ? buildQueries({ mail, people, past, resend: resends.get(mail) }, dueTasks) : [];
    const record = admitMail(mail, { inSent, own, now: mail.date });
    yield { mail, record, queries, progress: (index + 1) / messages.length };
    past.add(mail, people);
    if (inSent) sentCount++;
  }
}
