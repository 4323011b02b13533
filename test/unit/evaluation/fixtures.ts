import { admitMail } from "../../../src/engine/admit.ts";
import { buildRawMessage } from "../../../src/harness/mbox.ts";
import { readMail } from "../../../src/mail/read.ts";

export const ME = "me@example.org";
export const ANN = "ann@example.org";
export const BOB = "bob@example.org";
export const CY = "cy@example.org";
export const DAY = 86_400_000;
export const START = Date.UTC(2020, 0);

/** Adds defaults to `messages`: the owner as sender, one message per day, and the ids m0, m1 and so on. */
export function assignDailyDates(messages) {
  return messages.map((message, day) => ({ from: ME, id: `m${day}`, date: START + day * DAY, ...message }));
}

const TOPICS = [
  { to: `Ann Oakes <${ANN}>`, subject: "Quarry permit", body: "Ann,\n\nThe gravel quarry permit needs a survey." },
  { to: `Bob Reed <${BOB}>`, subject: "Choir", body: "Bob,\n\nRehearsal moves to the chapel; bring the tenor scores." },
  {
    to: [CY, "dee@example.org"],
    cc: "anna@example.org",
    subject: "Budget",
    body: "Invoices and ledger totals follow.",
  },
];

/** Returns `count` messages that cycle through three topics, each with its own recipients. */
export function createTopicMessages(count) {
  return Array.from({ length: count }, (_, day) => TOPICS[day % 3]);
}

export async function createMailbox(messages, name = "invented") {
  const toFiledMail = async (message) => ({
    mail: await readMail(Buffer.from(buildRawMessage(message))),
    inSent: message.inSent ?? message.from === ME,
  });
  return { name, own: [ME], messages: await Promise.all(messages.map(toFiledMail)) };
}

export async function trainRanker(ranker, messages) {
  for (const { mail, inSent } of (await createMailbox(assignDailyDates(messages))).messages) {
    ranker.learn(admitMail(mail, { inSent, own: [ME], now: mail.date }));
  }
  return ranker;
}

export function createTextDraft(own, addressed = []) {
  const content = { subject: "", kind: "new", own, quoted: "", signature: "", quotedFrom: [], quotedTo: [] };
  return { from: ME, content, addressed };
}
