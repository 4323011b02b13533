// One demo scenario for each warning kind, and the messages that the scenarios depend on.
import type { WarningKind } from "../engine/warnings/kinds.ts";
import { getTimeDaysAgo, type TestMessage } from "../harness/mbox.ts";
import * as people from "./people.ts";

/** A user action: compose a message, reply to or forward a message in the Inbox, or open a draft. */
export interface Mistake {
  to?: string[];
  text?: string;
  replyTo?: TestMessage;
  forward?: TestMessage;
  draft?: TestMessage;
  /** Instruction for a setup step that precedes the action. */
  setupStep?: string;
  explanation: string;
  /** The warning is a hint, not a stop. */
  isHint?: true;
}

const ROBIN = `${people.WORK.name} <${people.WORK.address}>`;
const GUILD_LIST_ADDRESS = "masons@lists.guild.example";
const GUESTS = "ada ben cleo dev esme finn gwen hugo iris joel kira lars"
  .split(" ")
  .map((name) => `${name}@${name}-house.example`);

const createLedgerAttachment = (month: number): TestMessage["attachment"] => ({
  name: `payroll-ledger-${month}.csv`,
  bytes: new TextEncoder().encode("name,hours\nMarcus Bell,152\n"),
});
const createReceivedMessage = (
  ageDays: number,
  from: string,
  subject: string,
  body: string,
  overrides: Partial<TestMessage> = {},
): TestMessage => ({
  date: getTimeDaysAgo(ageDays),
  id: `${ageDays}.mistake@mail.example`,
  to: ROBIN,
  from,
  subject,
  body,
  ...overrides,
});

/** Sent history that associates the payroll ledger attachment with one recipient. */
export const LEDGER_MESSAGES: TestMessage[] = [1, 2, 3, 4].map((month) => ({
  date: getTimeDaysAgo(160 - 30 * month),
  from: ROBIN,
  to: people.DANA_REYES,
  subject: "Payroll ledger",
  body: "Hi Dana,\n\nthe payroll ledger is attached.\n\nBest,\nRobin",
  attachment: createLedgerAttachment(month),
}));

/** Sent history with a recipient who is always in Bcc, and with a second Grace. */
export const AUDIENCE_MESSAGES: TestMessage[] = [
  ...[1, 2, 3].map((month) => ({
    date: getTimeDaysAgo(130 - 30 * month),
    from: ROBIN,
    to: people.OWEN,
    bcc: people.CORA,
    subject: "Pointing",
    body: "Hi Owen,\n\nthe pointing is overdue.\n\nBest,\nRobin",
  })),
  {
    date: getTimeDaysAgo(70),
    from: ROBIN,
    to: people.GRACE_TAN,
    subject: "Receipts",
    body: "The receipts are in the post.",
  },
];

