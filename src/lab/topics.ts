// `npm run evaluate:topics`: measures whether two words of a received message's subject find its sender.
import { parseArgs } from "node:util";
import { countBy, sortBy, sumBy, uniq } from "es-toolkit";
import { admitMail } from "../engine/admit.ts";
import { tokenizeText } from "../engine/text/tokenizer.ts";
import { DAY } from "../engine/time.ts";
import type { Draft } from "../engine/types.ts";
import { ShippedRanker } from "../evaluation/shipped.ts";
import { buildTimeline, isThreadStart, type Mailbox } from "../evaluation/timeline.ts";
import { createEmptyContent } from "../mail/content.ts";
import { getDomain } from "../mail/email-address.ts";
import { loadMailbox } from "./mailbox.ts";
import { formatTable } from "./table.ts";
import { runCommand, UsageError } from "./usage.ts";

const USAGE = `Usage: npm run evaluate:topics -- <mailbox>... [--misses]

Takes each new message to at most three people from a colleague who wrote at most five. Fourteen days later, the two
rarest words of its subject are typed in To, or are the draft's subject. Prints how often the sender is among the chips.`;

const MAX_RECIPIENT_COUNT = 3;
const MAX_MESSAGES_PER_SENDER = 5;
const QUERY_DELAY_MS = 14 * DAY;
const QUERY_WORD_COUNT = 2;
const TOPIC_WORD = /^\p{L}{4,}$/u;

interface TopicQuery {
  date: number;
  text: string;
  sender: string;
}

interface TopicResult extends TopicQuery {
  isFoundTyped: boolean;
  isFoundInSubject: boolean;
}

/** Returns the queries in date order. Word frequencies and names come from the whole mailbox. */
function buildTopicQueries(mailbox: Mailbox): TopicQuery[] {
  const timeline = buildTimeline(mailbox);
  const mails = timeline.map(({ mail }) => mail);
  const received = timeline.flatMap(({ mail, inSent }) => (inSent ? [] : mail));
  const messageCounts = countBy(received, ({ from }) => from.address);
  const ownDomains = new Set(mailbox.own.map(getDomain));
  const contacts = mails.flatMap(({ from, to, cc }) => [from, ...to, ...cc]);
  const names = new Set(
    uniq(contacts.map(({ name, address }) => name || address.split("@")[0]!)).flatMap(tokenizeText),
  );
  const frequencies = new Map<string, number>();
  for (const { content } of mails) {
    for (const word of new Set(tokenizeText(`${content.subject} ${content.own}`)))
      frequencies.set(word, (frequencies.get(word) ?? 0) + 1);
  }
  const queries = received
    .filter((mail) => isThreadStart(mail) && mail.content.kind === "new")
    .filter(({ to, cc }) => to.length + cc.length > 0 && to.length + cc.length <= MAX_RECIPIENT_COUNT)
    .filter(({ from }) => ownDomains.has(getDomain(from.address)))
    .filter(({ from }) => messageCounts[from.address]! <= MAX_MESSAGES_PER_SENDER)
    .flatMap(({ content, date, from }) => {
      const words = uniq(tokenizeText(content.subject)).filter((word) => TOPIC_WORD.test(word) && !names.has(word));
      const rarest = sortBy(
        words.map((word) => ({ word, frequency: frequencies.get(word)! })),
        ["frequency"],
      ).slice(0, QUERY_WORD_COUNT);
      const text = rarest.map(({ word }) => word).join(" ");
      return rarest.length < QUERY_WORD_COUNT ? [] : { date: date + QUERY_DELAY_MS, text, sender: from.address };
    });
  return sortBy(queries, ["date"]);
}

function evaluateMailbox(mailbox: Mailbox): TopicResult[] {
  const { own } = mailbox;
  const ranker = new ShippedRanker(own);
  const timeline = buildTimeline(mailbox);
  const blank: Draft = { from: own[0]!, content: createEmptyContent("new"), addressed: [] };
  let learnedCount = 0;
  return buildTopicQueries(mailbox).map((query) => {
    for (; (timeline[learnedCount]?.mail.date ?? Infinity) < query.date; learnedCount++) {
      const { mail, inSent } = timeline[learnedCount]!;
      const record = admitMail(mail, { inSent, own, now: mail.date });
      if (record) ranker.learn(record);
    }
    const isSenderFound = (draft: Draft): boolean => ranker.getChips(draft, query.date).includes(query.sender);
    return {
      ...query,
      isFoundTyped: isSenderFound({ ...blank, typed: query.text }),
      isFoundInSubject: isSenderFound({ ...blank, content: { ...blank.content, subject: query.text } }),
    };
  });
}

function formatResultRow(label: string, results: TopicResult[]): string[] {
  const formatShare = (key: "isFoundTyped" | "isFoundInSubject"): string =>
    results.length > 0
      ? `${((100 * sumBy(results, (result) => Number(result[key]))) / results.length).toFixed(1)}%`
      : "";
  return [label, `${results.length}`, formatShare("isFoundTyped"), formatShare("isFoundInSubject")];
}

await runCommand(async () => {
  const { values, positionals } = parseArgs({
    allowPositionals: true,
    options: { misses: { type: "boolean" }, help: { type: "boolean" } },
  });
  if (values.help) return console.log(USAGE);
  if (positionals.length === 0) throw new UsageError(USAGE);
  const rows = [["Mailbox", "Queries", "Typed", "In Subject"]];
  const allResults: TopicResult[] = [];
  for (const path of positionals) {
    const mailbox = await loadMailbox(path);
    const results = evaluateMailbox(mailbox);
    rows.push(formatResultRow(mailbox.name, results));
    allResults.push(...results);
  }
  for (const { text, sender, isFoundTyped, isFoundInSubject } of values.misses ? allResults : []) {
    if (!isFoundTyped) console.log(`Typed: "${text}" misses ${sender}`);
    if (!isFoundInSubject) console.log(`In Subject: "${text}" misses ${sender}`);
  }
  console.log(formatTable([...rows, formatResultRow("All", allResults)]));
});
