import { getTimeDaysAgo } from "../../src/harness/mbox.ts";
import { ME } from "../../src/harness/profile.ts";

const from = `${ME.name} <${ME.address}>`;
const TOPICS = [
  ["Odile Marchand <odile@quarry.example>", "Quarry permit", "the quarry permit and the blasting survey"],
  ["Tom Okafor <tom@ledger.example>", "Invoices", "the invoices and the quarterly ledger"],
  ["Dana Reyes <dana@choir.example>", "Choir rehearsal", "the choir rehearsal and the alto parts"],
  ["Søren Bücher <soren@xn--bcher-kva.example>", "Proofs", "the proofs and the binding"],
  ["Priya Nair <priya@garden.example>", "Allotment", "the allotment and the seedlings"],
  ["Kenji Mori <kenji@velo.example>", "Sunday ride", "the ride and the new saddle"],
];

/** Sixty messages: ten to each of six people, each on a topic of their own. */
export const SENT = Array.from({ length: 60 }, (_, n) => {
  const [to, subject, topic] = TOPICS[n % TOPICS.length];
  const body = `Hi ${to.split(" ")[0]},\n\nhere is the news on ${topic}.\n\nRobin`;
  return { from, to, subject: `${subject} ${n}`, body, date: getTimeDaysAgo(61 - n) };
});

export const ARCHIVED = [
  { from, to: "Ines Duarte <ines@port.example>", subject: "Ferry", body: "Hi Ines", date: getTimeDaysAgo(90) },
];

const nested = Array.from({ length: 50 }, (_, n) => `--b${n}\nContent-Type: multipart/mixed; boundary=b${n + 1}\n\n`);
export const UNREADABLE = {
  from,
  to: "tom@ledger.example",
  subject: "<b>Nesting</b> dolls",
  headers: { "Content-Type": "multipart/mixed; boundary=b0" },
  body: nested.join(""),
  date: getTimeDaysAgo(70),
};

export const RECEIVED = [
  {
    from: "Wanda Lind <wanda@museum.example>",
    to: from,
    subject: "Fossils",
    body: "Hello Robin",
    date: getTimeDaysAgo(5),
  },
  { from: TOPICS[0][0], to: from, subject: "Survey", body: "The survey is done.", date: getTimeDaysAgo(4) },
];

/** 2,000 messages to 10,000 people. */
export const BULK_MESSAGES = Array.from({ length: 2000 }, (_, n) => ({
  from,
  to: Array.from({ length: 5 }, (_, index) => `Member ${n * 5 + index} <member${n * 5 + index}@club.example>`),
  subject: `Membership ${n}`,
  body: "Your membership is due for renewal.",
  date: getTimeDaysAgo(n / 10 + 1),
}));