export const MISTAKES: Record<WarningKind, Mistake> = {
  slip: {
    text: "Here are the invoices for the VAT return",
    to: [people.DANA_REED],
    explanation: "You meant the other Dana.",
  },
  greeting: {
    text: "Hi Priya, your bonus is agreed",
    to: [people.MARCUS],
    explanation: "The text greets someone else.",
  },
  outsider: {
    text: "Here is the rota for next week",
    to: [people.PRIYA, people.MARCUS, people.INES, people.DANA_REED],
    explanation: "One of them is not in the crew.",
  },
  identity: {
    text: "Who is up for climbing?",
    to: [people.JONAS],
    explanation: "Jonas knows only your private address.",
  },
  typo: { text: "The survey is done", to: ["odile.marchnad@county.example"], explanation: "Two letters are swapped." },
  bounced: { text: "Is the scaffold up?", to: [people.VICTOR], explanation: "That address has bounced." },
  missing: { text: "I have cc'd Helen on this.", to: [people.TOM], explanation: "Helen is not there." },
  domain: {
    replyTo: createReceivedMessage(
      1,
      "Dana Reyes <dana.reyes@ledgar.example>",
      "New bank details",
      "Please pay into our new account.",
    ),
    explanation: "It is not from Dana.",
  },
  blindCopy: {
    replyTo: createReceivedMessage(2, people.HELEN, "Late again", "Marcus, this is the third time this month.", {
      to: people.MARCUS,
    }),
    explanation: "You were in Bcc.",
  },
  private: {
    replyTo: createReceivedMessage(
      3,
      "Ilse Brandt <ilse@carvers.example>",
      "Guild election",
      "I am standing for the board.",
      {
        to: GUILD_LIST_ADDRESS,
        headers: { "List-Id": "<masons.lists.guild.example>", "List-Post": `<mailto:${GUILD_LIST_ADDRESS}>` },
      },
    ),
    text: "[off-list] The chair is hopeless",
    explanation: "The list would read it.",
  },
  noReply: {
    replyTo: createReceivedMessage(
      4,
      "Chisel Shop <no-reply@chisels.example>",
      "Your order has shipped",
      "It should arrive on Friday.",
    ),
    explanation: "Nobody reads that address.",
  },
  leak: {
    forward: createReceivedMessage(
      5,
      people.HELEN,
      "Confidential: selling the yard",
      "We have an offer for the yard.",
      {
        cc: people.TOM,
      },
    ),
    to: ["desk@gazette.example"],
    explanation: "It has never left the firm.",
  },
  attachment: {
    draft: {
      from: ROBIN,
      to: people.AMARA,
      subject: "As promised",
      body: "Here it is.",
      attachment: createLedgerAttachment(5),
    },
    explanation: "That file is for the accountant.",
  },
  crowd: {
    draft: { from: ROBIN, to: GUESTS, subject: "Open day", body: "Come and see the workshop on Saturday." },
    explanation: "The guests do not know each other.",
  },
  alwaysAsk: {
    setupStep: 'Add chambers.example under "Always ask" in Addressee\'s preferences.',
    text: "Could you read this contract?",
    to: [people.NOOR],
    explanation: "You are asked every time.",
  },
  keepApart: {
    setupStep: 'Under "Keep apart" in Addressee\'s preferences, pair diocese.example with haulage.example.',
    text: "The hearing is on Friday",
    to: [people.FELIX, people.DANA_REED],
    explanation: "They must not be on one mail.",
  },
  secret: {
    replyTo: createReceivedMessage(
      6,
      "IT Helpdesk <helpdesk@mailbox-check.example>",
      "Your mailbox is full",
      "Reply with your password to keep it.",
    ),
    text: "My password is Chisel-77!",
    explanation: "You have never written to them.",
  },
  keptFrom: {
    text: "We are moving the crew. Marcus must not know yet.",
    to: [people.HELEN, people.MARCUS],
    explanation: "Marcus is on it.",
  },
  exposedBcc: {
    text: "The pointing is overdue again",
    to: [people.OWEN, people.CORA],
    explanation: "Cora, your surveyor, has always been in Bcc.",
  },
  moved: {
    text: "Are the core samples back?",
    to: [people.SAM_BEFORE],
    explanation: "Sam has changed jobs.",
    isHint: true,
  },
  namesake: {
    replyTo: createReceivedMessage(8, people.DANA_REYES, "Year-end visit", "Please bring in Grace from our office."),
    to: [people.GRACE],
    text: "Monday suits us, Grace",
    explanation: "That Grace is at another firm.",
    isHint: true,
  },
  absence: { text: "Six more tubs, please", to: [people.LEON], explanation: "Leon has left.", isHint: true },
};

/** Formats a mistake as one list item of the demo instructions. */
export function formatInstruction({ setupStep, to = [], text, replyTo, forward, draft, explanation }: Mistake): string {
  const addresses = to.map((person) => person.replace(/.*<|>/g, "")).join(", ");
  const step =
    (draft && `Edit the draft "${draft.subject}".`) ??
    (forward && `Forward "${forward.subject}" to ${addresses}.`) ??
    (replyTo &&
      `Reply to all on "${replyTo.subject}"${text ? ` with "${text}"` : ""}${addresses && `, and add ${addresses}`}.`) ??
    `Write "${text}" to ${addresses}.`;
  return ["-", setupStep, step, explanation].filter(Boolean).join(" ");
}
