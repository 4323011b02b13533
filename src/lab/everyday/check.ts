// Runs the warnings on the ordinary drafts of the invented mailboxes in `mailboxes/`.
import { readdir, readFile } from "node:fs/promises";
import * as v from "valibot";
import type { Warning } from "../../engine/warnings/types.ts";
import { buildDraft, parseAddresses } from "../inspect/build-draft.ts";
import { DraftLineSchema } from "../inspect/drafts.ts";
import { MailboxProfile } from "../inspect/profile.ts";
import { buildMessages, MailboxSchema } from "./mailbox.ts";

export interface DraftResult {
  mailbox: string;
  description: string;
  warnings: Warning[];
}

const MAILBOX_DIRECTORY = new URL("mailboxes/", import.meta.url);
const DATE = "2026-09-15T10:00:00Z";

async function checkMailbox(fileName: string): Promise<DraftResult[]> {
  const mailbox = v.parse(MailboxSchema, JSON.parse(await readFile(new URL(fileName, MAILBOX_DIRECTORY), "utf8")));
  const now = Date.parse(DATE);
  const lines = mailbox.drafts.map((draft) =>
    v.parse(DraftLineSchema, { id: draft.description, date: DATE, from: mailbox.me, ...draft }),
  );
  const profile = new MailboxProfile(await buildMessages(mailbox, now), parseAddresses(lines.map(({ from }) => from)));
  const advisor = profile.createAdvisorAt(now);
  return lines.map((line) => ({
    mailbox: fileName,
    description: String(line.id),
    warnings: advisor.check(buildDraft(line, profile), now),
  }));
}

export async function checkEverydayDrafts(): Promise<DraftResult[]> {
  return (await Promise.all((await readdir(MAILBOX_DIRECTORY)).map(checkMailbox))).flat();
}
