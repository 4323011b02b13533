// A mailbox fixture: `world.send(...)` and `world.receive(...)` add messages, and the other methods query a draft.

import { admitMail } from "../../../src/engine/admit.ts";
import { Advisor } from "../../../src/engine/advisor.ts";
import { Directory } from "../../../src/engine/contacts/directory.ts";
import { MailIndex } from "../../../src/engine/index/mail-index.ts";
import { analyseDraft } from "../../../src/engine/retrieval/analysis.ts";
import { parseContacts } from "../../../src/mail/address.ts";
import { readContent } from "../../../src/mail/content.ts";

export const DAY = 86_400_000;
export const NOW = Date.UTC(2026, 5, 1, 12);
export const ME = "mara@work.example";
export const HOME = "mara@home.example";
export const KNOWLEDGE = { own: [ME, HOME], cards: [], blocked: [], blockedDomains: [], bounces: {} };

export const ODILE = "Odile Marchand <odile@quarry.example>";
export const TOM = "Tom Achebe <tom@work.example>";
export const INES = "Ines Varga <ines@work.example>";
export const REYES = "Dana Reyes <dana.reyes@law.example>";
export const REED = "Dana Reed <dana.reed@choir.example>";

export const parseAddress = (contact) => parseContacts(contact)[0].address;

export function createMail({
  key,
  from = ME,
  to = "",
  cc = "",
  bcc = "",
  subject = "",
  body = "",
  daysAgo = 1,
  ...rest
}) {
  return {
    key,
    date: NOW - daysAgo * DAY,
    from: parseContacts(from)[0],
    to: parseContacts(to),
    cc: parseContacts(cc),
    bcc: parseContacts(bcc),
    content: readContent({ subject, body: { text: body } }),
    author: parseContacts(from)[0],
    replyTo: [],
    deliveredTo: [],
    list: "",
    bulk: false,
    delivered: false,
    ...rest,
  };
}

export function createDraft({ from = ME, subject = "", body = "", addressed = [], ...rest } = {}) {
  return {
    from,
    content: readContent({ subject, body: { text: body } }),
    addressed: addressed.map(parseAddress),
    ...rest,
  };
}

export class World {
  index = new MailIndex();
  knowledge = structuredClone(KNOWLEDGE);
  private count = 0;

  /** Adds `times` messages at intervals of `every` days. The latest is `daysAgo` days old. */
  send({ times = 1, every = 1, daysAgo = 1, inSent = true, ...fields }) {
    const messages = Array.from({ length: times }, (_, index) =>
      createMail({ key: `m${this.count++}`, ...fields, daysAgo: daysAgo + index * every }),
    );
    this.index.add(
      messages.flatMap((message) => admitMail(message, { inSent, own: this.knowledge.own, now: NOW }) ?? []),
    );
    return this;
  }

  receive(fields) {
    return this.send({ to: ME, delivered: true, inSent: false, ...fields });
  }

  get advisor() {
    return new Advisor(this.index, this.knowledge);
  }

  get directory() {
    const directory = new Directory(this.index, this.knowledge);
    directory.refresh();
    return directory;
  }

  analyse(fields) {
    return analyseDraft({ ...createDraft(fields), index: this.index, directory: this.directory, now: NOW });
  }

  rank(fields) {
    return this.advisor.rank(createDraft(fields), NOW).map(({ address }) => address);
  }

  advise(fields) {
    return this.advisor.advise(createDraft(fields), NOW);
  }
}

export const PERMIT = { subject: "Quarry permit", body: "Hi Odile,\nthe quarry permit needs the blasting survey." };
export const LEASE = { subject: "Lease contract", body: "Hi Dana,\nplease review clause nine of the lease contract." };
export const CHOIR = { subject: "Choir rehearsal", body: "Hi Dana,\nbring the soprano scores to the choir rehearsal." };
export const BUDGET = { subject: "Budget forecast", body: "The budget forecast and the ledger totals are attached." };

/** Creates a mailbox with four recurring topics, each with its own recipients. */
export function createOfficeWorld() {
  return new World()
    .send({ ...PERMIT, to: ODILE, times: 12, every: 5, daysAgo: 2.1 })
    .send({ ...LEASE, to: REYES, times: 12, every: 5, daysAgo: 3.2 })
    .send({ ...CHOIR, to: REED, times: 16, every: 4, daysAgo: 2.3 })
    .send({ ...BUDGET, to: TOM, cc: INES, times: 12, every: 5, daysAgo: 4.4 });
}
