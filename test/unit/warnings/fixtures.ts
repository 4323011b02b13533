// Extends the mailbox of world.ts with builders for drafts as the compose window reports them.
import { getAddresses, parseContacts } from "../../../src/mail/address.ts";
import { readContent } from "../../../src/mail/content.ts";
import { createMail, createOfficeWorld, DAY, ME, NOW } from "../engine/world.ts";

export * from "../engine/world.ts";

export const PAUL = "Paul Ostrow <paul@work.example>";
export const TEAM = `Tom Achebe <tom@work.example>, Ines Varga <ines@work.example>, ${PAUL}`;
export const ROTA = { subject: "Rota", body: "Here is the rota for the night shifts." };
export const LIST = "masons@lists.example";

/** Returns the mailbox of world.ts with a recurring internal group. */
export const createTeamWorld = () => createOfficeWorld().send({ ...ROTA, to: TEAM, times: 6, every: 7 });

export function buildDraft({
  from = ME,
  to = "",
  cc = "",
  bcc = "",
  subject = "",
  body = "",
  attachments = [],
  ...rest
}) {
  const fields = { to: parseContacts(to), cc: parseContacts(cc), bcc: parseContacts(bcc) };
  const content = readContent({ subject, body: { text: body }, attachments });
  return { from, content, ...fields, addressed: getAddresses(Object.values(fields).flat()), ...rest };
}

export const getWarnings = (world, draft) => world.advisor.check(buildDraft(draft), NOW);

/** Formats each warning as "kind about", with "!" after the kind for a stop. */
export const summarizeWarnings = (world, draft) =>
  getWarnings(world, draft).map(({ kind, about, stops }) => `${kind}${stops ? "!" : ""} ${about}`);

/** Indexes `message` as received, and returns a reply to all, unless `draft` overrides `to` and `cc`. */
export function createReply(world, message, draft = {}) {
  const original = { to: ME, subject: "Plans", body: "What do you think?", key: "answered", ...message };
  world.receive(original);
  const {
    to = original.from,
    cc = [original.to, original.cc].filter((header) => header && header !== ME).join(", "),
    body = "Agreed.",
  } = draft;
  return {
    ...draft,
    to,
    cc,
    subject: `Re: ${original.subject}`,
    body: `${body}\n\n> ${original.body}`,
    prefilled: getAddresses(parseContacts(`${to}, ${cc}`)),
    answers: createMail(original),
  };
}

export function createForward(world, message, to) {
  return { ...createReply(world, message), to, cc: "", subject: `Fwd: ${message.subject}`, prefilled: [] };
}

export const toContact = (text) => parseContacts(text)[0];

/** Returns a recipient header with `count` entries. */
export const createRecipients = (count, createEntry) =>
  Array.from({ length: count }, (_, index) => createEntry(index)).join(", ");

export function addCard(world, contact, fields = {}) {
  const { name, address } = toContact(contact);
  world.knowledge.cards.push({ name, nickname: "", addresses: [address], ...fields });
  return world;
}

export function addBounce(world, contact) {
  world.knowledge.bounces[toContact(contact).address] = NOW - DAY / 4;
  return world;
}

export const REPLY = { subject: "Re: Favour", body: "What do you need?" };

/** Indexes a message from `from`, and the user's reply to it. */
export const addExchange = (world, from, schedule = {}) =>
  world.receive({ from, subject: "Favour", ...schedule }).send({ ...REPLY, to: from, ...schedule });
