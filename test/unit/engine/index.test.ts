import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { admitMail } from "../../../src/engine/admit.ts";
import { Advisor } from "../../../src/engine/advisor.ts";
import { getAttachmentNameTerm, getAttachmentWordTerm } from "../../../src/engine/index/attachments.ts";
import { getNameInMessage, hasTrait } from "../../../src/engine/index/graph.ts";
import { MailIndex } from "../../../src/engine/index/mail-index.ts";
import { MAX_ROWS } from "../../../src/engine/index/postings.ts";
import { containsTerm, lookUpTerm } from "../../../src/engine/index/query.ts";
import { NOT_TO_USER, VIA_LIST } from "../../../src/engine/index/segment.ts";
import { findLatestWithTerm } from "../../../src/engine/retrieval/words/latest-messages.ts";
import { hashWord } from "../../../src/engine/text/terms.ts";
import { tokenizeText } from "../../../src/engine/text/tokenizer.ts";
import { examineRecipients } from "../../../src/engine/warnings/slip/examination.ts";
import * as w from "./world.ts";

const PROPERTY_OPTIONS = { seed: 7, numRuns: 60 };
const CONTACTS = [w.ODILE, w.TOM, w.INES, w.REYES, w.REED, "O. Marchand <odile@quarry.example>", "tom@work.example"];
const WORDS = ["Odile,", "Dana,", "quarry", "permit", "lease", "budget", "ledger", "choir", "会議", "Müller", "\n>"];

const textArbitrary = fc.array(fc.constantFrom(...WORDS), { maxLength: 12 }).map((items) => items.join(" "));
const recipientsArbitrary = fc.subarray(CONTACTS, { maxLength: 3 }).map((items) => items.join(","));
const mailFieldsArbitrary = fc.record({
  from: fc.constantFrom(w.ME, w.ME, w.ME, w.HOME, ...CONTACTS),
  to: recipientsArbitrary,
  cc: recipientsArbitrary,
  bcc: recipientsArbitrary,
  subject: textArbitrary,
  body: textArbitrary,
  daysAgo: fc.integer({ min: 1, max: 12 }),
});
const mailsArbitrary = fc
  .array(mailFieldsArbitrary, { minLength: 5, maxLength: 60, size: "max" })
  .map((fieldSets) => fieldSets.map((fields, n) => w.createMail({ ...fields, key: `k${n}` })));

function toRecords(mails, forgotten) {
  return mails.flatMap((mail) => admitMail(mail, { inSent: false, own: w.KNOWLEDGE.own, forgotten, now: w.NOW }) ?? []);
}

const getMessageKeys = ({ timeline }) => [...timeline.sent.all, ...timeline.received.all].map(({ key }) => key);

function buildIndex(records) {
  const index = new MailIndex();
  index.add(records);
  return index;
}

/** Returns all user-visible query results of `index`. */
function getQueryResults(index, advisor = new Advisor(index, w.KNOWLEDGE)) {
  const drafts = [{}, w.PERMIT, { ...w.LEASE, addressed: [w.REED] }].map(w.createDraft);
  return {
    counts: index.counts,
    keys: getMessageKeys(index),
    advice: drafts.map((draft) => advisor.advise(draft, w.NOW)),
    findings: examineRecipients(advisor.createCheckContext(drafts[2], w.NOW)).map(({ features }) => features),
    mentions: advisor.completeMention(drafts[0], "d", w.NOW),
  };
}

