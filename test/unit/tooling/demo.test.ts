import { describe, expect, it } from "vitest";
import { generateDemoMessages } from "../../../src/demo/mailbox.ts";
import { MISTAKES } from "../../../src/demo/mistakes.ts";
import * as people from "../../../src/demo/people.ts";
import { admitMail } from "../../../src/engine/admit.ts";
import { Advisor } from "../../../src/engine/advisor.ts";
import { MailIndex } from "../../../src/engine/index/mail-index.ts";
import { confirmReport, extractReports, mergeReports } from "../../../src/engine/reports.ts";
import { collectRecipients } from "../../../src/harness/collected-addresses.ts";
import { buildRawMessage } from "../../../src/harness/mbox.ts";
import { parseContacts } from "../../../src/mail/address.ts";
import { readContent } from "../../../src/mail/content.ts";
import { readMail } from "../../../src/mail/read.ts";

const demoMessages = generateDemoMessages();
const now = Date.now();
const own = [people.WORK.address, people.HOME.address];
const parseMessages = (list) => Promise.all(list.map((message) => readMail(Buffer.from(buildRawMessage(message)))));
const [sent, received] = [await parseMessages(demoMessages.sent), await parseMessages(demoMessages.received)];

const index = new MailIndex();
index.add(sent.flatMap((mail) => admitMail(mail, { inSent: true, own, now }) ?? []));
index.add(received.flatMap((mail) => admitMail(mail, { inSent: false, own, now }) ?? []));
const reports = extractReports(received, now).flatMap((report) => confirmReport(report, index) ?? []);
const cards = collectRecipients(demoMessages.sent).map(({ name, address }) => ({
  name,
  nickname: "",
  addresses: [address],
  collected: true,
}));
const knowledge = {
  own,
  cards,
  blocked: [],
  blockedDomains: [],
  ...mergeReports({ bounces: {} }, reports, { index, now }),
};
const advisor = new Advisor(index, knowledge);

const parseAddress = (person) => /<(.*)>/.exec(person)[1];
const getAddresses = (suggestions) => suggestions.map(({ address }) => address);
const createDraft = (text, addressed = [], from = own[0]) => ({
  from,
  content: readContent({ subject: "", body: { text } }),
  addressed: addressed.map(parseAddress),
});

/** Builds the draft that results from following the demo instruction. */
function createMistakeDraft({ to = [], text = "", replyTo, forward, draft: savedDraft }) {
  const answers = received.find(({ key }) => key === (replyTo ?? forward)?.id);
  const prefilled = replyTo ? [answers.from, ...answers.to].filter(({ address }) => !own.includes(address)) : [];
  const pills = [...prefilled, ...[savedDraft?.to ?? to].flat().flatMap(parseContacts)];
  const content = readContent({
    subject: answers ? `${replyTo ? "Re" : "Fwd"}: ${answers.content.subject}` : (savedDraft?.subject ?? ""),
    body: { text: answers ? `${text}\n\n> ${answers.body}` : (savedDraft?.body ?? text) },
    attachments: savedDraft?.attachment ? [savedDraft.attachment.name] : [],
  });
  return {
    from: own[0],
    content,
    to: pills,
    addressed: getAddresses(pills),
    prefilled: getAddresses(prefilled),
    answers,
  };
}

describe("the demo scenarios", () => {
  it("use unique message keys, past dates and example domains", () => {
    const allMessages = [...sent, ...received];
    expect(new Set(allMessages.map(({ key }) => key)).size).toBe(allMessages.length);
    expect(allMessages.filter(({ date }) => date > now)).toEqual([]);
    const allAddresses = getAddresses(allMessages.flatMap(({ from, to, cc }) => [from, ...to, ...cc]));
    expect(allAddresses.filter((address) => !address.endsWith(".example"))).toEqual([]);
  });

  it.each([
    ["Hi Odile, the quarry permit", people.ODILE],
    ["Hi Sam, the core samples", people.SAM],
    ["Wir brauchen neue Sägeblätter", people.JOERG],
    ["les vitraux de la rosace", people.CAMILLE],
    ["pedido de mármol", people.LUCIA],
    ["石灯籠の図面", people.YUKI],
  ])("%s: the first chip is %s", (text, person) => {
    expect(advisor.advise(createDraft(text), now).chips[0]?.address).toBe(parseAddress(person));
  });

  it("suggests Tom for Cc after Odile", () => {
    const { chips } = advisor.advise(createDraft("Hi Odile, the quarry permit", [people.ODILE]), now);
    expect(chips[0]).toMatchObject({ address: parseAddress(people.TOM), field: "cc" });
  });

  it("suggests the crew as a group", () => {
    const { group } = advisor.advise(createDraft("The weekly site meeting is on Monday"), now);
    expect(getAddresses(group).sort()).toEqual([people.INES, people.MARCUS, people.PRIYA].map(parseAddress));
  });

  it("suggests Odile for a two-letter prefix in an empty draft, and then Tom", () => {
    expect(advisor.advise({ ...createDraft(""), typed: "od" }, now).chips[0].address).toBe(parseAddress(people.ODILE));
    expect(advisor.advise({ ...createDraft("", [people.ODILE]), typed: "" }, now).chips[0].address).toBe(
      parseAddress(people.TOM),
    );
  });

  it.each(Object.entries(MISTAKES))("reports exactly one warning for the %s scenario", (kind, mistake) => {
    const domains = mistake.setupStep?.match(/\S+\.example/g) ?? [];
    const lists = kind === "keepApart" ? { keepApart: [domains] } : { alwaysAsk: domains };
    const warnings = new Advisor(index, { ...knowledge, ...lists }).check(createMistakeDraft(mistake), now);
    expect(warnings).toMatchObject([{ kind, stops: !mistake.isHint }]);
  });

  it("reports that Ida is away, and offers Ruth", () => {
    expect(advisor.check(createDraft("Six more tubs, please", [people.IDA]), now)).toMatchObject([
      { message: "warningAwayUntilSubstitute", instead: parseAddress(people.RUTH) },
    ]);
  });

  it("completes the mention @am to Amara", () => {
    expect(advisor.completeMention(createDraft(""), "am", now)[0].address).toBe(parseAddress(people.AMARA));
  });

  it("suggests family and friends for the private identity", () => {
    const friends = [people.MAYA, people.JONAS, people.BEA, people.KIT].map(parseAddress);
    const { chips } = advisor.advise(createDraft("", [], people.HOME.address), now);
    expect(chips).not.toEqual([]);
    expect(friends).toEqual(expect.arrayContaining(getAddresses(chips)));
  });
});
