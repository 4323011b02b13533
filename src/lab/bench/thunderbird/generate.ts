import type { TestMessage } from "../../../harness/mbox.ts";
import { ME } from "../../../harness/profile.ts";
import { createSeededRandom, type Random } from "../../random.ts";
import {
  generatePerson,
  generatePhrase,
  generateRareWord,
  generateText,
  type NameScript,
  type Person,
  pickRandom,
  sampleZipf,
} from "./random-data.ts";

export interface MailboxOptions {
  messages: number;
  people?: number;
  seed?: number;
  nameScript?: NameScript;
  /** The date of the last message. */
  now?: number;
}

export interface GeneratedMessage extends TestMessage {
  id: string;
  date: number;
  to: string[];
  cc: string[];
  subject: string;
  body: string;
  sent: boolean;
}

interface Project {
  team: Person[];
  topic: string[];
}

interface Thread {
  /** Excludes the mailbox owner. */
  people: Person[];
  topic: string[];
  subject: string;
  lastMessage?: { id: string; sender: Person; date: number; text: string };
}

const OWNER: Person = { firstName: "Robin", address: ME.address, mailbox: `${ME.name} <${ME.address}>` };
/** 100,000 messages span fifteen years. */
const MESSAGE_INTERVAL_MS = 80 * 60_000;
const PROBABILITIES = { sent: 0.4, replies: 0.55, html: 0.3, attachments: 0.04, greeted: 0.6, newProjects: 0.05 };
const MAX_ACTIVE = { projects: 25, threads: 12 };
const ANNOUNCEMENT_SIZE = 100;
const MAX_QUOTE_CHARS = 6000;
const ATTACHMENT_BYTES = Uint8Array.from({ length: 1_000_000 }, (_, i) => (i * i) >> 3);

function pushBounded<T>(items: T[], item: T, limit: number): T {
  if (items.push(item) > limit) items.shift();
  return item;
}

function formatQuote({ sender, date, text }: NonNullable<Thread["lastMessage"]>): string {
  const lines = text.slice(0, MAX_QUOTE_CHARS).replace(/^/gm, "> ");
  return `\n\nOn ${new Date(date).toUTCString()}, ${sender.mailbox} wrote:\n${lines}`;
}

function toHtml(text: string): string {
  const lines = text.replaceAll("<", "&lt;").replaceAll(">", "&gt;").split("\n");
  return `<html><body>\n${lines.map((line) => `<div style="font-family: sans-serif">${line || "<br>"}</div>`).join("\n")}\n</body></html>`;
}

/** Simulates a workplace: people are added over time, join projects with their own vocabulary, and write in threads. */
class WorkplaceSimulator {
  private readonly population: Person[] = [];
  private readonly projects: Project[] = [];
  private readonly threads: Thread[] = [];

  constructor(
    private readonly random: Random,
    private readonly nameScript?: NameScript,
  ) {}

  private addPeople(count: number): Person[] {
    const newPeople = Array.from({ length: count }, (_, i) =>
      generatePerson(this.population.length + i, this.random, this.nameScript),
    );
    this.population.push(...newPeople);
    return newPeople;
  }

  private pickProject(): Project {
    const { population, projects, random } = this;
    if (projects.length > 0 && random() > PROBABILITIES.newProjects)
      return projects.at(-1 - sampleZipf(projects.length, random))!;
    // The earliest and the most recently added people have the highest probability.
    const pickMember = () =>
      population.at(
        random() < 0.5 ? sampleZipf(population.length, random) : -1 - sampleZipf(population.length, random),
      )!;
    const team = [...new Set(Array.from({ length: 2 + sampleZipf(10, random) }, pickMember))];
    return pushBounded(
      projects,
      { team, topic: Array.from({ length: 40 }, () => generateRareWord(random)) },
      MAX_ACTIVE.projects,
    );
  }

  /**
   * Returns a new or active thread. `targetPersonCount` people should exist by now; a backlog of ANNOUNCEMENT_SIZE
   * people is added in one announcement.
   */
  pickThread(targetPersonCount: number, isLast: boolean): Thread {
    const { random } = this;
    const backlog = targetPersonCount - this.population.length;
    const isAnnouncement = backlog >= ANNOUNCEMENT_SIZE || (isLast && backlog > 0);
    if (!isAnnouncement && this.threads.length > 0 && random() < PROBABILITIES.replies)
      return pickRandom(this.threads, random);
    const newPeople = this.addPeople(isAnnouncement ? backlog : Math.min(backlog, 1));
    const { team, topic } = this.pickProject();
    const first = team[sampleZipf(team.length, random)]!;
    const people = [...new Set([first, ...team.filter(() => random() < 0.35), ...newPeople])];
    const subject = `${generatePhrase(1 + sampleZipf(5, random), topic, random)} ${pickRandom(topic, random)}`;
    const thread = { people, topic, subject };
    return isAnnouncement ? thread : pushBounded(this.threads, thread, MAX_ACTIVE.threads);
  }

  writeMessage(thread: Thread, id: string, date: number): GeneratedMessage {
    const { random } = this;
    const { people, topic, subject, lastMessage } = thread;
    const sent = random() < PROBABILITIES.sent;
    const sender = sent ? OWNER : pickRandom(people, random);
    const recipients = [OWNER, ...people].filter((recipient) => recipient !== sender);
    const greeting = random() < PROBABILITIES.greeted ? `Hi ${recipients[0]!.firstName},\n\n` : "";
    const text = `${greeting}${generateText(topic, random)}\n\n-- \n${sender.mailbox}${lastMessage ? formatQuote(lastMessage) : ""}`;
    const html = random() < PROBABILITIES.html;
    thread.lastMessage = { id, sender, date, text };
    const mailboxes = recipients.map((recipient) => recipient.mailbox);
    // From 5 kB to 1 MB, 100 kB on average.
    const attachmentBytes =
      random() < PROBABILITIES.attachments && ATTACHMENT_BYTES.subarray(0, 5000 * 200 ** (random() ** 2));
    return {
      id,
      date,
      sent,
      from: sender.mailbox,
      to: mailboxes.slice(0, 2),
      cc: mailboxes.slice(2),
      subject: lastMessage ? `Re: ${subject}` : subject,
      inReplyTo: lastMessage?.id,
      body: html ? toHtml(text) : text,
      html,
      headers: sent ? {} : { Received: `by mx.example.org; ${new Date(date).toUTCString()}` },
      attachment: attachmentBytes ? { name: "report.pdf", bytes: attachmentBytes } : undefined,
    };
  }
}

export function isUsableAsDraft({ sent, inReplyTo, html, cc }: GeneratedMessage): boolean {
  return sent && !inReplyTo && !html && cc.length < 5;
}

/** Generates the mailbox of `ME` by ascending date. Every generated person occurs in at least one message. */
export function* generateMail(options: MailboxOptions): Generator<GeneratedMessage> {
  const { messages, people = 10_000, seed = 1, now = Date.now() } = options;
  const simulator = new WorkplaceSimulator(createSeededRandom(seed), options.nameScript);
  for (let messageNumber = 1; messageNumber <= messages; messageNumber++) {
    const thread = simulator.pickThread(Math.ceil((people * messageNumber) / messages), messageNumber === messages);
    yield simulator.writeMessage(
      thread,
      `${messageNumber}.${seed}@mail.example`,
      now - (messages - messageNumber) * MESSAGE_INTERVAL_MS,
    );
  }
}
