import fs from "node:fs";
import path from "node:path";
import { buildMbox } from "../../../harness/mbox.ts";
import { parseContacts } from "../../../mail/address.ts";
import { type GeneratedMessage, generateMail, isUsableAsDraft } from "./generate.ts";

export interface Mailbox {
  messages: number;
  folders: Record<string, { file: string }>;
  /** The most recent sent plain-text non-replies with fewer than 5 Cc recipients, newest first. Used as drafts. */
  drafts: GeneratedMessage[];
  /** Start date of the last SAMPLE_SIZE messages, on which the getFull loop is timed. */
  sampleSince: number;
}

const MAX_DRAFT_COUNT = 100;
const SAMPLE_SIZE = 2000;
const YEAR_MS = 365 * 86_400_000;

/** Sent messages go to one folder, as is typical. Received messages older than a year are archived by year. */
function getFolderPath({ sent, date }: GeneratedMessage, now: number): string {
  if (sent) return "Sent";
  return date > now - YEAR_MS ? "Inbox" : `Archives/${new Date(date).getFullYear()}`;
}

/** Writes a generated mailbox into `directory` as mbox files. */
export function writeMailbox(messages: number, directory: string): Mailbox {
  const now = Date.now();
  const mailbox: Mailbox = { messages, folders: {}, drafts: [], sampleSince: 0 };
  let remainingCount = messages;
  for (const message of generateMail({ messages, now })) {
    const folder = getFolderPath(message, now);
    mailbox.folders[folder] ??= { file: path.join(directory, path.basename(folder)) };
    fs.appendFileSync(mailbox.folders[folder].file, buildMbox([message]));
    if (isUsableAsDraft(message)) mailbox.drafts.push(message);
    if (remainingCount-- === SAMPLE_SIZE) mailbox.sampleSince = message.date;
  }
  return { ...mailbox, drafts: mailbox.drafts.slice(-MAX_DRAFT_COUNT).reverse() };
}

export function getFirstRecipients({ drafts }: Mailbox): string[] {
  return drafts.map(({ to }) => parseContacts(to[0]!)[0]!.address);
}