describe("MailIndex", () => {
  test("any sequence of insertions, duplicates and deletions equals a rebuild", () => {
    const steps = fc.array(fc.tuple(fc.nat(3), fc.array(fc.nat(), { maxLength: 6 })), { maxLength: 40, size: "max" });
    const property = fc.property(mailsArbitrary, steps, (mails, operations) => {
      const records = toRecords(mails);
      const index = new MailIndex();
      const advisor = new Advisor(index, w.KNOWLEDGE);
      const expectedRecords = new Set();
      for (const [action, picks] of operations) {
        const picked = picks.flatMap((pick) => records[pick % records.length] ?? []);
        if (action === 0) index.remove(picked.map(({ key }) => key));
        else index.add(picked);
        for (const record of picked) expectedRecords[action === 0 ? "delete" : "add"](record);
        if (action === 1) advisor.rank(w.createDraft(), w.NOW);
      }
      expect(getQueryResults(index, advisor)).toEqual(
        getQueryResults(buildIndex(records.filter((record) => expectedRecords.has(record)))),
      );
    });
    fc.assert(property, PROPERTY_OPTIONS);
  });

  test("reloading the segments preserves all query results", () => {
    const property = fc.property(mailsArbitrary, (mails) => {
      const index = new MailIndex();
      for (const record of toRecords(mails)) index.add([record]);
      expect(getQueryResults(new MailIndex(structuredClone(index.segments).reverse()))).toEqual(getQueryResults(index));
    });
    fc.assert(property, PROPERTY_OPTIONS);
  });

  test("forget() yields the same messages and counts as reindexing without the address", () => {
    const property = fc.property(mailsArbitrary, (mails) => {
      const [address, cutoff] = [w.parseAddress(w.ODILE), w.NOW - 4 * w.DAY];
      const index = buildIndex(toRecords(mails));
      index.forget(new Map([[address, cutoff]]));
      const rebuilt = buildIndex(toRecords(mails, { [address]: cutoff }));
      expect([index.counts, getMessageKeys(index)]).toEqual([rebuilt.counts, getMessageKeys(rebuilt)]);
      expect(index.getCorrespondent(address)?.sent.first?.date ?? Infinity).toBeGreaterThan(cutoff);
    });
    fc.assert(property, PROPERTY_OPTIONS);
  });

  test("the advisor's cache is invalidated when `now` changes", () => {
    const [cachedAdvisor, newAdvisor] = [w.createOfficeWorld().advisor, w.createOfficeWorld().advisor];
    const [draft, later] = [w.createDraft(w.PERMIT), w.NOW + 9.5 * 24 * 3_600_000];
    const before = cachedAdvisor.rank(draft, w.NOW);
    expect(cachedAdvisor.rank(draft, later)).toEqual(newAdvisor.rank(draft, later));
    expect(cachedAdvisor.rank(draft, later)).not.toEqual(before);
  });

  test("a deleted message leaves no word, subject or address in the segments", () => {
    const { index } = w
      .createOfficeWorld()
      .send({ key: "gone", to: "secret@clinic.example", subject: "Diagnosis", body: "biopsy" });
    const serializeSegments = () => JSON.stringify(index.segments);
    const getDocumentFrequency = () => lookUpTerm(index, hashWord("biopsy")).frequency;
    expect([getDocumentFrequency(), serializeSegments()]).toEqual([1, expect.stringMatching(/clinic/)]);
    expect(serializeSegments()).not.toMatch(/diagnosis/i);
    index.remove(["gone"]);
    expect([getDocumentFrequency(), serializeSegments()]).toEqual([0, expect.not.stringMatching(/Diagnosis|clinic/)]);
  });

  test("Bcc, Reply-To, list and delivery addresses are stored but not counted as correspondents", () => {
    const [sent, received] = toRecords([
      w.createMail({ key: "s", to: w.TOM, bcc: w.INES }),
      w.createMail({ key: "r", from: w.TOM }),
    ]);
    const replyTo = { address: "desk@work.example", name: "Desk" };
    const index = buildIndex([
      sent,
      { ...received, replyTo, list: "all@work.example", deliveredTo: ["me2@home.example"] },
    ]);
    const [message, getCorrespondent] = [index.getMessage("r"), (address) => index.getCorrespondent(address)];
    expect([message.replyTo.address, getNameInMessage(message, message.replyTo)]).toEqual([replyTo.address, "Desk"]);
    expect([message.list.listPosts, message.deliveredTo[0].deliveries]).toEqual([1, 1]);
    expect([hasTrait(message, VIA_LIST), hasTrait(message, NOT_TO_USER)]).toEqual([true, true]);
    expect(getCorrespondent(w.parseAddress(w.INES)).blindCopied.last.bcc).toEqual([
      getCorrespondent(w.parseAddress(w.INES)),
    ]);
    expect([index.counts.people, index.hasAddress("all@work.example")]).toEqual([1, false]);
  });

  test("attachment names are searchable and not stored as plain text", () => {
    const [record] = toRecords([w.createMail({ key: "k", to: w.TOM })]);
    const index = buildIndex([{ ...record, content: { ...record.content, attachments: ["AcmeAudit_2026.pdf"] } }]);
    const terms = [
      getAttachmentNameTerm("acme audit 2026.XLSX"),
      getAttachmentWordTerm("acme"),
      getAttachmentWordTerm("pdf"),
    ];
    expect(terms.map((term) => lookUpTerm(index, term).frequency)).toEqual([1, 1, 0]);
    expect(JSON.stringify(index.segments)).not.toMatch(/acme/i);
  });

  test("term lookups are correct after merging segments with interleaved dates", () => {
    const index = new MailIndex();
    const keys = Array.from({ length: 64 }, (_, n) => `mail-${n}`);
    for (const [n, key] of keys.entries()) {
      const mail = w.createMail({ key, to: w.TOM, body: n % 2 ? "quarry" : "ledger", daysAgo: 1 + ((n * 37) % 64) });
      index.add([admitMail(mail, { inSent: true, own: [w.ME], now: w.NOW })]);
    }
    const quarry = lookUpTerm(index, hashWord("quarry"));
    expect(index.segments.length).toBeLessThan(keys.length);
    expect(keys.map((key) => containsTerm(quarry, index.getMessage(key)))).toEqual(keys.map((_, n) => n % 2 === 1));
    const latest = index.timeline.sent.all.filter((message) => containsTerm(quarry, message)).slice(-5);
    expect(findLatestWithTerm(index, quarry, true, 5).map(({ key }) => key)).toEqual(
      latest.map(({ key }) => key).reverse(),
    );
  });

  test("segment count and size stay bounded, and every key is found", () => {
    const world = new w.World();
    for (let batch = 0; batch < 90; batch++) world.send({ to: w.TOM, body: `word${batch}`, times: 100 });
    const sizes = world.index.segments.map(({ dates }) => dates.length);
    expect(Math.max(...sizes)).toBeLessThanOrEqual(MAX_ROWS);
    expect(sizes.length).toBeLessThan(12);
    expect(getMessageKeys(world.index).filter((key) => world.index.has(key))).toHaveLength(9000);
  });
});

