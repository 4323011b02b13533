import { buildMbox, getTimeDaysAgo, type TestMessage } from "../harness/mbox.ts";
import type { ProfileOptions } from "../harness/profile.ts";
import { AUTOMATIC_REPLIES, LIME_ORDERS } from "./absences.ts";
import { AUDIENCE_MESSAGES, formatInstruction, LEDGER_MESSAGES, MISTAKES } from "./mistakes.ts";
import { MULTILINGUAL_TOPICS } from "./multilingual-topics.ts";
import { HOME, VICTOR, WORK } from "./people.ts";
import { ENGLISH_TOPICS, type Topic } from "./topics.ts";

export const DEMO_INSTRUCTIONS = `Start a new message and try these. Ctrl+Shift+F1 (⌘⌥1 on macOS) adds the first suggestion.

- Before you write anything, type "o" in To and press Enter: that is Odile. Then "t" and Enter add Tom.
- Type "Hi Odile, the quarry permit". Odile is suggested, and after her Tom, for Cc.
- Type "The weekly site meeting is on Monday". One chip adds the whole crew.
- Type "Hi Sam, the core samples". Sam has changed jobs, and you get the new address.
- Write to ida@limeworks.example. Ida is away, and one click adds the colleague whom the automatic reply names.
- Type "@am" to mention Amara.
- Type "Wir brauchen neue Sägeblätter", "les vitraux de la rosace", "pedido de mármol" or "石灯籠の図面".
- Change From to ${HOME.address}. Family and friends take the place of colleagues.

Then make a mistake. A warning shows while you write, and stops Send once.

${Object.values(MISTAKES).map(formatInstruction).join("\n")}
`;

type DatedMessage = TestMessage & { date: number };

const HOUR_MS = 3_600_000;
const formatMailbox = ({ name, address }: typeof WORK): string => `${name} <${address}>`;
const pickCyclically = (choices: string[], index: number): string => choices[index % choices.length]!;
const READ_HEADERS = { "X-Mozilla-Status": "0001" };
const DELIVERY_HEADERS = { Received: "from mx.example by mx.stoneworks.example" };

function createSentMessage(topic: Topic, index: number): DatedMessage {
  const { sentences, closing = "Best,\nRobin", daysAgoRange } = topic;
  const date =
    getTimeDaysAgo(daysAgoRange[1] + ((daysAgoRange[0] - daysAgoRange[1]) * index) / (topic.messageCount - 1)) -
    ((index * 7) % 5) * HOUR_MS;
  const sentenceOffset = 1 + (Math.floor(index / sentences.length) % (sentences.length - 1));
  const text = `${pickCyclically(sentences, index)} ${pickCyclically(sentences, index + sentenceOffset)}`;
  return {
    id: `${index}.${/<(.*)>/.exec(topic.to[0]!)![1]!.replace("@", `.${topic.messageCount}@`)}`,
    date,
    from: formatMailbox(topic.usesHomeIdentity ? HOME : WORK),
    to: topic.to,
    // Every seventh message omits Cc, as noise.
    cc: index % 7 === 6 ? [] : topic.cc,
    subject: pickCyclically(topic.subjects, index),
    body: `${pickCyclically(topic.greetings, index)}\n\n${text}\n\n${closing}`,
    headers: READ_HEADERS,
  };
}

function createReply(message: DatedMessage, topic: Topic, index: number): DatedMessage {
  const quote = `On ${new Date(message.date).toDateString()}, Robin Vale wrote:\n${message.body?.replace(/^/gm, "> ")}`;
  return {
    date: message.date + 5 * HOUR_MS,
    from: topic.to[0]!,
    to: [message.from, ...topic.to.slice(1)],
    cc: message.cc,
    subject: `Re: ${message.subject}`,
    inReplyTo: message.id,
    body: `${pickCyclically(topic.replies, index)}\n\n${quote}`,
    headers: { ...READ_HEADERS, ...DELIVERY_HEADERS },
  };
}

function createAutomaticMessages(): DatedMessage[] {
  const to = formatMailbox(WORK);
  const bouncedAddress = /<.*>/.exec(VICTOR)![0];
  return [
    {
      date: getTimeDaysAgo(24.8),
      from: "Mail Delivery System <mailer-daemon@stoneworks.example>",
      subject: "Undelivered Mail Returned to Sender",
      body: `Your message could not be delivered.\n\n${bouncedAddress}: 550 5.1.1 User unknown`,
      headers: READ_HEADERS,
    },
    {
      date: getTimeDaysAgo(7),
      from: "Quarry Weekly <news@quarryweekly.example>",
      subject: "Ten tips for your next quarry permit",
      body: "Permits, blasting and planning: all in this week's issue.",
      headers: { ...READ_HEADERS, "List-Unsubscribe": "<mailto:leave@quarryweekly.example>" },
    },
    {
      date: getTimeDaysAgo(0),
      from: "Addressee <noreply@addressee.example>",
      subject: "Things to try",
      body: DEMO_INSTRUCTIONS,
    },
  ].map((message) => ({ ...message, to, headers: { ...message.headers, ...DELIVERY_HEADERS } }));
}

/** Generates one year of demo messages that ends today, sorted by ascending date. */
export function generateDemoMessages(): { sent: TestMessage[]; received: TestMessage[]; drafts: TestMessage[] } {
  const mistakes = Object.values(MISTAKES);
  const sent: TestMessage[] = [...LEDGER_MESSAGES, ...AUDIENCE_MESSAGES, ...LIME_ORDERS].map((message) => ({
    ...message,
    headers: READ_HEADERS,
  }));
  const scenarioMessages = mistakes.flatMap(({ replyTo, forward }) => replyTo ?? forward ?? []);
  const received: TestMessage[] = [
    ...createAutomaticMessages(),
    ...[...scenarioMessages, ...AUTOMATIC_REPLIES].map((message) => ({
      ...message,
      headers: { ...message.headers, ...DELIVERY_HEADERS },
    })),
  ];
  for (const topic of [...ENGLISH_TOPICS, ...MULTILINGUAL_TOPICS]) {
    for (let index = 0; index < topic.messageCount; index++) {
      const message = createSentMessage(topic, index);
      sent.push(message);
      if (index % 3 === 1) received.push(createReply(message, topic, index));
    }
  }
  const compareByDate = (a: TestMessage, b: TestMessage) => Number(a.date) - Number(b.date);
  return {
    sent: sent.sort(compareByDate),
    received: received.sort(compareByDate),
    drafts: mistakes.flatMap(({ draft }) => draft ?? []),
  };
}

export function createDemoProfileOptions(): ProfileOptions {
  const { sent, received, drafts } = generateDemoMessages();
  return {
    identities: [WORK, HOME],
    folders: { Sent: buildMbox(sent), Inbox: buildMbox(received), Drafts: buildMbox(drafts) },
  };
}
