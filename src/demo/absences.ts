// One person who is away and one who has left, each with a message from the user and an automatic reply.
import { getTimeDaysAgo, type TestMessage } from "../harness/mbox.ts";
import { IDA, LEON, RUTH, WORK } from "./people.ts";

const ROBIN = `${WORK.name} <${WORK.address}>`;
const LAST_DAY = new Date(getTimeDaysAgo(-9)).toLocaleDateString("en-GB", { day: "numeric", month: "long" });

export const LIME_ORDERS: TestMessage[] = [RUTH, LEON, IDA].map((to, index) => ({
  date: getTimeDaysAgo(40 - 18 * index),
  from: ROBIN,
  to,
  subject: "Lime putty",
  body: "Hello,\n\nplease send six tubs of lime putty.\n\nBest,\nRobin",
}));

function createAutomaticReply({ date, to, subject }: TestMessage, body: string): TestMessage {
  return {
    date: Number(date) + 5000,
    from: String(to),
    to: ROBIN,
    subject: `Automatic reply: ${subject}`,
    body,
    headers: { "Auto-Submitted": "auto-replied" },
  };
}

export const AUTOMATIC_REPLIES = [
  createAutomaticReply(LIME_ORDERS[1]!, `I no longer work at the lime works. Please write to ${RUTH}.`),
  createAutomaticReply(LIME_ORDERS[2]!, `I am on holiday until ${LAST_DAY}. For orders, please write to ${RUTH}.`),
];