describe("tokenizer", () => {
  test.each([
    ["José, JOSE; Ｊｏｓｅ!", ["jose", "jose", "jose"]],
    ["Привет, мир", ["привет", "мир"]],
    ["नमस्ते दुनिया", ["नमस्ते", "दुनिया"]],
    ["明日の会議の資料", ["明日", "の", "会議", "の", "資料"]],
    ["我们明天开会PDF", ["我们", "明天", "开会", "pdf"]],
    [`a ${"x".repeat(41)} b`, ["a", "b"]],
  ])("%s", (input, expected) => {
    expect(tokenizeText(input)).toEqual(expected);
  });

  test("ranking terminates with probabilities of at most 1 on long repetitive input", () => {
    const piece = fc.oneof(
      fc.string({ unit: "binary", maxLength: 4 }),
      fc.constantFrom("a", "a.", "@a", " ", "\n", ". A", "-", "さん"),
    );
    const { advisor } = w.createOfficeWorld();
    const property = fc.property(fc.array(piece, { minLength: 1, maxLength: 4 }), (pieces) => {
      const body = pieces.join("").repeat(5000);
      for (const { probability } of advisor.rank(w.createDraft({ subject: body, body }), w.NOW))
        expect(probability).toBeLessThanOrEqual(1);
    });
    fc.assert(property, PROPERTY_OPTIONS);
  });
});
