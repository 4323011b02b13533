import fs from "node:fs";
import { gunzipSync } from "node:zlib";
import type { Identity, ProfileOptions } from "../harness/profile.ts";
import { readRawMessages } from "../lab/mailbox-files.ts";
import { UsageError } from "../lab/usage.ts";
import { readMail, UnreadableMail } from "../mail/read.ts";

const MAX_IDENTITIES = 8;
const MBOX_LOCATION_HINT =
  'Give the file named "Sent" (not "Sent.msf") in the Mail or ImapMail folder of your profile.';

/** Returns the MAX_IDENTITIES most frequent senders in `file`, the most recent first. */
async function findSenders(file: string): Promise<Identity[]> {
  const senders = new Map<string, Identity & { count: number; lastDate: number }>();
  for await (const rawMessage of readRawMessages({ path: file, inSent: true, isDirectory: false })) {
    try {
      const { from, date } = await readMail(rawMessage);
      const { count = 0, lastDate = 0 } = senders.get(from.address) ?? {};
      if (from.address) senders.set(from.address, { ...from, count: count + 1, lastDate: Math.max(lastDate, date) });
    } catch (error) {
      if (!(error instanceof UnreadableMail)) throw error;
    }
  }
  return [...senders.values()]
    .sort((a, b) => b.count - a.count)
    .slice(0, MAX_IDENTITIES)
    .sort((a, b) => b.lastDate - a.lastDate);
}

/** Returns profile options with a copy of the mbox `file` as Sent, and an identity for each sender address. */
export async function createMboxProfileOptions(file: string): Promise<ProfileOptions> {
  if (!fs.existsSync(file)) throw new UsageError(`${file} does not exist. ${MBOX_LOCATION_HINT}`);
  if (fs.statSync(file).isDirectory())
    throw new UsageError(`${file} is a folder, not an mbox file. ${MBOX_LOCATION_HINT}`);
  if (file.endsWith(".msf")) throw new UsageError(`${file} is only the summary of a mailbox. ${MBOX_LOCATION_HINT}`);
  console.log(`Reading ${file}…`);
  const identities = await findSenders(file);
  if (identities.length === 0) throw new UsageError(`${file} holds no message with a sender. ${MBOX_LOCATION_HINT}`);
  return { identities, folders: { Sent: /\.gz$/i.test(file) ? gunzipSync(fs.readFileSync(file)) : { file } } };
}
