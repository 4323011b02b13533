// Expands the compact description of an invented mailbox to parsed messages.
import * as v from "valibot";
import { DAY } from "../../engine/time.ts";
import type { FiledMail } from "../../evaluation/timeline.ts";
import { buildRawMessage } from "../../harness/mbox.ts";
import { readMail } from "../../mail/read.ts";

const optionalText = v.optional(v.string(), "");

/** Without `from`, or with `folder`, the user sent it. It is repeated `times` times, `every` days apart. */
const EntrySchema = v.object({
  id: v.optional(v.string()),
  from: v.optional(v.string()),
  to: v.optional(v.string()),
  cc: optionalText,
  bcc: optionalText,
  folder: v.optional(v.literal("Sent")),
  subject: optionalText,
  body: optionalText,
  attachments: v.optional(v.array(v.string()), []),
  headers: v.optional(v.record(v.string(), v.string()), {}),
  daysAgo: v.number(),
  times: v.optional(v.number(), 1),
  every: v.optional(v.number(), 7),
});

export const MailboxSchema = v.object({
  me: v.string(),
  mail: v.array(EntrySchema),
  drafts: v.array(v.looseObject({ description: v.string() })),
});

type Entry = v.InferOutput<typeof EntrySchema>;

async function buildMessage(entry: Entry, repetition: number, me: string, now: number): Promise<FiledMail> {
  const { from = me, to = me, daysAgo, every, attachments, headers } = entry;
  const inSent = entry.from === undefined || entry.folder === "Sent";
  const deliveryHeaders = { Received: inSent ? "" : "from out.example by in.example" };
  const date = now - (daysAgo + repetition * every) * DAY;
  const raw = buildRawMessage({
    ...entry,
    from,
    to: to.split(", "),
    cc: entry.cc.split(", "),
    bcc: entry.bcc.split(", "),
    date,
    headers: { ...deliveryHeaders, ...headers },
  });
  const mail = await readMail(new TextEncoder().encode(raw));
  return { mail: { ...mail, content: { ...mail.content, attachments } }, inSent };
}

/** `{n}` in any text of an entry becomes the index of the repetition. */
export function buildMessages({ me, mail }: v.InferOutput<typeof MailboxSchema>, now: number): Promise<FiledMail[]> {
  return Promise.all(
    mail.flatMap((entry) =>
      Array.from({ length: entry.times }, (_, repetition) =>
        buildMessage(JSON.parse(JSON.stringify(entry).replaceAll("{n}", String(repetition))), repetition, me, now),
      ),
    ),
  );
}
