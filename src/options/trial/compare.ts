import { partition } from "es-toolkit";
import type { WarningChoices } from "../../engine/types.ts";
import type { Warning } from "../../engine/warnings/types.ts";
import { FrequencyRanker } from "../../evaluation/frequency.ts";
import { computeMeanScore, createFirstRowMetric } from "../../evaluation/metrics.ts";
import { type Answer, replayMailbox } from "../../evaluation/replay.ts";
import { ShippedRanker } from "../../evaluation/shipped.ts";
import type { FiledMail } from "../../evaluation/timeline.ts";

/** The fraction of recipients for whom the first autocomplete row is correct, by typed prefix length. */
export interface HitRates {
  afterOneLetter: number;
  afterTwoLetters: number;
}

export interface WarnedMessage {
  key: string;
  subject: string;
  date: number;
  warnings: Warning[];
}

export interface Comparison {
  /** Number of recipients whose entry was simulated. */
  testedCount: number;
  addressee: HitRates;
  thunderbird: HitRates;
  /** Number of messages checked for warnings. It includes replies. */
  checkedCount: number;
  warnedMessages: WarnedMessage[];
}

function computeHitRates(answers: Answer[]): HitRates {
  return {
    afterOneLetter: computeMeanScore(answers, createFirstRowMetric(1)),
    afterTwoLetters: computeMeanScore(answers, createFirstRowMetric(2)),
  };
}

/**
 * Runs the evaluator's `keys` task for the shipped ranker and Thunderbird's frequency order, and its `unchanged`
 * task for the warnings.
 */
export async function compareRankers(
  messages: FiledMail[],
  { own: identities, choices }: { own: string[]; choices: WarningChoices },
  onProgress: (fraction: number) => void,
): Promise<Comparison> {
  // As in the evaluator, every sender address in Sent counts as an own address.
  const senders = messages.flatMap(({ mail, inSent }) => (inSent && mail.from.address) || []);
  const own = [...new Set([...identities, ...senders])];
  const mailbox = { name: "", own, messages };
  const baselineAnswers = await replayMailbox(mailbox, new FrequencyRanker(own), { tasks: ["keys"] });
  const ranker = new ShippedRanker(own, undefined, choices);
  const answers = await replayMailbox(mailbox, ranker, { tasks: ["keys", "unchanged"], onProgress });
  const [entryAnswers, checkAnswers] = partition(answers, ({ task }) => task === "keys");
  const subjects = new Map(messages.map(({ mail }) => [mail.key, mail.content.subject]));
  const warnedMessages = checkAnswers.flatMap(({ id, date, warnings = [] }) =>
    warnings.length > 0 ? { key: id, subject: subjects.get(id)!, date, warnings } : [],
  );
  return {
    testedCount: entryAnswers.length,
    addressee: computeHitRates(entryAnswers),
    thunderbird: computeHitRates(baselineAnswers),
    checkedCount: checkAnswers.length,
    warnedMessages,
  };
}
